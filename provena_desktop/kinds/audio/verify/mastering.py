"""Telling a remaster or another mix from a copy, by the gain from one file to the other.

Coding adds noise and drops what is weak, so a measured gain is only known to lie between two bounds, which are the
closer the cleaner the copy is. In a copy, one gain fits the bounds of every band, moment and channel.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from provena_desktop.kinds.audio.verify import reasons
from provena_desktop.kinds.sound_check.cells import AUDIBLE, Cells, Values, left_over
from provena_desktop.kinds.sound_check.stretch import Compared
from provena_desktop.model.proof import SoundLoss
from provena_desktop.model.spans import Span


class _Tolerance(NamedTuple):
    """Decibels by which gains may lie apart. Higher values drop subtler remasters; lower ones keep plain copies."""

    tone: float
    dynamics: float
    channels: float
    level: float
    """That of the whole, from 0. An MP3 encoder takes off half a decibel."""


_FINE, _ROUGH = _Tolerance(0.5, 0.5, 0.5, 1.0), _Tolerance(1.5, 1.5, 1.5, 2.5)
# Cells over which one moment's gain is taken. Fewer see a quicker limiter, and more of a codec's noise.
_MOMENT = 5
# The share of a codec's band below which it does not yet roll off.
_FLAT_SHARE = 0.8
# Standard errors by which bounds are widened, and the independent values in the narrowest cell.
_CHANCE, _VALUES_IN_CELL = 3.0, 8
# The share of the power that one plain channel or their mean may leave over, beyond the best mix, in a downmix.
_PLAIN_DOWNMIX = 0.02
_STEREO_VIEWS = np.array([[1, 0], [0, 1], [0.5, 0.5], [0.5, -0.5]])


class _Gains(NamedTuple):
    least: Values
    most: Values

    @classmethod
    def of(cls, dropped: Values, kept: Values, shared: Values, error: Values | float = 0.0) -> "_Gains":
        """By the powers of both sounds, and their mean product. Faint sound may have any gain."""
        is_known = (np.minimum(dropped, kept) > AUDIBLE / 10) & (shared > AUDIBLE / 10)
        least = shared / np.where(is_known, kept, np.inf) - error
        return cls(least, np.where(is_known, dropped / np.where(is_known, shared, 1) + error, np.inf))

    def differ_by(self, decibels: float) -> bool:
        return bool(self.least.max(initial=0) > self.most.min(initial=np.inf) * 10 ** (decibels / 20))


class Mastering:
    """Is given each block of one track in turn."""

    def __init__(self) -> None:
        self._losses: list[SoundLoss] = []
        self._moments: list[tuple[Values, _Gains, float]] = []
        self._mix: Values | None = None
        self._same_level = 0.0

    def add(self, block: Compared) -> None:
        cells, inner = block.cells, np.flatnonzero(block.is_inner)
        if len(inner) < _MOMENT:
            return
        tolerance = _ROUGH if block.is_rough else _FINE
        self._same_level = max(self._same_level, tolerance.level)
        powers = [power[:, inner] for power in (cells.dropped, cells.kept, cells.rest)]
        if block.is_rough:
            powers = [power.mean(axis=0, keepdims=True) for power in powers]
        if _has_own_tone(powers, cells, tolerance.tone, block.is_rough):
            self._losses.append(SoundLoss(reasons.TONE, block.span))
        if _has_own_channels(cells, tolerance.channels, block.is_rough):
            self._losses.append(SoundLoss(reasons.CHANNELS, block.span))
        whole = len(inner) // _MOMENT * _MOMENT
        moments = [each[:, :whole, cells.core].swapaxes(0, 1).reshape(whole // _MOMENT, -1) for each in powers]
        gains, level = _gains(*moments), self._level_of(cells)
        times = block.times[inner[_MOMENT // 2 : whole : _MOMENT]]
        self._moments.append((times, _Gains(gains.least * level, gains.most * level), tolerance.dynamics))

    @property
    def gain(self) -> float:
        """Of the whole, as a ratio."""
        middles = [np.sqrt(np.maximum(each.least, 0) * np.minimum(each.most, 1e6)) for _, each, _ in self._moments]
        known = [middle[np.isfinite(each.most)] for middle, (_, each, _) in zip(middles, self._moments, strict=True)]
        every = np.concatenate([[], *known])
        return float(np.median(every)) if len(every) else 1.0

    @property
    def has_own_level(self) -> bool:
        return bool(abs(20 * np.log10(self.gain + 1e-9)) > self._same_level + 1e-6)

    def losses(self) -> Iterator[SoundLoss]:
        yield from self._losses
        gain = self.gain
        for times, gains, decibels in self._moments:
            ratio = 10 ** (decibels / 20)
            for time in times[(gains.least > gain * ratio) | (gains.most < gain / ratio)].tolist():
                yield SoundLoss(reasons.DYNAMICS, Span(time, time).widened(0.12))

    def _level_of(self, cells: Cells) -> float:
        """The gain in a block's own mix, which its cells no longer show."""
        ours, theirs = cells.mix.shape
        if self._mix is None:
            self._mix = np.eye(ours) if ours == theirs else cells.mix
        kept = cells.products[ours:, ours:]
        return abs(float(np.trace(cells.mix @ kept @ self._mix.T) / (np.trace(self._mix @ kept @ self._mix.T) + 1e-20)))


