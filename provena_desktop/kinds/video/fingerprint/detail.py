"""A picture's detail: how much of its contrast lies at each fineness, whatever number of pixels it is stored in."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from provena_desktop.kinds.video.fingerprint.fingerprint import Bytes, Floats
from provena_desktop.model.framing import Rect

BANDS_PER_OCTAVE = 3
CYCLES = 8 * 2 ** (np.arange(30) / BANDS_PER_OCTAVE)
"""The middle of each band, in cycles across the whole frame."""

_LINES = 32
_MIDDLE = 0.64  # of the picture's sides; captions and logos mostly lie outside it
LEVELS_PER_DECIBEL = 3
_LEAST_POWER = 1e-4
_BLOCK = 8  # pixels
_HIGHEST_STEP = 12


class Detail(NamedTuple):
    levels: Bytes
    """For each band, across and down. It is 0 where the frame has too few pixels for the band."""
    blockiness: int
    """By how many percent the steps between an encoder's blocks exceed the steps within them."""


def measure_detail(luma: Bytes, brightness: Floats, area: Rect) -> Detail:
    """`brightness` is what each value of `luma` stands for."""
    height, width = luma.shape
    left, top, right, bottom = area.centre(_MIDDLE, _MIDDLE)
    middle = luma[round(top * height) : round(bottom * height), round(left * width) : round(right * width)]
    if min(middle.shape) <= _BLOCK:
        return Detail(np.zeros((2, len(CYCLES)), np.uint8), 0)
    across, down = (brightness.take(_some_lines(picture)) for picture in (middle, middle.T))
    blockiness = round(100 * (_blockiness(across) + _blockiness(down)) / 2)
    return Detail(np.array([_levels(across, width), _levels(down, height)]), min(blockiness, 255))


def _blockiness(lines: Floats) -> float:
    """Wherever the blocks start. Steps are capped, so that one real edge does not pass for them."""
    steps = np.minimum(np.abs(np.diff(lines)), _HIGHEST_STEP).mean(axis=0)
    by_place = np.sort(steps[: len(steps) // _BLOCK * _BLOCK].reshape(-1, _BLOCK).mean(axis=0)) + 0.1
    return float(by_place[-1] / by_place[_BLOCK // 2] - 1)


def _some_lines(picture: Bytes) -> Bytes:
    return np.asarray(picture[(2 * np.arange(_LINES) + 1) * len(picture) // (2 * _LINES)])


def _levels(lines: Floats, frame_side: int) -> Bytes:
    window, size, bands = _filters(lines.shape[1], frame_side)
    spectra = np.fft.rfft((lines - lines.mean(axis=1, keepdims=True)) * window, size)
    power = (spectra.real**2 + spectra.imag**2).mean(axis=0) @ bands
    levels = 10 * LEVELS_PER_DECIBEL * np.log10(1 + power / _LEAST_POWER)
    return np.asarray(np.minimum(levels + 0.5, 255), np.uint8)


@lru_cache(maxsize=16)
def _filters(length: int, frame_side: int) -> tuple[Floats, int, Floats]:
    """The window, a size at which the transform is quick, and each frequency's share in each band."""
    window = np.minimum(2 * np.hanning(length), 1).astype(np.float32)
    size = 1 << (length - 1).bit_length()
    cycles = np.maximum(np.fft.rfftfreq(size) * frame_side, 1)
    triangles = np.maximum(1 - np.abs(np.log2(cycles[:, None] / CYCLES)) * BANDS_PER_OCTAVE, 0)
    triangles[:, frame_side / 2 < CYCLES] = 0
    widths = CYCLES * np.log(2) / BANDS_PER_OCTAVE / frame_side
    return window, size, np.asarray(triangles / (triangles.sum(axis=0) + 1e-6) * 2 * widths / (window @ window), "f4")
