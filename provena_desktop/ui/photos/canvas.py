"""The two photos: side by side, wiped, flickered, or as their difference."""

import math
from collections.abc import Callable, Sequence
from enum import IntEnum

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QPolygonF, QTransform, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from provena_desktop.model.files import IN_CLOUD, Status
from provena_desktop.ui import theme
from provena_desktop.ui.photos import painting
from provena_desktop.ui.photos.layers import Layer
from provena_desktop.ui.photos.loupe import Loupe
from provena_desktop.ui.photos.painting import BACKDROP, Placed
from provena_desktop.ui.photos.pair import WHOLE_FRAME, PhotoPair, Subject
from provena_desktop.ui.photos.pictures import Pictures
from provena_desktop.ui.state.tasks import Pool
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets import drawing

_GAP = 10
# Magnification of the finer picture from which pixels are drawn as squares. Below it they would be uneven.
_BLOCKY = 2.5
# Share of a picture's width and height that the other may lack, with no outline drawn for it.
_UNCROPPED = 0.015
# The most pixels at which a difference is drawn finer than it is shown. More is slower to pan.
_DIFFERENCE_PIXELS = 5_000_000


class PhotoView(IntEnum):
    """The ways to show two photos together."""

    SIDE_BY_SIDE = 0
    WIPE = 1
    FLICKER = 2
    DIFFERENCE = 3


