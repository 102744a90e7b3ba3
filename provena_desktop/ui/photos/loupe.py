"""Where two pictures lie in their panes: fitted, or zoomed and panned together."""

import math

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QTransform

from provena_desktop.ui.photos.pair import WHOLE_FRAME

# Pixels of the screen along one pixel of the finer picture, at the closest.
_CLOSEST = 32


class Loupe:
    """The geometry of the viewer. Side 0 is A, and points are in a pane's own coordinates.

    The zoom and the place are kept in A's terms, so that they hold while one B after another is shown.
    """

    def __init__(self) -> None:
        self.sizes = [QSizeF(1, 1)]
        """Of each side's picture, in its own pixels."""
        self.b_onto_a: QTransform | None = None
        self.lines_up = True
        self.pane = QSizeF(1, 1)
        self.density = 1.0
        """Pixels of the screen along one unit of the pane."""
        self._scale: float | None = None  # units of the pane along a pixel of A; None while it fits
        self._centre = QPointF(0.5, 0.5)  # in shares of A

    @property
    def is_fitted(self) -> bool:
        return self._scale is None

    @property
    def is_lined_up(self) -> bool:
        return self.lines_up and self.b_onto_a is not None

    @property
    def finer_magnification(self) -> float:
        return min(map(self.magnification, range(len(self.sizes))))

    def placing(self, side: int) -> QTransform:
        """From shares of a side's frame to its pane."""
        onto_sheet, bounds = self._onto_sheet(side), self._bounds(side)
        scale = self._fit(side) * self._zoom
        centre = onto_sheet.map(self._onto_a(side).inverted()[0].map(self._centre))
        x = _origin(centre.x(), bounds.left(), bounds.right(), scale, self.pane.width())
        y = _origin(centre.y(), bounds.top(), bounds.bottom(), scale, self.pane.height())
        # On whole pixels of the screen, or 100% would be blurred.
        x, y = (round(each * self.density) / self.density for each in (x, y))
        return onto_sheet * QTransform(scale, 0, 0, scale, x, y)

    def magnification(self, side: int) -> float:
        """Pixels of the screen along one of a side's own."""
        size = self.sizes[side]
        return math.sqrt(abs(self.placing(side).determinant()) / (size.width() * size.height())) * self.density

    def focus(self, side: int) -> QPointF:
        """The middle of the pane, in shares of a side's frame."""
        return self.placing(side).inverted()[0].map(self._middle)

    def fit(self) -> None:
        self._scale, self._centre = None, QPointF(0.5, 0.5)

    def zoom_to_real_pixels(self, side: int = 0, about: QPointF | None = None) -> None:
        self.zoom_by(1 / self.finer_magnification, side, about)

    def zoom_by(self, factor: float, side: int = 0, about: QPointF | None = None) -> None:
        """What lies under `about` stays there."""
        about = self._middle if about is None else about
        held, finer = self.placing(side).inverted()[0].map(about), self.finer_magnification
        factor = min(max(factor, min(1 / self._zoom, 1 / finer)), max(_CLOSEST / finer, 4 / self._zoom))
        zoom = self._zoom * factor
        self._scale = None if math.isclose(zoom, 1) else self._fit(0) * zoom
        self.pan(self.placing(side).map(held) - about, side)

    def pan(self, by: QPointF, side: int = 0) -> None:
        for step in by, QPointF():  # the second brings the centre back within the edges
            self._centre = self._onto_a(side).map(self.placing(side).inverted()[0].map(self._middle + step))

    def close_in_on(self, place: QRectF) -> None:
        """Shows a part of A, given in shares of its frame, with as much again around it."""
        self.fit()
        shown = self.placing(0).mapRect(place)
        room = min(self.pane.width() / max(shown.width(), 1), self.pane.height() / max(shown.height(), 1))
        self.zoom_by(max(min(room / 3, 4 / self.finer_magnification), 1))
        self._centre = place.center()

    @property
    def _middle(self) -> QPointF:
        return QPointF(self.pane.width() / 2, self.pane.height() / 2)

    @property
    def _zoom(self) -> float:
        return 1.0 if self._scale is None else self._scale / self._fit(0)

    def _onto_a(self, side: int) -> QTransform:
        return self.b_onto_a if side and self.b_onto_a is not None else QTransform()

    def _onto_sheet(self, side: int) -> QTransform:
        """Lined up, both lie on one sheet that is ruled in A's pixels. Otherwise each has its own."""
        size = self.sizes[0 if self.is_lined_up else side]
        scaling = QTransform.fromScale(size.width(), size.height())
        return self._onto_a(side) * scaling if self.is_lined_up else scaling

    def _bounds(self, side: int) -> QRectF:
        own = self._onto_sheet(side).mapRect(WHOLE_FRAME)
        return own.united(self._onto_sheet(1 - side).mapRect(WHOLE_FRAME)) if self.is_lined_up else own

    def _fit(self, side: int) -> float:
        bounds = self._bounds(side)
        return min(self.pane.width() / bounds.width(), self.pane.height() / bounds.height())


def _origin(centre: float, start: float, end: float, scale: float, room: float) -> float:
    """Along one axis, where the sheet's zero lies in the pane. What is smaller than the pane lies in its middle."""
    half = min(room / scale, end - start) / 2
    return room / 2 - scale * min(max(centre, start + half), end - half)
