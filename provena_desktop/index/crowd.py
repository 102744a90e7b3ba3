"""Footage that very many contents share is matched against one representative, which keeps the work linear."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from provena_desktop.index.runs import runs_in
from provena_desktop.model import spans
from provena_desktop.model.inventory import CROWD
from provena_desktop.model.match import Kind, Match, without_insets
from provena_desktop.model.spans import Span

SLICES = 64
"""The index tells in which of this many equal slices of a content it agrees with another, as the bits of a number."""

# Seconds by which the ends of a crowd's shared footage may vary. Higher values absorb more neighbouring footage.
_MARGIN = 2.0
# Members of a crowd that are tried as scouts. More find more copies among look-alikes, and each costs a comparison.
_SCOUTS = 8
# Hashes that the members of a crowd of stills share. Lower values take a common texture for a crowd.
_FEWEST_OF_A_CROWD = 3


class Choice(NamedTuple):
    """The contents that one content is compared with."""

    particular: list[int]
    representatives: Sequence[int] = ()
    scouts: Sequence[int] = ()
    """A crowd's likeliest members. A crowd of look-alikes, such as a fixed camera's, can hide a true copy."""


def choose(targets: Mapping[int, int], seconds: float) -> Choice:
    """The candidates to compare a content of `seconds` with. `targets` gives the agreeing slices for each one's ID."""
    ids = np.array(sorted(targets))
    if len(ids) < CROWD:
        return Choice(ids.tolist())
    masks = np.array([targets[target] for target in ids.tolist()], np.int64)
    agrees = (masks[:, None] >> np.arange(SLICES) & 1).astype(bool)
    if not seconds:
        return _choose_for_still(ids, agrees.sum(axis=1))
    reach = ceil(_MARGIN * SLICES / max(seconds, _MARGIN))
    is_near = np.abs(np.subtract.outer(np.arange(SLICES), np.arange(SLICES))) <= reach
    is_crowded = ((agrees @ is_near).sum(axis=0) >= CROWD) @ is_near
    in_crowd = ~(agrees & ~is_crowded).any(axis=1)
    runs = runs_in(is_crowded)
    representatives = {int(ids[agrees[:, first:end].any(axis=1).argmax()]) for first, end in runs}
    likeliest = ids[in_crowd][np.argsort(-agrees[in_crowd].sum(axis=1), kind="stable")[:_SCOUTS]].tolist()
    particular = sorted(set(ids[~in_crowd].tolist()) - representatives)
    return Choice(
        particular, sorted(representatives), [content for content in likeliest if content not in representatives]
    )


def _choose_for_still(ids: NDArray[np.int_], agreeing: NDArray[np.int_]) -> Choice:
    """A still's slices are its hashes. Many candidates that share only a few of them are chance, and no crowd."""
    likeliest, alike = ids[np.argsort(-agreeing, kind="stable")].tolist(), ids[2 * agreeing > agreeing.max()]
    if len(alike) < CROWD or agreeing.max() < _FEWEST_OF_A_CROWD:
        return Choice(sorted(likeliest[: min(len(alike) + _SCOUTS, CROWD - 1)]))
    representative = int(alike[0])
    return Choice([], [representative], [content for content in likeliest[:_SCOUTS] if content != representative])


def needless(representative: int, among: Mapping[int, Match]) -> list[int]:
    """Of the matches within a crowd, by their IDs, those that say no more than the ones with its representative."""
    own = [match.seen_from(representative) for match in among.values() if representative in _contents(match)]
    starts, ends = (np.sort([match.a.span.countable[edge] for match in own]) for edge in (0, 1))
    told: dict[tuple[int, Kind], list[Span]] = defaultdict(list)
    for match in without_insets(own):
        middle = match.a.span.countable.middle
        if starts.searchsorted(middle) - ends.searchsorted(middle) >= CROWD:
            for kind in {match.kind, Kind.SIMILAR}:
                told[match.b.content, kind].append(match.b.span.countable.widened(_MARGIN / 2))
    return [
        number
        for number, match in among.items()
        if not any(spans.subtract([side.span.countable], told[side.content, match.kind]) for side in (match.a, match.b))
    ]


def _contents(match: Match) -> tuple[int, int]:
    return match.a.content, match.b.content
