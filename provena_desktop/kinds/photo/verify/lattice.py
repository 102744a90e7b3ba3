"""What a JPEG's quantiser shows about another picture.

A JPEG rounds each block's frequencies to a lattice of steps. A picture that was made from it still gathers at that
lattice. The picture that it was made from knows nothing of the lattice, but lies within half a step of it.
"""

from typing import NamedTuple

import numpy as np

from provena_desktop.kinds.photo.pictures import Floats

_DCT = np.cos(np.pi / 16 * np.outer(np.arange(8), 2 * np.arange(8) + 1)).astype(np.float32) / 2
_DCT[0] /= np.sqrt(2)
# Values that a figure needs behind it. With fewer, it is chance.
_FEWEST = 150
# Levels by which rounding to pixels moves a frequency.
_ROUNDING = 0.8
# How far the gain at one frequency may be from that of the broadest, as two ways of resizing make it.
_GAINS = 0.75, 1.6
_GAIN_ERROR = 0.03


class Lattice(NamedTuple):
    """Another picture, seen in the blocks of a JPEG."""

    gathering: float
    """How closely it gathers at the lattice, from 0 to 1, less what chance could give."""
    strays: float
    """The share of its values that lie more than half a step from the JPEG's, and so would not round to them."""


def read_lattice(jpeg: Floats, other: Floats, counts: np.ndarray, steps: Floats) -> Lattice | None:
    """Both lumas start on a block's corner, and `counts` picks the blocks. None if they hold too little detail."""
    own, laid = (_frequencies(each)[counts.ravel()][:, 1:] for each in (jpeg, other))
    # A screenshot repeats its blocks, and a hundred of one kind tell no more than one does.
    distinct = np.unique(abs(laid).round() @ np.arange(1, 64) ** 2.5, return_index=True)[1]
    own, laid = own[distinct], laid[distinct]
    steps = np.maximum(steps.ravel()[1:], 1)
    own = (own / steps).round()
    is_set = own != 0
    if is_set.sum() < _FEWEST:
        return None
    laid = laid / steps
    laid *= _gains(own, laid)
    off = abs(laid - own)
    is_telling = is_set | (abs(laid) >= 0.5)
    strays = (off > 0.55 + _ROUNDING / steps + _GAIN_ERROR * abs(own))[is_telling].mean()
    return Lattice(_gathering(laid, steps), float(strays))


def _frequencies(luma: Floats) -> Floats:
    down, across = luma.shape[0] // 8, luma.shape[1] // 8
    blocks = luma[: down * 8, : across * 8].reshape(down, 8, across, 8).swapaxes(1, 2)
    return np.asarray((_DCT @ blocks @ _DCT.T).reshape(-1, 64))


def _gains(own: Floats, laid: Floats) -> Floats:
    """For each frequency, the factor that undoes a filter or a change of contrast."""
    weights = (own != 0) | (abs(laid) >= 0.5)
    both, power = (own * laid * weights).sum(axis=0), (laid * laid * weights).sum(axis=0)
    broad = both[[0, 7, 8]].sum() / (power[[0, 7, 8]].sum() + 1e-6)
    return np.asarray(np.clip((both + 5 * broad) / (power + 5), *np.multiply(_GAINS, abs(broad))), np.float32)


def _gathering(laid: Floats, steps: Floats) -> float:
    """The best of the fine, middling and coarse steps. Values near 0, where every picture gathers, are left out."""
    best = 0.0
    for least in np.unique(np.quantile(steps, [0, 0.15, 0.4])):
        values = laid[:, steps >= max(least, 2)]
        values = values[abs(values) >= 0.5]
        if len(values) >= _FEWEST:
            best = max(best, float(np.cos(2 * np.pi * values).mean() - 4 / len(values) ** 0.5))
    return best
