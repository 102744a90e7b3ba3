"""Painting one side's picture, the outlines on it, and the difference of two."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from provena_desktop.ui import theme
from provena_desktop.ui.photos.layers import Layer
from provena_desktop.ui.photos.pair import WHOLE_FRAME

BACKDROP = "#0b0c0e"
# Units by which the outline of a place stands off it, so that it hides none of it.
_CLEARANCE = 6
_AVERAGING = Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation


class Placed(NamedTuple):
    """A picture that is ready to paint."""

    layers: Sequence[Layer]
    placing: QTransform
    """From shares of its frame to the canvas."""
    is_smooth: bool

    @property
    def outline(self) -> QPainterPath:
        return path_of(self.placing.map(QPolygonF(WHOLE_FRAME)))


def path_of(polygon: QPolygonF) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(polygon)
    path.closeSubpath()
    return path


def paint_picture(painter: QPainter, picture: Placed) -> None:
    for image, area, _ in picture.layers:
        across, down = area.width() / image.width(), area.height() / image.height()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, picture.is_smooth)
        painter.setTransform(QTransform(across, 0, 0, down, area.left(), area.top()) * picture.placing, True)
        painter.drawImage(0, 0, image)
        painter.restore()


def paint_shared(painter: QPainter, picture: Placed, shared: QPolygonF) -> None:
    """Outlines the part of a picture that the other shows too, given in its shares, and dims the rest."""
    inner = path_of(picture.placing.map(shared))
    rest = picture.outline
    rest.addPath(inner)
    painter.fillPath(rest, theme.faded(BACKDROP, 0.35))
    _stroke(painter, inner, theme.DARK.accent)


def paint_place(painter: QPainter, area: QRectF) -> None:
    path = QPainterPath()
    path.addRoundedRect(area.adjusted(-_CLEARANCE, -_CLEARANCE, _CLEARANCE, _CLEARANCE), 5, 5)
    _stroke(painter, path, theme.DARK.warning)


def paint_difference(painter: QPainter, a: Placed, b: Placed, size: QSize, density: float, fineness: int) -> None:
    """Four times as bright, so that a faint change shows. What only one of them reaches is dimmed."""
    drawn = []
    for picture in a, b:
        image = QImage(size * density * fineness, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(density * fineness)
        image.fill(Qt.GlobalColor.black)
        with QPainter(image) as onto:
            paint_picture(onto, picture)
        drawn.append(image.scaled(size * density, *_AVERAGING))
        drawn[-1].setDevicePixelRatio(density)
        painter.save()
        painter.setClipPath(picture.outline)
        painter.setOpacity(0.2)
        painter.drawImage(0, 0, drawn[-1])
        painter.restore()
    with QPainter(drawn[0]) as onto:
        onto.setCompositionMode(QPainter.CompositionMode.CompositionMode_Difference)
        onto.drawImage(0, 0, drawn[1])
        onto.setCompositionMode(QPainter.CompositionMode.CompositionMode_Plus)
        for _ in range(2):
            onto.drawImage(0, 0, drawn[0].copy())
    painter.save()
    painter.setClipPath(a.outline.intersected(b.outline))
    painter.drawImage(0, 0, drawn[0])
    painter.restore()


def _stroke(painter: QPainter, path: QPainterPath, colour: str) -> None:
    """On a dark edge, so that it shows on any picture."""
    painter.strokePath(path, QPen(theme.faded(BACKDROP, 0.6), 4))
    painter.strokePath(path, QPen(QColor(colour), 2))
