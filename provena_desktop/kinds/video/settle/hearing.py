"""Whether two videos have the same decoded sound along a line, and by how much that line is out."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import numpy as np

from provena_desktop.kinds.sound_check.lag import REACH
from provena_desktop.kinds.video.align.trace import Trace
from provena_desktop.kinds.video.fingerprint.fingerprint import Floats
from provena_desktop.kinds.video.fingerprint.loudness import AUDIBLE, MOMENTS_PER_SECOND, RATE
from provena_desktop.kinds.video.settle.windows import windows
from provena_desktop.media.channels import ChannelReader, Track, sound_tracks
from provena_desktop.model.spans import Span

# The correlation of two waves from which they are the same sound. Lower values take one tune under two voices for it.
_SAME = 0.8
# A test tone or a hum fits at other lags too. Sound tells a moment only if they reach less than this share of its fit.
_ELSEWHERE = 0.9
# Seconds within which two lags are one: a few periods of a low voice. Higher values pass more sound that repeats.
_SAME_LAG = 0.02
# The mean square, of full scale, below which a window is silent. Higher values pass over quiet sound.
_SILENT = 1e-7


def heard_lag(found: Trace, paths: tuple[Path, Path], on_progress: Callable[[], None]) -> float | None:
    """The seconds by which `b`'s first track comes later than the line says. None unless it is the same sound."""
    a, b = found.pair.a, found.pair.b
    if found.line.pace != 1 or not all(side.facts.audible and len(side.features.sound) for side in (a, b)):
        return None
    tracks = [sound_tracks(path)[:1] for path in paths]
    if not all(tracks):
        return None
    loudness = np.maximum(a.features.sound[0], AUDIBLE).astype(np.float32)
    change = np.abs(np.diff(loudness, axis=0, prepend=loudness[:1])).sum(axis=1)
    lags = []
    for window in windows(found.span, np.arange(len(change)) / MOMENTS_PER_SECOND, change):
        ours = _wave(tracks[0][0], window, on_progress)
        theirs = _wave(tracks[1][0], found.line.span(window).widened(REACH), on_progress)
        if max(np.mean(ours**2), np.mean(theirs**2)) < _SILENT:
            continue
        fits = _fits(np.diff(ours), np.diff(theirs))
        best, near = int(fits.argmax()), round(_SAME_LAG * RATE)
        if fits[best] < _SAME:
            return None
        if np.append(fits[: max(best - near, 0)], fits[best + near :]).max() < _ELSEWHERE * fits[best]:
            lags.append(best / RATE - REACH)
    return lags[0] if lags and np.ptp(lags) <= _SAME_LAG else None


def _wave(track: Track, span: Span, on_progress: Callable[[], None]) -> Floats:
    with closing(ChannelReader(track, RATE, span.start, on_progress)) as reader:
        start = round(span.start * RATE)
        return np.asarray(reader.read(start, start + max(round(span.seconds * RATE), 2)).mean(axis=0), np.float32)


def _fits(probe: Floats, around: Floats) -> Floats:
    """The size of the probe's correlation with each stretch of the longer wave."""
    size = 1 << len(around).bit_length()
    shared = np.fft.irfft(np.fft.rfft(around, size) * np.fft.rfft(probe, size).conj(), size)
    sums = np.append(0, np.cumsum(around**2, dtype=np.float64))
    sizes = (sums[len(probe) :] - sums[: -len(probe)]) * float(probe @ probe)
    return np.asarray(np.abs(shared[: len(sizes)]) / np.sqrt(sizes + 1e-12), np.float32)
