"""Painting a file's waveform along a ruler."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from provena_desktop.model.spans import Span, intersect, merge
from provena_desktop.ui import theme
from provena_desktop.ui.footage.ruler import Ruler
from provena_desktop.ui.footage.viewer.track import Track
from provena_desktop.ui.recordings.outlines import Levels, Outline

# The least peak that fills a band. A lower one blows the hiss of a silent file up to look like sound.
_FAINTEST = 0.01
_OPACITIES = 0.09, 0.6, 1.0


def seconds_in(track: Track, view: Span) -> list[Span]:
    """The file's own seconds that lie in this stretch of the ruler."""
    return [Span(*map(piece.own_time, seen)) for piece in track.pieces for seen in intersect([piece.ruler], [view])]


def paint_waveform(
    painter: QPainter, band: QRectF, ruler: Ruler, track: Track, outline: Outline, matched: Sequence[Span], colour: str
) -> None:
    """The outline's peak fills the band. The `matched` stretches of the ruler are in `colour`, and the rest grey."""
    ratio, edges = painter.device().devicePixelRatioF(), np.ravel(merge(matched))
    for piece in track.pieces:
        for seen in intersect([piece.ruler], [ruler.view]):
            left, right = (round(ruler.x_of(time) * ratio) for time in seen)
            width, height = max(right - left, 1), max(round(band.height() * ratio), 2)
            columns = outline.columns(np.linspace(piece.own_time(seen.start), piece.own_time(seen.end), width + 1))
            is_matched = np.searchsorted(edges, seen.start + (np.arange(width) + 0.5) * seen.seconds / width) % 2 == 1
            image = _picture(columns, is_matched, max(outline.peak, _FAINTEST), height, colour)
            painter.drawImage(QRectF(left / ratio, band.top(), width / ratio, band.height()), image)


def _picture(columns: Levels, is_matched: NDArray[np.bool], peak: float, height: int, colour: str) -> QImage:
    """The peaks are pale, and the mean level within them is strong."""
    from_middle = np.abs(np.linspace(-1, 1, height))[:, None]
    reach = np.maximum(np.stack([columns[:, 0], np.sqrt(columns[:, 1])]) / peak * 0.94, 1.01 / (height - 1))
    shades = is_matched * np.uint8(len(_OPACITIES)) + (from_middle <= reach[0]) + (from_middle <= reach[1])
    image = QImage(shades.tobytes(), len(columns), height, len(columns), QImage.Format.Format_Indexed8).copy()
    tints = theme.colours().muted, colour
    image.setColorTable([theme.faded(tint, opacity).rgba() for tint in tints for opacity in _OPACITIES])
    return image
