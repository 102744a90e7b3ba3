"""The places in which two registered pictures differ by more than they do elsewhere."""

from collections.abc import Sequence
from functools import reduce
from operator import and_
from typing import NamedTuple

import cv2
import numpy as np

from provena_desktop.kinds.photo.pictures import Bytes, Floats, Mask, block_means, blurred, grown, luma_of, shrunk
from provena_desktop.model.framing import Rect

Versions = Sequence[tuple[Bytes, Bytes]]
"""Two registered pictures in the same tones, in each way that they can be given those."""

_BLOCK = 4
# Pixels of blur before the pictures are subtracted. With less, two ways of resizing differ.
_SOFTENING = 1.0
# How many times the usual error, at the same contrast, a block must have. Lower values take a codec's worst for edits.
_UNUSUAL = 4.0
# Levels of luma, and of colour, by which a block must differ in any case. Lower values find fainter edits.
_LEAST_LUMA, _LEAST_COLOUR = 3.0, 7.0
# How many times more they must differ in previews, which are coded once more, and under a grade, which is a guess.
_PREVIEW_MARGIN, _GRADED_MARGIN = 2.0, 1.5
# How many times more a block must differ if none beside it does. Lower values take a codec's worst block for an edit.
_ALONE = 1.6
# The share of a block's contrast by which it may differ in any case, as an edge that is a little out of place does.
_LEEWAY = 0.2
# The most that can be the usual error, in levels and as a share of the contrast. Past it, all of a picture differs.
_MOST_USUAL, _MOST_USUAL_SHARE = 2.0, 0.15
_CONTRASTS = np.array([0, 1, 2, 4, 8, 16, 32, 64], np.float32)
# The thickest stroke of lettering, as a share of the picture's shorter side. Thicker shapes hide something.
_STROKE = 0.035
# How many times longer than high a line of lettering is, and how many marks it has, at least.
_LINE, _FEWEST_MARKS = 2.5, 3


class Place(NamedTuple):
    """An area that differs, in the frame of the first picture."""

    area: Rect
    lettered: int | None = None
    """Which picture, 0 or 1, has a line of lettering there that the other lacks."""


def differing_blocks(versions: Versions, is_shared: Mask, margin: float = 1.0) -> Mask:
    """For each block of 4 by 4 pixels, whether it differs in every version. `margin` multiplies what that takes."""
    counts = block_means(is_shared, _BLOCK) > 0.99
    if not counts.any():
        return counts
    margin *= _GRADED_MARGIN if len(versions) > 1 else 1
    first, *others = (_differing(own, laid, counts, margin) for own, laid in versions)
    return reduce(and_, (grown(each, 1) for each in others), first)


def _differing(own: Bytes, laid: Bytes, counts: Mask, margin: float) -> Mask:
    lumas = [blurred(luma_of(each), _SOFTENING) for each in (own, laid)]
    errors = np.sqrt(block_means((lumas[0] - lumas[1]) ** 2, _BLOCK))
    differs = _is_unusual(errors, np.minimum(*map(_contrast, lumas)), counts, _LEAST_LUMA * margin)
    # Most formats keep colour at half the size, and coarsely.
    colours = [blurred(_colour(block_means(each, _BLOCK)), 0.7) for each in (own, laid)]
    ranges = [np.linalg.norm(cv2.morphologyEx(each, cv2.MORPH_GRADIENT, np.ones((3, 3))), axis=2) for each in colours]
    errors = np.linalg.norm(colours[0] - colours[1], axis=2)
    return differs | _is_unusual(errors, np.minimum(*ranges), shrunk(counts, 1), _LEAST_COLOUR * margin)


