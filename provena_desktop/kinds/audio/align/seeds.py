"""Seeds: the places at which several of two sounds' keys agree on a shift."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from provena_desktop.index.sounds.landmarks import TICKS_A_SECOND
from provena_desktop.index.sounds.table import are_quads, look_up, low_halves
from provena_desktop.index.sounds.voting import distinct
from provena_desktop.kinds.audio.align.subject import Line, Subject
from provena_desktop.kinds.audio.fingerprint.fingerprint import Floats, Seconds
from provena_desktop.model.spans import Span

MOST_STRETCH = 1.2
"""How many times slower or faster a copy may play. Higher values try more lines, and quads seldom outlast more."""

# Votes are counted in pieces of this many ticks. Longer pieces gather more, by chance too.
_PIECE = 8192
# Ticks between the shifts of neighbouring votes of one seed: for triplets, and for quads, which drift.
_GAPS = np.array([10, 150])
_FEWEST_VOTES = 3
_STRETCHES = MOST_STRETCH ** np.linspace(-1, 1, 121)[:, None]
# Seconds within which votes are on one line. Changing a tempo moves each sound by up to half of this.
_WIDTH = 0.08
_MOST_FITTED = 64


class Seed(NamedTuple):
    """Pairs of landmarks whose groups have the same key."""

    in_a: Seconds
    in_b: Seconds
    pitches: Seconds
    """That in `b` over that in `a`."""
    is_of_quads: bool

    @property
    def votes(self) -> int:
        return len(self.in_a)

    def fitted(self) -> tuple[Line, Span]:
        """The line that most of the votes are on, and the seconds of `a` that those lie in."""
        if not self.is_of_quads:
            return Line(middle_of(self.in_b - self.in_a)), Span(self.in_a.min(), self.in_a.max())
        in_a, in_b, pitches = (each[:: 1 + self.votes // _MOST_FITTED] for each in self[:3])
        offsets = in_b - _STRETCHES * in_a
        in_order = np.sort(offsets - offsets.min(), axis=1) + np.ptp(offsets) * 2 * np.arange(len(offsets))[:, None]
        counts = in_order.ravel().searchsorted(in_order + _WIDTH) - np.arange(offsets.size).reshape(offsets.shape)
        best = np.flatnonzero(counts == counts.max())
        row, column = divmod(int(best[len(best) // 2]), len(in_a))
        is_on = np.abs(offsets[row] - np.sort(offsets[row])[column] - _WIDTH / 2) <= _WIDTH * 0.51
        line = Line(float(offsets[row][is_on].mean()), float(_STRETCHES[row, 0]), middle_of(pitches[is_on]))
        return line, Span(in_a[is_on].min(), in_a[is_on].max())


def find_seeds(a: Subject, b: Subject, is_a_asking: bool) -> Iterator[Seed]:
    """Those with most votes first."""
    asker, other = (a, b) if is_a_asking else (b, a)
    hits = [np.empty(0, np.int64)]
    for rows in asker.asking():
        asking, found = look_up(other.stored, rows)
        hits.append(distinct(low_halves(asking) << 32 | found << 1 | are_quads(asking)))
    every = np.concatenate(hits)
    asking_at, found_at, is_quad = every >> 32, (every & 0xFFFFFFFF) >> 1, every & 1
    own, others = (asking_at, found_at) if is_a_asking else (found_at, asking_at)
    in_a, in_b = a.landmarks.ticks[own], b.landmarks.ticks[others]
    shifts = ((in_a // _PIECE).astype(np.int64) << 1 | is_quad) * 2**32 + (in_b - in_a)
    order = shifts.argsort(kind="stable")
    edges = np.append(np.flatnonzero(np.diff(shifts[order], prepend=-(2**40)) > _GAPS[is_quad[order]]), len(order))
    votes = np.diff(edges)
    for seed in np.argsort(-votes, kind="stable")[: np.count_nonzero(votes >= _FEWEST_VOTES)]:
        some = order[edges[seed] : edges[seed + 1]]
        pitches = b.landmarks.pitches[others[some]] / a.landmarks.pitches[own[some]]
        yield Seed(in_a[some] / TICKS_A_SECOND, in_b[some] / TICKS_A_SECOND, pitches, bool(is_quad[some[0]]))


def middle_of(values: Seconds | Floats) -> float:
    """The median, or the value just above it, at a tenth of the cost of `np.median`."""
    return float(np.partition(values, len(values) // 2)[len(values) // 2])
