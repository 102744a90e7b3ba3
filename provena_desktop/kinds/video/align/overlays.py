"""Cells that a caption, logo or title covers in one of two aligned videos."""

import numpy as np
from numpy.typing import NDArray

from provena_desktop.kinds.video.align.grid import AlignedPair, middle, steepness
from provena_desktop.kinds.video.align.lines import Line
from provena_desktop.kinds.video.align.shaking import unseen_motion
from provena_desktop.kinds.video.align.subject import Samples
from provena_desktop.kinds.video.fingerprint.fingerprint import Floats

# The largest share of the cells that may be hidden; beyond it none are. Higher values leave too little to compare.
MOST_HIDDEN = 0.45

# About how many cells a tone curve is fitted to. More give a steadier curve, and take longer.
_FITTED_CELLS = 700
_RIDGE = np.eye(4, dtype=np.float32) * 0.01
# Share of a cell by which an edge may lie elsewhere in the other grid. Lower values take sharp edges for overlays.
_MISPLACED = 0.3
_BLOCK = 1024  # samples compared at once, which bounds the memory

# Luma levels by which a cell must differ in most samples to be under an overlay. Higher values miss faint logos.
_COVERED = 7.0
# Luma levels by which a steady cell must differ to be under a passing title. Higher values miss faint subtitles.
_COVERED_FOR_A_WHILE = 14.0
# Luma levels by which a cell may change between samples and be steady. Higher values take moving things for titles.
_STEADY = 5.0


def tone_curve(source: Floats, target: Floats) -> Floats:
    """`source` under the smooth curve that best gives `target`. Cells that fit no curve are outvoted."""
    level = (source - source.mean()) / (source.std() + 1)
    some = slice(None, None, source.size // _FITTED_CELLS | 1)
    x, y = level.ravel()[some], target.ravel()[some]
    powers = np.array([np.ones_like(x), x, x * x, x * x * x])
    error = y - source.ravel()[some]
    error -= middle(error)
    for _ in range(4):
        weighted = powers / (1 + (error / (middle(np.abs(error)) * 2 + 0.5)) ** 2) ** 2
        terms = np.linalg.solve(weighted @ powers.T + _RIDGE, weighted @ y)
        error = y - terms @ powers
    return np.asarray(terms[0] + level * (terms[1] + level * (terms[2] + level * terms[3])), np.float32)


def _misplacement(a: Floats, b: Floats) -> Floats:
    """By how much each cell may differ only because the two grids do."""
    return np.asarray(_MISPLACED * np.minimum(steepness(a), steepness(b)), np.float32)


def covered_cells(a: Floats, b: Floats, allowed: Floats | float = 0.0) -> NDArray[np.bool_]:
    """Cells that differ by more than is `allowed` in most of these pictures, and far more than the rest do."""
    # A curve from the covered picture cannot explain the clear one, nor the other way round unless it is a grade.
    errors = np.maximum(np.abs(b - tone_curve(a, b)), np.abs(a - tone_curve(b, a)))
    usual = float(middle(middle(errors).ravel()))
    return middle(errors - allowed - _misplacement(a, b)) > max(_COVERED, 5 * usual)


def widened(cells: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """These cells and their neighbours."""
    wider = cells.copy()
    wider[1:] |= cells[:-1]
    wider[:-1] |= cells[1:]
    wider[:, 1:] |= cells[:, :-1]
    wider[:, :-1] |= cells[:, 1:]
    return wider


def hidden_cells(a: Floats, b: Floats) -> NDArray[np.bool_] | None:
    """The covered cells and their neighbours, unless that leaves too little to compare."""
    hidden = widened(covered_cells(a, b))
    return hidden if 0 < hidden.mean() <= MOST_HIDDEN else None


def passing_cells(pair: AlignedPair, samples: Samples, line: Line) -> NDArray[np.bool_]:
    """Cells that stand still in both videos for half a second, and differ: a subtitle, or a corrected title."""
    passing = np.zeros(pair.shape, bool)
    for block in np.array_split(samples[1:-1], len(samples) // _BLOCK + 1):
        if len(block) >= 3:
            a = pair.a_cells(block)
            b = pair.b_cells(pair.b.nearest_samples(line.at(pair.a.times[block])))
            is_steady = np.maximum(np.abs(np.diff(a, axis=0)), np.abs(np.diff(b, axis=0))) < _STEADY
            differs = np.abs(a - b) > _COVERED_FOR_A_WHILE + _misplacement(a, b)
            stands = is_steady[1:] & is_steady[:-1] & differs[1:-1]
            if stands.any():
                # In a shaking picture, a cell can be the same at three samples by chance.
                stands &= (np.abs(a - b) > _COVERED_FOR_A_WHILE + unseen_motion(pair, block, line))[1:-1]
            passing |= stands.any(axis=0)
    return passing
