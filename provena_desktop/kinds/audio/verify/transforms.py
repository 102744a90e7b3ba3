"""The transforms in which codecs round sound, each as a matrix from the samples of one frame to its values."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from provena_desktop.kinds.sound_check.cells import Values

# The share of a frame's values that is worked out, from the lowest up. Encoders leave little in the rest.
_LOWER = 0.75
# MPEG's filter bank is defined by a table. A windowed sinc that is half as strong at a band's edge comes close to it.
_TAPS, _CUTOFF, _KAISER = 513, 0.01784, 10.5
_BANDS, _LINES = 32, 18
# From ISO/IEC 11172-3, table B.9.
_ALIASING = (-0.6, -0.535, -0.33, -0.185, -0.095, -0.041, -0.0142, -0.0037)


class Transform(NamedTuple):
    """How a codec sees steady sound. It has shorter frames for sudden sound, which then shows nothing here."""

    hop: int
    """Samples from one frame to the next. A frame begins a hop before the place at which a decoded packet does."""
    matrices: tuple[NDArray[np.float32], ...]
    """One for each shape of window that an encoder may choose."""


@cache
def transform_of(codec: str) -> Transform | None:
    match codec:
        case "mp3":
            return _transform(576, _mp3())
        case "aac" | "vorbis":  # one's frames can fall on the other's, and their windows are much alike
            windows = _sine(1024), _kaiser_bessel(1024, 4), np.sin(np.pi / 2 * _sine(1024) ** 2)
            return _transform(1024, *map(_mdct, windows))
        case "wmav2":
            return _transform(2048, _mdct(_sine(2048)))
    return None


def _transform(hop: int, *matrices: Values) -> Transform:
    return Transform(hop, tuple(each[:, : int(_LOWER * hop)].astype(np.float32) for each in matrices))


def _sine(hop: int) -> Values:
    return np.sin(np.pi * (np.arange(2 * hop) + 0.5) / (2 * hop))


def _kaiser_bessel(hop: int, alpha: float) -> Values:
    kaiser = np.kaiser(hop + 1, np.pi * alpha)
    rising = np.sqrt(np.cumsum(kaiser)[:hop] / kaiser.sum())
    return np.concatenate([rising, rising[::-1]])


def _mdct(window: Values) -> Values:
    hop = len(window) // 2
    angles = np.pi / hop * np.outer(np.arange(2 * hop) + (1 + hop) / 2, np.arange(hop) + 0.5)
    matrix: Values = np.cos(angles) * (window * np.sqrt(2 / hop))[:, None]
    return matrix


def _mp3() -> Values:
    """32 bands, an MDCT of each, and butterflies between neighbouring bands."""
    taps, bands = np.arange(_TAPS), np.arange(_BANDS)
    low_pass = np.sinc(_CUTOFF * (taps - _TAPS // 2)) * np.kaiser(_TAPS, _KAISER)
    filters = (low_pass[:, None] * np.cos(np.outer(taps - _BANDS // 2, bands + 0.5) * np.pi / _BANDS))[::-1]
    by_band = np.zeros((_TAPS + (2 * _LINES - 1) * _BANDS, _BANDS, _LINES))
    for step, weights in enumerate(_mdct(_sine(_LINES))):
        by_band[_BANDS * step :][:_TAPS] += (filters * (-1) ** (bands * step))[..., None] * weights
    matrix = by_band.reshape(len(by_band), -1)
    for distance, angle in enumerate(np.arctan(_ALIASING)):
        below, above = _LINES * bands[1:] - 1 - distance, _LINES * bands[1:] + distance
        turned = (matrix[:, below] + 1j * matrix[:, above]) * np.exp(-1j * angle)
        matrix[:, below], matrix[:, above] = turned.real, turned.imag
    scaled: Values = matrix / np.linalg.norm(matrix, axis=0)
    return scaled
