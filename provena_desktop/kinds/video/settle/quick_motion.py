"""Comparing how two videos move from one frame to the next.

Two takes of a scene can drift alike, but do not tremble alike. So each frame is taken less the mean of those around it,
and what is left is compared on a finer grid than a sketch's, at every shift by which a trace's line may be out.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from provena_desktop.kinds.video.align.grid import AlignedPair, grid_shape
from provena_desktop.kinds.video.align.lines import Line
from provena_desktop.kinds.video.align.subject import Times
from provena_desktop.kinds.video.fingerprint.fingerprint import SKETCH, Floats
from provena_desktop.kinds.video.verify.grids import resampled
from provena_desktop.media.picture import Pixels, turned
from provena_desktop.model.framing import Turn

# Cells along a side for each cell of a trace's own grid. More see smaller things move, and more of an encoder's noise.
_FINER = 2
SIDE = 2 * _FINER * SKETCH
"""The pixels along a side at which frames are wanted."""
# Seconds on each side of a frame over which its drift is taken. Higher values let slower motion count.
_AROUND = 0.3
# Seconds from the best shift at which a copy no longer agrees. Higher values pass slower, and so likelier, likenesses.
_ELSEWHERE = 0.25


class Run(NamedTuple):
    """Frames that follow each other, and the time from which each is shown."""

    times: Times
    lumas: Pixels


class Likeness(NamedTuple):
    """How alike two runs move, along the line that suits them best."""

    line: Line
    correlation: float
    overall: float
    """The correlation of all their motion, the slow included. A clock burnt into two takes agrees only in the quick."""
    elsewhere: float
    """The highest correlation at any other shift. An action that repeats, or a slow one, agrees there too."""
    variety: float
    """About how many independent poses they share."""
    amounts: tuple[float, float]
    """The size of each run's quick motion, as a slope."""
    at_rest: float
    """Its size in both runs together while they are calmest: a camera's noise, if there is any."""


class _Score(NamedTuple):
    correlation: float = 0.0
    variety: float = 0.0
    sizes: tuple[float, float, float] = (0.0, 0.0, 0.0)
    """The mean squares of a frame's motion: in each run, and in both at rest."""


@dataclass(frozen=True)
class _FinePair(AlignedPair):
    @cached_property
    def shape(self) -> tuple[int, int]:
        rows, columns = grid_shape(self.framing)
        return rows * _FINER, columns * _FINER


def compare_runs(pair: AlignedPair, a: Run, b: Run, lines: list[Line]) -> Likeness:
    """`b` must reach as far beyond `a` as the `lines` to be tried do."""
    hidden = None if pair.hidden is None else pair.hidden.repeat(_FINER, 0).repeat(_FINER, 1)
    fine, (a_rect, b_rect, turn, _) = _FinePair(pair.a, pair.b, pair.framing, hidden), pair.framing
    a_cells = resampled(a.lumas, a_rect, fine.shape, 0.5)
    b_cells = resampled(b.lumas, b_rect, fine.shape[::-1] if Turn.TRANSPOSE in turn else fine.shape, 0.5)
    ours, theirs = (fine.slopes(cells) for cells in (a_cells, turned(b_cells, turn, first_axis=1)))
    ours, theirs = ours - ours.mean(axis=0), theirs - theirs.mean(axis=0)
    products = ours @ ours.T, ours @ theirs.T, theirs @ theirs.T
    scores = [_score(products, a.times, b.times, line, _AROUND) for line in lines]
    best = max(range(len(lines)), key=lambda number: round(scores[number].correlation, 3))
    middle = np.array([a.times.mean()])
    others = [
        score
        for line, (score, *_) in zip(lines, scores, strict=True)
        if abs(line.at(middle) - lines[best].at(middle)) > _ELSEWHERE * line.pace
    ]
    correlation, variety, sizes = scores[best]
    in_a, in_b, at_rest = ((size / ours.shape[1]) ** 0.5 for size in sizes)
    overall = _score(products, a.times, b.times, lines[best], np.inf).correlation
    return Likeness(lines[best], correlation, overall, max(others, default=0.0), variety, (in_a, in_b), at_rest)


def _score(products: tuple[Floats, ...], a: Times, b: Times, line: Line, around: float) -> _Score:
    """How alike the frames that a line pairs are, each taken less the mean of those within `around` seconds."""
    wanted = line.at(a)
    nearest = np.interp(wanted, b, np.arange(len(b))).round().astype(np.intp)
    # Each frame of `b` is paired once, with the frame of `a` that lies closest.
    order = np.lexsort((np.abs(wanted - b[nearest]), nearest))
    ours = order[np.diff(nearest[order], prepend=-1) > 0]
    if len(ours) < len(a) / 8 or len(ours) < 2:
        return _Score()
    theirs = nearest[ours]
    near = np.maximum(1 - np.abs(a[ours, None] - a[ours]) / max(around, 2.5 * np.median(np.diff(a[ours]))), 0)
    quick = (np.eye(len(ours)) - near / near.sum(axis=1, keepdims=True)).astype(np.float32)
    in_a, shared, in_b = (
        quick @ table[np.ix_(rows, columns)] @ quick.T
        for table, rows, columns in zip(products, (ours, ours, theirs), (ours, theirs, theirs), strict=True)
    )
    # A cut or a flash must not outweigh the other frames.
    sizes = np.maximum(in_a.diagonal() + in_b.diagonal(), 1e-6)
    weights = np.minimum(np.quantile(sizes, 0.7) / sizes, 1)
    a_size, both, b_size = (float(table.diagonal() @ weights) for table in (in_a, shared, in_b))
    poses = (shared + shared.T) / 2 * np.sqrt(np.outer(weights, weights))
    variety = both**2 / (float((poses**2).sum()) + 1e-9)
    a_size, b_size = max(a_size, 0.0), max(b_size, 0.0)
    each = a_size / len(ours), b_size / len(ours), float(np.quantile(sizes, 0.3))
    return _Score(both / (a_size * b_size + 1e-9) ** 0.5, variety, each)
