"""Finding, among the other file's frames, the one that shows the same moment."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from provena_desktop.kinds.video.verify.allowance import Allowance
from provena_desktop.kinds.video.verify.frames import Cutout
from provena_desktop.kinds.video.verify.grids import Floats, cell_means, local_means
from provena_desktop.kinds.video.verify.mismatch import GLARING, LEAST_CEILING, Mismatch, Noise
from provena_desktop.media.resampling import FINE

# The most frames that are compared in full as a frame's counterpart. Fewer are faster, but may miss it.
_TRIES = 3


class FramePairing:
    """Finds each frame's counterpart in the other file, and measures how the two differ."""

    def __init__(self, allowance: Allowance, rates_differ: bool) -> None:
        self._shown, self._ceiling, self._rates_differ = allowance.shown, allowance.noise, rates_differ
        self._weights = allowance.shown.astype(np.float32)
        self._settled: WeakKeyDictionary[Cutout, Floats] = WeakKeyDictionary()
        self.blamed = LEAST_CEILING
        """A ceiling under which every frame so far would have been judged as it was."""

    def least_mismatch(self, cutout: Cutout, near: Sequence[Cutout]) -> Floats:
        """How each cell differs from the most alike of the other file's frames."""
        if cutout in self._settled:
            return self._settled[cutout]
        if not near:
            return np.full(self._shown.shape, np.inf, np.float32)
        overall, locally = cutout.gaps(near, self._weights)
        likest = int(overall.argmin())
        # Of frames that are much alike, one that still lacks a counterpart saves a second comparison.
        order = np.argsort(overall * [1.05 if other in self._settled else 1 for other in near], kind="stable").tolist()
        # Where little moves, only the frame in which a cursor or a clock changes tells itself from its neighbours.
        choices = list(dict.fromkeys([order[0], likest, int(locally.argmin()), *order]))[:_TRIES]

        ceiling, tried = self._ceiling, {}
        for index in choices:
            tried[index] = mismatch = Mismatch(cutout, near[index], self._shown)
            ceiling = Noise(*map(min, ceiling, mismatch.noise))  # a wrong frame's errors must not excuse it
            for noise in dict.fromkeys([Noise(*map(min, ceiling, self.blamed)), ceiling]):
                if (cells := mismatch.cells(noise)).max() <= 1:
                    self._settled[near[index]], self.blamed = cells, Noise(*map(max, self.blamed, noise))
                    return cells
        self.blamed = Noise(*map(max, self.blamed, ceiling))
        is_between = self._rates_differ and near[likest].span.seconds > 0.95 * cutout.span.seconds
        cells = tried[likest].cells(ceiling, _motion(near, likest) if is_between else 0)
        least = min([cells, *(mismatch.cells(ceiling) for mismatch in tried.values())], key=np.max)
        return least if least.max() <= GLARING else cells


def _motion(cutouts: Sequence[Cutout], index: int) -> Floats:
    """How much each cell may change between a frame and its neighbours, where a denser file has frames of its own."""
    luma = cutouts[index].luma.astype(np.float32)
    steps = [np.square(luma - other.luma) for other in cutouts[max(index - 1, 0) : index + 2]]
    return np.sqrt(local_means(cell_means(np.maximum.reduce(steps)), 3)) * np.float32(3 / FINE)
