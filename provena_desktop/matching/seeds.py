"""Where to start looking for a match: the closest hashes in each region that the vote points to."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from provena_desktop.matching import native
from provena_desktop.matching.subject import Subject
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


def find_seeds(a: Subject, b: Subject) -> list[Seed]:
    """For each couple of seconds of `a`, the regions of `b` that it may show. The most promising come first."""
    times = a.rows.rows.times
    edges = np.searchsorted(times, np.arange(0, a.facts.seconds + _WINDOW, _WINDOW))
    windows = [range(first, end) for first, end in zip(edges, edges[1:], strict=False) if end > first]
    return sorted(seed for window in windows for seed in sorted(_window_seeds(a, b, window))[:_MOST_REGIONS])


def _window_seeds(a: Subject, b: Subject, voters: range) -> Iterator[Seed]:
    start = float(a.rows.rows.times[voters.start])
    lowest = -start - _WINDOW
    for swap, b_rows in (Turn.NONE, b.rows.rows), (Turn.TRANSPOSE, b.transposed_rows):
        shifts = lowest, b.facts.seconds - start, _STEP
        board = native.vote(a.rows.rows, voters, b_rows, PROPOSING_RADIUS, shifts, _SLACK, flips=True)
        for first, end in np.flatnonzero(np.diff(board["votes"] > 0, prepend=False, append=False)).reshape(-1, 2):
            best = board[first + board["distance"][first:end].argmin()]
            sample, b_sample = int(a.rows.samples[best["a_row"]]), int(b.rows.samples[best["b_row"]])
            region = Span(*(a.times[sample] + lowest + np.array([first, end]) * _STEP).tolist())
            framing = Framing(a.rect_of(best["a_row"]), b.rect_of(best["b_row"]), swap | Turn(int(best["flip"])))
            yield Seed(int(best["distance"]), sample, b_sample, region, framing)