def areas_of(blocks: Mask, shape: tuple[int, ...]) -> list[Rect]:
    """The bounds of each cluster of blocks, in a picture of this shape."""
    if not blocks.any():
        return []
    reach = max(min(blocks.shape) // 40, 1)
    count, labels = cv2.connectedComponents(grown(blocks, reach).view(np.uint8))
    rows, columns = np.nonzero(blocks)
    low, high = np.full((count, 2), np.inf), np.zeros((count, 2))
    points, owners = np.stack([columns, rows], axis=1), labels[rows, columns].astype(np.intp)
    np.minimum.at(low, owners, points)
    np.maximum.at(high, owners, points + 1)
    return [Rect(*each) for each in (np.hstack([low, high])[1:] * _BLOCK / np.tile(shape[1::-1], 2)).tolist()]


def find_places(versions: Versions, is_shared: Mask) -> tuple[list[Place], float]:
    """In previews: the places that differ, and the share of the picture that differs outside any lettering."""
    blocks = differing_blocks(versions, is_shared, _PREVIEW_MARGIN)
    if not blocks.any():
        return [], 0.0
    own, laid = map(luma_of, versions[0])
    places = [
        Place(area, _lettered(part_of(own, area), part_of(laid, area), min(own.shape)))
        for area in _lines(areas_of(blocks, own.shape), own.shape)
    ]
    for place in places:
        if place.lettered is not None:
            part_of(blocks, place.area)[:] = False
    return places, float(blocks.sum() * _BLOCK**2 / is_shared.sum())


def part_of(picture: np.ndarray, area: Rect) -> np.ndarray:
    height, width = picture.shape[:2]
    left, top, right, bottom = np.clip(area, 0, 1)
    return picture[int(top * height) : int(np.ceil(bottom * height)), int(left * width) : int(np.ceil(right * width))]


def _contrast(luma: Floats) -> Floats:
    """The spread of the luma in and around each block."""
    mean, square = (cv2.blur(block_means(each, _BLOCK), (3, 3)) for each in (luma, luma * luma))
    return np.asarray(np.sqrt(np.maximum(square - mean * mean, 0)))


def _colour(rgb: Floats) -> Floats:
    return np.ascontiguousarray(cv2.cvtColor(rgb, cv2.COLOR_RGB2YCrCb)[..., 1:])


def _is_unusual(errors: Floats, contrasts: Floats, counts: Mask, least: float) -> Mask:
    if not counts.any():
        return counts
    bands, counted = np.digitize(contrasts[counts], _CONTRASTS[1:]), errors[counts]
    usual = [np.quantile(found, 0.75) if len(found := counted[bands == k]) > 20 else 0 for k in range(len(_CONTRASTS))]
    expected = np.interp(contrasts, _CONTRASTS * 1.5, np.maximum.accumulate(usual))
    expected = np.minimum(expected, _MOST_USUAL + _MOST_USUAL_SHARE * contrasts)
    excess = counts * errors / np.maximum(least + _LEEWAY * contrasts, _UNUSUAL * expected)
    neighbours = cv2.boxFilter((excess > 1).view(np.uint8), -1, (3, 3), normalize=False) - 1
    return np.asarray((excess > _ALONE) | (excess > 1) & (neighbours > 0))


def _lines(areas: list[Rect], shape: tuple[int, ...]) -> list[Rect]:
    """The areas, with those joined that lie side by side as words do."""
    joined: list[Rect] = []
    for area in sorted(areas):
        for k, line in enumerate(joined):
            shared, height = line.clipped(area).height, max(line.height, area.height)
            if (
                shared > 0.7 * min(line.height, area.height)
                and (area.left - line.right) * shape[1] < 2 * height * shape[0]
            ):
                joined[k] = Rect(
                    line.left, min(line.top, area.top), max(line.right, area.right), max(line.bottom, area.bottom)
                )
                break
        else:
            joined.append(area)
    return joined


def _lettered(own: Floats, laid: Floats, short_side: int) -> int | None:
    """The side that has thin marks in a line here, between which the other still shows through."""
    if max(own.shape) < _LINE * min(own.shape):
        return None
    change = own - laid
    is_marked = abs(change) > max(np.quantile(abs(change), 0.95) / 2, 12)
    if is_marked.mean() > 0.55 or shrunk(np.pad(is_marked, 1), max(round(short_side * _STROKE / 2), 2)).any():
        return None
    # Letters come thick and fast along their line. Bars that black out words do not.
    along = is_marked if own.shape[1] > own.shape[0] else is_marked.T
    if (along[:, 1:] & ~along[:, :-1]).sum(axis=1).max() < max(own.shape) / min(own.shape):
        return None
    marks = max(cv2.connectedComponents((is_marked & side).view(np.uint8))[0] - 1 for side in (change > 0, change < 0))
    # The side that was written on shares the marks' detail, and the clean side knows nothing of it.
    detail, *sides = (each - blurred(each, 3) for each in (change, own, -laid))
    shares = [float((detail * side).sum() / ((detail * detail).sum() + 1e-3)) for side in sides]
    return int(np.argmax(shares)) if marks >= _FEWEST_MARKS and max(shares) > 0.7 else None