class PhotoCanvas(QWidget):
    """Paints a pair, and lets the user zoom, pan and wipe it."""

    zoomed = Signal()

    def __init__(self, pool: Pool, thumbnail: Callable[[int | None], QImage | None]) -> None:
        super().__init__()
        self._thumbnail = thumbnail
        self.pictures = Pictures(self, pool)
        self.pair, self.view = PhotoPair(), PhotoView.SIDE_BY_SIDE
        self.places: Sequence[QRectF] = ()
        """Where the two differ, in shares of A."""
        self.has_outlines = True
        self.front = 0
        """The side that the flicker shows."""
        self._loupe, self._wipe, self._grabbed = Loupe(), 0.5, QPointF()
        self.setAccessibleName(self.tr("Pictures A and B"))
        self.setMinimumHeight(150)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.pictures.changed.connect(self.update)

    @property
    def loupe(self) -> Loupe:
        """Brought up to date with the pair, the view and the canvas's size."""
        loupe = self._loupe
        loupe.sizes = [self._size_of(each) for each in self.pair.subjects] or [QSizeF(1, 1)]
        loupe.b_onto_a = self.pair.b_onto_a
        loupe.pane, loupe.density = self.pane(0).size().expandedTo(QSizeF(1, 1)), self.devicePixelRatioF()
        return loupe

    def show_pair(self, pair: PhotoPair) -> None:
        if pair.subjects != self.pair.subjects:
            self.places = ()
        self.pair = pair
        self.pictures.show(pair.subjects)
        self.update()

    def adjust(self, change: Callable[[Loupe], object]) -> None:
        change(self.loupe)
        self.zoomed.emit()
        self.update()

    def move_wipe(self, share: float) -> None:
        self._wipe = min(max(self._wipe + share, 0.0), 1.0)
        self.update()

    def pane(self, side: int) -> QRectF:
        if self.view is not PhotoView.SIDE_BY_SIDE or len(self.pair.subjects) < 2:
            return QRectF(self.rect())
        width = (self.width() - _GAP) // 2
        return QRectF(side * (self.width() - width), 0, width, self.height())

    def notice(self, subject: Subject) -> str:
        """Why a side has no picture."""
        file = subject.file
        if file.problem == IN_CLOUD:
            return self.tr("This file cannot be shown: {0}").format(words.said(IN_CLOUD))
        if file.status is Status.OFFLINE:
            return self.tr("This file is offline. Connect its drive to see it in full.")
        problem = self.pictures.problems.get(subject) if subject.facts.width else file.problem
        if problem and subject not in self.pictures.layers:
            return self.tr("This file cannot be shown: {0}").format(words.said(problem))
        return "" if subject.facts.width else self.tr("Its picture shows once the scan has opened it.")

    def paintEvent(self, event: QPaintEvent) -> None:
        loupe, subjects = self.loupe, self.pair.subjects
        for side, subject in enumerate(subjects):
            self.pictures.want(subject, self._wanted_width(loupe, side), loupe.focus(side))
        placed = [self._placed(loupe, side) for side in range(len(subjects))]
        is_decoded = len(subjects) == 2 and all(each in self.pictures.layers for each in subjects)
        with QPainter(self) as painter:
            painter.setRenderHints(drawing.SMOOTH)
            if self.view is PhotoView.DIFFERENCE and is_decoded:
                painter.fillRect(self.rect(), QColor(BACKDROP))
                painting.paint_difference(
                    painter, placed[0], placed[1], self.size(), loupe.density, self._fineness(loupe)
                )
                self._paint_places(painter, 0, placed[0])
            else:
                for side, picture in enumerate(placed):
                    self._paint_side(painter, side, picture)
            if self.view is PhotoView.WIPE and len(subjects) == 2:
                x = self._wipe * self.width()
                painter.fillRect(QRectF(x - 1, 0, 2, self.height()), QColor("white"))
                drawing.box(painter, QRectF(x - 5, self.height() / 2 - 16, 10, 32), "white", BACKDROP)
            for side in range(len(subjects)):
                if self.view is not PhotoView.FLICKER or not self._visible(side).isEmpty():
                    self._paint_tag(painter, side, loupe.magnification(side))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grabbed = event.position()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        is_at_wipe = abs(self._grabbed.x() - self._wipe * self.width()) < 20
        if self.view is PhotoView.WIPE and (self._loupe.is_fitted or is_at_wipe):
            self.move_wipe(event.position().x() / self.width() - self._wipe)
        else:
            self.adjust(lambda loupe: loupe.pan(self._grabbed - event.position(), self._within(self._grabbed)[0]))
        self._grabbed = event.position()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        at = self._within(event.position())
        self.adjust(lambda loupe: loupe.zoom_to_real_pixels(*at) if loupe.is_fitted else loupe.fit())

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.adjust(lambda loupe: loupe.zoom_by(1.002 ** event.angleDelta().y(), *self._within(event.position())))

    def _within(self, point: QPointF) -> tuple[int, QPointF]:
        """The side under a point of the canvas, and that point in its pane."""
        side = int(self.pane(1).left() > 0 and point.x() > self.width() / 2)
        return side, point - self.pane(side).topLeft()

    def _size_of(self, subject: Subject) -> QSizeF:
        if layers := self.pictures.layers.get(subject):
            return layers.size
        return QSizeF(subject.facts.width or 3, subject.facts.height or 2)

    def _fineness(self, loupe: Loupe) -> int:
        """A difference is drawn finer and then averaged, or two pictures that are shrunk unalike would show ripples."""
        is_shrunk = self.view is PhotoView.DIFFERENCE and loupe.finer_magnification < 0.99
        pixels = max(self.width() * self.height() * loupe.density**2, 1)
        return min(max(math.isqrt(int(_DIFFERENCE_PIXELS / pixels)), 1), 3) if is_shrunk else 1

    def _wanted_width(self, loupe: Loupe, side: int) -> float:
        return loupe.sizes[side].width() * loupe.magnification(side) * self._fineness(loupe)

    def _placed(self, loupe: Loupe, side: int) -> Placed:
        subject, layers = self.pair.subjects[side], []
        if decoded := self.pictures.layers.get(subject):
            layers = decoded.for_width(self._wanted_width(loupe, side))
        elif subject.time is None and (thumbnail := self._thumbnail(subject.file.content)):
            layers = [Layer(thumbnail, WHOLE_FRAME, thumbnail.width())]
        is_real = bool(layers) and layers[-1].width == loupe.sizes[side].width()
        placing = loupe.placing(side) * QTransform.fromTranslate(self.pane(side).left(), 0)
        return Placed(layers, placing, not is_real or loupe.is_fitted or loupe.finer_magnification < _BLOCKY)

    def _visible(self, side: int) -> QRectF:
        if self.view is PhotoView.SIDE_BY_SIDE or len(self.pair.subjects) < 2:
            return self.pane(side)
        share = {PhotoView.WIPE: self._wipe, PhotoView.FLICKER: 1 - self.front}.get(self.view, 0.5)
        split = round(self.width() * share)
        return QRectF(split, 0, self.width() - split, self.height()) if side else QRectF(0, 0, split, self.height())

    def _paint_side(self, painter: QPainter, side: int, picture: Placed) -> None:
        if (visible := self._visible(side)).isEmpty():
            return
        painter.save()
        painter.setClipRect(visible)
        painter.fillRect(visible, QColor(BACKDROP))
        painting.paint_picture(painter, picture)
        if notice := self.notice(self.pair.subjects[side]):
            painter.fillRect(visible, theme.faded(BACKDROP, 0.7))
            painter.setFont(theme.font(1.05))
            painter.setPen(QColor(theme.DARK.text))
            painter.drawText(visible.adjusted(20, 0, -20, 0), drawing.CENTRE | Qt.TextFlag.TextWordWrap, notice)
        elif picture.layers:
            if self.has_outlines and self.view is PhotoView.SIDE_BY_SIDE and (shared := self._shared(side)):
                painting.paint_shared(painter, picture, shared)
            self._paint_places(painter, side, picture)
        painter.restore()

    def _shared(self, side: int) -> QPolygonF | None:
        """The part of a side that the other shows too, unless that is all of it."""
        shared, inner = self.pair.shared(side), WHOLE_FRAME.adjusted(_UNCROPPED, _UNCROPPED, -_UNCROPPED, -_UNCROPPED)
        return None if shared.isEmpty() or painting.path_of(shared).contains(inner) else shared

    def _paint_places(self, painter: QPainter, side: int, picture: Placed) -> None:
        for place in self.places if self.has_outlines else ():
            painting.paint_place(painter, (self.pair.from_a(side) * picture.placing).mapRect(place))

    def _paint_tag(self, painter: QPainter, side: int, magnification: float) -> None:
        subject, font, pictures = self.pair.subjects[side], theme.font(0.95), self.pictures
        if pictures.is_decoding(subject):
            state = self.tr("reading…")
        elif subject in pictures.layers:
            state = self.tr("reduced") if subject in pictures.problems else figures.percent(magnification)
        else:
            state = ""
        state = figures.joined("" if subject.time is None else figures.clock(subject.time, 2), state)
        name, state_width = words.name(subject.file), drawing.width_of(state, font) + 10 if state else 0
        width = min(drawing.width_of(name, font) + state_width + 36, self.width() / 2 - 24)
        is_at_right = side == 1 and self.view is not PhotoView.SIDE_BY_SIDE
        tag = QRectF(self.width() - width - 8 if is_at_right else self.pane(side).left() + 8, 8, width, 22)
        drawing.box(painter, tag, theme.faded(BACKDROP, 0.8))
        drawing.text(painter, tag.adjusted(8, 0, 0, 0), "AB"[side], theme.DARK.accent, theme.font(0.95, bold=True))
        middle = Qt.TextElideMode.ElideMiddle
        drawing.text(painter, tag.adjusted(26, 0, -8 - state_width, 0), name, "white", font, elide=middle)
        drawing.text(painter, tag.adjusted(0, 0, -8, 0), state, theme.DARK.muted, font, drawing.RIGHT)
