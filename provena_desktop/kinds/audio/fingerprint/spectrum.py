"""Turning samples, as they come, into landmarks and a sketch."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from provena_desktop.index.sounds.landmarks import RANKS, TICKS_A_SECOND, Landmarks
from provena_desktop.kinds.audio.fingerprint.fingerprint import (
    BANDS,
    BANDS_AN_OCTAVE,
    DECIBELS_A_LEVEL,
    LOWEST_BAND,
    MOMENT,
    QUIETEST,
    Bytes,
    Fingerprint,
    Floats,
)

RATE = 8000
"""Samples a second. Every copy has what lies below half of this, even one that went through a telephone."""

_SIZE, _HOP = 512, 128
_FRAMES_A_MOMENT = round(MOMENT * RATE / _HOP)
_HERTZ_A_BIN = RATE / _SIZE
# Frames that are analysed at once, and those on either side that their landmarks depend on.
_FRAMES, _MARGIN = 1024, 64
# The bins in which landmarks are sought, 150 to 3,700 Hz. Small microphones and resamplers lose the rest.
_LOWEST, _HIGHEST = 10, 237
# A peak is the highest within this many frames, and bins. Higher values spread the landmarks out.
_REACH_IN_TIME, _REACH_IN_PITCH = 4, 3
_RIVALS = RATE // _HOP // 2  # frames within which peaks are ranked
# The frames around a peak at which its bin's background is heard.
_AROUND = np.array([-30, -23, -16, -9, 9, 16, 23, 30])
# Decibels by which a peak must stand above that. Lower values make landmarks of steady tones and hum.
_PROMINENCE = 4.0
# Decibels below its frame's loudest bin at which a peak still counts. Higher values make landmarks of distortion.
_DEPTH = 55.0
# What a peak's strength is docked of its background, and gains for each octave. Higher values favour faint parts of
# the spectrum, which tell more but drown sooner.
_WHITENING, _TILT = 0.25, 2.0
_FLOOR = 10 ** (QUIETEST / 10)

_WINDOW = (np.hanning(_SIZE) / np.sqrt(np.mean(np.hanning(_SIZE) ** 2) / 2)).astype(np.float32)


def _band_filters() -> Floats:
    """Overlapping triangles, so that a small change of pitch shifts loudness from a band to its neighbour."""
    bands = BANDS_AN_OCTAVE * np.log2(np.maximum(np.arange(_SIZE // 2 + 1) * _HERTZ_A_BIN, 30) / LOWEST_BAND)
    return np.asarray(np.maximum(1 - np.abs(bands.clip(0, None)[:, None] - np.arange(BANDS)), 0), np.float32)


_FILTERS = _band_filters()
_FILTERS[:2] = 0  # an offset is no sound


class Analyser:
    """Takes a sound's samples in runs of any length. Frame `n` is centred on sample `n * _HOP`."""

    def __init__(self) -> None:
        self._waiting = [np.zeros(_MARGIN * _HOP + _SIZE // 2, np.float32)]
        self._samples = self._frames = 0
        self._landmarks: list[Landmarks] = []
        self._sketch: list[Bytes] = []

    def add(self, samples: Floats) -> None:
        self._waiting.append(samples)
        self._samples += len(samples)
        while self._samples >= (self._frames + _FRAMES + _MARGIN) * _HOP + _SIZE:
            self._analyse(_FRAMES)

    def finish(self, seconds: float) -> Fingerprint:
        self._waiting.append(np.zeros((_MARGIN + _FRAMES_A_MOMENT) * _HOP + _SIZE, np.float32))
        moments = max(-(-self._samples // (_HOP * _FRAMES_A_MOMENT)), 1)
        self._analyse(moments * _FRAMES_A_MOMENT - self._frames)
        ticks, pitches, ranks = map(np.concatenate, zip(*self._landmarks, strict=True))
        order = np.lexsort((pitches, ticks))
        return Fingerprint(seconds, Landmarks(ticks[order], pitches[order], ranks[order]), np.concatenate(self._sketch))

    def _analyse(self, frames: int) -> None:
        samples = np.concatenate(self._waiting) if len(self._waiting) > 1 else self._waiting[0]
        self._waiting = [samples[frames * _HOP :]]
        windowed = sliding_window_view(samples, _SIZE)[::_HOP][: frames + 2 * _MARGIN] * _WINDOW
        spectra = np.fft.rfft(windowed, norm="forward")  # without a norm, NumPy works in doubles, at half the speed
        power = np.square(np.abs(spectra), dtype=np.float32)
        bands = (power[_MARGIN:-_MARGIN] @ _FILTERS).reshape(-1, _FRAMES_A_MOMENT, BANDS).mean(axis=1)
        self._sketch.append(np.rint((_decibels(bands) - QUIETEST) / DECIBELS_A_LEVEL).astype(np.uint8))
        self._landmarks.append(_landmarks(power, self._frames - _MARGIN))
        self._frames += frames


def _landmarks(power: Floats, first_frame: int) -> Landmarks:
    """Those of all the frames but the margins."""
    inner = power[_RIVALS:-_RIVALS, _LOWEST:_HIGHEST]
    around = power[
        _RIVALS - _REACH_IN_TIME : _REACH_IN_TIME - _RIVALS, _LOWEST - _REACH_IN_PITCH : _HIGHEST + _REACH_IN_PITCH
    ]
    highest = _running_most(_running_most(around, _REACH_IN_TIME).T, _REACH_IN_PITCH).T
    frames, bins = np.divmod(np.flatnonzero(inner >= np.maximum(highest, 4 * _FLOOR)), inner.shape[1])
    frames, bins = frames + _RIVALS, bins + _LOWEST
    level = _decibels(power[frames, bins])
    background = _decibels(power[frames[:, None] + _AROUND, bins[:, None]]).mean(axis=1)
    stands_out = (level > background + _PROMINENCE) & (level > _decibels(power[:, 2:].max(axis=1))[frames] - _DEPTH)
    strength = (level - _WHITENING * background + _TILT * np.log2(bins))[stands_out]
    frames, bins = frames[stands_out], bins[stands_out]

    ranks = _ranks(frames, strength.astype(np.float32))
    is_kept = (ranks < RANKS) & (frames >= _MARGIN) & (frames < len(power) - _MARGIN)
    frames, bins, near = frames[is_kept], bins[is_kept], np.arange(-1, 2)[:, None]
    times = (first_frame + frames + _summit(power[frames + near, bins])) * (_HOP / RATE)
    pitches = (bins + _summit(power[frames, bins + near])) * _HERTZ_A_BIN
    ticks = np.rint(times.clip(0) * TICKS_A_SECOND).astype(np.int32)
    return Landmarks(ticks, np.rint(pitches).astype(np.int32), ranks[is_kept].astype(np.uint8))


def _running_most(values: Floats, reach: int) -> Floats:
    """The highest within `reach` rows, for all rows but that many at either end."""
    covered = 1
    while covered <= 2 * reach:
        step = min(covered, 2 * reach + 1 - covered)
        values, covered = np.maximum(values[step:], values[:-step]), covered + step
    return values


def _ranks(frames: NDArray[np.intp], strength: Floats) -> NDArray[np.intp]:
    """How many stronger peaks lie within `_RIVALS` frames of each."""
    firsts = frames.searchsorted(frames - _RIVALS)
    counts = (frames.searchsorted(frames + _RIVALS, "right") - firsts).astype(np.int16)
    most = counts.max(initial=1)
    rivals = sliding_window_view(np.append(strength, np.zeros(most, np.float32)), most)[firsts]
    return np.count_nonzero((rivals > strength[:, None]) & (np.arange(most, dtype=np.int16) < counts[:, None]), axis=1)


def _summit(powers: Floats) -> Floats:
    """Where a parabola through three neighbours is highest, from the middle one."""
    before, middle, after = _decibels(powers)
    return np.asarray((before - after) / np.minimum(2 * (before + after) - 4 * middle, -1e-3))


def _decibels(power: Floats) -> Floats:
    return np.asarray(10 * np.log10(power + np.float32(_FLOOR)))
