"""Averaging a sound's levels over time."""

import numpy as np
from numpy.typing import NDArray


def smoothed(values: NDArray[np.float32], rows: int) -> NDArray[np.float32]:
    """The mean over an odd number of rows."""
    padded = values[np.arange(-(rows // 2) - 1, len(values) + rows // 2).clip(0, len(values) - 1)]
    sums = padded.cumsum(axis=0, dtype=np.float64)
    return np.asarray((sums[rows:] - sums[:-rows]) / rows, np.float32)
