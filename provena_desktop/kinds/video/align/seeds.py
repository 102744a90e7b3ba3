"""Where to start looking for a match: the closest hashes in each region that the vote points to."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from provena_desktop.index import native
from provena_desktop.index.native import Rows
from provena_desktop.index.rows import PROPOSING_RADIUS, transposed
from provena_desktop.index.runs import runs_in
from provena_desktop.kinds.video.align.subject import Subject, Times
from provena_desktop.model.framing import Framing, Turn
from provena_desktop.model.spans import Span

# Bits of 256 within which two landmarks make a seed. Higher values find more crops, and more false seeds.
_LANDMARK_RADIUS = 64

# Seconds of `a` that vote together. Shorter windows give more seeds, and take longer.
_WINDOW = 2.0
# Seconds between the shifts that are voted on. Smaller steps make more tallies.
_STEP = 0.25
# Seconds on each side of its shift for which a vote also counts. Higher values merge regions into fewer, wider ones.
_SLACK = 1.0
# Regions of `b` that one window may seed. More find more repeats of the same footage, and take longer.
_MOST_REGIONS = 8


class Seed(NamedTuple):
    """A sample of each video whose hashes are close, from which the search for a match starts."""

    distance: int
    sample: int
    """The sample's number in `a`."""
    b_sample: int
    region: Span
    """The seconds of `b` that look like this part of `a`. For a fixed camera, that is all of them."""
    framing: Framing


def windows(a: Subject) -> list[Span]:
    """The spans of `a`, each `_WINDOW` seconds long, that hold any hashes."""
    starts = np.unique(a.rows.rows.times // _WINDOW).astype(float) * _WINDOW
    return [Span(start, start + _WINDOW) for start in starts.tolist()]


def find_seeds(
    a: Subject, b: Subject, voters: Sequence[Span], taken: Sequence[Span] = (), by_landmarks: bool = False
) -> list[Seed]:
    """For each window of `a`, the regions of `b` that it may show, apart from those that are `taken`."""
    a_views, b_views = (a.landmark_rows, b.landmark_rows) if by_landmarks else (a.rows, b.rows)
    is_free = np.ones(len(b_views.rows), bool)
    for span in taken:
        is_free[slice(*np.searchsorted(b_views.rows.times, span))] = False
    if not is_free.any() or not voters:
        return []
    b_views = b_views.only(is_free)
    swapped = transposed(b_views.rows) if by_landmarks else b.transposed_rows[is_free]
    radius = _LANDMARK_RADIUS if by_landmarks else PROPOSING_RADIUS

    def seeds_in(window: Span) -> Iterator[Seed]:
        rows = range(*np.searchsorted(a_views.rows.times, window))
        for swap, b_rows in ((Turn.NONE, b_views.rows), (Turn.TRANSPOSE, swapped)) if rows else ():
            for best, shifts in _voted_regions(a_views.rows, rows, b_rows, radius):
                sample, b_sample = int(a_views.samples[best["a_row"]]), int(b_views.samples[best["b_row"]])
                framing = Framing(
                    a.rect_of(sample, int(a_views.views[best["a_row"]])),
                    b.rect_of(b_sample, int(b_views.views[best["b_row"]])),
                    swap | Turn(int(best["flip"])),
                )
                yield Seed(int(best["distance"]), sample, b_sample, Span(*(a.times[sample] + shifts).tolist()), framing)

    return [seed for window in voters for seed in sorted(seeds_in(window))[:_MOST_REGIONS]]


def _voted_regions(a: Rows, voters: range, b: Rows, radius: int) -> Iterator[tuple[Any, Times]]:
    """For each run of shifts that have votes, the tally of its closest hashes, and its lowest and highest shift."""
    start = float(a.times[voters.start])
    lowest = float(b.times[0]) - start - _WINDOW - _SLACK
    board = native.vote(a, voters, b, radius, (lowest, float(b.times[-1]) - start + _SLACK, _STEP), _SLACK, flips=True)
    is_voted = board["votes"] > 0
    if is_voted.any():
        regions = runs_in(is_voted)
        closest = np.minimum.reduceat(board["distance"], regions[:, 0])
        for first, end in regions[np.argsort(closest, kind="stable")[:_MOST_REGIONS]]:
            yield board[first + board["distance"][first:end].argmin()], lowest + np.array([first, end]) * _STEP
