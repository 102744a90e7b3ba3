"""A coarse sound fingerprint: the loudness in sixteen pitch bands, eight times a second."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from provena_desktop.kinds.video.fingerprint.fingerprint import Bytes, Floats
from provena_desktop.media.sound import Sound

# Samples a second at which sound is decoded. It must be over twice the highest band's pitch.
RATE = 8000
MOMENTS_PER_SECOND = 8
BANDS = 16
# The step between stored levels. Smaller steps are more exact, and compress less well.
DECIBELS_PER_LEVEL = 2.0
AUDIBLE = 8
"""The level from which a band is heard: 64 dB below full scale, where level 0 is 80. Lower values count hiss."""

_HOP = RATE // MOMENTS_PER_SECOND
_WINDOW = np.hanning(3 * _HOP).astype(np.float32)


def _band_filters() -> Floats:
    """Overlapping triangles, so that a small change of pitch shifts loudness from a band to its neighbour."""
    pitches = np.log(np.maximum(np.fft.rfftfreq(len(_WINDOW), 1 / RATE), 1))
    centres, step = np.linspace(np.log(70), np.log(3400), BANDS, retstep=True)
    triangles = np.maximum(1 - np.abs(pitches[:, None] - centres) / step, 0)
    return np.asarray(triangles * 2 / (len(_WINDOW) * np.sum(_WINDOW**2)), np.float32)


_FILTERS = _band_filters()
# Decibels for each factor of ten in what is blended between moments: 10 would be power, and 20 is amplitude.
_FLATTENED = 20
_POWERS = 10 ** (np.arange(256) * DECIBELS_PER_LEVEL / _FLATTENED)


def levels_at(track: Bytes, moments: NDArray[np.float64]) -> Floats:
    """A track's levels at and between its moments, with silence beyond its end.

    Their power is blended: halfway to a loud moment, most of its sound is in the window already.
    """
    before = np.clip(moments, 0, len(track)).astype(np.intp)
    share = np.clip(moments - before, 0, 1)[..., None]
    earlier, later = (_POWERS[np.pad(track, ((0, 2), (0, 0)))[place]] for place in (before, before + 1))
    return np.asarray(np.log10(earlier + (later - earlier) * share) * _FLATTENED / DECIBELS_PER_LEVEL, np.float32)


class _Track:
    def __init__(self, clock: float) -> None:
        self.clock = clock
        self.levels = bytearray()
        self._waiting = [np.zeros(len(_WINDOW) // 2, np.float32)]

    def add(self, samples: Floats) -> None:
        self._waiting.append(samples)
        if len(self._waiting) > 16:
            self._measure()

    def finish(self) -> Bytes:
        self._waiting.append(np.zeros(len(_WINDOW), np.float32))
        self._measure()
        return np.frombuffer(self.levels, np.uint8).reshape(-1, BANDS)

    def _measure(self) -> None:
        samples = np.clip(np.concatenate(self._waiting), -8, 8)
        if len(samples) < len(_WINDOW):
            return
        moments = sliding_window_view(samples, len(_WINDOW))[::_HOP]
        power = np.abs(np.fft.rfft(moments * _WINDOW)) ** 2 @ _FILTERS
        self.levels += np.round(10 * np.log10(1 + power * 1e8) / DECIBELS_PER_LEVEL).astype(np.uint8).tobytes()
        self._waiting = [samples[len(moments) * _HOP :]]


class Loudness:
    """Measures the loudness of each of a video's sound tracks as it is decoded."""

    def __init__(self) -> None:
        self._tracks: dict[int, _Track] = {}

    def add(self, sound: Sound) -> None:
        if sound.track not in self._tracks:
            self._tracks[sound.track] = _Track(sound.clock)
        self._tracks[sound.track].add(sound.samples)

    def finish(self, origin: float) -> Bytes:
        """Levels by track, moment and band. Moment 0 is the first frame, at `origin` on the container's clock."""
        tracks = []
        for _, track in sorted(self._tracks.items()):
            lead = track.clock - origin
            # A lead of over an hour is a broken timestamp.
            moments = round(lead * MOMENTS_PER_SECOND) if abs(lead) < 3600 else 0
            tracks.append(np.pad(track.finish()[max(-moments, 0) :], ((max(moments, 0), 0), (0, 0))))
        levels = np.zeros((len(tracks), max(map(len, tracks), default=0), BANDS), np.uint8)
        for row, track_levels in zip(levels, tracks, strict=True):
            row[: len(track_levels)] = track_levels
        return levels
