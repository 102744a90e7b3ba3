"""Confirming together the losses of the dropped photos of one group."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from provena_desktop.model.content import Content
from provena_desktop.model.rules.plan import Drop
from provena_desktop.ui import theme
from provena_desktop.ui.dialogs.dialog import Dialog, Role
from provena_desktop.ui.photos.loss import DroppedPhoto
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import figures, move_words, words
from provena_desktop.ui.widgets import drawing
from provena_desktop.ui.widgets.controls import Label, Line, row
from provena_desktop.ui.widgets.rows import Column, PaintedRows


class BurstDialog(Dialog):
    """Lists each photo that would go, and shows the current one beside a photo that stays."""

    def __init__(
        self,
        parent: QWidget,
        library: OpenLibrary,
        drops: Sequence[Drop],
        contents: Mapping[int, Content],
        confirm: Callable[[Sequence[Drop]], None],
        keep: Callable[[Sequence[Drop]], None],
    ) -> None:
        super().__init__(parent, self.tr("What would be lost"))
        self._contents, self._keep = contents, keep
        self._name, self._losses = Line(bold=True), Label(look="warning")
        self.shown = DroppedPhoto(library, (self._name, Line(self.tr("A is marked drop. B stays."), "muted")))
        self.finished.connect(self.shown.stop)
        self.frames = _Frames(self.tr("Photos that would go"), library)
        self.frames.addActions(self.shown.list_keys)
        self.frames.selectionModel().currentChanged.connect(self._show_current)
        self.add_cancel(self.tr("Decide later"))
        self.add_button(self.tr("&Keep A instead"), self._keep_current)
        self._confirm = self.add_button("", self.accept, Role.AcceptRole, "danger")
        self._confirm.clicked.connect(lambda: confirm(self.frames.items))
        both = row(self.frames, self.shown, spacing=14, grow=self.shown)
        self.lay_out(both, self._losses, width=1180, height=640, grow=both)
        self._list(drops)
        self.frames.setFocus()

    def _list(self, drops: Sequence[Drop]) -> None:
        self.frames.show_items(drops)
        lost = move_words.losses(loss for drop in drops for loss in drop.losses)
        self._losses.setText(self.tr("Dropping these loses: {0}").format(lost))
        self._confirm.setText(self.tr("&Lose these and drop {0}").format(figures.files(len(drops))))

    def _show_current(self) -> None:
        if drop := self.frames.current:
            self._name.setText(words.name(drop.file))
            self.shown.show_drop(drop, self._contents[drop.file.content or 0].facts, self._contents)

    def _keep_current(self) -> None:
        if drop := self.frames.current:
            self._keep([drop])
            self._list([each for each in self.frames.items if each is not drop])
        if not self.frames.items:
            self.accept()


class _Frames(PaintedRows[Drop]):
    def __init__(self, name: str, library: OpenLibrary) -> None:
        told = Column[Drop]("", lambda drop: figures.joined(words.name(drop.file), move_words.losses(drop.losses)))
        super().__init__(name, told, 4 * drawing.line_height())
        self._thumbnails = library.thumbnails
        self._thumbnails.added.connect(self.viewport().update)
        self.setSelectionMode(PaintedRows.SelectionMode.SingleSelection)
        self.setFixedWidth(330)

    def paint_row(self, painter: QPainter, area: QRectF, item: Drop) -> None:
        colours, height = theme.colours(), drawing.line_height()
        picture = QRectF(area.left() + 12, area.top() + 6, 1.5 * (area.height() - 12), area.height() - 12)
        if image := self._thumbnails.get(item.file.content):
            painter.drawImage(drawing.fitted(QRectF(image.rect()).size(), picture), image)
        line = QRectF(picture.right() + 10, area.center().y() - height, area.right() - picture.right() - 20, height)
        drawing.text(painter, line, words.name(item.file), colours.text, theme.font(bold=True))
        drawing.text(
            painter, line.translated(0, height), move_words.losses(item.losses), colours.warning, theme.font(0.9)
        )
