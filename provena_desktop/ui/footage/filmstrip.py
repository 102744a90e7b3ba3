"""Painting a file's pictures and coverage along the ruler."""

import math
from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from provena_desktop.model.groups import Group, Tier
from provena_desktop.model.spans import Span, intersect
from provena_desktop.ui import theme
from provena_desktop.ui.footage.ruler import Ruler
from provena_desktop.ui.footage.viewer.stills import Stills
from provena_desktop.ui.footage.viewer.track import Track
from provena_desktop.ui.widgets import drawing

_NARROWEST = 4
# How far into a tile its moment lies. The very middle is often a round time, and so are cuts.
_MOMENT = 0.47


def colour_of(group: Group) -> str:
    """That of its matched seconds."""
    return theme.colours().similar if group.tier is Tier.SIMILAR else theme.colours().accent


def lay_tiles(ruler: Ruler, height: float, tracks: Sequence[Track]) -> list[Span]:
    """The one grid of all lanes, in the ruler's time, in the shape of the first track's pictures.

    A tile also ends where a piece of one of `tracks` does, so that the lanes that reach into it all hold its moment.
    """
    facts = tracks[0].facts
    shape = facts.width / facts.height if facts.height else 16 / 9
    # Whole fractions of a tick keep the tiles' times, and so their pictures, while the window is resized.
    tick_width = ruler.x_of(ruler.step) - ruler.x_of(0)
    tile = ruler.step / max(round(tick_width / (height * min(max(shape, 0.75), 2))), 1)
    near = ruler.view.widened(2 * tile)
    ends = (end for track in tracks for piece in track.pieces for end in piece.ruler if near.holds(end))
    regular = (number * tile for number in range(math.floor(near.start / tile), math.ceil(near.end / tile) + 1))
    edges: list[float] = []
    for candidates, least_gap in (ends, tile / 5), (regular, tile / 2.5):
        for edge in candidates:
            if all(abs(edge - other) > least_gap for other in edges):
                edges.append(edge)
    return [Span(start, end) for start, end in pairwise(sorted(edges))]


def moments(tiles: Sequence[Span], track: Track) -> list[tuple[Span, Span, float | None]]:
    """Each tile that a track reaches into, the part that it fills, and the file's own time of the tile's moment.

    There is no time where the track lacks that moment: any other picture might be of another scene than those above.
    """
    found: list[tuple[Span, Span, float | None]] = []
    for piece in track.pieces:
        reached = [tile for tile in tiles if tile.start < piece.ruler.end and piece.ruler.start < tile.end]
        times = [tile.start + _MOMENT * tile.seconds for tile in reached]
        if times and not any(map(piece.ruler.holds, times)):  # so brief a piece would otherwise have no picture
            times = [piece.ruler.middle] * len(times)
        for tile, time in zip(reached, times, strict=True):
            part = Span(max(tile.start, piece.ruler.start), min(tile.end, piece.ruler.end))
            found.append((tile, part, round(piece.own_time(time), 3) if piece.ruler.holds(time) else None))
    return found


def paint_pictures(
    painter: QPainter,
    band: QRectF,
    ruler: Ruler,
    tiles: Sequence[Span],
    track: Track,
    stills: Stills,
    stand_in: QImage | None,
) -> None:
    """A tile stays plain until its very picture is decoded. `stand_in` is for a file that cannot be read."""
    wanted: list[float] = []
    for tile, part, time in moments(tiles, track):
        for seen in intersect([part], [ruler.view]):
            still = None if time is None else stills.at(track, time)
            area = _area(band, ruler, tile).adjusted(0, 0, -1, 0)
            painter.save()
            painter.setClipRect(_area(band, ruler, seen))
            if image := still.image if still else None if wanted else stand_in:
                drawing.cover(painter, area, image)
            else:
                painter.fillRect(area, theme.faded(theme.colours().muted, 0.2))
            painter.restore()
            if time is not None:
                wanted.append(time)
    stills.want(track, wanted)


def paint_spans(
    painter: QPainter, band: QRectF, ruler: Ruler, spans: Sequence[Span], colour: str, is_striped: bool = False
) -> None:
    for span in intersect(spans, [ruler.view]):
        drawing.bar(painter, _area(band, ruler, span), colour, is_striped)


def _area(band: QRectF, ruler: Ruler, span: Span) -> QRectF:
    left = ruler.x_of(span.start)
    return QRectF(left, band.top(), max(ruler.x_of(span.end) - left, _NARROWEST), band.height())
