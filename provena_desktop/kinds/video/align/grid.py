"""Two videos' sketches, brought onto one grid of cells so that they can be compared."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from provena_desktop.kinds.video.align.subject import Samples, Subject, Times
from provena_desktop.kinds.video.fingerprint.fingerprint import SKETCH, Floats
from provena_desktop.media.picture import turned
from provena_desktop.model.framing import Framing, Rect, Turn

# Cells of the shared grid for each cell of the coarser sketch, along a side. Nearer 1, the sketches' own grids show as
# differences.
_CELLS_PER_SKETCH_CELL = 0.65
# The fewest cells along a side of the grid. Lower values leave a small crop too little to compare.
_FEWEST_CELLS = 6
# Seconds before a cut within which a time counts as the cut. Lower values let rounding pick the earlier shot.
_CUT_SLACK = 0.03
# The typical slope (see `AlignedPair.slopes`) of a picture that holds only noise. Higher values treat faint pictures as
# blank.
_FLAT_SLOPE = 0.1


@lru_cache(maxsize=256)
def cell_weights(start: float, end: float, cells: int) -> Floats:
    """How much of each sketch cell goes into each of `cells` cells that span part of a line."""
    size = (end - start) * SKETCH / cells
    centres = start * SKETCH + (np.arange(cells) + 0.5) * size
    spread = max((0.45 * size) ** 2 - 1 / 12, 0.2)
    weights = np.exp(-((np.arange(SKETCH) + 0.5 - np.clip(centres, 0, SKETCH)[:, None]) ** 2) / (2 * spread))
    weights[weights < 1e-8] = 0  # denormal numbers are slow
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)


def resampled(sketches: NDArray[np.generic], rect: Rect, turn: Turn, shape: tuple[int, int]) -> Floats:
    """Part of each sketch, turned, on a grid of `shape`."""
    rows, columns = shape[::-1] if Turn.TRANSPOSE in turn else shape
    across, down = cell_weights(rect.left, rect.right, columns), cell_weights(rect.top, rect.bottom, rows)
    lines = sketches.reshape(-1, SKETCH).astype(np.float32, copy=False) @ across.T
    return turned(down @ lines.reshape(-1, SKETCH, columns), turn, first_axis=1)


def grid_shape(framing: Framing) -> tuple[int, int]:
    b = framing.b.turned(framing.turn)
    shares = min(framing.a.height, b.height), min(framing.a.width, b.width)
    rows, columns = (max(round(share * SKETCH * _CELLS_PER_SKETCH_CELL), _FEWEST_CELLS) for share in shares)
    return rows, columns


def neighbours(subject: Subject, times: Times) -> tuple[Samples, Samples, Floats]:
    """The samples before and after each time, and how far it lies between them. Nothing blends across a cut."""
    last = len(subject.times) - 1
    position = np.interp(times, subject.times, np.arange(last + 1))
    before = position.astype(np.intp)
    after = np.minimum(before + 1, last)
    share = np.where(subject.features.cuts[after], times > subject.times[after] - _CUT_SLACK, position - before)
    return before, after, share.astype(np.float32)


def blend(before: Floats, after: Floats, share: Floats) -> Floats:
    return before + (after - before) * share.reshape(-1, *[1] * (before.ndim - 1))


@dataclass(frozen=True)
class AlignedPair:
    """Two videos, with the part of the picture that they share mapped onto one grid of cells."""

    a: Subject
    b: Subject
    framing: Framing
    hidden: NDArray[np.bool_] | None = None
    """Cells that differ all the time, as under a caption. They take no part."""

    @cached_property
    def shape(self) -> tuple[int, int]:
        return grid_shape(self.framing)

    def a_cells(self, samples: Samples) -> Floats:
        return resampled(self.a.features.sketches[samples], self.framing.a, Turn.NONE, self.shape)

    def b_cells(self, samples: Samples) -> Floats:
        return resampled(self.b.features.sketches[samples], self.framing.b, self.framing.turn, self.shape)

    def b_cells_at(self, times: Times) -> Floats:
        before, after, share = neighbours(self.b, times)
        return blend(self.b_cells(before), self.b_cells(after), share)

    def visible(self, cells: Floats) -> Floats:
        """Each picture's cells that are not hidden, as a vector."""
        return cells.reshape(len(cells), -1) if self.hidden is None else cells[:, ~self.hidden]

    def slopes(self, cells: Floats) -> Floats:
        """Each picture's edges as a vector. Strong ones are damped, so that neither a caption nor a grade dominates."""
        flat = cells.reshape(len(cells), -1)
        first, second = self._borders
        slopes = flat.take(second, axis=1) - flat.take(first, axis=1)
        damping = np.abs(slopes)
        damping += 2
        slopes /= np.sqrt(damping, out=damping)
        return slopes

    @cached_property
    def _borders(self) -> tuple[Samples, Samples]:
        """The indices of each two neighbouring cells of which neither is hidden."""
        cells = np.arange(self.shape[0] * self.shape[1]).reshape(self.shape)
        first, second = np.append(cells[:-1], cells[:, :-1]), np.append(cells[1:], cells[:, 1:])
        shows = slice(None) if self.hidden is None else ~(self.hidden.take(first) | self.hidden.take(second))
        return first[shows], second[shows]


def steepness(cells: Floats) -> Floats:
    """The largest step from each cell to a neighbour."""
    steepest = np.zeros_like(cells)
    for steps, view in (cells, steepest), (cells.swapaxes(1, 2), steepest.swapaxes(1, 2)):
        step = np.abs(steps[:, 1:] - steps[:, :-1])
        np.maximum(view[:, 1:], step, out=view[:, 1:])
        np.maximum(view[:, :-1], step, out=view[:, :-1])
    return steepest


def middle(values: Floats) -> Floats:
    """The median along the first axis; for so few values, far quicker than NumPy's."""
    return np.asarray(np.sort(values, axis=0)[len(values) // 2])


def dot(x: Floats, y: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", x, y), np.float32)


def distance(x: Floats, y: Floats) -> Floats:
    """The angle between pictures' slopes, on a hash's scale: 0 when equal, about 128 when unrelated."""
    flat = _FLAT_SLOPE**2 * x.shape[1]
    cosine = (dot(x, y) + flat) / np.sqrt((dot(x, x) + flat) * (dot(y, y) + flat))
    return np.asarray(np.arccos(np.clip(cosine, -1, 1)) * 256 / np.pi, np.float32)


def has_content(slopes: Floats) -> NDArray[np.bool_]:
    return np.asarray(dot(slopes, slopes) > 2 * _FLAT_SLOPE**2 * slopes.shape[1])
