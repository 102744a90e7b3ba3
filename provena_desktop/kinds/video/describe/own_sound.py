"""Whether one side of a match has sound that the other lacks."""

import numpy as np

from provena_desktop.kinds.video.align.lines import Line
from provena_desktop.kinds.video.align.subject import Subject, Times
from provena_desktop.kinds.video.fingerprint.fingerprint import Bytes, Floats
from provena_desktop.kinds.video.fingerprint.loudness import AUDIBLE, MOMENTS_PER_SECOND, levels_at
from provena_desktop.model.spans import Span

# Moments of loudness that are compared at a time. Longer windows are steadier, but dilute a brief sound.
_WINDOW = 12
# Seconds ignored at each end of a match, where a moment also hears what lies beyond. Higher values ignore more sound.
_MARGIN = 0.25
# Shifts that are tried, in moments, as encoders and containers move sound a little against the picture. A wider range
# forgives more, and is slower.
_LAGS = np.arange(-6, 7) * 0.4
# The most windows from which the best shift is chosen. More are steadier, and slower.
_LAG_WINDOWS = 16

# The rest are in levels of two decibels.

# Bands this near the loudest are compared, since an encoder keeps them. Higher values take in bands that it drops.
_HEARD_BELOW_PEAK = 12
# The largest change of volume that is taken out. Higher values let a fainter track pass for the same sound.
_MOST_GAIN = 16
# Mean excess over a window that counts as sound of its own. Lower values mistake an encoder's errors for it.
_LASTING_EXCESS = 0.55
# Excess in one band, held for half a second, that also counts. Lower values notice fainter brief sounds.
_SUDDEN_EXCESS = 3.0


def has_own_sound(side: Subject, other: Subject, span: Span, line: Line) -> bool:
    """Whether `side` has sound during `span` that no track of `other` has.

    `span` is in the seconds of `side`, and `line` leads from those to the seconds of `other`.
    """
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
    some = slice(None, None, -(-len(windows) // _LAG_WINDOWS))
    lag = min(_LAGS, key=lambda lag: np.abs(_excess(windows[some], levels_at(track, places[some] + lag))).mean())
    excess = np.maximum(_excess(windows, levels_at(track, places + lag)), 0)
    lasting = excess.sum(axis=(1, 2)) / _is_heard(windows).sum(axis=(1, 2))
    steady = np.lib.stride_tricks.sliding_window_view(excess, min(4, excess.shape[1]), axis=1).min(axis=3)
    return np.asarray((lasting > _LASTING_EXCESS) | (steady.max(axis=(1, 2)) > _SUDDEN_EXCESS))


def _is_heard(windows: Floats) -> np.ndarray:
    return np.asarray(windows >= np.maximum(windows.max(axis=(1, 2), keepdims=True) - _HEARD_BELOW_PEAK, AUDIBLE))


def _excess(windows: Floats, others: Floats) -> Floats:
    """How much louder each heard band is than in the other track, once a change of volume is taken out."""
    is_heard = _is_heard(windows)
    difference = windows - others
    is_in_both = is_heard & _is_heard(np.where(others > 1, others + _MOST_GAIN, 0))
    gain = (difference * is_in_both).sum(axis=(1, 2)) / np.maximum(is_in_both.sum(axis=(1, 2)), 1)
    return np.asarray((difference - np.clip(gain, -_MOST_GAIN, _MOST_GAIN)[:, None, None]) * is_heard, np.float32)
