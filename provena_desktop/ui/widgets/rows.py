"""Lists and tables whose cost does not grow with their length."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from provena_desktop.ui import theme
from provena_desktop.ui.text import figures
from provena_desktop.ui.widgets import drawing

if TYPE_CHECKING:
    from PySide6.QtWidgets import QAbstractItemView as _ItemView
else:

    class _ItemView:
        """A class can have only one of Qt's among its bases."""


Item = TypeVar("Item")
Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole


class Column(NamedTuple, Generic[Item]):
    """One column of a table: its title, its width, and how to get each item's text and tooltip."""

    title: str
    text: Callable[[Item], str]
    width: int = 0
    """0 shares out the room that is left."""
    tip: Callable[[Item], Sequence[str]] | None = None
    warns: Callable[[Item], bool] | None = None


class RowModel(QAbstractTableModel, Generic[Item]):
    """A Qt table model over a sequence of items, which works out each cell only when asked."""

    def __init__(self, parent: QObject, columns: Sequence[Column[Item]]) -> None:
        super().__init__(parent)
        self.columns = columns
        self.items: Sequence[Item] = ()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.items)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.columns)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        column, item = self.columns[index.column()], self.items[index.row()]
        if role == _Role.DisplayRole:
            return figures.plain(column.text(item))
        if role == _Role.ToolTipRole:
            return figures.tooltip(*(column.tip(item) if column.tip else [column.text(item)]))
        if role == _Role.ForegroundRole and column.warns and column.warns(item):
            return QColor(theme.colours().warning)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        is_title = role == _Role.DisplayRole and orientation is Qt.Orientation.Horizontal
        return self.columns[section].title if is_title else None


class Items(_ItemView, Generic[Item]):
    """What a table and a grid have in common. It is mixed into a Qt view, which sets `_model`."""

    _model: RowModel[Item]

    @property
    def items(self) -> Sequence[Item]:
        return self._model.items

    @property
    def row(self) -> int:
        return self.currentIndex().row()

    @property
    def current(self) -> Item | None:
        return self.items[self.row] if self.row >= 0 else None

    @property
    def selected(self) -> list[Item]:
        ranges = self.selectionModel().selection()
        bounds = sorted((ranges.at(place).top(), ranges.at(place).bottom()) for place in range(ranges.count()))
        return [item for top, bottom in bounds for item in self.items[top : bottom + 1]]

    def show_items(self, items: Sequence[Item], row: int | None = None) -> None:
        """Replaces the rows, and goes to `row`, or stays at the same place."""
        row = max(self.row, 0) if row is None else row
        self._model.beginResetModel()
        self._model.items = items
        self._model.endResetModel()
        self.updateGeometries()
        self.go_to(row)

    def go_to(self, row: int) -> None:
        if self.items:
            index = self._model.index(min(max(row, 0), len(self.items) - 1), 0)
            flag = self.selectionModel().SelectionFlag
            self.selectionModel().setCurrentIndex(index, flag.ClearAndSelect | flag.Rows)

    def keyboardSearch(self, search: str) -> None:
        """Qt's own would read every row."""


class Table(Items[Item], QTableView):
    """Rows of one height. Unlike Qt's list and tree views, this asks only for the rows in sight."""

    def __init__(self, name: str, columns: Sequence[Column[Item]], when_empty: str = "") -> None:
        super().__init__()
        self.when_empty = when_empty
        self._model = RowModel(self, columns)
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 14)
        header = self.horizontalHeader()
        header.setDefaultAlignment(drawing.LEFT)
        header.setHighlightSections(False)
        # A header asks whether its whole column is selected, row by row, unless it cannot be clicked.
        header.setSectionsClickable(False)
        for place, column in enumerate(columns):
            if column.width:
                header.resizeSection(place, column.width)
            else:
                header.setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)

    def fit_rows(self, count: int) -> None:
        header = 0 if self.horizontalHeader().isHidden() else self.horizontalHeader().sizeHint().height()
        self.setFixedHeight(header + count * self.verticalHeader().defaultSectionSize() + 6)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.items:
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.colours().muted)
                area = self.viewport().rect().adjusted(24, 0, -24, 0)
                painter.drawText(area, drawing.CENTRE | Qt.TextFlag.TextWordWrap, self.when_empty)


class PaintedRows(Table[Item]):
    """A list whose rows are painted by `paint_row`. The column's text is what a screen reader says."""

    def __init__(self, name: str, column: Column[Item], row_height: int) -> None:
        super().__init__(name, [column])
        self.setObjectName("rows")
        self.horizontalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(row_height)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(RowPainter(self, self.paint_row))

    def paint_row(self, painter: QPainter, area: QRectF, item: Item) -> None:
        raise NotImplementedError


class RowPainter(QStyledItemDelegate, Generic[Item]):
    """Paints the selection and the focus, and has `paint_item` do the rest."""

    def __init__(self, view: Items[Item], paint_item: Callable[[QPainter, QRectF, Item], None]) -> None:
        super().__init__(view)
        self._view, self._paint_item = view, paint_item

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, colours = self._view, theme.colours()
        area = QRectF(option.rect)
        painter.save()
        painter.setRenderHints(drawing.SMOOTH)
        fill = colours.selected if view.selectionModel().isSelected(index) else None
        outline = colours.accent if view.hasFocus() and index.row() == view.row else None
        drawing.box(painter, area.adjusted(6, 1, -4, -1), fill, outline, radius=8, thickness=1.5)
        self._paint_item(painter, area, view.items[index.row()])
        painter.restore()
