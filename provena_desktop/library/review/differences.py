"""Finding the places in which two matched pictures differ, to show them."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from provena_desktop.jobs.job import Job
from provena_desktop.jobs.workers import Workers
from provena_desktop.kinds import steps
from provena_desktop.library.gathering import Gatherer
from provena_desktop.model.errors import Refusal
from provena_desktop.model.framing import WHOLE, Rect
from provena_desktop.model.match import Difference, Match
from provena_desktop.model.rules.dossier import Pair


def known_places(gatherer: Gatherer, pair: Pair) -> list[Rect] | None:
    """In shares of `pair.dropped`'s frame, by a stored proof in either direction. None if there is none."""
    match = pair.matches[0]
    with suppress(Refusal):
        if (proof := gatherer.proof(pair)) and proof.differences is not None:
            return _places(proof.differences)
        proof = gatherer.proof(Pair(pair.kept, pair.dropped, [match.swapped]))
        if proof and proof.differences is not None:
            return [_in_a(match, area) for area in _places(proof.differences)]
    return None


def find_places(job: Job, pair: Pair, method: int) -> list[Rect]:
    """As `known_places`, by reading both files. Nothing is stored, since they need not be in the library."""
    with Workers(1, job) as workers:
        work = partial(steps.verify_files, pair.dropped.path, pair.kept.path, pair.matches, method)
        return _places(workers.call(work))


def _places(differences: Sequence[Difference]) -> list[Rect]:
    return [each.area for each in differences if each.area != WHOLE]


def _in_a(match: Match, area: Rect) -> Rect:
    a, b, turn, warp = match.framing
    return warp.undone.bounds(area) if warp else a.part(area.within(b).turned(turn))
