"""Matching imported fingerprints: whole-frame hashes vote for a time shift, and nothing confirms it."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from provena_desktop.index import native
from provena_desktop.index.native import Rows
from provena_desktop.kinds.video.align.subject import Subject
from provena_desktop.model import spans
from provena_desktop.model.match import Match, Rule, Side
from provena_desktop.model.spans import Span

# Bits of 256 within which two hashes agree. Higher values find heavier edits, and more false matches.
RADIUS = 31
# Seconds between the shifts that are voted on. Smaller steps are more exact, and make more tallies.
STEP = 0.25
SLACK = 1.5
"""Seconds on each side of its shift for which a vote also counts. More bears more drift, and merges near shifts."""

# Seconds without an agreeing hash that split a match. Higher values bridge footage that differs.
_LONGEST_LAPSE = 4.0
# Peaks of the vote that are followed for one pair. More find more pieces of a re-cut, and take longer.
_MOST_SHIFTS = 64
# Rows that are compared within the slack of one shift. It bounds the work, and only bites above 20 samples a second.
_MOST_NEIGHBOURS = 64


class Nearest(NamedTuple):
    """For each row of one video, the closest row of the other around one shift."""

    times: NDArray[np.float32]
    other_times: NDArray[np.float32]
    distances: NDArray[np.uint16]


def shift_range(a: Rows, b: Rows) -> tuple[float, float]:
    """Every shift that can get a vote, and a few beyond. The lowest is a whole second."""
    return math.floor(b.times[0] - a.times[-1]) - 2.0, float(b.times[-1] - a.times[0]) + 2


def nearest(a: Rows, b: Rows, shift: float, radius: int = 256) -> Nearest:
    """Of equal hashes, as in a still shot, the one at the shift itself is taken. Rows beyond `radius` are left out."""
    others, distances = native.nearest(a, b, shift, SLACK + STEP / 2 + 0.001, _MOST_NEIGHBOURS)
    is_near = distances <= radius
    return Nearest(a.times[is_near], b.times.take(others[is_near]), distances[is_near])


def compare_hashes(a: Subject, b: Subject, needed: int) -> list[Match]:
    """The matches that have `needed` votes. Either video may cast them, as a still shot gets more in the longer."""
    if not len(a.voting_rows) or not len(b.voting_rows):
        return []
    return _voted(a, b, needed) or [match.swapped for match in _voted(b, a, needed)]


def _voted(a: Subject, b: Subject, needed: int) -> list[Match]:
    voters = a.voting_rows
    lowest, highest = shift_range(voters, b.voting_rows)
    votes = native.vote(voters, range(len(voters)), b.voting_rows, RADIUS, (lowest, highest, STEP), SLACK)["votes"]
    matches: list[Match] = []
    reach = round(2 * SLACK / STEP)
    for _ in range(_MOST_SHIFTS):
        first = int(votes.argmax())
        if votes[first] < needed:
            break
        # The slack makes a plateau of each peak. The board ends without votes, so the plateau does end.
        width = int((votes[first:] != votes[first]).argmax())
        shift = lowest + (first + (width - 1) // 2) * STEP
        votes[max(first - reach, 0) : first + width + reach] = 0
        for match in _matches_at(a, b, shift, needed):
            if not _is_known(match, matches):
                matches.append(match)
        if spans.total(match.b.span for match in matches) > b.facts.seconds - 1:
            break
    return matches


def _matches_at(a: Subject, b: Subject, shift: float, needed: int) -> list[Match]:
    times, other_times, distances = nearest(a.voting_rows, b.voting_rows, shift, RADIUS)
    edges = [0, *(lapse + 1 for lapse in (times[1:] - times[:-1] > _LONGEST_LAPSE).nonzero()[0].tolist()), len(times)]
    runs = [slice(*edges[i : i + 2]) for i in range(len(edges) - 1) if edges[i + 1] - edges[i] >= needed]
    return [_match(a, b, Nearest(times[run], other_times[run], distances[run])) for run in runs or [slice(None)]]


def _match(a: Subject, b: Subject, run: Nearest) -> Match:
    middle = len(run.times) // 2
    shift = sorted((run.other_times - run.times).tolist())[middle]
    span = Span(float(run.times[0]), min(float(run.times[-1]) + STEP, a.facts.seconds))
    shared = Span(max(span.start, -shift), min(span.end, b.facts.seconds - shift))
    span = shared if shared.seconds > 0 else span
    in_b = Span(max(span.start + shift, 0.0), span.end + shift)
    samples = max(round(span.seconds / STEP), len(run.times))
    distance = float(sorted(run.distances.tolist())[middle])
    return Match(Side(a.content, span), Side(b.content, in_b), Rule.HASHES_ONLY, len(run.times), samples, distance)


def _is_known(match: Match, matches: list[Match]) -> bool:
    """Whether a match adds too few seconds to either side to be a repeat. A still shot agrees at every shift."""
    if not matches:
        return False
    new_in_a = spans.total(spans.subtract([match.a.span], [known.a.span for known in matches]))
    new_in_b = spans.total(spans.subtract([match.b.span], [known.b.span for known in matches]))
    return max(new_in_a, new_in_b) < match.a.span.seconds / 2
