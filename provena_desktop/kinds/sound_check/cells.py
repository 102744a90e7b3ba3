"""Explaining a block of the dropped sound as a mix of the kept channels, and measuring both by time and band."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from provena_desktop.media.channels import Samples

Values = NDArray[np.floating]
Spectra = NDArray[np.complex64]

AUDIBLE = 10 ** (-72 / 10)
"""The least power, in one band, that counts as sound. Full scale is 1. Lower values take dither for sound."""

FAINT = 10 ** (-84 / 10)
"""The least power, in the whole core band, that is more than silence. The tone of a quiet room is above it."""

CORE = 3500
"""Hertz below which codecs keep the waveform. Above it, they may put in noise of the same strength."""

# Seconds in one transform, and transforms to a cell. Larger values miss brief sounds; smaller ones see codecs' noise.
_WINDOW, _STEPS = 0.0213, 4
# The share of the kept sound's power below which a difference between its channels is not used in a mix.
_RIDGE = 1e-7
# Transforms that are worked on together. More than fit in the processor's cache are slower.
_AT_ONCE = 16


class Cells(NamedTuple):
    """Powers by channel, time and band, of the dropped sound, of the kept sound as mixed to fit it, and of the rest."""

    dropped: Values
    kept: Values
    rest: Values
    edges: Values
    """Of the bands, in hertz."""
    seconds: float
    """The length of one cell."""
    mix: Values
    products: Values
    """The mean products of all channels in the core band, the dropped ones first."""

    @property
    def core(self) -> slice:
        return slice(0, int(np.searchsorted(self.edges, CORE, "right")) - 1)


def measure(dropped: Samples, kept: Samples, rate: int) -> Cells:
    """Compares two blocks that are aligned to within a sample."""
    size = max(1 << round(np.log2(_WINDOW * rate)), 32)
    ours, theirs = _spectra(dropped, size), _spectra(kept, size)
    core = max(int(CORE * size / rate), 2)
    # One turn of phase for each frequency undoes a delay of part of a sample, and a speech codec's filter.
    guess = _mixed(best_mix(_products(ours[..., :core], theirs[..., :core]), len(ours)), theirs)
    np.conjugate(guess, out=guess)
    guess *= ours
    turn = np.angle(guess.sum(axis=(0, 1)))
    theirs *= np.exp(1j * turn).astype(np.complex64)
    mix = best_mix(_products(ours, theirs), len(ours))
    fitted = _mixed(mix, theirs)
    starts = _band_starts(size // 2)
    return Cells(
        dropped=_powers(ours, starts),
        kept=_powers(fitted, starts),
        rest=_powers(ours - fitted, starts),
        edges=np.append(starts, size // 2) * rate / size,
        seconds=_STEPS * size / 2 / rate,
        mix=mix,
        products=_products(ours[..., :core], theirs[..., :core]),
    )


def best_mix(products: Values, channels: int) -> Values:
    """The weights that make the first `channels` from the others with the least left over."""
    among = products[channels:, channels:]
    ridge = (_RIDGE * np.trace(among) + 1e-14) * np.eye(len(among))
    return np.linalg.solve(among + ridge, products[channels:, :channels]).T


def left_over(products: Values, mix: Values) -> Values:
    """The mean products of what a mix leaves unexplained in each of the first channels."""
    difference = np.hstack([np.eye(len(mix)), -mix])
    return difference @ products @ difference.T


def _spectra(samples: Samples, size: int) -> Spectra:
    step = size // 2
    padded = np.pad(samples, ((0, 0), (0, -samples.shape[1] % (_STEPS * step) + step)))
    window = np.hanning(size + 1)[:-1]
    window *= np.sqrt(2 * size / (window**2).sum())
    frames, weights = sliding_window_view(padded, size, axis=1)[:, ::step], window.astype(np.float32)
    spectra = np.empty((*frames.shape[:2], step), np.complex64)
    for at in range(0, frames.shape[1], _AT_ONCE):
        # Unless it is told to scale, NumPy transforms in double precision, which takes four times as long.
        spectra[:, at : at + _AT_ONCE] = np.fft.rfft(frames[:, at : at + _AT_ONCE] * weights, norm="forward")[
            ..., :step
        ]
    # A constant offset is not sound, and some codecs drop it. The window spreads it over the first two bins.
    spectra[..., 1] += spectra[..., 0] / 2
    spectra[..., 0] = 0
    return spectra


def _products(ours: Spectra, theirs: Spectra) -> Values:
    products = np.zeros((len(ours) + len(theirs),) * 2)
    for at in range(0, ours.shape[1], _AT_ONCE):
        parts = [spectra[:, at : at + _AT_ONCE].view(np.float32) for spectra in (ours, theirs)]
        rows = np.concatenate(parts, dtype=np.float64).reshape(len(products), -1)
        products += rows @ rows.T / ours.shape[1]
    return products


def _mixed(mix: Values, spectra: Spectra) -> Spectra:
    rows = mix.astype(np.float32) @ spectra.view(np.float32).reshape(len(spectra), -1)
    return rows.view(np.complex64).reshape(len(mix), *spectra.shape[1:])


def _band_starts(bins: int) -> NDArray[np.intp]:
    """Bands of four bins at first, then of a third of an octave, and no wider than 32 bins."""
    starts = [0]
    while (following := starts[-1] + min(max(starts[-1] // 4, 4), 32)) <= bins - 4:
        starts.append(following)
    return np.array(starts)


def _powers(spectra: Spectra, starts: NDArray[np.intp]) -> Values:
    parts = spectra.view(np.float32).reshape(len(spectra), -1, _STEPS, 2 * spectra.shape[2])
    power: Values = np.add.reduceat(np.einsum("ctsf,ctsf->ctf", parts, parts), 2 * starts, axis=2, dtype=np.float64)
    return power / _STEPS
