"""One change of tone and colour for the whole match."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from provena_desktop.kinds.video.verify.frames import Cutout
from provena_desktop.kinds.video.verify.grids import Floats, Mask
from provena_desktop.media.resampling import FINE, Fine

# The luma levels at which the tone curve may bend. More follow a grade more closely, and fit noise more readily.
_KNOTS = np.linspace(0, 255, 18)
# The most cells that a tone is fitted to. More are steadier, and slower.
_MOST_CELLS = 12_000


@dataclass(frozen=True)
class Tone:
    """A curve for luma and a mixing of colours, which make one file's pictures look like the other's."""

    curve: Fine
    """For each fine level, its new one."""
    mixing: Floats
    """What is added to red, green and blue for each of the terms of a colour."""
    error: float
    strength: float
    """How far it moves colours, where 1 is the most that a muddle of colour standards does."""

    def applied(self, cutout: Cutout) -> Cutout:
        luma = self.curve.take(cutout.luma, mode="clip")
        colours = cutout.colours.reshape(3, -1)
        colours = np.clip(colours + self.mixing @ _terms(colours, self.mixing.shape[1] > 4), 0, 255)
        return Cutout(cutout.span, luma, colours.reshape(cutout.colours.shape))


def fit_tone(pairs: Sequence[tuple[Cutout, Cutout]], shown: Mask, is_graded: bool) -> Tone:
    """The tone that turns the first of each pair into the second. Short of a grade, colours are only mixed linearly."""
    stride = 1 + len(pairs) * int(shown.sum()) // _MOST_CELLS
    sides = list(zip(*pairs, strict=True))
    luma, wanted_luma = (np.concatenate([one.means[shown] for one in side])[::stride] for side in sides)
    colours, wanted = (np.hstack([one.colours[:, shown] for one in side])[:, ::stride] for side in sides)
    levels = np.arange(255 * FINE + 1) / FINE
    smoothing = np.diff(np.eye(len(_KNOTS)), 2, axis=0) * (1 if is_graded else 100)
    lift = _robust_fit(_hats(luma), (wanted_luma - luma)[None], smoothing.T @ smoothing + np.eye(len(_KNOTS)) * 1e-2)
    terms = _terms(colours, is_graded)
    mixing = _robust_fit(terms, wanted - colours, np.eye(len(terms)) * 0.02)
    change = mixing @ terms
    error = np.minimum(np.abs(np.clip(colours + change, 0, 255) - wanted), 20).mean()
    curve = ((levels + np.interp(levels, _KNOTS, lift[0])).clip(0, 255) * FINE).round().astype(np.uint16)
    muddle = min(2.5 + 0.25 * np.abs(colours - colours.mean(axis=0)).mean(), 7)
    return Tone(curve, mixing, float(error), float(np.abs(change).mean() / muddle))


def _hats(levels: np.ndarray) -> Floats:
    return np.asarray(np.maximum(1 - np.abs(levels - _KNOTS[:, None]) / _KNOTS[1], 0), np.float32)


def _terms(colours: Floats, is_curved: bool) -> Floats:
    linear = [np.ones(colours.shape[1], np.float32), *(colours / 128 - 1)]
    return np.array([x * y * z for x, y, z in combinations_with_replacement(linear, 3)] if is_curved else linear)


def _robust_fit(terms: Floats, wanted: Floats, stiffness: np.ndarray) -> Floats:
    """Least squares in which the cells that fit worst are outvoted."""
    error = np.abs(wanted - np.median(wanted, axis=1, keepdims=True)).mean(axis=0)
    for _ in range(6):
        weighted = terms / (1 + (error / (3 * np.median(error) + 1)) ** 2).astype(np.float64) ** 2
        factors = np.linalg.solve(weighted @ terms.T + stiffness, weighted @ wanted.T).T
        error = np.abs(wanted - factors @ terms).mean(axis=0)
    return np.asarray(factors, np.float32)
