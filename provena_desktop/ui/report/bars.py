"""The report's figures as tiles and bars. Each one opens its groups."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QPushButton

from provena_desktop.model.report import Figure
from provena_desktop.ui import theme
from provena_desktop.ui.text import figures
from provena_desktop.ui.widgets import drawing
from provena_desktop.ui.widgets.controls import Line, column
from provena_desktop.ui.widgets.rows import Column, PaintedRows


class Tile(QPushButton):
    """A button that shows one total of the report, with its name and a note."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name, self.value, self._note = name, Line(scale=1.9, bold=True), Line(look="muted")
        self.setProperty("look", "tile")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._lines = column(Line(name, "muted"), self.value, self._note, spacing=2, margins=(14, 10))
        self.setLayout(self._lines)
        self.show_value("…", "")

    def show_value(self, value: str, note: str) -> None:
        self.value.setText(value)
        self._note.setText(note)
        self.setAccessibleName(figures.joined(self.name, value, note))

    def sizeHint(self) -> QSize:
        return QSize(0, self._lines.sizeHint().height())


class Bar(NamedTuple):
    """The label and figure of one row in a bar chart."""

    name: str
    value: str
    figure: Figure
    repeated: tuple[float, float]
    """What is duplicate, and what is only similar."""
    whole: float
    """What the bar's full length stands for."""
    detail: str = ""
    """A second line, in a chart that has room for one."""


class Bars(PaintedRows[Bar]):
    """A bar chart whose rows can be chosen."""

    chosen = Signal(object)

    def __init__(self, name: str, lines: int = 1) -> None:
        self._line = drawing.line_height()
        said: Column[Bar] = Column("", lambda bar: figures.joined(bar.name, bar.detail, bar.value))
        super().__init__(name, said, lines * self._line + 22)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        for signal in self.clicked, self.activated:
            signal.connect(lambda index: self.chosen.emit(self.items[index.row()]))

    def paint_row(self, painter: QPainter, area: QRectF, bar: Bar) -> None:
        colours, font = theme.colours(), theme.font()
        line = QRectF(area.left() + 14, area.top() + 5, area.width() - 28, self._line + 1)
        name = line.adjusted(0, 0, -drawing.width_of(bar.value, font) - 16, 0)
        drawing.text(painter, name, figures.plain(bar.name), colours.text, font, elide=Qt.TextElideMode.ElideMiddle)
        drawing.text(painter, line, bar.value, colours.muted, font, drawing.RIGHT)
        if bar.detail:
            line.translate(0, self._line)
            drawing.text(painter, line, bar.detail, colours.muted, font)
        track = QRectF(line.left(), line.bottom() + 3, line.width(), 6)
        drawing.bar(painter, track, colours.hover)
        for amount, colour, is_striped in zip(
            bar.repeated, (colours.accent, colours.similar), (False, True), strict=True
        ):
            if amount:
                track.setWidth(max(line.width() * min(amount / bar.whole, 1), 3))
                drawing.bar(painter, track, colour, is_striped)
                track.moveLeft(track.right())
