"""Painting the two pictures: side by side, wiped, or as their difference."""

from collections.abc import Callable
from enum import IntEnum

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QPen, QTransform, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from provena_desktop.model.files import IN_CLOUD, Status
from provena_desktop.model.framing import WHOLE, Framing, Rect, Turn
from provena_desktop.model.match import Change, Difference
from provena_desktop.ui import theme
from provena_desktop.ui.footage.viewer.player import Pane, Player
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets import drawing

_GAP = 10
_MOST_ZOOM = 32.0
BACKDROP = "#0b0c0e"


class View(IntEnum):
    """The ways to show two pictures together."""

    SIDE_BY_SIDE = 0
    WIPE = 1
    DIFFERENCE = 2


def _onto(rect: Rect) -> QTransform:
    """From the unit square to `rect`."""
    return QTransform(rect.width, 0, 0, rect.height, rect.left, rect.top)


def onto_anchor(framing: Framing) -> QTransform:
    """From shares of a file's frame to shares of the anchor's."""
    transform = _onto(framing.b).inverted()[0]
    if Turn.TRANSPOSE in framing.turn:
        transform *= QTransform(0, 1, 1, 0, 0, 0)
    if Turn.MIRROR in framing.turn:
        transform *= QTransform(-1, 0, 0, 1, 1, 0)
    if Turn.FLIP in framing.turn:
        transform *= QTransform(1, 0, 0, -1, 0, 1)
    return transform * _onto(framing.a)


