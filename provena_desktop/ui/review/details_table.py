"""The table of details: a column for each file of a group."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QPainter, QResizeEvent, QTextLayout
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from provena_desktop.library.review.details import Row
from provena_desktop.model.files import File
from provena_desktop.ui import theme
from provena_desktop.ui.review.details_model import DetailsModel
from provena_desktop.ui.text import words
from provena_desktop.ui.text.names import fitted_names
from provena_desktop.ui.widgets import drawing
from provena_desktop.ui.widgets.rows import Index

_PADDING = 8
_MOST_MEASURED = 12  # columns whose text may give a row a second line


class DetailsTable(QTableView):
    """Shows rows of details. One column is always the chosen one."""

    chosen = Signal(int)
    """The user has chosen this column."""

    def __init__(self) -> None:
        super().__init__()
        self.column = 0
        self._model = DetailsModel(self)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setObjectName("details")
        self.setAccessibleName(self.tr("Details of the group's files"))
        self.setShowGrid(False)
        self.setCornerButtonEnabled(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the lanes
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setDefaultAlignment(drawing.LEFT)
            header.setHighlightSections(False)
            header.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.verticalHeader().setSectionsClickable(False)
        self.verticalHeader().setMinimumSectionSize(0)
        self.verticalHeader().setDefaultSectionSize(drawing.line_height() + 7)
        self.verticalHeader().setFixedWidth(8 * drawing.line_height())
        self.horizontalHeader().setFont(theme.font(1, True))
        self.horizontalHeader().sectionClicked.connect(self.chosen)
        self.pressed.connect(lambda index: self.chosen.emit(index.column()))

    @property
    def rows(self) -> Sequence[Row]:
        return self._model.rows

    def show_rows(self, files: Sequence[File], rows: Sequence[Row]) -> None:
        if (files, rows) != (self._model.files, self._model.rows):
            self._model.replace(files, rows)
            self._fit_columns()

    def go_to(self, column: int) -> None:
        self.column = column
        self.scrollTo(self._model.index(max(self.rowAt(self.rowHeight(0) - 1), 0), column))
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.chosen.emit(max(self.column + (1 if event.key() == Qt.Key.Key_Right else -1), 0))
        else:
            here = self._model.index(max(self.currentIndex().row(), 0), self.column)
            self.setCurrentIndex(here)
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def _fit_columns(self) -> None:
        line, files = drawing.line_height(), self._model.files
        width = min(max(self.viewport().width() // max(len(files), 1), 9 * line), 30 * line)
        self._model.names = fitted_names(map(words.name, files), theme.font(1, True), width - 2 * _PADDING - 4)
        self.horizontalHeader().setDefaultSectionSize(width)
        self.horizontalHeader().viewport().update()
        for number, row in enumerate(self.rows):
            measured = range(min(len(files), _MOST_MEASURED))
            cells = (
                (self._model.index(number, place).data(), theme.font(1, place in row.better)) for place in measured
            )
            is_long = any(drawing.width_of(*cell) > width - 2 * _PADDING for cell in cells)
            self.setRowHeight(number, line * (1 + is_long) + 7)


def _lines(text: str, font: QFont, width: float) -> list[str]:
    """One line if it fits, or else two, of which the second may still be too long."""
    layout = QTextLayout(text, font)
    layout.beginLayout()
    first = layout.createLine()
    first.setLineWidth(width)
    layout.endLayout()
    units = text.encode("utf-16-le")  # which Qt counts in
    halves = units[: 2 * first.textLength()], units[2 * first.textLength() :]
    return [half.decode("utf-16-le").rstrip() for half in halves if half] or [""]


class _Delegate(QStyledItemDelegate):
    def __init__(self, table: DetailsTable) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        table, colours, area = self._table, theme.colours(), QRectF(option.rect)
        row, place = table.rows[index.row()], index.column()
        painter.save()
        if place == table.column:
            painter.fillRect(area, colours.selected)
            if table.hasFocus() and index.row() == table.currentIndex().row():
                drawing.box(painter, area, outline=colours.accent, radius=0)
        painter.fillRect(QRectF(area.left(), area.bottom() - 1, area.width(), 1), theme.faded(colours.line, 0.5))
        is_better, is_quiet = place in row.better, row.is_same or not row.values[place]
        colour = colours.keep if is_better else colours.muted if is_quiet else colours.text
        font, area = theme.font(1, is_better), area.adjusted(_PADDING, 3, -_PADDING, -4)
        lines = _lines(index.data(), font, area.width()) if area.height() > drawing.line_height() else [index.data()]
        height = area.height() / len(lines)
        for number, text in enumerate(lines):
            drawing.text(
                painter, QRectF(area.left(), area.top() + number * height, area.width(), height), text, colour, font
            )
        painter.restore()
