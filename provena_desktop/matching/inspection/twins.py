"""Finding, among the other file's frames, the one that shows the same moment."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from provena_desktop.matching.inspection.frames import Cutout
from provena_desktop.matching.inspection.grids import Floats, Mask, cell_means, local_means
from provena_desktop.matching.inspection.mismatch import mismatch

_TRIES = 3


class Twins:
    def __init__(self, shown: Mask, rates_differ: bool) -> None:
        self._shown, self._rates_differ = shown, rates_differ
        self._settled: WeakKeyDictionary[Cutout, Floats] = WeakKeyDictionary()

    def least_mismatch(self, cutout: Cutout, near: Sequence[Cutout]) -> Floats:
        """How each cell differs from the likest of the other file's frames."""
        if cutout in self._settled:
            return self._settled[cutout]
        if not near:
            return np.full(self._shown.shape, np.inf, np.float32)
        errors = np.square(np.array([other.cells for other in near]) - cutout.cells)[:, self._shown].mean(axis=1)
        # Of frames that are much alike, one that still lacks a twin saves a second comparison.
        order = np.argsort(errors * [1.2 if other in self._settled else 1 for other in near], kind="stable")
        tried = []
        for index in order[:_TRIES].tolist():
            tried.append(mismatch(cutout, near[index], self._shown))
            if tried[-1].max() <= 1:
                self._settled[near[index]] = tried[-1]
                return tried[-1]
        likest = int(errors.argmin())
        if self._rates_differ and near[likest].span.seconds > 0.95 * cutout.span.seconds:
            tried.append(mismatch(cutout, near[likest], self._shown, _motion(near, likest)))
        return min(tried, key=lambda cells: float(cells.max()))


def _motion(cutouts: Sequence[Cutout], index: int) -> Floats:
    """How much each cell may change between a frame and the next or last, where a denser file has frames of its own."""
    steps = [np.square(cutouts[index].luma - other.luma) for other in cutouts[max(index - 1, 0) : index + 2]]
    return 3 * np.sqrt(local_means(cell_means(np.maximum.reduce(steps)), 3))
