"""Pictures of a sound's loudness."""

from io import BytesIO

import numpy as np
from PIL import Image

from provena_desktop.kinds.audio.fingerprint.fingerprint import DECIBELS_A_LEVEL, Bytes, Floats

_WIDTH, _HEIGHT = 192, 48
_QUALITY = 20
_POWERS = (10 ** (np.arange(256) * DECIBELS_A_LEVEL / 10) - 1).clip(0, 1e30).astype(np.float32)
_MOMENTS_AT_ONCE = 1 << 16


def loudness(sketch: Bytes) -> Floats:
    """The amplitude at each moment, where that of the loudest is 1."""
    runs = (sketch[first : first + _MOMENTS_AT_ONCE] for first in range(0, len(sketch), _MOMENTS_AT_ONCE))
    amplitudes = np.sqrt(np.concatenate([_POWERS[run].sum(axis=1) for run in runs]))
    return np.asarray(amplitudes / max(amplitudes.max(), 100))


def waveform(amplitudes: Floats) -> bytes:
    """A JPEG picture of them from edge to edge, light on black."""
    columns = np.maximum.reduceat(amplitudes, np.arange(_WIDTH) * len(amplitudes) // _WIDTH)
    from_middle = np.abs(np.arange(_HEIGHT) - (_HEIGHT - 1) / 2)[:, None]
    cover = (np.maximum(columns * (_HEIGHT / 2 - 2), 0.5) + 0.5 - from_middle).clip(0, 1)
    jpeg = BytesIO()
    Image.fromarray((255 * cover).astype(np.uint8)).save(jpeg, "JPEG", quality=_QUALITY, optimize=True)
    return jpeg.getvalue()
