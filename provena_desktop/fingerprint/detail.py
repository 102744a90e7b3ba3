"""Real resolution: how many pixels a picture needs, whatever number it is stored in."""

import numpy as np

from provena_desktop.fingerprint.fingerprint import Bytes
from provena_desktop.model.framing import Rect

_LINES = 48
_NEGLIGIBLE_SHARE = 0.003  # of the picture's variance; a share, so that raising the contrast adds no detail
_NOISE = 0.5  # the variance that rounding and a good encoder add


def real_resolution(luma: Bytes, area: Rect) -> tuple[float, float]:
    """Pixels across and down the picture area, below which shrinking it would start to show."""
    height, width = luma.shape
    picture = luma[
        round(area.top * height) : round(area.bottom * height), round(area.left * width) : round(area.right * width)
    ]
    return (_needed_pixels(picture), _needed_pixels(picture.T)) if min(picture.shape) > 4 else (0.0, 0.0)


def _needed_pixels(picture: Bytes) -> float:
    count, length = picture.shape
    lines = picture[((np.arange(_LINES) + 0.5) * count / _LINES).astype(int)].astype(np.float32)
    negligible = max(float(lines.var()) * _NEGLIGIBLE_SHARE, _NOISE)
    # Level the two ends of each line, or the jump between them would pass for detail.
    lines -= (lines[:, -1:] - lines[:, :1]) * np.linspace(0, 1, length, dtype=np.float32)
    power = 2 * np.mean(np.abs(np.fft.rfft(lines)[:, 1:] / length) ** 2, axis=0)
    finer = np.cumsum(power[::-1])
    return 2 * float(np.interp(negligible, finer, np.arange(len(finer), 0, -1)))
