"""Whether an Opus file's sound has passed its encoder once more than the kept sound has.

Opus does not round value by value. But its encoder first takes out what lies below 3 Hz, and such a filter moves low
tones a little ahead. So the later generation leads.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from provena_desktop.kinds.sound_check.cells import Values
from provena_desktop.kinds.sound_check.stretch import Compared

# Seconds in one transform, its bins that are used (23 Hz to 3 kHz), and those over which noise is averaged.
_WINDOW, _BINS, _BAND = 0.0853, np.arange(2, 258), 8
# The least corner of the filter, in hertz and in standard errors. One pass gives 1.7 to 3, and another codec 0.
_LEAST_CORNER, _SURE = 1.0, 4.0
_FEWEST_TRANSFORMS = 16  # with fewer, the standard error is itself a guess


def has_phase_lead(block: Compared) -> bool:
    size = round(_WINDOW * block.rate)
    if block.dropped.shape[1] < _FEWEST_TRANSFORMS * size // 2:
        return False
    ours, theirs = (
        np.fft.rfft(sliding_window_view(each.mean(axis=0), size)[:: size // 2] * np.hanning(size))[:, _BINS]
        for each in (block.dropped, block.fitted)
    )
    noise = _by_band(np.abs(ours - theirs) ** 2 + 1e-3 * np.abs(theirs) ** 2) + 1e-9
    shared, hertz = ours * theirs.conj() / noise, _BINS / _WINDOW
    # The lead is the corner over the frequency. A delay of part of a sample is fitted beside it.
    shapes = np.array([1 / hertz, hertz / hertz[-1] ** 2])
    fit = np.linalg.pinv(shapes * shared.real.clip(0).sum(axis=0) @ shapes.T) @ shapes
    shares = shared.imag @ fit[0]
    return bool(shares.sum() > max(_LEAST_CORNER, _SURE * shares.std() * np.sqrt(len(shares))))


def _by_band(power: Values) -> Values:
    return np.repeat(power.reshape(len(power), -1, _BAND).mean(axis=2), _BAND, axis=1)
