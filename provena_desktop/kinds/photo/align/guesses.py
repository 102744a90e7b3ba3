"""First guesses at how one photo lies in another, from the hashes that they share."""

from typing import NamedTuple

import numpy as np

from provena_desktop.index.rows import PROPOSING_RADIUS
from provena_desktop.kinds.photo.align.geometry import Matrix
from provena_desktop.kinds.photo.fingerprint.fingerprint import Fingerprint

# Bits within which a hash supports a guess that another made. Higher values let chance support it.
_SUPPORTING_RADIUS = 84
# Bits within which one patch makes a guess by itself. Higher values verify more pairs in vain, in a large library.
_SURE_RADIUS = 40
# The share of a frame by which two guesses may put a point apart and be one.
_SAME_GUESS = 0.04
# More guesses find a copy behind more shared logos and lettering, and take longer over pairs that share only those.
_MOST_GUESSES = 3
_MOST_SEEDS = 48
_WHOLE_ENOUGH = 0.2

_FLIPS = [(across, down) for across in (1, -1) for down in (1, -1)]
_SIGNS = np.array([np.outer(*np.power.outer([down, across], np.arange(1, 17))) for across, down in _FLIPS], np.float32)
_MIRRORS = [np.array([[across, 0, across < 0], [0, down, down < 0], [0, 0, 1]]) for across, down in _FLIPS]
_TURNS = np.array([*_MIRRORS, *(np.array([[0, 1, 0], [1, 0, 0], [0, 0, 1]]) @ each for each in _MIRRORS)], float)


class Guesses(NamedTuple):
    """What the hashes of two photos suggest."""

    warps: list[Matrix]
    """The likeliest first."""
    closest: int
    """Bits between the two closest hashes."""
    votes: int
    """The pairs of hashes that support the first warp."""


def guess(a: Fingerprint, b: Fingerprint) -> Guesses:
    distances = _distances(a, b)
    close = np.flatnonzero(distances <= _SUPPORTING_RADIUS)
    close = close[np.argsort(distances.flat[close], kind="stable")[:_MOST_SEEDS]]
    turns, ones, others = np.unravel_index(close, distances.shape)
    bits, own = distances.flat[close], _places(a)[ones]
    warps = _places(b)[others] @ _TURNS[turns] @ np.linalg.inv(own)
    centres = own @ np.array([0.5, 0.5, 1])
    landings = np.einsum("wij,pj->wpi", warps, centres)
    agrees = abs(landings - np.einsum("ppi->pi", landings)).max(axis=2, initial=0) <= _SAME_GUESS
    areas = abs(np.linalg.det(own)), abs(np.linalg.det(_places(b)[others]))
    is_sure = (bits <= _SURE_RADIUS) | (np.maximum(*areas) >= _WHOLE_ENOUGH)
    weights = (_SUPPORTING_RADIUS + 1 - bits) * np.sqrt(np.maximum(*areas))
    is_open = (bits <= PROPOSING_RADIUS + 8) & (is_sure | (agrees.sum(axis=1) > 1))
    chosen: list[int] = []
    while is_open.any() and len(chosen) < _MOST_GUESSES:
        chosen.append(int(np.where(is_open, agrees @ weights + weights, -1).argmax()))
        is_open &= ~agrees[chosen[-1]]
    return Guesses(list(warps[chosen]), int(distances.min()), int(agrees[chosen[0]].sum()) if chosen else 0)


def _places(fingerprint: Fingerprint) -> np.ndarray:
    rows = fingerprint.places.reshape(-1, 2, 3).astype(float)
    return np.concatenate([rows, np.broadcast_to([0.0, 0, 1], (len(rows), 1, 3))], axis=1)


def _distances(a: Fingerprint, b: Fingerprint) -> np.ndarray:
    """Bits between each hash of `a`, in each of the eight turns, and each of `b`."""
    ones, others = (np.unpackbits(each.hashes, axis=1)[:, ::-1] * np.float32(2) - 1 for each in (a, b))
    flipped = ones.reshape(1, -1, 16, 16) * _SIGNS[:, None]
    turned = np.concatenate([flipped, flipped.swapaxes(2, 3)]).reshape(8, -1, 256)
    return np.asarray(128 - turned @ others.T / 2)
