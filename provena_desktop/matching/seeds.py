"""Where to start looking for a match: the closest hashes in each region that the vote points to."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from provena_desktop.matching import native
from provena_desktop.matching.native import Rows
from provena_desktop.matching.subject import Samples, Subject
from provena_desktop.model.framing import Framing, Turn
from provena_desktop.model.spans import Span

PROPOSING_RADIUS = 56
"""Bits. Wider than a vote's 31, because the sketches check whatever a hash proposes."""

_WINDOW = 2.0
_STEP = 0.25
_SLACK = 1.0
_MOST_REGIONS = 8


class Seed(NamedTuple):
    distance: int
    sample: int
    """In `a`."""
    b_sample: int
    region: Span
    """The seconds of `b` that look like this part of `a`. For a fixed camera, that is all of them."""
    framing: Framing


def windows(a: Subject) -> list[range]:
    """The rows of each couple of seconds."""
    edges = np.searchsorted(a.rows.rows.times, np.arange(0, a.facts.seconds + _WINDOW, _WINDOW)).tolist()
    return [range(first, end) for first, end in pairwise(edges) if end > first]


def find_seeds(a: Subject, b: Subject, voters: Sequence[range], taken: Sequence[Span] = ()) -> list[Seed]:
    """For each window of `a`, the regions of `b` that it may show, apart from those that are `taken`."""
    is_free = np.ones(len(b.rows.rows), bool)
    for span in taken:
        is_free[slice(*np.searchsorted(b.rows.rows.times, span))] = False
    free = np.flatnonzero(is_free)
    if not len(free) or not voters:
        return []
    turns = {Turn.NONE: b.rows.rows[free], Turn.TRANSPOSE: b.transposed_rows[free]}
    return [seed for window in voters for seed in sorted(_window_seeds(a, b, window, turns, free))[:_MOST_REGIONS]]


def _window_seeds(a: Subject, b: Subject, voters: range, turns: dict[Turn, Rows], free: Samples) -> Iterator[Seed]:
    start = float(a.rows.rows.times[voters.start])
    for swap, b_rows in turns.items():
        lowest = float(b_rows.times[0]) - start - _WINDOW - _SLACK
        shifts = lowest, float(b_rows.times[-1]) - start + _SLACK, _STEP
        board = native.vote(a.rows.rows, voters, b_rows, PROPOSING_RADIUS, shifts, _SLACK, flips=True)
        is_voted = board["votes"] > 0
        if not is_voted.any():
            continue
        regions = np.flatnonzero(np.diff(is_voted, prepend=False, append=False)).reshape(-1, 2)
        closest = np.minimum.reduceat(board["distance"], regions[:, 0])
        for first, end in regions[np.argsort(closest, kind="stable")[:_MOST_REGIONS]]:
            best = board[first + board["distance"][first:end].argmin()]
            a_row, b_row = best["a_row"], free[best["b_row"]]
            sample, b_sample = int(a.rows.samples[a_row]), int(b.rows.samples[b_row])
            region = Span(*(a.times[sample] + lowest + np.array([first, end]) * _STEP).tolist())
            framing = Framing(a.rect_of(a_row), b.rect_of(b_row), swap | Turn(int(best["flip"])))
            yield Seed(int(best["distance"]), sample, b_sample, region, framing)
