"""Whether the difference between two sounds has the habits of the dropped file's codec, or those of another.

A codec that was run on the dropped sound, to make the kept one, leaves as much noise as the reverse would. But each
codec makes what it codes coarsely a little louder or quieter, and leaves holes, and that shows on which side it ran.
"""

import numpy as np
from numpy.typing import NDArray

from provena_desktop.kinds.sound_check.cells import Cells
from provena_desktop.kinds.sound_check.generation import noise_floor

# How far a copy's `_leaning` may lie from a fresh copy's, and by what share of its cells it may fill more of the kept
# sound's holes. Higher values drop more sources for their re-encodes; lower ones keep more true copies.
_MOST_LEANING, _MOST_FILLED = 0.36, 0.025
_FEWEST_CELLS = 200  # with fewer, a leaning is chance
_ABOVE_ROUNDING = 40


def has_habits_of(fresh: Cells, own: Cells, is_inner: NDArray[np.bool_]) -> bool:
    """Each compares a sound with the kept one: `own` the dropped sound, and `fresh` a copy that was coded like it."""
    ours, usual = _leaning(own, is_inner), _leaning(fresh, is_inner)
    if ours is not None and usual is not None and abs(ours - usual) > _MOST_LEANING:
        return False
    return _filled(own, is_inner) - _filled(fresh, is_inner) <= _MOST_FILLED


def _leaning(cells: Cells, is_inner: NDArray[np.bool_]) -> float | None:
    """Where coding is coarse: 1 if the noise adds to the dropped sound's power, and -1 if to the kept one's."""
    louder = np.maximum(cells.dropped, cells.kept)
    is_coarse = _is_heard(cells, is_inner) & (cells.rest > louder / 100) & (cells.rest < louder / 2)
    if is_coarse.sum() < _FEWEST_CELLS:
        return None
    leanings = np.clip((cells.dropped - cells.kept)[is_coarse] / cells.rest[is_coarse], -2, 2)
    return float(np.average(leanings, weights=(is_coarse * np.diff(cells.edges))[is_coarse]))


def _filled(cells: Cells, is_inner: NDArray[np.bool_]) -> float:
    """The share of the sound in which the kept one has a hole."""
    widths = _is_heard(cells, is_inner) * np.diff(cells.edges)
    return float(widths[cells.dropped > 4 * cells.kept].sum() / (widths.sum() + 1))


def _is_heard(cells: Cells, is_inner: NDArray[np.bool_]) -> NDArray[np.bool_]:
    is_loud = np.maximum(cells.dropped, cells.kept) > _ABOVE_ROUNDING * noise_floor(cells)
    is_heard: NDArray[np.bool_] = is_loud & is_inner[:, None]
    return is_heard
