"""Telling, within one block, what differs by more than coding explains."""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from provena_desktop.kinds.video.verify.sound import reasons
from provena_desktop.kinds.video.verify.sound.cells import AUDIBLE, Cells, Values, left_over
from provena_desktop.media.channels import Samples

Flags = NDArray[np.bool_]

# Times the other file's power that a cell must have to be sound of its own. Lower values take coding noise for it.
_STRONGER = 4.0
# Shares of a sound's power that a codec may spread: two cells away in time, to the next band, and to any band.
_SMEAR, _NEXT_BAND, _ANY_BAND = 0.1, 0.03, 3e-4
# The share of one channel's power that a codec may put in another, as a multiple of the block's coding noise.
_CROSSTALK = 5.0
# Times the dropped file's power that the kept one must have in the core band. Higher values miss shallow fades.
_QUIETER = 2.5
# The share of a band's power that the dropped file's coding may leave over, for a hole in it to be a correction.
_FAITHFUL = 0.03
# A moment's unexplained share of the core band stands out at this multiple of the usual share, within these limits.
_STANDS_OUT, _LEAST_SHARE, _MOST_SHARE = 30.0, 0.02, 0.5
# The least power of a difference between channels, as a share of the loudest. Lower values take coding noise for it.
_LEAST_STEREO = 0.003
# The share of the usual level that the kept file's peaks must reach. Higher values take heavy coding for clipping.
_CLIPPED = 0.88
# Times stronger that a steady tone must be than the other file there, and than its own surroundings.
_HUM = 20.0


def moments(cells: Cells) -> Iterator[tuple[str, Flags]]:
    """Each kind of difference, with the times at which it shows."""
    dropped, kept, rest, core = cells.dropped, cells.kept, cells.rest, cells.core
    ours, theirs, unexplained = (power[..., core].sum(axis=2) for power in (dropped, kept, rest))
    louder = _nearby(np.maximum(ours, theirs))
    share = unexplained / (louder + AUDIBLE)
    is_sounding = louder > 10 * AUDIBLE
    usual = float(np.median(share[is_sounding])) if is_sounding.any() else 0.0
    crosstalk = min(_CROSSTALK * usual, 0.25)

    extra = dropped > _STRONGER * _spread(kept, crosstalk) + AUDIBLE
    is_beyond = kept.sum(axis=1) < dropped.sum(axis=1) / _STRONGER
    is_beyond &= (cells.edges[:-1] >= cells.edges[core.stop]) & (theirs.sum(axis=1) > ours.sum(axis=1) / 2)[:, None]
    yield reasons.WIDER, np.any(extra & is_beyond[:, None], axis=(0, 2))

    missing = kept > _STRONGER * _spread(dropped, crosstalk) + AUDIBLE
    is_faithful = np.quantile(rest / (_nearby(kept) + AUDIBLE), 0.9, axis=1) < _FAITHFUL
    is_muted = theirs > _QUIETER * (ours + 0.02 * _nearby(ours) + crosstalk * ours.max(axis=0)) + AUDIBLE
    is_corrected = np.any(is_muted, axis=0) | np.any(missing & is_faithful[:, None], axis=(0, 2))
    yield reasons.CORRECTED, is_corrected

    limit = np.clip(_STANDS_OUT * usual, _LEAST_SHARE, _MOST_SHARE)
    is_other = unexplained > limit * louder + crosstalk * 0.1 * louder.max(axis=0) + 2 * AUDIBLE
    yield reasons.OTHER, np.any(extra & ~is_beyond[:, None], axis=(0, 2)) | (np.any(is_other, axis=0) & ~is_corrected)


def throughout(cells: Cells, dropped: Samples, kept: Samples, rate: int) -> Iterator[str]:
    """The differences that show only over a whole block."""
    if _has_own_channel(cells):
        yield reasons.CHANNEL
    fitted = cells.mix.astype(np.float32) @ kept
    if any(map(_is_clipped, dropped, fitted)):
        yield reasons.UNCLIPPED
    if dropped.shape[1] >= rate:
        ours, theirs = _low_spectrum(dropped, rate), _low_spectrum(fitted, rate)
        if _has_hum(ours, theirs):
            yield reasons.OTHER
        if _has_hum(theirs, ours):
            yield reasons.CORRECTED


def _nearby(power: Values, cells: int = 1) -> Values:
    """The greatest power within so many cells in time."""
    greatest = power.copy()
    for step in range(1, cells + 1):
        np.maximum(greatest[:, step:], power[:, :-step], out=greatest[:, step:])
        np.maximum(greatest[:, :-step], power[:, step:], out=greatest[:, :-step])
    return greatest


def _spread(power: Values, crosstalk: float) -> Values:
    """The most power that coding this sound would leave in each cell."""
    near = np.maximum(_nearby(power), _SMEAR * _nearby(power, 2))
    near = np.maximum(near, crosstalk * near.max(axis=0))
    spread: Values = near + _ANY_BAND * near.sum(axis=2, keepdims=True)
    spread[..., 1:] += _NEXT_BAND * near[..., :-1]
    spread[..., :-1] += _NEXT_BAND * near[..., 1:]
    return spread


def _has_own_channel(cells: Cells) -> bool:
    """Whether a difference between the dropped channels is unexplained, though what they share is explained."""
    channels = len(cells.mix)
    powers, axes = np.linalg.eigh(cells.products[:channels, :channels])
    unexplained = np.diag(axes.T @ left_over(cells.products, cells.mix) @ axes)
    is_own = (powers > _LEAST_STEREO * powers[-1] + AUDIBLE) & (unexplained > 0.8 * powers)
    return bool(is_own.any() and unexplained[-1] < powers[-1] / 2)


def _is_clipped(dropped: Samples, kept: Samples) -> bool:
    both = np.abs(dropped + kept)
    peaks = both > 0.75 * both.max()
    ours, theirs = float(dropped @ dropped), float(kept @ kept)
    if peaks.sum() < 8 or ours < 100 * AUDIBLE * len(dropped) or theirs < ours / 2:
        return False
    # Unlike a codec's noise, clipping lowers every peak and leaves them level.
    ratios = np.abs(kept[peaks]) / (np.abs(dropped[peaks]) + 1e-9) / np.sqrt(theirs / ours)
    return bool(np.quantile(ratios, 0.75) < _CLIPPED)


def _low_spectrum(samples: Samples, rate: int) -> Values:
    """The power at each hertz from 30 to 500."""
    step = max(rate // 4000, 1)
    length = samples.shape[1] // step
    slow = samples[:, : length * step].reshape(len(samples), length, step) @ np.full(step, 1 / step, np.float32)
    power = np.abs(np.fft.rfft(slow * np.hanning(length))) ** 2 * (16 / 3 / length**2)
    starts = np.minimum(np.arange(30, 502) * length * step // rate, power.shape[1] - 1)
    return np.add.reduceat(power, starts, axis=1)[:, :-1]


def _has_hum(power: Values, other: Values) -> bool:
    around = np.median(sliding_window_view(np.pad(power, ((0, 0), (10, 10)), "reflect"), 21, axis=1), axis=2)
    least = AUDIBLE + _ANY_BAND * power.sum(axis=1, keepdims=True)
    return bool(np.any(power > _HUM * np.maximum(around, _nearby(other).max(axis=0)) + least))
