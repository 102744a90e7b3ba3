"""Two matched photos, decoded at full size and registered again."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from provena_desktop.kinds.photo.align.geometry import (
    Matrix,
    Size,
    as_matrix,
    in_pixels,
    in_shares,
    laid_over,
    scale_of,
    size_of,
)
from provena_desktop.kinds.photo.align.register import register
from provena_desktop.kinds.photo.pictures import Floats, blurred, luma_of, within
from provena_desktop.media.photos.decoding import decode_photo
from provena_desktop.media.photos.photo import Photo
from provena_desktop.model.framing import Warp
from provena_desktop.model.match import Match

# Pixels at which the two are registered. More fix the warp a little better, and take longer.
_REGISTERED_PIXELS = 1_500_000
# Registered pixels within which a corner is taken to lie on the other's corner, or on one of its pixels.
_SNAP = 0.3


class Decoded(NamedTuple):
    """One side, with the warp that leads to the other."""

    photo: Photo
    file_bytes: int
    warp: Matrix

    @property
    def size(self) -> Size:
        return size_of(self.photo.pixels)


class FullSize:
    """A file that might be dropped, and one that might stay. Raises `Unreadable` with the cause."""

    def __init__(self, dropped: Path, kept: Path, match: Match, on_progress: Callable[[], None]) -> None:
        self.match, photos = match, []
        for path in (dropped, kept):
            photos.append(decode_photo(path))
            on_progress()
        a, b = photos
        self.has_same_pixels = a.profile == b.profile and np.array_equal(a.pixels, b.pixels)
        warp = np.eye(3) if self.has_same_pixels else _registered(a, b, as_matrix(match.framing.warp or Warp()))
        self.dropped = Decoded(a, dropped.stat().st_size, warp)
        self.kept = Decoded(b, kept.stat().st_size, np.linalg.inv(warp))
        on_progress()

    @cached_property
    def scale(self) -> float:
        """How many of the kept picture's pixels lie along one of the dropped one's."""
        return scale_of(self.dropped.warp, self.dropped.size, self.kept.size)


def _registered(a: Photo, b: Photo, warp: Matrix) -> Matrix:
    sizes = size_of(a.pixels), size_of(b.pixels)
    scale = scale_of(warp, *sizes)
    if scale < 0.999:
        return np.linalg.inv(_registered(b, a, np.linalg.inv(warp)))
    own = luma_of(within(a.pixels, _REGISTERED_PIXELS))
    zoom = sizes[0][0] / own.shape[1]
    other = luma_of(within(b.pixels, sizes[1][0] * sizes[1][1] / (zoom * scale) ** 2))
    found = _snapped(register(own, other, warp, levels=1), *sizes, _SNAP * zoom)
    if np.allclose(warp, warp.round(), atol=1e-4) and not np.allclose(found, warp, atol=1e-4):
        return max(warp.round(), found, key=lambda each: _agreement(own, other, each))
    return found


def _agreement(own: Floats, other: Floats, warp: Matrix) -> float:
    laid, is_covered = laid_over(size_of(own), warp, other, is_fine=True)
    one, two = ((blurred(each, 1) - blurred(each, 3))[is_covered] for each in (own, laid))
    return float(one @ two / (np.linalg.norm(one) * np.linalg.norm(two) + 1e-3))


def _snapped(warp: Matrix, size: Size, other: Size, pixels: float) -> Matrix:
    """Most copies show the whole frame or are cut on whole pixels, and then the warp is known exactly."""
    corners = np.array([[0, 0, 1], [1, 0, 1], [0, 1, 1], [1, 1, 1]]).T
    for exact in (warp.round(), in_shares(in_pixels(warp, size, other).round(), size, other)):
        if (abs(np.linalg.inv(warp) @ exact @ corners - corners)[:2].T * size).max() < pixels:
            return np.asarray(exact)
    return warp
