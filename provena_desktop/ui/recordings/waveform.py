"""Painting a file's waveform along a ruler."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from provena_desktop.model.spans import Span, intersect
from provena_desktop.ui import theme
from provena_desktop.ui.footage.ruler import Ruler
from provena_desktop.ui.footage.viewer.track import Track
from provena_desktop.ui.recordings.outlines import Levels, Outline

# The least peak that fills a band. A lower one blows the hiss of a silent file up to look like sound.
_FAINTEST = 0.01


def seconds_in(track: Track, view: Span) -> list[Span]:
    """The file's own seconds that lie in this stretch of the ruler."""
    return [Span(*map(piece.own_time, seen)) for piece in track.pieces for seen in intersect([piece.ruler], [view])]


def paint_waveform(
    painter: QPainter, band: QRectF, ruler: Ruler, track: Track, outline: Outline, peak: float, colour: str
) -> None:
    """`peak` is the level that fills the band. Matched seconds are in `colour`, and the rest are grey."""
    ratio = painter.device().devicePixelRatioF()
    for piece in track.pieces:
        for seen in intersect([piece.ruler], [ruler.view]):
            left, right = (round(ruler.x_of(time) * ratio) for time in seen)
            width, height = max(right - left, 1), max(round(band.height() * ratio), 1)
            columns = outline.columns(np.linspace(piece.own_time(seen.start), piece.own_time(seen.end), width + 1))
            tint = colour if piece.match or track.is_anchor else theme.colours().muted
            image = _picture(columns, max(peak, _FAINTEST), height, tint)
            painter.drawImage(QRectF(left / ratio, band.top(), width / ratio, band.height()), image)


def _picture(columns: Levels, peak: float, height: int, colour: str) -> QImage:
    """The peaks are pale, and the mean level within them is strong."""
    from_middle = np.abs(np.linspace(-1, 1, height))[:, None]
    reach = np.maximum(np.stack([columns[:, 0], np.sqrt(columns[:, 1])]) / peak * 0.94, 1.01 / height)
    shades = (from_middle <= reach[0]).astype(np.uint8) + (from_middle <= reach[1])
    image = QImage(shades.tobytes(), len(columns), height, len(columns), QImage.Format.Format_Indexed8).copy()
    image.setColorTable([theme.faded(colour, 0.09).rgba(), theme.faded(colour, 0.6).rgba(), QColor(colour).rgba()])
    return image
