"""Which pictures of two runs show the same moment, and whether either run has moments of its own."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from provena_desktop.kinds.video.verify.generation.runs import Run
from provena_desktop.kinds.video.verify.grids import Floats

# Pictures by which a match's timing may be out. Higher values mend worse timing, and may take a repeat for the moment.
_REACH = 4
# Share of the usual error below which a neighbour is the true counterpart, as after a dropped picture. Higher values
# follow noise.
_FAR_BETTER = 0.6
# Share of the usual change below which a picture repeats the one before. Higher values take slow motion for repeats.
_REPEAT = 0.05
# Share of pictures that are the very same in both runs, from which neither run was encoded from the other. Higher
# values read a direction into two exports that differ only by a correction.
_UNTOUCHED = 0.2


class Pairing(NamedTuple):
    """For each moment that both runs show, the number of its picture in each."""

    a: NDArray[np.intp]
    b: NDArray[np.intp]


def pair_pictures(a: Run, b: Run) -> Pairing:
    """Each picture of the run that has fewer, with its counterpart. Which run comes first makes no difference."""
    if (len(a.times), float(a.tiles.sum())) > (len(b.times), float(b.tiles.sum())):
        return Pairing(*pair_pictures(b, a)[::-1])
    gaps = 2 - 2 * (_shapes(a.tiles) @ _shapes(b.tiles).T).astype(np.float64)
    own = np.arange(len(a.times))
    nearest = np.abs(a.times[:, None] - b.times).argmin(axis=1)
    lags = np.array(sorted(range(-_REACH, _REACH + 1), key=abs))
    choices = nearest[:, None] + lags
    errors = gaps[own[:, None], np.clip(choices, 0, len(b.times) - 1)]
    usual = int(np.log(np.maximum(errors, 1e-7)).mean(axis=0).argmin())
    best = errors.argmin(axis=1)
    other = choices[own, np.where(errors[own, best] < _FAR_BETTER * errors[:, usual], best, usual)]
    is_shown = (choices[:, usual] >= 0) & (choices[:, usual] < len(b.times))
    is_shown &= np.abs(a.times - b.times[nearest]) <= np.diff(b.times).max(initial=0)
    return Pairing(own[is_shown], np.clip(other, 0, len(b.times) - 1)[is_shown])


def share_pictures(a: Run, b: Run, pairing: Pairing) -> bool:
    """Whether many of the pictures that show something are exactly the same, which lossy encoding never leaves them."""
    x, y = a.tiles[pairing.a], b.tiles[pairing.b]
    is_same = (x == y).all(axis=(1, 2, 3)) & (x.std(axis=(2, 3)).max(axis=1, initial=0) > 1)
    return bool(is_same.sum() > _UNTOUCHED * len(x))


def is_padded(run: Run, share: float) -> bool:
    """Whether this share of the run's pictures evidently only repeat the one before."""
    steps = np.sort(np.square(np.diff(run.tiles, axis=0)).mean(axis=(1, 2, 3)))
    repeats = int(len(steps) * share)
    return 0 < repeats < len(steps) and bool(
        steps[repeats * 9 // 10 - (repeats > 1)] < _REPEAT * np.median(steps[repeats:])
    )


def _shapes(tiles: Floats) -> Floats:
    """Each picture as a row of length 1, without the brightness and contrast that a grade changes."""
    rows = (tiles - tiles.mean(axis=(2, 3), keepdims=True)).reshape(len(tiles), -1)
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-3), np.float32)
