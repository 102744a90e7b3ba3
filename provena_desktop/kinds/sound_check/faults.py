"""Differences that cells are too coarse to show: a merged channel, clipping, hum and clicks."""

from collections.abc import Iterator

import numpy as np

from provena_desktop.kinds.sound_check import reasons
from provena_desktop.kinds.sound_check.cells import AUDIBLE, Cells, Values, left_over
from provena_desktop.kinds.sound_check.differences import ANY_BAND, Leeway, nearby, windows
from provena_desktop.media.channels import Samples

# The least power of a difference between channels, as a share of the loudest. Lower values take coding noise for it.
_LEAST_STEREO = 0.003
# Times stronger that a steady tone in one file alone must be than the coding noise around it.
_HUM = 20.0
# Times the coding noise around it, and the least height, of a click. Lower values take a coded drum for one.
_CLICK, _LEAST_CLICK = 5.0, 0.02


def throughout(cells: Cells, dropped: Samples, fitted: Samples, rate: int, leeway: Leeway) -> Iterator[str]:
    """The differences that show only over a whole block."""
    if _has_own_channel(cells, leeway):
        yield reasons.CHANNEL
    if any(_peak_level(*pair) < leeway.peaks for pair in zip(dropped, fitted, strict=True)):
        yield reasons.UNCLIPPED
    if dropped.shape[1] >= rate:
        ours, theirs, rest = (_low_spectrum(samples, rate) for samples in (dropped, fitted, dropped - fitted))
        is_tone = rest > _HUM * np.median(windows(rest, 21), axis=-1) + AUDIBLE
        is_tone &= rest > ANY_BAND * np.maximum(ours, theirs).sum(axis=1, keepdims=True)
        if np.any(is_tone & (ours > leeway.stronger * theirs.max(axis=0))):
            yield reasons.OTHER
        if np.any(is_tone & (theirs > leeway.stronger * ours.max(axis=0))):
            yield reasons.CORRECTED


def clicks(dropped: Samples, fitted: Samples, rate: int) -> Iterator[tuple[str, Values]]:
    """The seconds into a block at which one file has a click that is too brief to show in a cell."""
    step = max(rate // 1000, 1)
    starts = np.arange(0, dropped.shape[1], step)
    ours, theirs, rest = (
        np.maximum.reduceat(np.abs(samples - samples.mean(axis=1, keepdims=True)), starts, axis=1)
        for samples in (dropped, fitted, dropped - fitted)
    )
    around = np.maximum(np.roll(rest, 4, axis=1), np.roll(rest, -4, axis=1))
    is_click = rest > _CLICK * nearby(around, 1) + _LEAST_CLICK
    for why, has, lacks in (reasons.OTHER, ours, theirs), (reasons.CORRECTED, theirs, ours):
        is_alone = is_click & (has > lacks) & (rest > nearby(lacks, 2))
        yield why, np.flatnonzero(is_alone.any(axis=0)) * step / rate


def _has_own_channel(cells: Cells, leeway: Leeway) -> bool:
    """Whether a difference between the dropped channels is unexplained, though what they share is explained."""
    channels = len(cells.mix)
    ours = cells.products[:channels, :channels]
    unexplained, axes = np.linalg.eigh(left_over(cells.products, cells.mix))
    powers = np.diag(axes.T @ ours @ axes)
    is_own = (powers > _LEAST_STEREO * np.trace(ours) + AUDIBLE) & (unexplained > 0.8 * powers)
    if not leeway.keeps_channels:  # such a codec makes up the difference, so it is enough that the kept file has one
        is_own &= _distinct(cells.products[channels:, channels:], _LEAST_STEREO / 4) < _distinct(ours, _LEAST_STEREO)
    return bool(is_own.any() and unexplained.sum() < 0.75 * powers.sum())


def _distinct(products: Values, least_share: float) -> int:
    """How many channels differ from the others."""
    powers = np.linalg.eigvalsh(products)
    return int(np.sum(powers > least_share * powers.sum()))


def _peak_level(dropped: Samples, kept: Samples) -> float:
    """How high most of the kept peaks are, against the dropped ones. Clipping lowers them all, and noise does not."""
    dropped, kept = dropped - dropped.mean(), kept - kept.mean()
    both = np.abs(dropped + kept)
    peaks = np.flatnonzero(both > 0.75 * both.max())
    ours, theirs = float(dropped @ dropped), float(kept @ kept)
    if len(peaks) < 8 or ours < 100 * AUDIBLE * len(dropped) or theirs < ours / 2:
        return 1.0
    return float(np.quantile(np.abs(kept[peaks]) / (np.abs(dropped[peaks]) + 1e-9), 0.75) / np.sqrt(theirs / ours))


def _low_spectrum(samples: Samples, rate: int) -> Values:
    """The power at each hertz from 30 to 500."""
    step = max(rate // 4000, 1)
    length = samples.shape[1] // step
    slow = samples[:, : length * step].reshape(len(samples), length, step) @ np.full(step, 1 / step, np.float32)
    power = np.abs(np.fft.rfft(slow * np.hanning(length))) ** 2 * (16 / 3 / length**2)
    starts = np.minimum(np.arange(30, 502) * length * step // rate, power.shape[1] - 1)
    return np.add.reduceat(power, starts, axis=1)[:, :-1]
