"""A small chart."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from provena_desktop.model.evidence import Curve
from provena_desktop.model.spans import Span
from provena_desktop.ui import theme
from provena_desktop.ui.widgets import drawing


class Plot(QWidget):
    """Curves over zero, with a dashed line at a limit and a cursor at one value of x."""

    def __init__(self, title: str, x_text: Callable[[float], str]) -> None:
        super().__init__()
        self._title, self._x_text = title, x_text
        self.curves: Sequence[Curve] = ()
        self._limit, self._limit_text = 0.0, ""
        self._cursor: float | None = None
        self._across, self._top = Span(0.0, 1.0), 1.0
        self.setAccessibleName(title)
        self.setMinimumSize(140, 90)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_curves(self, curves: Sequence[Curve], limit: float = 0.0, limit_text: str = "") -> None:
        self.curves, self._limit, self._limit_text = [curve for curve in curves if curve.x], limit, limit_text
        if self.curves:
            start, end = min(curve.x[0] for curve in self.curves), max(curve.x[-1] for curve in self.curves)
            self._across = Span(start, max(end, start + 0.1))
            self._top = max(limit * 1.4, 1, *(max(curve.y) for curve in self.curves))
        self.update()

    def set_cursor(self, x: float | None) -> None:
        self._cursor = x
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, small, line = theme.colours(), theme.font(0.85), drawing.line_height()
        margin = max(drawing.width_of(f"{self._top:.0f}", small), 24)
        area = QRectF(self.rect()).adjusted(margin + 4, line + 8, -2, -line - 2)
        with QPainter(self) as painter:
            painter.setRenderHints(drawing.SMOOTH)
            drawing.text(painter, QRectF(0, 0, self.width(), line), self._title, colours.text, theme.font(0.9, True))
            drawing.box(painter, area, colours.page, colours.line, radius=3)
            if not self.curves:
                drawing.text(painter, area, self.tr("Nothing to plot"), colours.muted, small, drawing.CENTRE)
                return
            for y, value in ((area.top() + 3, self._top), (area.bottom() - 3, 0)):
                label = QRectF(0, y - line / 2, margin, line)
                drawing.text(painter, label, f"{value:.0f}", colours.muted, small, drawing.RIGHT)
            below = QRectF(area.left(), area.bottom() + 2, area.width(), line)
            for x, align in zip(self._across, (drawing.LEFT, drawing.RIGHT), strict=True):
                drawing.text(painter, below, self._x_text(x), colours.muted, small, align)
            self._paint_data(painter, area.adjusted(3, 3, -3, -3))

    def _paint_data(self, painter: QPainter, area: QRectF) -> None:
        def point(x: float, y: float) -> QPointF:
            across = (x - self._across.start) / self._across.seconds
            return QPointF(area.left() + across * area.width(), area.bottom() - y / self._top * area.height())

        colours = theme.colours()
        if self._cursor is not None and self._across.holds(self._cursor):
            painter.setPen(QPen(theme.faded(colours.text, 0.5), 1))
            painter.drawLine(QLineF(point(self._cursor, 0), point(self._cursor, self._top)))
        for curve in self.curves:
            points = [point(x, y) for x, y in zip(*curve, strict=True)]
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.faded(colours.accent, 0.22))
            painter.drawPolygon([point(curve.x[0], 0), *points, point(curve.x[-1], 0)])
            painter.setPen(QPen(QColor(colours.accent), 1))  # Qt draws a wider line a hundred times slower
            painter.drawPolyline(points)
        if self._limit:
            limit = QLineF(point(self._across.start, self._limit), point(self._across.end, self._limit))
            painter.setPen(QPen(QColor(colours.warning), 1, Qt.PenStyle.DashLine))
            painter.drawLine(limit)
            label = QRectF(area.left(), limit.y1() - 15, area.width() - 2, 14)
            drawing.text(painter, label, self._limit_text, colours.warning, theme.font(0.8), drawing.RIGHT)
