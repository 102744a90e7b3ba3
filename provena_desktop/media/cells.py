"""Measuring pictures on a grid of cells, in the C library."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from provena_desktop.media._native import ffi, lib
from provena_desktop.media.resampling import Fine

CELL = 4
"""The side of a cell, in pixels, as the C library has it."""

_Floats = NDArray[np.float32]


class Cells:
    """A picture whose sides are whole cells."""

    def __init__(self, luma: Fine, colours: _Floats) -> None:
        self.luma = np.ascontiguousarray(luma, np.uint16)
        self.colours = np.ascontiguousarray(colours, np.float32)
        """Red, green and blue planes, with one value for each cell."""
        self._shape = rows, columns = colours.shape[1:]
        if (luma.shape, len(colours)) != ((rows * CELL, columns * CELL), 3):
            raise ValueError("luma and colours must cover the same cells")
        planes = np.empty((2, rows, columns), np.float32)
        self.means: _Floats = planes[0]
        """The level of luma in each cell."""
        self._arrays = ffi.from_buffer("uint16_t[]", self.luma), _floats(planes), _floats(self.colours)
        self._picture = ffi.new("pv_picture *", self._arrays)
        if lib.pv_cells(self._arrays[0], rows, columns, self._arrays[1]):
            raise MemoryError

    def gaps(self, others: Sequence["Cells"], weights: _Floats) -> _Floats:
        """Two rows: the sum of the gaps between its means and each other picture's, and that of their fourth powers."""
        self._check(others, weights)
        sums, means = np.empty((2, len(others)), np.float32), [other._arrays[1] for other in others]
        lib.pv_gaps(self._arrays[1], means, len(others), _floats(weights), weights.size, _floats(sums))
        return sums

    def contrast(self, other: "Cells", weights: _Floats) -> _Floats:
        """The six measures of `pv_contrast`, in levels. `weights` are 1, or 0 for a cell that is hidden."""
        self._check([other], weights)
        planes = np.empty((6, *self._shape), np.float32)
        if lib.pv_contrast(self._picture, other._picture, _floats(weights), *self._shape, _floats(planes)):
            raise MemoryError
        return np.sqrt(planes, out=planes)

    def _check(self, others: Sequence["Cells"], weights: _Floats) -> None:
        if weights.dtype != np.float32 or {weights.shape, *(other._shape for other in others)} != {self._shape}:
            raise ValueError("pictures and weights must cover the same cells")


def _floats(values: _Floats) -> object:
    return ffi.from_buffer("float[]", values)
