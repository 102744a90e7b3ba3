"""What an export was cut from: which source it shows at each of its frames."""

from collections.abc import Container, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from provena_desktop.model import spans
from provena_desktop.model.content import Facts
from provena_desktop.model.groups.group import Lane
from provena_desktop.model.inventory import Inventory
from provena_desktop.model.match import PLAIN_CHANGES, Change, Kind, Match
from provena_desktop.model.spans import Span

# The share of each of two videos that the other must show, for them to be versions of one cut.
_SAME_CUT = 0.9
# Seconds by which the ends of a match may be off, and so the least that a further source must add.
_SLACK = 0.75
_AT_A_CUT = 0.5  # the same where there is a cut, to which they snap
# The share of the sharpest source's detail from which another is as sharp.
_AS_SHARP = 0.85
_USUAL_RATES = [
    *map(Fraction, (10, 12, 15, 20, 24, 25, 30, 48, 50, 60, 100, 120)),
    *(Fraction(1000 * rate, 1001) for rate in (24, 30, 48, 60, 120)),
]


class Source(NamedTuple):
    """A file that an export was cut from."""

    path: Path
    facts: Facts
    timecode: str = ""
    """Of its first frame, if it states one."""


class Lead(NamedTuple):
    """A stretch of an export that a match says is from a source, to within a second."""

    source: Source
    match: Match
    """Seen from the export."""
    span: Span
    """The part of the match for which no better source is known."""


class Cut(NamedTuple):
    """Frames of an export that follow one another in one source."""

    start: int
    frames: int
    source: Source
    source_start: float
    """Seconds from the source's first frame."""
    speed: float = 1.0
    """How many times faster than the source the export plays."""


class Timeline(NamedTuple):
    """An export's cuts, in order. Between them may be gaps, where no source is known."""

    name: str
    facts: Facts
    cuts: Sequence[Cut]

    @property
    def rate(self) -> Fraction:
        return frame_rate_of(self.facts)

    @property
    def frames(self) -> int:
        return max([round(self.facts.seconds * self.rate), *(cut.start + cut.frames for cut in self.cuts)])

    @property
    def known_share(self) -> float:
        return sum(cut.frames for cut in self.cuts) / (self.frames or 1)


def frame_rate_of(facts: Facts) -> Fraction:
    """As editors state it. A phone's rate varies around one of the usual ones."""
    usual = min(_USUAL_RATES, key=lambda rate: abs(rate - facts.frame_rate))
    return usual if abs(usual - facts.frame_rate) < 0.02 * usual else Fraction(max(round(facts.frame_rate), 1))


def is_same_cut(coverages: Iterable[float]) -> bool:
    return min(coverages) >= _SAME_CUT


def choose_leads(lanes: Sequence[Lane], places: Mapping[int, int], stored: Inventory, export: int) -> list[Lead]:
    """The best source for each stretch of the content `export`, by what the library has `stored` of each.

    `places` ranks the lanes' files by their IDs, for when all else is equal.
    """
    copies = [lane for lane in lanes if lane.kind is Kind.COPY]
    contents = {lane.content.id for lane in lanes}
    exports = {content for content in contents if _has_cuts(content, stored, export)}
    later = {content for content in contents if _is_made_from(content, contents, stored)}
    others = [lane for lane in copies if not is_same_cut((lane.coverage, lane.anchor_coverage))]

    def is_the_export(lane: Lane) -> bool:
        """Another copy of the export would fill every gap with itself."""
        if not is_same_cut((lane.coverage, lane.anchor_coverage)):
            return False
        is_explained = any(other.anchor_coverage > 0.5 for other in others)
        return lane.content.id in exports or (is_explained and _is_no_earlier(lane.matches[0]))

    found = [(lane, match) for lane in lanes if not is_the_export(lane) for match in lane.matches]

    def rank(lane: Lane, match: Match) -> tuple[int, ...]:
        rivals = (other.detail for _, other in found if other.kind is match.kind and _overlap(other, match) > _SLACK)
        is_softer = match.detail < _AS_SHARP * max(rivals, default=0)
        is_edited, content = bool(match.b.edits - PLAIN_CHANGES), lane.content.id
        faults = match.kind is Kind.SIMILAR, content in exports, is_edited, is_softer, content in later
        return *faults, places[lane.file.id]

    leads: list[Lead] = []
    for lane, match in sorted(found, key=lambda each: rank(*each)):
        # A match that is in doubt may turn out to be another take, so it leaves its stretch open.
        for span in spans.subtract([match.a.span], [lead.span for lead in leads if lead.match.kind is Kind.COPY]):
            if span.seconds > _SLACK or span.seconds > match.a.span.seconds / 2:
                leads.append(Lead(Source(lane.file.path, lane.content.facts), match, span))
    return sorted(leads, key=lambda lead: lead.span)


def _overlap(one: Match, other: Match) -> float:
    return spans.total(spans.intersect([one.a.span], [other.a.span]))


def _is_no_earlier(match: Match) -> bool:
    return Change.RE_ENCODED not in match.a.edits and match.detail * _AS_SHARP < 1


def _has_cuts(content: int, stored: Inventory, ignored: int) -> bool:
    """Whether it goes straight from one match to another where a partner's footage goes on, as an export does."""
    partners = stored.partners(content, Kind.COPY)
    matches = [match for partner, own in partners.items() if partner != ignored for match in own]
    return any(
        one.b.span.end < stored.contents[one.b.content].facts.seconds - _SLACK or other.b.span.start > _SLACK
        for one, other in permutations(matches, 2)
        if abs(one.a.span.end - other.a.span.start) < _AT_A_CUT
    )


def _is_made_from(content: int, others: Container[int], stored: Inventory) -> bool:
    """Whether it is evidently a later generation of one of these."""
    partners = stored.partners(content, Kind.COPY)
    matches = (match for partner, own in partners.items() if partner in others for match in own)
    return any(Change.RE_ENCODED in match.a.edits - match.b.edits for match in matches)
