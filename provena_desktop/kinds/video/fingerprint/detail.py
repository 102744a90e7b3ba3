"""A picture's detail: how much of its contrast lies at each fineness, whatever number of pixels it is stored in."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from provena_desktop.kinds.video.fingerprint.fingerprint import Bytes, Floats
from provena_desktop.model.framing import Rect

# Bands for each doubling of fineness. Stored fingerprints depend on it.
BANDS_PER_OCTAVE = 3
CYCLES = 8 * 2 ** (np.arange(30) / BANDS_PER_OCTAVE)
"""The middle of each band, in cycles across the whole frame."""

# Rows, and columns, that are measured in a picture. More give a steadier spectrum, and take longer.
_LINES = 32
# Share of the picture's width and height that is measured. Higher values take in captions and logos.
_MIDDLE = 0.64
# Stored levels for each decibel of contrast. More are finer, but reach a byte's limit sooner.
LEVELS_PER_DECIBEL = 3
# A band's power, in squared brightness, below which its level fades to 0. Higher values lose faint detail.
_LEAST_POWER = 1e-4
# The side of an encoder's blocks, in pixels.
_BLOCK = 8
# Cap on the step in brightness between neighbouring pixels. Higher values let a real edge pass for blockiness.
_HIGHEST_STEP = 12


class Detail(NamedTuple):
    """One picture's contrast at each fineness, and its blockiness."""

    levels: Bytes
    """The contrast in each band, across and down. It is 0 where the frame has too few pixels for the band."""
    blockiness: int
    """By how many percent the steps between an encoder's blocks exceed the steps within them."""


def measure_detail(luma: Bytes, brightness: Floats, area: Rect) -> Detail:
    """The detail in the middle of `area`. `brightness` maps each value of `luma` to the brightness it stands for."""
    height, width = luma.shape
    left, top, right, bottom = area.centre(_MIDDLE, _MIDDLE)
    middle = luma[round(top * height) : round(bottom * height), round(left * width) : round(right * width)]
    if min(middle.shape) <= _BLOCK:
        return Detail(np.zeros((2, len(CYCLES)), np.uint8), 0)
    across, down = (brightness.take(_some_lines(picture)) for picture in (middle, middle.T))
    blockiness = round(100 * (_blockiness(across) + _blockiness(down)) / 2)
    return Detail(np.array([_levels(across, width), _levels(down, height)]), min(blockiness, 255))


def _blockiness(lines: Floats) -> float:
    """The share by which steps at block edges exceed the usual step, wherever the blocks start."""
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
