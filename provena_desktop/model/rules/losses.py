"""Safety rule 2: what would be lost with a file, given the files that stay."""

from collections.abc import Sequence
from typing import NamedTuple

from provena_desktop.model import spans
from provena_desktop.model.files import File
from provena_desktop.model.framing import WHOLE, Rect
from provena_desktop.model.inventory import Inventory, uncovered
from provena_desktop.model.match import Kind, Match
from provena_desktop.model.messages import Message
from provena_desktop.model.rules.loss_kinds import DIFFERENCE, FOOTAGE, LOSS_KINDS, LossKind
from provena_desktop.model.spans import Span, clock

NO_TIME = Span(0.0, 0.0)

Copies = Sequence[tuple[File, Sequence[Match]]]
"""Files that stay, each with its matches, seen from the file that is dropped."""


class Loss(NamedTuple):
    """Something that would go with a dropped file: a kind, and when, where or in which part of the file it lies."""

    what: LossKind
    span: Span = NO_TIME
    """In the dropped file. Empty for what has no time, and if the file could not be decoded."""
    area: Rect = WHOLE
    part: str = ""
    """Names the track, tag or other part, if the loss is of one."""

    @property
    def sentence(self) -> str:
        said = Message("{0} ({1})", self.what.phrase, self.part) if self.part else self.what.phrase
        if self.span.seconds:
            said = Message("{0} at {1}–{2}", said, clock(self.span.start), clock(self.span.end))
        if self.area.area < 0.5:
            x, y = (self.area.left + self.area.right) / 2, (self.area.top + self.area.bottom) / 2
            said = Message("{0}, {1} across and {2} down", said, f"{x:.0%}", f"{y:.0%}")
        return said

    def is_within(self, confirmed: Sequence["Loss"]) -> bool:
        same = [loss.span.widened(0.05) for loss in confirmed if loss.what in (self.what, FOOTAGE)]
        return bool(same) and not spans.subtract([self.span], same)


def find_losses(inventory: Inventory, file: File, staying: Copies) -> list[Loss]:
    """All that `file` has and the `staying` files lack."""
    content = inventory.content_of(file)
    matches = [match for _, matches in staying for match in matches]
    if any(match.kind is Kind.EXACT for match in matches):
        return []
    if not matches:
        return [Loss(FOOTAGE, Span(0.0, content.facts.seconds))]
    missing = uncovered(content, (match.a.span for match in matches))
    losses = [Loss(FOOTAGE, span) for span in missing]
    for what in LOSS_KINDS:
        verdicts = [
            (each.a.span, what.is_lost(each, content.facts, inventory.contents[each.b.content].facts))
            for each in matches
        ]
        if at_stake := [span for span, is_lost in verdicts if is_lost]:
            unsaved = uncovered(content, (span for span, is_lost in verdicts if not is_lost))
            losses += [Loss(what, span) for span in spans.intersect(unsaved, at_stake)]
    for kept in sorted({match.b.content for match in matches}):
        for difference in inventory.differences.get((content.id, kept), ()):
            if spans.subtract([difference.span], _undisputed(inventory, matches)):
                losses.append(Loss(DIFFERENCE, difference.span, difference.area))
    return losses


def _undisputed(inventory: Inventory, matches: Sequence[Match]) -> list[Span]:
    """The matched seconds in which some file that stays is not known to differ."""
    return [
        span
        for match in matches
        for known in [inventory.differences.get((match.a.content, match.b.content), ())]
        for span in spans.subtract([match.a.span], (difference.span for difference in known))
    ]