def _gains(dropped: Values, kept: Values, rest: Values) -> _Gains:
    """Over the cells along the last axis."""
    error = _CHANCE * np.sqrt((kept * rest).sum(axis=-1) / _VALUES_IN_CELL) / (kept.sum(axis=-1) + 1e-20)
    dropped, kept, rest = (power.mean(axis=-1) for power in (dropped, kept, rest))
    return _Gains.of(dropped, kept, (dropped + kept - rest) / 2, error)


def _has_own_tone(powers: list[Values], cells: Cells, decibels: float, is_rough: bool) -> bool:
    gains = _gains(*(power.swapaxes(1, 2) for power in powers))
    dropped, kept = (power.sum(axis=(0, 1)) for power in powers[:2])
    carried = np.flatnonzero((dropped > kept / 4) & (kept > dropped / 4) & np.isfinite(gains.most).any(axis=0))
    if not len(carried):
        return False
    # Codecs and resamplers roll off at the top, and a codec for speech takes off the lowest band too.
    is_flat = cells.edges[1:] <= _FLAT_SHARE * cells.edges[carried[-1] + 1]
    is_flat[0] &= not is_rough
    return any(_Gains(least[is_flat], most[is_flat]).differ_by(decibels) for least, most in zip(*gains, strict=True))


def _has_own_channels(cells: Cells, decibels: float, is_rough: bool) -> bool:
    """Whether the channels were swapped, balanced, widened or mixed in any other way than down."""
    ours, theirs = cells.mix.shape
    if ours != theirs and max(ours, theirs) > 2:  # nothing tells a plain downmix of these from somebody's mix
        return True
    products = cells.products
    views = _STEREO_VIEWS if ours == 2 else np.eye(ours)
    dropped = np.diag(views @ products[:ours, :ours] @ views.T)
    if theirs == 2 and (ours == 1 or dropped[3] < 1e-4 * dropped[2]):
        plain = (np.outer(cells.mix @ products[ours:, ours:] @ view, view) for view in _STEREO_VIEWS[:3])
        sizes = np.diag(_STEREO_VIEWS @ products[ours:, ours:] @ _STEREO_VIEWS.T) + 1e-20
        least = min(np.trace(left_over(products, mix / size)) for mix, size in zip(plain, sizes, strict=False))
        return bool(least > 2 * np.trace(left_over(products, cells.mix)) + _PLAIN_DOWNMIX * dropped[0] * ours + AUDIBLE)
    others = views if ours == theirs else views.sum(axis=1, keepdims=True)
    kept = np.diag(others @ products[ours:, ours:] @ others.T)
    shared = np.diag(views @ products[:ours, ours:] @ others.T)
    shared = shared * np.sign(shared[np.argmax(kept)])  # nobody hears that all of a sound is upside down
    is_unlike = (shared < (-0.5 if ours <= 2 else 0.3) * np.sqrt(dropped * kept)) & (dropped > 10 * AUDIBLE)
    gains = _Gains.of(dropped, kept, shared)
    if is_rough and ours == 2:  # such a codec narrows the sound
        gains = _Gains(gains.least[2:], np.array([gains.most[2], np.inf]))
    return bool(is_unlike.any()) or gains.differ_by(decibels)
