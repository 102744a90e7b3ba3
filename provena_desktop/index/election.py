"""Finding the members of a crowd that are most worth keeping, with a few comparisons for each member."""

from collections.abc import Callable, Sequence

from provena_desktop.model import spans
from provena_desktop.model.match import PLAIN_CHANGES, Change, Kind, Match

Compare = Callable[[int, int], Sequence[Match]]
"""Gives the matches of two contents, seen from the first."""

# The most leaders of a crowd. More make it likelier that the source is one, and each costs a comparison per member.
_MOST_LEADERS = 3
# Ratio of fine detail above which one picture counts as sharper. Lower values mistake noise for detail.
_BETTER_DETAIL = 1.15
# Share of the crowd's footage by which two members' lengths must differ to count. Lower values heed inexact ends.
_LONGER = 0.05


def elect(contenders: Sequence[int], compare: Compare, seconds: Callable[[int], float]) -> list[int]:
    """The leaders, the best first. Among contenders that no evidence parts, the earlier one wins.

    Evidence on one pair can err, so those that a leader does not beat have a further round. There is always a second
    leader, in case the first cannot stay where it is.
    """

    def lead(one: int, other: int) -> int:
        return _lead([match for match in compare(one, other) if match.kind is Kind.COPY], seconds(one), seconds(other))

    leaders: list[int] = []
    left = list(contenders)
    while left and len(leaders) < _MOST_LEADERS:
        best = left[0]
        for other in left[1:]:
            best = other if lead(best, other) < 0 else best
        leaders.append(best)
        left.remove(best)
        unbeaten = [other for other in left if lead(best, other) <= 0]
        left = unbeaten or (left if len(leaders) == 1 else [])
    return leaders


def _lead(matches: Sequence[Match], a_seconds: float, b_seconds: float) -> int:
    """Above 0 if side `a` is evidently more worth keeping or holds other footage, and below 0 if `b` is."""
    if not matches:
        return 1
    a_edits = {change for match in matches for change in match.a.edits}
    b_edits = {change for match in matches for change in match.b.edits}
    detail = max(matches, key=lambda match: match.a.span.seconds).detail
    shared = spans.total(match.a.span for match in matches)
    signs = (
        bool(b_edits - PLAIN_CHANGES) - bool(a_edits - PLAIN_CHANGES),
        # A trim can be the keeper of no member that is longer, however good its picture.
        (b_seconds < a_seconds - _LONGER * shared) - (a_seconds < b_seconds - _LONGER * shared),
        (detail < 1 / _BETTER_DETAIL) - (detail > _BETTER_DETAIL),
        (Change.RE_ENCODED in b_edits) - (Change.RE_ENCODED in a_edits),
    )
    return next((sign for sign in signs if sign), 0)
