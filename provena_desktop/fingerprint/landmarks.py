"""Squares around a picture's boldest spots. They follow its content, so a crop from anywhere has the same ones."""

from functools import lru_cache

import numpy as np

from provena_desktop.fingerprint.fingerprint import Floats
from provena_desktop.model.framing import Rect

LANDMARKS = 4
"""The most that one picture has."""

_GRID = 48
_SMALLEST_SPREAD = 0.02  # of a spot, as a share of the side of a square as large as the frame
_SPREAD_STEP = 1.2
_SPREADS = 9
_REACH_PER_SPREAD = 5.0
_FAINTEST = 1.0
_MOST_SPOTS = 24
_MIDDLE = 0.25  # of the frame; spots further out count for less, as a crop is likelier to lose them
_AXES = np.eye(3, dtype=np.intp)


def find_landmarks(luma: Floats, area: Rect, frame_shape: float) -> list[Rect]:
    """The boldest first. Each lies within `area`."""
    stretch = frame_shape**0.5
    lines, across = _filters(len(luma), stretch) @ luma, _filters(len(luma), 1 / stretch).swapaxes(2, 3)
    # The Hessian's determinant peaks at a spot of the filter's size, and not along an edge.
    determinant = (lines[0] @ across[2]) * (lines[2] @ across[0]) - (lines[1] @ across[1]) ** 2
    boldness = np.copysign(np.sqrt(np.abs(determinant)), determinant)
    peaks = _peaks(boldness)
    size, row, column = (peaks + _offsets(boldness, peaks)).T
    x, y = (column + 0.5) / _GRID, (row + 0.5) / _GRID
    reach = _SMALLEST_SPREAD * _SPREAD_STEP**size * _REACH_PER_SPREAD
    squares = np.column_stack([x - reach / stretch, y - reach * stretch, x + reach / stretch, y + reach * stretch])
    merit = boldness[tuple(peaks.T)] * np.exp(-((x - 0.5) ** 2 + (y - 0.5) ** 2) / (2 * _MIDDLE**2))
    ranked = (Rect(*square) for square in squares[np.argsort(-merit, kind="stable")].tolist())
    return [square for square in ranked if square.clipped(area) == square][:LANDMARKS]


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


def _peaks(values: Floats) -> np.ndarray:
    highest = np.maximum(np.maximum(values[:-2], values[1:-1]), values[2:])
    highest = np.maximum(np.maximum(highest[:, :-2], highest[:, 1:-1]), highest[:, 2:])
    highest = np.maximum(np.maximum(highest[..., :-2], highest[..., 1:-1]), highest[..., 2:])
    is_peak = values[1:-1, 1:-1, 1:-1] >= np.maximum(highest, _FAINTEST)
    return np.argwhere(is_peak)[np.argsort(-highest[is_peak], kind="stable")[:_MOST_SPOTS]] + 1


def _offsets(values: Floats, peaks: np.ndarray) -> np.ndarray:
    """Where between the grid's points each peak lies, by one Newton step."""

    def at(steps: np.ndarray) -> np.ndarray:
        places = np.minimum(peaks[:, None, None] + steps, np.subtract(values.shape, 1))
        return np.asarray(values[tuple(np.moveaxis(places, -1, 0))])

    one, other = _AXES[:, None], _AXES
    slopes = (at(one) - at(-one)) / 2
    mixed = (at(one + other) + at(-one - other) - at(one - other) - at(other - one)) / 4
    bends = np.where(_AXES, at(one) + at(-one) - 2 * at(0 * one), mixed)
    return np.asarray(np.clip(-(np.linalg.pinv(bends) @ slopes)[..., 0], -1, 1))
