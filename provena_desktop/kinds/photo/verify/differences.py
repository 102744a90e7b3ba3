"""The areas of a dropped photo that the kept one does not show."""

import numpy as np

from provena_desktop.kinds.photo.align.geometry import as_warp, covered, scale_of, size_of
from provena_desktop.kinds.photo.align.overlay import Overlay
from provena_desktop.kinds.photo.describe.places import Versions, areas_of, differing_blocks, find_places, part_of
from provena_desktop.kinds.photo.describe.surround import marked_outside
from provena_desktop.kinds.photo.describe.tones import compare_tones
from provena_desktop.kinds.photo.pictures import Bytes, Mask, block_means, resized, within
from provena_desktop.kinds.photo.verify.full_size import FullSize
from provena_desktop.media.photos.photo import Photo
from provena_desktop.media.photos.profiles import converted
from provena_desktop.model.framing import WHOLE, Rect
from provena_desktop.model.match import Change

# The most pixels at which pictures are compared. More find a smaller edit in a very large photo, in more memory.
_MOST_PIXELS = 16_000_000
# Each comparison is at a third of the size of the last, down to this many pixels. Small sizes show faint, broad edits.
_FEWEST_PIXELS = 20_000
_LETTERING_PIXELS = 200_000
# The share of a frame around lettering that goes with it.
_HALO = 0.012
# More areas than this are given as one.
_MOST_AREAS = 12


def differing_areas(pair: FullSize) -> list[Rect]:
    """In the dropped picture's frame. What the match's changes explain is left out."""
    if pair.has_same_pixels:
        return []
    areas = _inside(pair) + _outside(pair)
    if len(areas) > _MOST_AREAS:
        edges = np.array(areas)
        areas = [Rect(*edges[:, :2].min(axis=0).tolist(), *edges[:, 2:].max(axis=0).tolist())]
    return areas


def _inside(pair: FullSize) -> list[Rect]:
    own, other = (pair.dropped, pair.kept) if pair.scale >= 1 else (pair.kept, pair.dropped)
    coarse = within(own.photo.pixels, _MOST_PIXELS)
    scale = max(scale_of(own.warp, size_of(coarse), other.size), 1)
    fine = resized(other.photo.pixels, other.size[0] / scale, other.size[1] / scale)
    overlay = Overlay(coarse, converted(fine, other.photo.profile, own.photo.profile), own.warp)
    tones = compare_tones(overlay, max(_coarseness(own.photo), _coarseness(other.photo)))
    if not overlay.is_shared.any() or (tones.is_graded and Change.RECOLOURED not in pair.match.changes):
        return [WHOLE]
    versions, counts = tones.matched(overlay.own, overlay.laid), overlay.is_shared.copy()
    if Change.OVERLAY in pair.match.changes:
        _leave_out_lettering(versions, counts)
    areas: list[Rect] = []
    while True:
        found = areas_of(differing_blocks(versions, counts), counts.shape)
        areas += [area for area in found if not any(_overlap(area, known) for known in areas)]
        if counts.size / 9 < _FEWEST_PIXELS or len(areas) > _MOST_AREAS:
            break
        versions, counts = _shrunk(versions, counts, counts.size / 9)
    return areas if own is pair.dropped else [as_warp(own.warp).bounds(area).clipped(WHOLE) for area in areas]


def _coarseness(photo: Photo) -> float:
    """How far its coding may shift the tones, where 1 is as far as in a preview."""
    return 0.5 + photo.steps[0] / 24 if photo.steps else 0.5 if photo.is_lossless else 1.0


def _leave_out_lettering(versions: Versions, counts: Mask) -> None:
    for (left, top, right, bottom), side in find_places(*_shrunk(versions, counts, _LETTERING_PIXELS))[0]:
        if side is not None:
            part_of(counts, Rect(left - _HALO, top - _HALO, right + _HALO, bottom + _HALO))[:] = False


def _shrunk(versions: Versions, counts: Mask, pixels: float) -> tuple[list[tuple[Bytes, Bytes]], Mask]:
    small = [(within(own, pixels), within(laid, pixels)) for own, laid in versions]
    return small, within(counts.view(np.uint8) * np.uint8(255), pixels) == 255


def _outside(pair: FullSize) -> list[Rect]:
    """A crop of the kept file is a loss of its own. Otherwise, only plain bars may lie outside it."""
    if Change.CROPPED in pair.match.b.edits:
        return []
    rgb = within(pair.dropped.photo.pixels, _MOST_PIXELS)
    inside = covered(size_of(rgb), pair.dropped.warp)
    marked = marked_outside(rgb, inside, max(round(rgb.shape[1] / pair.dropped.size[0] / pair.scale), 1))
    return areas_of(block_means(marked, 4) > 0, rgb.shape)


def _overlap(a: Rect, b: Rect) -> bool:
    shared = a.clipped(b)
    return shared.width > 0 and shared.height > 0 and shared.area > a.area / 4
