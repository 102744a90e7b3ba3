"""Showing HDR pictures on an ordinary screen. The FFmpeg in PyAV's wheels has no filter for it."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

PQ, HLG = 16, 18  # the transfer characteristics' numbers in ITU-T H.273
TRANSFERS = (PQ, HLG)

_WHITE_NITS = 203  # reference white, by ITU-R BT.2408
# The brightest light that is told apart, as a multiple of reference white. Higher values clip fewer highlights.
_PEAK = 1000 / _WHITE_NITS
# Entries in each look-up table: one for each 12-bit level, which `tone_map` relies on.
_STEPS = 4096
_BT2020_TO_BT709 = np.array(
    [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]], np.float32
)


@cache
def _light(transfer: int) -> NDArray[np.float32]:
    """The light of each signal level, by ITU-R BT.2100, where reference white is 1."""
    signal = np.linspace(0, 1, _STEPS)
    if transfer == PQ:
        power = signal ** (1 / 78.84375)
        nits = 10_000 * (np.maximum(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power)) ** (1 / 0.1593017578125)
    else:
        scene = np.where(signal <= 0.5, signal**2 / 3, (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12)
        nits = 1000 * scene**1.2
    return np.asarray(nits / _WHITE_NITS, np.float32)


@cache
def _screen_levels() -> NDArray[np.uint8]:
    """The screen's level for each step of the square root of light, with highlights rolled off."""
    light = np.linspace(0, 1, _STEPS) ** 2 * _PEAK
    rolled = np.minimum(1.3 * light * (1 + light / _PEAK**2) / (1 + 1.3 * light), 1)
    return np.asarray(np.round(255 * rolled ** (1 / 2.2)), np.uint8)


def tone_map(signal: NDArray[np.uint16], transfer: int) -> NDArray[np.uint8]:
    light = _light(transfer)[signal >> 4] @ _BT2020_TO_BT709.T
    steps = (np.sqrt(np.clip(light / _PEAK, 0, 1)) * (_STEPS - 1)).astype(np.uint16)
    return np.asarray(_screen_levels()[steps], np.uint8)
