"""Bringing a plane of pixels to another size in the C library, many times as fast as NumPy or FFmpeg's scaler."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from provena_desktop.media._native import ffi, lib

FINE = 256
"""The steps into which a fine level divides a level."""
Fine = NDArray[np.uint16]

_Pixels = NDArray[np.uint8]
_TOTALS = 256, 65535  # of the weights that filter down, and across


class Axis(NamedTuple):
    """Which stretch of a side is taken, in shares of it, and as how many values."""

    length: int
    start: float = 0.0
    end: float = 1.0
    blur: float = 0.0
    """A Gaussian's spread, in those values. With none, each is the mean of the area that it covers."""


def to_levels(plane: _Pixels, down: Axis, across: Axis, black: int = 0, white: int = 255) -> _Pixels:
    """Whole levels, with `black` to `white` spread over 0 to 255."""
    return _resampled(plane, down, across, (black, white))


def to_fine(plane: _Pixels, down: Axis, across: Axis) -> Fine:
    return _resampled(plane, down, across, None)


def _resampled(plane: _Pixels, down: Axis, across: Axis, ends: tuple[int, int] | None) -> NDArray[Any]:
    """The result lies transposed in memory, and one that lies so comes out straight: two steps copy nothing."""
    (height, width), (stride, step) = plane.shape, plane.strides
    if abs(stride) == 1 < abs(step):
        return _resampled(plane.T, across, down, ends).T
    if step != 1 or stride < width:
        plane, stride = plane.copy(), width
    filters = _filter(height, down, _TOTALS[0]), _filter(width, across, _TOTALS[1])
    source = ffi.from_buffer("uint8_t[]", plane[0]), width, stride, filters[0][0], filters[1][0]
    out = np.empty((across.length, down.length), np.uint8 if ends else np.uint16)
    if ends:
        failed = lib.pv_resample(*source, *ends, ffi.from_buffer("uint8_t[]", out), ffi.NULL)
    else:
        failed = lib.pv_resample(*source, 0, 0, ffi.NULL, ffi.from_buffer("uint16_t[]", out))
    if failed:
        raise MemoryError
    return out.T


@lru_cache(maxsize=128)
def _filter(pixels: int, axis: Axis, total: int) -> tuple[Any, ...]:
    """A `pv_filter`, and the arrays that it points into."""
    step = (axis.end - axis.start) * pixels / axis.length
    centres = np.clip(axis.start * pixels + (np.arange(axis.length)[:, None] + 0.5) * step - 0.5, 0, pixels - 1)
    spread, half = max(axis.blur * step, 0.5), (max(step, 1) + 1) / 2
    reach = 3 * spread if axis.blur else half
    near = np.floor(centres - reach).astype(np.intp) + np.arange(int(2 * reach) + 3)
    gaps = np.abs(near - centres)
    shares = np.exp(-0.5 * (gaps / spread) ** 2) if axis.blur else np.clip(half - gaps, 0, 1)
    sums = np.cumsum(shares * ((near >= 0) & (near < pixels) & (gaps <= reach)), axis=1)
    weights = np.diff(np.round(sums * (total / sums[:, -1:])), axis=1, prepend=0)  # rounded so that they add up
    values, places = np.nonzero(weights)
    used, rows = near[values, places], np.arange(axis.length)
    firsts, lasts = used[np.searchsorted(values, rows)], used[np.searchsorted(values, rows, "right") - 1]
    taps = int((lasts - firsts).max()) + 1
    firsts, packed = np.minimum(firsts, pixels - taps), np.zeros((axis.length, taps), np.uint16)
    packed[values, used - firsts[values]] = weights[values, places]
    arrays = ffi.from_buffer("uint32_t[]", firsts.astype(np.uint32)), ffi.from_buffer("uint16_t[]", packed)
    return ffi.new("pv_filter *", (axis.length, taps, *arrays)), *arrays
