"""What two aligned runs show about which was encoded from the other.

The difference between a copy and its source is the copy's encoding error, and bears the marks of that encoder alone.
A sign that has a direction is above zero if it points to side `a` as the later one.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from provena_desktop.kinds.video.verify.generation.pairing import Pairing
from provena_desktop.kinds.video.verify.generation.runs import Run
from provena_desktop.kinds.video.verify.grids import Floats

Series = NDArray[np.float64]

# Bands of a tile's cosine transform, in half cycles across it: broad shapes, then detail, then the finest.
_BANDS = (1, 4), (4, 8), (8, 14), (14, 22)
# Pictures on each side whose mean is a picture's usual value. Higher values mistake a change of scene for a rhythm.
_NEIGHBOURS = 4
# Squared luma levels below which a difference is rounding. Higher values overlook more faithful copies' errors.
_ROUNDING = 0.02
# Bytes of a picture that hold only headers. Higher values heed the sizes of nearly empty pictures less.
_HEADERS = 20


class Signs(NamedTuple):
    """The marks of generation in a pair of runs."""

    pictures: int
    rhythm: float
    """From -1 to 1: how far the error falls in pictures on which `a` spent more than usual, and `b` less."""
    losses: tuple[float, ...]
    """For each band, the contrast that `a` lacks, as a multiple of the error. Dropping detail gives 1, and noise -1."""
    filtering: float
    """From 0 to 1: the share of the difference in detail that sharpening or blurring alone explains."""
    stillness: float
    """The same for change from one picture to the next, which an encoder saves bits by ignoring."""
    error: float
    """The mean squared difference that no shift, grade or sharpening explains, in decibels."""
    quantisers: tuple[float, float] | None
    """Those of `a` and `b`, if both tell theirs."""
    bits: float
    """Doublings of the bytes that `b` spent, over those of `a`."""


def read_signs(a: Run, b: Run, pairing: Pairing, is_graded: bool) -> Signs:
    x, y = a.tiles[pairing.a], b.tiles[pairing.b]
    codings = [a.codings[index] for index in pairing.a], [b.codings[index] for index in pairing.b]
    a_sizes, b_sizes = (np.array([coding.size + _HEADERS for coding in side], float) for side in codings)
    errors = np.log(_errors(x, y) + _ROUNDING).mean(axis=0, dtype=np.float64)
    rhythm = _correlation(_unusual(errors), _unusual(np.log(b_sizes) - np.log(a_sizes)))

    x, y, bands = _transformed(x), _transformed(y), _bands(x.shape[-1])
    if is_graded:
        gain = (((_energy(y, bands) + 1) / (_energy(x, bands) + 1))[:, :1] ** 0.25).astype(np.float32)
        x, y = x * gain, y / gain
    losses = np.median((_energy(y, bands) - _energy(x, bands)) / (_energy(x - y, bands) + 1), axis=0)
    x_detail, y_detail, apart = (_energy(each, bands)[:, 1:3].sum(axis=1) for each in (x, y, x - y))
    filtering = np.median((np.sqrt(x_detail) - np.sqrt(y_detail)) ** 2 / (apart + 1))
    x, y, bands = np.diff(x, axis=0), np.diff(y, axis=0), bands[:, 1:].sum(axis=1, keepdims=True)
    stillness = np.median((_energy(y, bands) - _energy(x, bands)) / (_energy(x - y, bands) + 1))

    told = [[coding.quantiser for coding in side if coding.quantiser is not None] for side in codings]
    return Signs(
        pictures=len(errors),
        rhythm=rhythm,
        losses=tuple(losses.tolist()),
        filtering=float(filtering),
        stillness=float(stillness),
        error=float(errors.mean() * 10 / np.log(10)),
        quantisers=(float(np.mean(told[0])), float(np.mean(told[1]))) if all(told) else None,
        bits=float(np.log2(b_sizes.sum()) - np.log2(a_sizes.sum())),
    )


def _errors(x: Floats, y: Floats) -> Floats:
    """The mean squared difference by tile and picture, less what a tile's own gain, shift and sharpness explain."""
    errors = []
    for tile in range(x.shape[1]):
        mean, wanted = (x[:, tile] + y[:, tile]) / 2, (x[:, tile] - y[:, tile])[:, 1:-1, 1:-1].ravel()
        middle, left, right = mean[:, 1:-1, 1:-1], mean[:, 1:-1, :-2], mean[:, 1:-1, 2:]
        above, below = mean[:, :-2, 1:-1], mean[:, 2:, 1:-1]
        sharpness = left + right + above + below - 4 * middle
        terms = np.stack([np.ones_like(middle), middle - middle.mean(), right - left, below - above, sharpness])
        terms = terms.reshape(len(terms), -1)
        normal = (terms @ terms.T).astype(np.float64)
        factors = np.linalg.solve(normal + np.diag(normal.diagonal() * 1e-5 + 1), terms @ wanted).astype(np.float32)
        errors.append(np.square(wanted - factors @ terms).reshape(len(x), -1).mean(axis=1))
    return np.array(errors, np.float32)


def _unusual(series: Series) -> Series:
    window = np.abs(np.arange(len(series))[:, None] - np.arange(len(series))) <= _NEIGHBOURS
    return np.asarray(series - window @ series / window.sum(axis=1))


def _correlation(one: Series, other: Series) -> float:
    return float(one @ other / np.sqrt((one @ one + 1e-3) * (other @ other + 1e-3)))


def _transformed(tiles: Floats) -> Floats:
    """The cosine transform of each tile, as one row."""
    side = tiles.shape[-1]
    cosines = np.cos(np.pi * np.arange(side)[:, None] * (np.arange(side) + 0.5) / side) * np.sqrt(2 / side)
    cosines[0] /= np.sqrt(2)
    basis = cosines.astype(np.float32)
    return np.asarray(basis @ tiles @ basis.T).reshape(*tiles.shape[:2], -1)


def _bands(side: int) -> Floats:
    cycles = np.hypot(*np.indices((side, side))).ravel()
    return np.array([(cycles >= low) & (cycles < high) for low, high in _BANDS], np.float32).T


def _energy(spectra: Floats, bands: Floats) -> Floats:
    """By tile and band."""
    return np.asarray(np.square(spectra).sum(axis=0) @ bands)
