"""Strokes shared by the widgets that paint themselves."""

from PySide6.QtCore import QLineF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QGuiApplication, QImage, QPainter, QPen

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform


def text(
    painter: QPainter,
    area: QRectF,
    words: str,
    colour: str,
    font: QFont,
    align: Qt.AlignmentFlag = LEFT,
    elide: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
) -> None:
    painter.setFont(font)
    painter.setPen(QColor(colour))
    shown = QFontMetricsF(font).elidedText(words, elide, area.width() + 1)
    painter.drawText(area, align | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip, shown)


def width_of(words: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(words)


def box(
    painter: QPainter,
    area: QRectF,
    fill: str | QColor | None = None,
    outline: str | QColor | None = None,
    radius: float = 5,
    thickness: float = 1,
) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else QColor(fill))
    painter.setPen(Qt.PenStyle.NoPen if outline is None else QPen(QColor(outline), thickness))
    inset = 0 if outline is None else thickness / 2
    painter.drawRoundedRect(area.adjusted(inset, inset, -inset, -inset), radius, radius)


def fitted(shape: QSizeF, area: QRectF) -> QRectF:
    """The largest rectangle of this shape in the middle of `area`."""
    result = QRectF(area.topLeft(), shape.scaled(area.size(), Qt.AspectRatioMode.KeepAspectRatio))
    result.moveCenter(area.center())
    return result


def cover(painter: QPainter, area: QRectF, image: QImage) -> None:
    """Fills `area` with the middle of the image."""
    painter.drawImage(area, image, fitted(area.size(), QRectF(image.rect())))


def line_height() -> int:
    """Of the system's font, on which the height of every painted row rests."""
    return max(round(QFontMetricsF(QGuiApplication.font()).capHeight() * 1.8), 15)


def bar(painter: QPainter, area: QRectF, colour: str, is_striped: bool = False) -> None:
    """A stretch of time. Stripes tell it from a plain one without colour."""
    if not is_striped:
        box(painter, area, colour, radius=area.height() / 2)
        return
    pen = QPen(QColor(colour), area.height(), Qt.PenStyle.CustomDashLine, Qt.PenCapStyle.FlatCap)
    pen.setDashPattern([0.8, 0.35])
    painter.setPen(pen)
    painter.drawLine(QLineF(area.left(), area.center().y(), area.right(), area.center().y()))
