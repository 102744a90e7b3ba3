"""One tile for each photo of a group: its thumbnail, what it is, and its mark."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QListView, QStyleOptionViewItem

from provena_desktop.model.files import Decision
from provena_desktop.ui import theme
from provena_desktop.ui.photos.pictures import Pictures
from provena_desktop.ui.review.chips import mark_in_force, paint_chip_lines
from provena_desktop.ui.review.labels import Labels
from provena_desktop.ui.review.lane_row import LaneRow
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import figures
from provena_desktop.ui.widgets import drawing
from provena_desktop.ui.widgets.rows import Column, Index, Items, RowModel, RowPainter

# In lines of text: the narrowest and the widest tile, and the lowest and the highest thumbnail.
_WIDTHS, _HEIGHTS = (13, 17), (4, 8)
# Lines of text below which a thumbnail is too low, so that the buttons go beside it and the chips get one line.
_CRAMPED = 6
_MARGIN = 9
_Move = QListView.CursorAction


class Grid(Items[LaneRow], QListView):
    """The files of a group, in rows of tiles. Only the tiles in sight are painted."""

    def __init__(self, library: OpenLibrary, labels: Labels, pictures: Pictures) -> None:
        """`pictures` stand in where the library has no thumbnail, as for a file that is looked up."""
        super().__init__()
        self._pictures = pictures
        self._library, self._labels, self._line = library, labels, drawing.line_height()
        self.sharpest: LaneRow | None = None
        self._is_compact = False
        self._model = RowModel(self, [Column("", self._describe, tip=labels.tip)])
        self.setModel(self._model)
        self.setItemDelegate(_TilePainter(self))
        self.setObjectName("rows")
        self.setAccessibleName(self.tr("Files of the group"))
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setUniformItemSizes(True)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or it would change the columns
        self.verticalScrollBar().rangeChanged.connect(self._follow_range)
        self.verticalScrollBar().setEnabled(False)
        for signal in labels.changed, pictures.changed:
            signal.connect(self.viewport().update)

    def show_items(self, items: Sequence[LaneRow], row: int | None = None) -> None:
        sharpest = items[0].group.sharpest if items else None
        self.sharpest = next((each for each in items if each.lane is sharpest), None)
        self._fit_tiles(items)
        super().show_items(items, row)

    def button_area(self, tile: QRectF, decision: Decision) -> QRectF:
        inner, height = _inner(tile), self._line + 7
        if self._is_compact:
            top = inner.top() + (decision is Decision.DROP) * (height + 4)
            return QRectF(inner.right() - 4 * self._line, top, 4 * self._line, height)
        width = (inner.width() - 6) / 2
        return QRectF(inner.left() + (decision is Decision.DROP) * (width + 6), inner.bottom() - height, width, height)

    def paint_tile(self, painter: QPainter, tile: QRectF, row: LaneRow) -> None:
        inner, line, labels = _inner(tile), self._line + 1, self._labels
        beside = 4 * self._line + 6 if self._is_compact and labels.has_marks else 0
        picture = inner.adjusted(0, 0, -beside, -self._text_height(self._is_compact))
        self._paint_thumbnail(painter, picture, row)
        labels.paint_particulars(painter, QRectF(inner.left(), picture.bottom() + 6, inner.width(), line), row)
        chips = QRectF(inner.left(), picture.bottom() + 3 * line + 9, inner.width(), line)
        paint_chip_lines(painter, chips, labels.chips(row), 1 if self._is_compact else 2)
        for decision in labels.offered(row):
            labels.paint_button(painter, self.button_area(tile, decision), row, decision)

    def moveCursor(self, move: QListView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """As among lanes, the arrows reach every file: with no tile above or below, they go to the one beside."""
        columns = max(self.viewport().width() // max(self.gridSize().width(), 1), 1)
        steps = {_Move.MoveLeft: -1, _Move.MoveRight: 1, _Move.MoveUp: -columns, _Move.MoveDown: columns}
        if (step := steps.get(move)) is None or not self.items:
            return super().moveCursor(move, modifiers)
        places = (self.row + step, self.row + step // abs(step), self.row, 0)
        return self._model.index(next(place for place in places if 0 <= place < len(self.items)), 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_tiles(self.items)
        self.scrollTo(self.currentIndex())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton and (hit := self._button_at(event.position())):
            self._labels.mark_clicked.emit(*hit)
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """A click on a button that slips would otherwise select tiles."""

    def _text_height(self, is_compact: bool) -> int:
        """Of all that is under a thumbnail."""
        line = self._line + 1
        return 4 * line + 9 if is_compact else 5 * line + 14 + (line + 10) * self._labels.has_marks

    def _fit_tiles(self, rows: Sequence[LaneRow]) -> None:
        """Tiles fill the width. Their thumbnails shrink so that a whole row is in sight, and a hint of the next."""
        room, line = self.viewport().size(), self._line
        columns = max((room.width() - 2) // (_WIDTHS[0] * line), 1)
        width = min((room.width() - 2) // max(min(columns, len(rows)), 1), _WIDTHS[1] * line)
        height = room.height() - 2 * _MARGIN - line * (len(rows) > columns)
        self._is_compact = height - self._text_height(False) < _CRAMPED * line
        text = self._text_height(self._is_compact)
        size = QSize(width, 2 * _MARGIN + text + min(max(height - text, _HEIGHTS[0] * line), _HEIGHTS[1] * line))
        if rows:
            self._labels.show_rows(rows, _inner(QRectF(QPointF(), QSizeF(size))).width())
        if size != self.gridSize():
            self.setGridSize(size)
            self.doItemsLayout()

    def _follow_range(self, least: int, most: int) -> None:
        self.verticalScrollBar().setEnabled(most > least)
        self.verticalScrollBar().setSingleStep(2 * self._line)

    def _button_at(self, at: QPointF) -> tuple[LaneRow, Decision] | None:
        index = self.indexAt(at.toPoint())
        offered = self._labels.offered(self.items[index.row()]) if index.isValid() else []
        hits = [each for each in offered if self.button_area(QRectF(self.visualRect(index)), each).contains(at)]
        return (self.items[index.row()], hits[0]) if hits else None

    def _badge(self, row: LaneRow) -> str:
        if self.sharpest and row.lane.content.id == self.sharpest.lane.content.id:
            return self.tr("Sharpest")
        return self.tr("Keeper") if self._labels.is_keeper(row) else ""

    def _describe(self, row: LaneRow) -> str:
        return figures.joined(self._labels.describe(row), self._badge(row))

    def _paint_thumbnail(self, painter: QPainter, area: QRectF, row: LaneRow) -> None:
        colours, mark = theme.colours(), mark_in_force(self._library, row.file)
        drawing.box(painter, area, theme.faded(colours.muted, 0.12), radius=4)
        if image := self._library.thumbnails.get(row.file.content) or self._pictures.small(row.file, area.width()):
            painter.setOpacity(0.45 if self._labels.has_marks and mark and mark.decision is Decision.DROP else 1)
            painter.drawImage(drawing.fitted(QSizeF(image.size()), area), image)
            painter.setOpacity(1)
        if text := self._badge(row):
            font = theme.font(0.85, True)
            badge = QRectF(area.left() + 5, area.top() + 5, drawing.width_of(text, font) + 14, self._line + 3)
            drawing.box(painter, badge, colours.keep)
            drawing.text(painter, badge, text, colours.on_colour, font, drawing.CENTRE)


def _inner(tile: QRectF) -> QRectF:
    return tile.adjusted(14, _MARGIN, -12, -_MARGIN)


class _TilePainter(RowPainter[LaneRow]):
    def __init__(self, grid: Grid) -> None:
        super().__init__(grid, grid.paint_tile)
        self._grid = grid

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._grid.gridSize()
