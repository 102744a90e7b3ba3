"""A group of related shots as a contact sheet, and the list of such groups."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from provena_desktop.model.advice.related import RelatedGroup, Shot
from provena_desktop.ui import desktop, theme
from provena_desktop.ui.state.thumbnails import Thumbnails
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets import drawing
from provena_desktop.ui.widgets.rows import Column, Index, PaintedRows

_PICTURE = QSize(208, 117)
_ROOT = QModelIndex()


def _paint_picture(painter: QPainter, area: QRectF, pictures: Thumbnails[Shot], shot: Shot) -> None:
    drawing.box(painter, area, theme.colours().hover, radius=3)
    if image := pictures.get(shot):
        painter.drawImage(drawing.fitted(image.size().toSizeF(), area), image)


class RelatedList(PaintedRows[RelatedGroup]):
    """The list of groups of related shots."""

    def __init__(self, pictures: Thumbnails[Shot]) -> None:
        self._pictures, self._line = pictures, drawing.line_height()
        text: Column[RelatedGroup] = Column("", lambda group: figures.joined(*self._lines(group)))
        super().__init__("", text, 2 * self._line + 36)
        self.setAccessibleName(self.tr("Groups of related shots"))
        self.when_empty = self.tr("No shots are this similar.")
        pictures.added.connect(self.viewport().update)

    def paint_row(self, painter: QPainter, area: QRectF, group: RelatedGroup) -> None:
        colours, height, (name, count) = theme.colours(), area.height() - 16, self._lines(group)
        picture = QRectF(area.left() + 14, area.top() + 8, height * 16 / 9, height)
        _paint_picture(painter, picture, self._pictures, group[0][0])
        line = QRectF(picture.right() + 10, picture.top() + 6, area.right() - picture.right() - 24, self._line + 3)
        drawing.text(painter, line, name, colours.text, theme.font(1.05, True), elide=Qt.TextElideMode.ElideMiddle)
        drawing.text(painter, line.translated(0, line.height()), count, colours.muted, theme.font())

    def _lines(self, group: RelatedGroup) -> tuple[str, str]:
        return words.name(group[0][0].file), self.tr("{0} shots").format(figures.number(len(group)))


class _Shots(QAbstractListModel):
    group: Sequence[tuple[Shot, float]] = ()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.group)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.ToolTipRole:
            return figures.tooltip(self.group[index.row()][0].file.name)
        return figures.joined(*self.caption(index.row())) if role == Qt.ItemDataRole.DisplayRole else None

    def caption(self, place: int) -> tuple[str, str]:
        shot, similarity = self.group[place]
        alike = self.tr("similarity {0}").format(f"{similarity:.2f}") if place else self.tr("the anchor")
        return words.name(shot.file), figures.joined(figures.clock(shot.time) if shot.time else "", alike)


class ContactSheet(QListView):
    """The shots of one group, as a grid of thumbnails."""

    def __init__(self, pictures: Thumbnails[Shot]) -> None:
        super().__init__()
        self.pictures, self.shots = pictures, _Shots(self)
        self.setAccessibleName(self.tr("Contact sheet"))
        self.setModel(self.shots)
        self.setItemDelegate(_Frame(self))
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setMovement(QListView.Movement.Static)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setUniformItemSizes(True)
        self.activated.connect(lambda index: desktop.open_file(self.shots.group[index.row()][0].file))
        pictures.added.connect(self.viewport().update)

    def show_group(self, group: RelatedGroup) -> None:
        self.shots.beginResetModel()
        self.shots.group = group
        self.shots.endResetModel()


class _Frame(QStyledItemDelegate):
    def __init__(self, sheet: ContactSheet) -> None:
        super().__init__(sheet)
        self._sheet, self._line = sheet, drawing.line_height() + 2

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return _PICTURE + QSize(16, 22 + 2 * self._line)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        sheet, colours, area = self._sheet, theme.colours(), QRectF(option.rect)
        painter.setRenderHints(drawing.SMOOTH)
        if sheet.hasFocus() and index == sheet.currentIndex():
            drawing.box(painter, area.adjusted(2, 2, -2, -2), colours.selected, colours.accent, 8, 1.5)
        picture = QRectF(area.left() + 8, area.top() + 8, _PICTURE.width(), _PICTURE.height())
        _paint_picture(painter, picture, sheet.pictures, sheet.shots.group[index.row()][0])
        name, note = sheet.shots.caption(index.row())
        line = QRectF(picture.left(), picture.bottom() + 4, picture.width(), self._line)
        drawing.text(painter, line, name, colours.text, theme.font(bold=True), elide=Qt.TextElideMode.ElideMiddle)
        drawing.text(painter, line.translated(0, self._line), note, colours.muted, theme.font(0.9))
