"""Finding the members of a crowd that are most worth keeping, with a few comparisons for each member."""

from collections.abc import Callable, Sequence

from provena_desktop.model import spans
from provena_desktop.model.match import PLAIN_CHANGES, Change, Kind, Match

Compare = Callable[[int, int], Sequence[Match]]
"""Gives the matches of two contents, seen from the first."""

# The most leaders of a crowd. More make it likelier that the source is one, and each costs a comparison per member.
_MOST_LEADERS = 3
# Where among the contenders the panel is taken from. Each further member costs a comparison per contender.
_PANEL = (0.0, 0.1, 0.5)
# Contenders that all meet each other. More find a source behind more bloated copies, at a cost that grows as a square.
_FINALISTS = 16
# The first finalists whose distances are summed. More are steadier, and bring in poor copies, which tell little.
_RICHEST = 3
# Ratio of fine detail above which one picture counts as sharper. Lower values mistake noise for detail.
_BETTER_DETAIL = 1.15
# Share of the crowd's footage by which two members' lengths must differ to count. Lower values heed inexact ends.
_LONGER = 0.05


def elect(contenders: Sequence[int], compare: Compare, seconds: Callable[[int], float]) -> list[int]:
    """The leaders, the best first. `contenders` come with the richest in bits first, which settles ties.

    Evidence on one pair can err, so nobody is knocked out by one. Each contender meets a small panel, and then the
    best meet each other.
    """

    def record(one: int, others: Sequence[int]) -> tuple[int, float]:
        """Its defeats, and how far it lies from the first that it ties with."""
        met = [[match for match in compare(one, other) if match.kind is Kind.COPY] for other in others if other != one]
        leads = [_lead(found, seconds(one), seconds(found[0].b.content)) if found else -1 for found in met]
        distances = [found[0].distance for found, lead in zip(met, leads, strict=True) if not lead]
        return leads.count(-1), sum(distances[:_RICHEST])

    panel = list(dict.fromkeys(contenders[int(share * len(contenders))] for share in _PANEL))
    finalists = sorted(contenders, key=lambda one: record(one, panel)[0])[:_FINALISTS]
    # Each copy strays from the source in a way of its own, so the source lies nearer to them than they do to another.
    records = {one: record(one, finalists) for one in finalists}
    best, *rest = sorted(finalists, key=records.__getitem__)
    # Unless a copy is bloated, the source is the richest of the least defeated.
    richest = min(finalists, key=lambda one: records[one][0])
    return list(dict.fromkeys([best, richest, *rest]))[:_MOST_LEADERS]


def _lead(matches: Sequence[Match], a_seconds: float, b_seconds: float) -> int:
    """1 if side `a` is evidently more worth keeping, -1 if `b` is, and otherwise 0."""
    a_edits = {change for match in matches for change in match.a.edits}
    b_edits = {change for match in matches for change in match.b.edits}
    detail = max(matches, key=lambda match: match.a.span.seconds).detail
    shared = spans.total(match.a.span for match in matches)
    signs = (
        bool(b_edits - PLAIN_CHANGES) - bool(a_edits - PLAIN_CHANGES),
        # A trim can be the keeper of no member that is longer, however good its picture.
        (b_seconds < a_seconds - _LONGER * shared) - (a_seconds < b_seconds - _LONGER * shared),
        (detail < 1 / _BETTER_DETAIL) - (detail > _BETTER_DETAIL),
        # Which side was re-encoded is too unsure, at one size and detail, to count against a source.
        (Change.RESIZED in b_edits) - (Change.RESIZED in a_edits),
    )
    return next((sign for sign in signs if sign), 0)
