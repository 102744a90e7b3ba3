"""The few operations on pictures and grids of cells that the check needs."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from provena_desktop.media.cells import CELL
from provena_desktop.model.framing import Rect

Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]

# Output rows or columns that are resampled in one product. Larger blocks make fewer calls, but multiply more zeros.
_BLOCK = 32


@lru_cache(maxsize=64)
def _bands(pixels: int, start: float, end: float, count: int, blur: float) -> list[tuple[slice, Floats]]:
    """A Gaussian resampling matrix, as the blocks of it that are not zero."""
    step = (end - start) * pixels / count
    centres = np.clip(start * pixels + (np.arange(count) + 0.5) * step - 0.5, 0, pixels - 1)
    spread = max(blur * step, 0.5)
    bands = []
    for block in np.split(centres, range(_BLOCK, count, _BLOCK)):
        near = slice(max(int(block[0] - 3 * spread), 0), min(int(block[-1] + 3 * spread) + 2, pixels))
        weights = np.exp(-0.5 * ((np.arange(near.start, near.stop) - block[:, None]) / spread) ** 2)
        weights[weights < 1e-4] = 0  # denormal numbers are slow
        bands.append((near, (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)))
    return bands


def resampled(planes: NDArray[np.generic], rect: Rect, shape: tuple[int, int], blur: float = 0.7) -> Floats:
    """Part of each plane on a grid of `shape`, placed to a fraction of a pixel. `blur` is in pixels of the grid."""
    values = planes.astype(np.float32, order="C")
    down = _bands(planes.shape[-2], rect.top, rect.bottom, shape[0], blur)
    across = _bands(planes.shape[-1], rect.left, rect.right, shape[1], blur)
    values = np.concatenate([weights @ values[..., near, :] for near, weights in down], axis=-2)
    return np.concatenate([values[..., near] @ weights.T for near, weights in across], axis=-1)


def cell_means(plane: Floats) -> Floats:
    mean = np.full(CELL, 1 / CELL, np.float32)
    rows = mean @ plane.reshape(-1, CELL, plane.shape[1])
    return np.asarray((rows.reshape(-1, CELL) @ mean).reshape(len(rows), -1), np.float32)


@lru_cache(maxsize=32)
def _averaging(count: int, reach: int) -> Floats:
    is_near = np.abs(np.arange(count) - np.arange(count)[:, None]) <= reach
    return np.asarray(is_near / is_near.sum(axis=1, keepdims=True), np.float32)


def local_means(cells: Floats, reach: int = 1) -> Floats:
    """The mean of each cell and those within `reach` of it."""
    return _averaging(cells.shape[-2], reach) @ cells @ _averaging(cells.shape[-1], reach).T


def grown(mask: Mask, reach: int = 1) -> Mask:
    return local_means(mask.astype(np.float32), reach) > 0


def bounds(mask: Mask) -> Rect:
    """The smallest rectangle that holds every marked cell."""
    rows, columns = (np.flatnonzero(mask.any(axis=axis)).tolist() for axis in (1, 0))
    height, width = mask.shape
    return Rect(columns[0] / width, rows[0] / height, (columns[-1] + 1) / width, (rows[-1] + 1) / height)


def cells_of(rect: Rect, shape: tuple[int, ...]) -> tuple[slice, slice]:
    left, top, right, bottom = (max(round(edge * count), 0) for edge, count in zip(rect, shape[::-1] * 2, strict=True))
    return slice(top, bottom), slice(left, right)
