"""Making a guess exact, by following many points from one picture into the other."""

import cv2
import numpy as np

from provena_desktop.kinds.photo.align.geometry import Matrix, in_pixels, in_shares, laid_over, size_of
from provena_desktop.kinds.photo.pictures import Bytes, Floats, Mask, averaged, shrunk

# Points that are followed. More fix the warp a little better, and take longer.
_POINTS = 150
_WINDOW = 17
_FEWEST_POINTS = 6
# Pixels by which a point may miss the warp and still count. Higher values let what has moved pull the warp away.
_MISS = 0.7
# Pixels of movement below which another round is not worth its time.
_SETTLED, _MOST_ROUNDS = 0.25, 4
# Luma levels of contrast below which it is no longer stretched. Lower values follow noise.
_FAINT = 3.0


def register(own: Floats, other: Floats, warp: Matrix, levels: int = 2) -> Matrix:
    """The warp from `own` to `other`, which should be the finer. Each of `levels` doubles how far off it may begin."""
    size, pattern = size_of(own), _pattern(own)
    corners = np.array([[0, 0, 1], [size[0], 0, 1], [0, size[1], 1], [*size, 1]]).T
    points = None
    for _ in range(_MOST_ROUNDS):
        laid = laid_over(size, warp, other)
        points = _points(pattern, laid.is_covered) if points is None else points
        if len(points) < _FEWEST_POINTS:
            break
        moved, is_found, _ = cv2.calcOpticalFlowPyrLK(
            pattern, _pattern(laid.pixels), points, points.copy(), winSize=(_WINDOW,) * 2, maxLevel=levels
        )
        kept = np.asarray(is_found).ravel().astype(bool)
        if kept.sum() < _FEWEST_POINTS:
            break
        step, fits = cv2.estimateAffine2D(points[kept], moved[kept], ransacReprojThreshold=_MISS, maxIters=300)
        if step is None or np.sum(fits) < _FEWEST_POINTS or not 0.5 < np.linalg.det(step[:, :2]) < 2:
            break
        warp = in_shares(in_pixels(warp, size, size) @ np.vstack([step, [0, 0, 1]]), size, size)
        if abs(step @ corners - corners[:2]).max() < _SETTLED:
            break
        levels = min(levels, 1)
    return warp


def _pattern(luma: Floats) -> Bytes:
    """The picture with its brightness and contrast evened out, so that a grade does not move the points."""
    detail = luma - averaged(luma, _WINDOW)
    evened = detail / (averaged(abs(detail), _WINDOW) + np.float32(_FAINT))
    return np.asarray(cv2.convertScaleAbs(np.maximum(evened, -3), alpha=40, beta=128))


def _points(pattern: Bytes, is_covered: Mask) -> Floats:
    """The best corner in each cell of a grid, so that no one part of the picture decides."""
    is_usable = shrunk(np.pad(is_covered, 1), 3)[1:-1, 1:-1]
    side = max(int((is_usable.sum() / _POINTS) ** 0.5), 4)
    strength = np.asarray(cv2.cornerMinEigenVal(pattern, 5)) * is_usable
    down, across = pattern.shape[0] // side, pattern.shape[1] // side
    cells = strength[: down * side, : across * side].reshape(down, side, across, side).swapaxes(1, 2)
    flat = cells.reshape(down, across, side * side)
    rows, columns = np.nonzero(flat.max(axis=2) > 1e-4)
    y, x = np.divmod(flat.argmax(axis=2)[rows, columns], side)
    return np.stack([columns * side + x, rows * side + y], axis=1).astype(np.float32)
