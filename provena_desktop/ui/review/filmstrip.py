"""Painting a file's pictures and coverage along the ruler."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from provena_desktop.model.spans import Span, intersect
from provena_desktop.ui import theme
from provena_desktop.ui.review.ruler import Ruler
from provena_desktop.ui.viewer.stills import Stills
from provena_desktop.ui.viewer.track import Track
from provena_desktop.ui.widgets import drawing

_NARROWEST = 4


def paint_pictures(
    painter: QPainter, band: QRectF, ruler: Ruler, track: Track, stills: Stills, stand_in: QImage | None
) -> None:
    """Tiles follow the ruler and not the file, so that copies show the same pictures one above the other."""
    shape = track.facts.width / track.facts.height if track.facts.height else 16 / 9
    # Whole fractions of a tick keep the tiles' times, and so their pictures, while the window is resized.
    tick_width = ruler.x_of(ruler.step) - ruler.x_of(0)
    tile = ruler.step / max(round(tick_width / (band.height() * min(max(shape, 0.75), 2))), 1)
    wanted = []
    for piece in track.pieces:
        for part in intersect([piece.ruler], [ruler.view]):
            painter.save()
            painter.setClipRect(_area(band, ruler, part))
            for number in range(math.floor(part.start / tile), math.ceil(part.end / tile)):
                slot = Span(number * tile, (number + 1) * tile)
                time = piece.own_time(min(max(slot.middle, part.start + 0.03), part.end - 0.03))
                wanted.append(time)
                area = _area(band, ruler, slot).adjusted(0, 0, -1, 0)
                still = stills.nearest(track, time)
                if image := still.image if still else stand_in:
                    drawing.cover(painter, area, image)
                else:
                    painter.fillRect(area, theme.colours().hover)
            painter.restore()
    stills.want(track, wanted, slack=tile / 10 if tile > 10 else 0.02)


def paint_spans(
    painter: QPainter, band: QRectF, ruler: Ruler, spans: Sequence[Span], colour: str, is_striped: bool = False
) -> None:
    for span in intersect(spans, [ruler.view]):
        drawing.bar(painter, _area(band, ruler, span), colour, is_striped)


def _area(band: QRectF, ruler: Ruler, span: Span) -> QRectF:
    left = ruler.x_of(span.start)
    return QRectF(left, band.top(), max(ruler.x_of(span.end) - left, _NARROWEST), band.height())
