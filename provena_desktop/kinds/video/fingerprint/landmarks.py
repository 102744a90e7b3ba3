"""Squares around a picture's boldest spots. They follow its content, so a crop from anywhere has the same ones."""

from functools import lru_cache

import numpy as np

from provena_desktop.kinds.video.fingerprint.fingerprint import Floats
from provena_desktop.model.framing import Rect

LANDMARKS = 4
"""The most landmarks in one picture. More give a crop more chances to keep one, and enlarge the index."""

# Points along each side of the frame at which spots are looked for. More place them better, and take longer.
_GRID = 48
# Spread (sigma) of the smallest filter, as a share of the side of a square as large as the frame. Lower values find
# smaller spots.
_SMALLEST_SPREAD = 0.02
# Ratio of each filter's spread to the one before. Higher values cover more sizes, less exactly.
_SPREAD_STEP = 1.2
# Sizes of filter that are tried. More find larger spots.
_SPREADS = 9
# Half a landmark's side, in spreads of its spot. Larger squares hold more picture, but fewer fit inside a crop.
_REACH_PER_SPREAD = 5.0
# The weakest filter response, in luma levels, that counts as a spot. Lower values find spots in noise.
_FAINTEST = 1.0
# The boldest peaks that are ranked. With fewer, it is likelier that too few lie inside the picture.
_MOST_SPOTS = 24
# Spread of the preference for central spots, which a crop is likelier to keep, as a share of the frame. Lower values
# favour the centre more.
_MIDDLE = 0.25

# A peak's 27 neighbours in size, row and column, and their weights in its first and second differences.
_AROUND = np.indices((3, 3, 3)).reshape(3, -1).T - 1
_STEPS = np.abs(_AROUND).sum(axis=1)[:, None]
_SLOPES = _AROUND * (_STEPS == 1) / 2
_PRODUCTS = (_AROUND[:, :, None] * _AROUND[:, None]).reshape(-1, 9)
_BENDS = np.where(np.eye(3).ravel(), _PRODUCTS * (_STEPS == 1) - 2 * (_STEPS == 0), _PRODUCTS * (_STEPS == 2) / 4)
_RIDGE = np.eye(3) * 1e-6


def find_landmarks(luma: Floats, area: Rect, frame_shape: float) -> list[Rect]:
    """The squares around the boldest spots, best first. Each lies within `area`."""
    stretch = frame_shape**0.5
    lines, across = _filters(len(luma), stretch) @ luma, _turned_filters(len(luma), 1 / stretch)
    # The Hessian's determinant peaks at a spot of the filter's size, and not along an edge.
    determinant = (lines[0] @ across[2]) * (lines[2] @ across[0]) - (lines[1] @ across[1]) ** 2
    boldness = np.copysign(np.sqrt(np.abs(determinant)), determinant)
    peaks = _peaks(boldness)
    size, row, column = (peaks + _offsets(boldness, peaks)).T
    x, y = (column + 0.5) / _GRID, (row + 0.5) / _GRID
    reach = _SMALLEST_SPREAD * _SPREAD_STEP**size * _REACH_PER_SPREAD
    squares = np.column_stack([x - reach / stretch, y - reach * stretch, x + reach / stretch, y + reach * stretch])
    merit = boldness[tuple(peaks.T)] * np.exp(-((x - 0.5) ** 2 + (y - 0.5) ** 2) / (2 * _MIDDLE**2))
    ranked = squares[np.argsort(-merit, kind="stable")]
    is_inside = (ranked[:, :2] >= area[:2]).all(axis=1) & (ranked[:, 2:] <= area[2:]).all(axis=1)
    return [Rect(*square) for square in ranked[is_inside][:LANDMARKS].tolist()]


@lru_cache(maxsize=16)
def _filters(pixels: int, stretch: float) -> Floats:
    """A Gaussian and its first two derivatives, for each spread, place on the grid, and pixel."""
    gaps = (np.arange(pixels) + 0.5) / pixels - (np.arange(_GRID)[:, None] + 0.5) / _GRID
    spreads = _SMALLEST_SPREAD * _SPREAD_STEP ** np.arange(_SPREADS) * stretch
    x = gaps / np.maximum(spreads, 0.2 / pixels)[:, None, None]
    bell = np.exp(-(x**2) / 2) * (np.abs(x) < 5)
    bell /= bell.sum(axis=2, keepdims=True)
    slope, bend = (curve - bell * curve.sum(axis=2, keepdims=True) for curve in (bell * x, bell * (x**2 - 1)))
    return np.array([bell, slope, bend], np.float32)


@lru_cache(maxsize=16)
def _turned_filters(pixels: int, stretch: float) -> Floats:
    return np.ascontiguousarray(_filters(pixels, stretch).swapaxes(2, 3))


def _peaks(values: Floats) -> np.ndarray:
    highest = np.maximum(np.maximum(values[:-2], values[1:-1]), values[2:])
    highest = np.maximum(np.maximum(highest[:, :-2], highest[:, 1:-1]), highest[:, 2:])
    highest = np.maximum(np.maximum(highest[..., :-2], highest[..., 1:-1]), highest[..., 2:])
    is_peak = values[1:-1, 1:-1, 1:-1] >= np.maximum(highest, _FAINTEST)
    places = np.flatnonzero(is_peak)
    places = places[np.argsort(-highest.take(places), kind="stable")[:_MOST_SPOTS]]
    return np.column_stack(np.unravel_index(places, is_peak.shape)) + 1


def _offsets(values: Floats, peaks: np.ndarray) -> np.ndarray:
    """Where between the grid's points each peak lies, by one Newton step."""

    strides = [_GRID * _GRID, _GRID, 1]
    around = values.take((peaks @ strides)[:, None] + _AROUND @ strides)
    slopes, bends = around @ _SLOPES, (around @ _BENDS).reshape(-1, 3, 3)
    return np.asarray(np.clip(-np.linalg.solve(bends - _RIDGE, slopes[..., None])[..., 0], -1, 1))
