"""The table of details: a column for each file of a group."""

import re
from collections import Counter
from collections.abc import Sequence
from textwrap import wrap
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QCoreApplication, QModelIndex, QObject, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from provena_desktop.library.review.detail_entries import CODEC, FOLDER, SIZE
from provena_desktop.library.review.details import Row
from provena_desktop.model.files import File
from provena_desktop.model.parts import CAPTURE_TIME
from provena_desktop.ui import theme
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.text.names import fitted_names
from provena_desktop.ui.text.paths import told_apart
from provena_desktop.ui.widgets import drawing
from provena_desktop.ui.widgets.rows import Index

translate = QCoreApplication.translate

_ROOT = QModelIndex()
_Role = Qt.ItemDataRole
_TICK = "✓ "
_PADDING = 8


def row_name(row: Row) -> str:
    name = words.said(row.name)
    return name[:1].upper() + name[1:]


class _Model(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.files: Sequence[File] = ()
        self.rows: Sequence[Row] = ()
        self.names: dict[str, str] = {}
        self._folders: list[str] = []
        self._sizes: list[str] = []

    def replace(self, files: Sequence[File], rows: Sequence[Row]) -> None:
        self.beginResetModel()
        self.files, self.rows = files, rows
        folders = told_apart(file.path.parent for file in files)
        self._folders = [folders[file.path.parent] for file in files]
        rounded = {file.stamp.size: figures.size(file.stamp.size) for file in files}
        uses, exact = Counter(rounded.values()), translate("details", "{0} ({1} bytes)")
        for size, text in rounded.items():
            rounded[size] = text if uses[text] == 1 else exact.format(text, figures.number(size))
        self._sizes = [rounded[file.stamp.size] for file in files]
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.files)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        row, place = self.rows[index.row()], index.column()
        if role == _Role.DisplayRole:
            return _TICK * (place in row.better) + self._text(row, place)
        if role in (_Role.ToolTipRole, _Role.AccessibleDescriptionRole):
            text = row.values[place] if row.name == FOLDER else self._text(row, place)
            note = translate("details", "Better than in another file") if place in row.better else ""
            if not row.is_same and len(set(row.values)) == 1:
                note = translate("details", "The contents differ")
            return figures.tooltip(*wrap(text, 90), note) if role == _Role.ToolTipRole else note
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        is_file = orientation is Qt.Orientation.Horizontal
        if section >= len(self.files if is_file else self.rows):
            return None
        if role == _Role.DisplayRole:
            return self.names.get(words.name(self.files[section])) if is_file else row_name(self.rows[section])
        if role == _Role.ToolTipRole:
            return figures.tooltip(self.files[section].name if is_file else row_name(self.rows[section]))
        return None

    def _text(self, row: Row, place: int) -> str:
        if not (value := row.values[place]):
            return translate("details", "not known") if place in row.unknown else "–"
        if row.name in (FOLDER, SIZE):
            return (self._folders if row.name == FOLDER else self._sizes)[place]
        if row.name == CAPTURE_TIME:
            return re.sub(r"\.0+(?!\d)", "", words.said(value)).replace("T", " ").replace("Z", " UTC")
        return words.codec(value) if row.name == CODEC else words.said(value)


class DetailsTable(QTableView):
    """Shows rows of details. One column is always the chosen one."""

    chosen = Signal(int)
    """The user has chosen this column."""

    def __init__(self) -> None:
        super().__init__()
        self.column = 0
        self._model = _Model(self)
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
        self.verticalHeader().setFixedWidth(9 * drawing.line_height())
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
        width = min(max(self.viewport().width() // max(len(files), 1), 11 * line), 30 * line)
        self._model.names = fitted_names(map(words.name, files), theme.font(1, True), width - 2 * _PADDING - 4)
        self.horizontalHeader().setDefaultSectionSize(width)
        self.horizontalHeader().viewport().update()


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
        drawing.text(painter, area.adjusted(_PADDING, 0, -_PADDING, 0), index.data(), colour, theme.font(1, is_better))
        painter.restore()
