"""Whether one side of a match has sound that the other lacks."""

import numpy as np

from provena_desktop.kinds.video.align.lines import Line
from provena_desktop.kinds.video.align.subject import Subject, Times
from provena_desktop.kinds.video.fingerprint.fingerprint import Bytes, Floats
from provena_desktop.kinds.video.fingerprint.loudness import AUDIBLE, MOMENTS_PER_SECOND
from provena_desktop.model.spans import Span

_WINDOW = 12  # moments
_MARGIN = 0.25  # seconds; a moment this near an end also hears what lies beyond it
_LAGS = np.arange(-6, 7) * 0.4  # moments; encoders and containers move sound a little against the picture
_LAG_WINDOWS = 16

# In levels of two decibels:
_HEARD_BELOW_PEAK = 12  # an encoder keeps the bands that lie this near the loudest
_MOST_GAIN = 16
_LASTING_EXCESS = 0.55  # over a window
_SUDDEN_EXCESS = 3.0  # in one band, over half a second


def has_own_sound(side: Subject, other: Subject, span: Span, line: Line) -> bool:
    """`span` is in the seconds of `side`, and `line` leads from those to the seconds of `other`."""
    first, end = (round(time * MOMENTS_PER_SECOND) for time in span.widened(-min(_MARGIN, span.seconds / 3)))
    end = min(end, side.features.sound.shape[1])
    if end <= first:
        return False
    width = min(_WINDOW, end - first)
    moments = np.append(np.arange(first, end - width, width * 2 // 3 or 1), end - width)[:, None] + np.arange(width)
    places = line.at(moments / MOMENTS_PER_SECOND) * MOMENTS_PER_SECOND
    for track in side.features.sound:
        windows = track[moments].astype(np.float32)
        # Sound at the very edge of hearing comes and goes with the encoder.
        is_audible = (windows.max(axis=2) > AUDIBLE).sum(axis=1) >= min(2, width)
        is_own = np.ones(is_audible.sum(), bool)
        for other_track in other.features.sound if is_audible.any() else ():
            is_own &= _is_missing(windows[is_audible], other_track, places[is_audible])
        if is_own.any():
            return True
    return False


def _is_missing(windows: Floats, track: Bytes, places: Times) -> np.ndarray:
    levels = np.pad(track, ((0, 1), (0, 0))).astype(np.float32)
    some = slice(None, None, -(-len(windows) // _LAG_WINDOWS))
    lag = min(_LAGS, key=lambda lag: np.abs(_excess(windows[some], _at(levels, places[some] + lag))).mean())
    excess = np.maximum(_excess(windows, _at(levels, places + lag)), 0)
    lasting = excess.sum(axis=(1, 2)) / _is_heard(windows).sum(axis=(1, 2))
    steady = np.lib.stride_tricks.sliding_window_view(excess, min(4, excess.shape[1]), axis=1).min(axis=3)
    return np.asarray((lasting > _LASTING_EXCESS) | (steady.max(axis=(1, 2)) > _SUDDEN_EXCESS))


def _at(levels: Floats, places: Times) -> Floats:
    places = np.clip(places, 0, len(levels) - 1)
    before = places.astype(np.intp)
    share = (places - before)[..., None]
    return np.asarray(levels[before] * (1 - share) + levels[np.minimum(before + 1, len(levels) - 1)] * share, "f4")


def _is_heard(windows: Floats) -> np.ndarray:
    return np.asarray(windows >= np.maximum(windows.max(axis=(1, 2), keepdims=True) - _HEARD_BELOW_PEAK, AUDIBLE))


def _excess(windows: Floats, others: Floats) -> Floats:
    """How much louder each heard band is than in the other track, once a change of volume is taken out."""
    is_heard = _is_heard(windows)
    difference = windows - others
    is_in_both = is_heard & _is_heard(np.where(others > 1, others + _MOST_GAIN, 0))
    gain = (difference * is_in_both).sum(axis=(1, 2)) / np.maximum(is_in_both.sum(axis=(1, 2)), 1)
    return np.asarray((difference - np.clip(gain, -_MOST_GAIN, _MOST_GAIN)[:, None, None]) * is_heard, np.float32)
