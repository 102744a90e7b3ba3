"""The list of the folders that repeat another."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from provena_desktop.model.files import Decision
from provena_desktop.model.places.repeats import Repeat
from provena_desktop.ui import theme
from provena_desktop.ui.folders.wording import said_of, short_names
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import figures
from provena_desktop.ui.widgets import drawing
from provena_desktop.ui.widgets.rows import Column, PaintedRows


class RepeatList(PaintedRows[Repeat]):
    """Each row has a folder's name, the space that it would free, and a sentence on where else its files are."""

    def __init__(self, name: str, library: OpenLibrary) -> None:
        told = Column("", _sentence, tip=lambda repeat: [str(repeat.folder), str(repeat.other), _sentence(repeat)])
        super().__init__(name, told, 4 * drawing.line_height() + 18)
        self.setSelectionMode(PaintedRows.SelectionMode.SingleSelection)
        self._library = library
        library.reloaded.connect(self.viewport().update)

    def paint_row(self, painter: QPainter, area: QRectF, item: Repeat) -> None:
        colours, height, small, bold = theme.colours(), drawing.line_height(), theme.font(0.9), theme.font(1.05, True)
        line = QRectF(area.left() + 16, area.top() + 8, area.width() - 30, height)
        size = self.tr("not known") if item.unknown_files else figures.size(item.reclaimable_bytes)
        drawing.text(painter, line, size, colours.warning if item.unknown_files else colours.text, bold, drawing.RIGHT)
        name = line.adjusted(0, 0, -drawing.width_of(size, bold) - 12, 0)
        drawing.text(painter, name, short_names(item.folder, item.other)[item.folder], colours.text, bold)
        line.translate(0, height + 1)
        if decision := self._library.folder_marks.get(item.folder):
            mark, colour = (
                (self.tr("✓ Keep"), colours.keep) if decision is Decision.KEEP else (self.tr("✕ Drop"), colours.drop)
            )
            drawing.text(painter, line, mark, colour, theme.font(0.95, True), drawing.RIGHT)
            line.setRight(line.right() - drawing.width_of(mark, bold) - 8)
        place = figures.joined(figures.files(item.files), self._library.short_path(item.folder.parent))
        drawing.text(painter, line, place, colours.muted, small, elide=Qt.TextElideMode.ElideMiddle)
        painter.setFont(theme.font(0.95))
        painter.setPen(colours.warning if item.unique_files else colours.text)
        metrics, width = painter.fontMetrics(), area.width() - 30
        sentence = metrics.elidedText(_sentence(item), Qt.TextElideMode.ElideRight, int(width * 1.7))
        lines = QRectF(line.left(), line.bottom() + 3, width, 2 * metrics.lineSpacing())
        painter.drawText(lines, Qt.TextFlag.TextWordWrap, sentence)


def _sentence(repeat: Repeat) -> str:
    return said_of(repeat.sentence, short_names(repeat.folder, repeat.other))
