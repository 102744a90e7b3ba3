"""Saying a file's losses once for each kind, however many times and parts they lie in."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from provena_desktop.model import spans
from provena_desktop.model.messages import Message, listed
from provena_desktop.model.rules.loss_kinds import LossKind
from provena_desktop.model.rules.losses import Loss
from provena_desktop.model.spans import Span, clock

# Spans that are spelt out before the rest are counted. More makes a longer sentence.
_MOST_SPANS = 2


class Clause(NamedTuple):
    """The losses of one kind: those of one part at several times, or those of several parts that have no time."""

    what: LossKind
    losses: Sequence[Loss]

    @property
    def parts(self) -> str:
        named = dict.fromkeys(loss.part for loss in self.losses if loss.part)
        return listed(named) if named else ""

    @property
    def times(self) -> str:
        """In whole seconds, rounded outwards: the first few, and how many more."""
        timed = (loss.span for loss in self.losses if loss.span.seconds)
        whole = spans.merge(Span(math.floor(round(start, 2)), math.ceil(end)) for start, end in timed)
        shown = ["–".join(clock(time).removesuffix(".0") for time in span) for span in whole[:_MOST_SPANS]]
        more = len(whole) - len(shown)
        return Message("{0} and {1} more", ", ".join(shown), more) if more else ", ".join(shown)

    @property
    def sentence(self) -> str:
        """To follow "it has"."""
        said = Message("{0} ({1})", self.what.phrase, self.parts) if self.parts else self.what.phrase
        if self.times:
            said = Message("{0} at {1}", said, self.times)
        if len(self.losses) == 1 and (area := self.losses[0].area).area < 0.5:
            x, y = (area.left + area.right) / 2, (area.top + area.bottom) / 2
            said = Message("{0}, {1} across and {2} down", said, f"{x:.0%}", f"{y:.0%}")
        return said


def clauses(losses: Iterable[Loss]) -> list[Clause]:
    """In the order in which each kind first comes."""
    found: dict[tuple[LossKind, str | None], list[Loss]] = defaultdict(list)
    for loss in losses:
        found[loss.what, loss.part if loss.span.seconds else None].append(loss)
    return [Clause(what, sorted(same, key=lambda loss: loss.span)) for (what, _), same in found.items()]
