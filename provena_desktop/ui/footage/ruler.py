"""The time scale above the lanes, with the playhead's handle."""

import math

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from provena_desktop.model.spans import Span
from provena_desktop.ui import theme
from provena_desktop.ui.footage.viewer.player import Player
from provena_desktop.ui.text import figures
from provena_desktop.ui.widgets import drawing

_STEPS = (0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 18000, 36000, 72000)
_LEAST_TICK_GAP = 72
_SHORTEST_VIEW = 1.0


class Ruler(QWidget):
    """The time scale above the lanes. Dragging it scrubs, and the wheel zooms."""

    rescaled = Signal()

    def __init__(self, player: Player, left: float, right_margin: float = 24) -> None:
        super().__init__()
        self._player, self._right_margin = player, right_margin
        self._keys_in_legend = 0
        self.left = left
        self.view = Span(0.0, 1.0)
        self.setFixedHeight(drawing.line_height() + 12)
        self.setAccessibleName(self.tr("Playhead"))
        self.setToolTip(self.tr("Drag to scrub. Turn the wheel here, or press + and −, to zoom."))
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        player.moved.connect(self._follow)

    @property
    def right(self) -> float:
        return max(self.width() - self._right_margin, self.left + 1)

    @property
    def step(self) -> float:
        """Seconds from one tick to the next."""
        least = _LEAST_TICK_GAP * self.view.seconds / (self.right - self.left)
        return next((step for step in _STEPS if step >= least), least)

    @property
    def ticks(self) -> list[float]:
        step = self.step
        return [n * step for n in range(math.ceil(self.view.start / step), math.floor(self.view.end / step) + 1)]

    def x_of(self, time: float) -> float:
        return self.left + (time - self.view.start) / self.view.seconds * (self.right - self.left)

    def time_at(self, x: float) -> float:
        return self.view.start + (x - self.left) / (self.right - self.left) * self.view.seconds

    def show_span(self, view: Span) -> None:
        extent = self._player.extent
        seconds = max(min(max(view.seconds, _SHORTEST_VIEW), extent.seconds), 0.01)
        start = max(min(view.start, extent.end - seconds), extent.start)
        self.view = Span(start, start + seconds)
        self.update()
        self.rescaled.emit()

    def show_legend(self, has_unique: bool) -> None:
        self._keys_in_legend = 1 + has_unique
        self.update()

    def zoom(self, factor: float, about: float | None = None) -> None:
        about = self._player.time if about is None else about
        self.show_span(Span(about - (about - self.view.start) / factor, about + (self.view.end - about) / factor))

    def scrub(self, x: float) -> None:
        self._player.seek(self.time_at(min(max(x, self.left), self.right)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.scrub(event.position().x())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.scrub(event.position().x())

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.002 ** event.angleDelta().y(), self.time_at(event.position().x()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.rescaled.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, font, decimals = theme.colours(), theme.font(0.85), 1 if self.step < 1 else 0
        with QPainter(self) as painter:
            painter.setRenderHints(drawing.SMOOTH)
            if self._keys_in_legend:
                self._paint_legend(painter)
                painter.fillRect(QRectF(10, self.height() - 1, self.width() - 20, 1), colours.line)
            for time in self.ticks:
                label = QRectF(self.x_of(time) - 40, 0, 80, self.height() - 9)
                text = figures.clock(time, decimals)
                if label.center().x() + drawing.width_of(text, font) / 2 <= self.width():
                    drawing.text(painter, label, text, colours.muted, font, drawing.CENTRE)
                painter.fillRect(QRectF(round(self.x_of(time)), self.height() - 5, 1, 4), colours.line)
            if self.view.holds(self._player.time):
                handle = QRectF(self.x_of(self._player.time) - 6, self.height() - 9, 12, 9)
                drawing.box(painter, handle, colours.text, radius=3.5)

    def _paint_legend(self, painter: QPainter) -> None:
        colours, font, x = theme.colours(), theme.font(0.85), 18.0
        for text, colour, is_striped in (
            (self.tr("Matched"), colours.accent, False),
            (self.tr("Found nowhere else"), colours.warning, True),
        )[: self._keys_in_legend]:
            drawing.bar(painter, QRectF(x, self.height() / 2 - 6, 18, 6), colour, is_striped)
            drawing.text(painter, QRectF(x + 24, 0, 200, self.height() - 6), text, colours.muted, font)
            x += drawing.width_of(text, font) + 38

    def _follow(self) -> None:
        if not self.view.widened(0.05).holds(time := self._player.time):
            self.show_span(Span(time - self.view.seconds / 4, time + self.view.seconds * 3 / 4))
        self.update()
