"""A group of recordings as a row of the list."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from provena_desktop.ui import theme
from provena_desktop.ui.footage.sketch import FootageSketch


class RecordingSketch(FootageSketch):
    """The whole waveform in the theme's colour, and a thin bar for each of the first lanes."""

    def paint_thumbnail(self, painter: QPainter, area: QRectF, image: QImage) -> None:
        shades = image.convertToFormat(QImage.Format.Format_Grayscale8)
        shades.reinterpretAsFormat(QImage.Format.Format_Indexed8)
        shades.setColorTable([theme.faded(theme.colours().accent, grey / 255).rgba() for grey in range(256)])
        painter.drawImage(area.adjusted(5, 8, -5, -8), shades)