class Canvas(QWidget):
    """Paints the player's two pictures, and lets the user zoom, pan and wipe."""

    zoomed = Signal(bool)

    def __init__(self, player: Player, thumbnail: Callable[[int | None], QImage | None]) -> None:
        super().__init__()
        self._player, self._thumbnail = player, thumbnail
        self.view = View.SIDE_BY_SIDE
        self.lines_up = False
        self.differences: list[Difference] = []
        """Outlined on side A."""
        self.zoom = 1.0
        self._centre = QPointF(0.5, 0.5)
        self._wipe = 0.5
        self._grabbed = QPointF()
        self.setAccessibleName(self.tr("Pictures A and B"))
        self.setMinimumHeight(150)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        player.changed.connect(self.update)

    def set_zoom(self, zoom: float) -> None:
        self.zoom = min(max(zoom, 1.0), _MOST_ZOOM)
        self.pan(0, 0)
        self.zoomed.emit(self.zoom > 1)

    def toggle_zoom(self) -> None:
        """Between fitting the pane and one pixel of A to a pixel of the screen (twice the size, for a small A)."""
        pane = self._player.panes[0]
        if self.zoom > 1 or pane.track is None:
            self.set_zoom(1)
        else:
            shown = drawing.fitted(self._layout(pane)[1], self._area(0)).width() * self.devicePixelRatioF()
            full = self._layout(pane)[1].width() / shown
            self.set_zoom(full if full > 1.05 else 2)

    def pan(self, across: float, down: float) -> None:
        """Moves both pictures by shares of what is in view."""
        edge = 0.5 / self.zoom
        x, y = self._centre.x() + across / self.zoom, self._centre.y() + down / self.zoom
        self._centre = QPointF(min(max(x, edge), 1 - edge), min(max(y, edge), 1 - edge))
        self.update()

    def move_wipe(self, share: float) -> None:
        self._wipe = min(max(self._wipe + share, 0.0), 1.0)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        panes = self._player.panes
        with QPainter(self) as painter:
            painter.setRenderHints(drawing.SMOOTH)
            if self.view is View.DIFFERENCE and all(pane.piece and pane.still for pane in panes):
                painter.drawImage(0, 0, self._difference())
            else:
                for side in (0, 1):
                    self._paint_side(painter, side)
            if self.view is View.WIPE:
                x = self._wipe * self.width()
                painter.fillRect(QRectF(x - 1, 0, 2, self.height()), QColor("white"))
                drawing.box(painter, QRectF(x - 5, self.height() / 2 - 16, 10, 32), "white", BACKDROP)
            for side, pane in enumerate(panes):
                self._paint_tag(painter, side, pane)
        self._ask_for_enough_pixels()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grabbed = event.position()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        is_at_wipe = abs(self._grabbed.x() - self._wipe * self.width()) < 20
        if self.view is View.WIPE and (self.zoom == 1 or is_at_wipe):
            self.move_wipe(event.position().x() / self.width() - self._wipe)
        else:
            moved = self._grabbed - event.position()
            self.pan(moved.x() / self._area(0).width(), moved.y() / self.height())
        self._grabbed = event.position()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.toggle_zoom()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.set_zoom(self.zoom * 1.002 ** event.angleDelta().y())

    def _area(self, side: int) -> QRectF:
        if self.view is not View.SIDE_BY_SIDE:
            return QRectF(self.rect())
        width = (self.width() - _GAP) / 2
        return QRectF(side * (width + _GAP), 0, width, self.height())

    def _layout(self, pane: Pane) -> tuple[QTransform, QSizeF]:
        """From shares of the pane's frame to shares of what is shown; and the size of that, in the file's pixels."""
        facts = pane.track.facts if pane.track else None
        width, height = (facts.width, facts.height) if facts and facts.width else (16, 9)
        if not (self.lines_up and pane.piece):
            return QTransform(), QSizeF(width, height)
        common = WHOLE
        for each in self._player.panes:
            common = common.clipped(each.piece.framing.a) if each.piece else common
        if min(common.width, common.height) <= 0:
            common = pane.piece.framing.a
        transform = onto_anchor(pane.piece.framing) * _onto(common).inverted()[0]
        part = transform.inverted()[0].mapRect(QRectF(0, 0, 1, 1))
        size = QSizeF(part.width() * width, part.height() * height)
        return transform, size.transposed() if Turn.TRANSPOSE in pane.piece.framing.turn else size

    def _paint_side(self, painter: QPainter, side: int) -> None:
        pane, visible = self._player.panes[side], self._area(side)
        if self.view is not View.SIDE_BY_SIDE:
            split = self.width() * (self._wipe if self.view is View.WIPE else 0.5)
            visible = (
                QRectF(split, 0, self.width() - split, self.height()) if side else QRectF(0, 0, split, self.height())
            )
        painter.fillRect(visible, QColor(BACKDROP))
        image = pane.still.image if pane.still else pane.track and self._thumbnail(pane.track.file.content)
        if pane.piece and image and not (pane.track and pane.track.facts.is_recording):
            self._paint_picture(painter, side, image, visible)
        if notice := self._notice(pane):
            painter.fillRect(visible, theme.faded(BACKDROP, 0.7))
            painter.setFont(theme.font(1.05))
            painter.setPen(QColor(theme.DARK.text))
            painter.drawText(visible.adjusted(20, 0, -20, 0), drawing.CENTRE | Qt.TextFlag.TextWordWrap, notice)

    def _paint_picture(self, painter: QPainter, side: int, image: QImage, visible: QRectF) -> None:
        pane, area = self._player.panes[side], self._area(side)
        transform, shape = self._layout(pane)
        size = drawing.fitted(shape, area).size() * self.zoom
        x, y = area.center().x() - self._centre.x() * size.width(), area.center().y() - self._centre.y() * size.height()
        painter.save()
        painter.setClipRect(visible.intersected(QRectF(QPointF(x, y), size)))
        transform *= QTransform(size.width(), 0, 0, size.height(), x, y)
        painter.setTransform(transform, True)
        painter.drawImage(QRectF(0, 0, 1, 1), image)
        pen = QPen(QColor(theme.DARK.warning), 3)
        pen.setCosmetic(True)
        painter.setPen(pen)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for span, part in self.differences if side == 0 else ():
            if span.holds(pane.time):
                painter.drawRect(QRectF(part.left, part.top, part.width, part.height))
        if not self.lines_up and (box := self._inset_in(pane)):
            pen.setColor(QColor(theme.DARK.accent))
            painter.setPen(pen)
            painter.drawRect(QRectF(box.left, box.top, box.width, box.height))
        painter.restore()

    def _inset_in(self, pane: Pane) -> Rect | None:
        """The part of this side's picture that shows the other, if it is a host."""
        for each in self._player.panes:
            if (match := each.piece and each.piece.match) and pane.track and match.is_inset:
                if each is pane and Change.INSET in match.b.edits:
                    return match.framing.b
                if pane.track.is_anchor and Change.INSET in match.a.edits:
                    return match.framing.a
        return None

    def _difference(self) -> QImage:
        result = QImage(self.size() * self.devicePixelRatioF(), QImage.Format.Format_RGB32)
        result.setDevicePixelRatio(self.devicePixelRatioF())
        result.fill(Qt.GlobalColor.black)
        with QPainter(result) as painter:
            painter.setRenderHints(drawing.SMOOTH)
            for side, pane in enumerate(self._player.panes):
                if pane.still:
                    self._paint_picture(painter, side, pane.still.image, self._area(side))
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Difference)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Plus)
            for _ in range(2):  # four times as bright, so that a faint change shows
                painter.drawImage(0, 0, result.copy())
        return result

    def _notice(self, pane: Pane) -> str:
        if pane.track is None:
            return ""
        if pane.track.file.problem == IN_CLOUD:
            return self.tr("This file cannot be shown: {0}").format(words.said(IN_CLOUD))
        if pane.track.file.status is Status.OFFLINE:
            return self.tr("This file is offline. Connect its drive to play it.")
        if pane.track.file.status is Status.IMPORTED:
            return self.tr("An imported fingerprint has no pictures.")
        if problem := pane.problem or (not pane.track.pieces and pane.track.file.problem):
            return self.tr("This file cannot be shown: {0}").format(words.said(problem))
        if pane.track.file.status is Status.PENDING and not pane.track.pieces:
            return self.tr("Its pictures show once the scan has opened it.")
        if pane.track.facts.is_recording:
            return self.tr("This file is a recording. Press S to hear it.")
        return "" if pane.piece else self.tr("This file has no footage here.")

    def _paint_tag(self, painter: QPainter, side: int, pane: Pane) -> None:
        if pane.track is None:
            return
        font, bold = theme.font(0.95), theme.font(0.95, bold=True)
        name = figures.plain(pane.track.file.path.name)
        time = figures.clock(pane.still.time if pane.still and pane.is_exact else pane.time, 2) if pane.piece else ""
        time_width = drawing.width_of(time, font) + 10 if time else 0
        width = min(drawing.width_of(name, font) + time_width + 36, self.width() / 2 - 24)
        is_at_right = side == 1 and self.view is not View.SIDE_BY_SIDE
        tag = QRectF(self.width() - width - 8 if is_at_right else self._area(side).left() + 8, 8, width, 22)
        drawing.box(painter, tag, theme.faded(BACKDROP, 0.8))
        drawing.text(painter, tag.adjusted(8, 0, 0, 0), "AB"[side], theme.DARK.accent, bold)
        middle = Qt.TextElideMode.ElideMiddle
        drawing.text(painter, tag.adjusted(26, 0, -8 - time_width, 0), name, "white", font, elide=middle)
        drawing.text(painter, tag.adjusted(0, 0, -8, 0), time, "white", font, drawing.RIGHT)

    def _ask_for_enough_pixels(self) -> None:
        # A lined-up picture may be turned or cropped. Steps keep a resize from decoding at every pixel.
        area = self._area(0).size() * self.devicePixelRatioF() * self.zoom
        width, height = area.width(), area.height()
        if self.lines_up:
            width = height = 2 * max(width, height)
        self._player.set_box(int(width // 64 + 1) * 64, int(height // 64 + 1) * 64)
