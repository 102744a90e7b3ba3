"""What a library holds at one moment. Groups, suggestions and plans are all worked out from it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from pathlib import Path

from provena_desktop.model import spans
from provena_desktop.model.content import Content
from provena_desktop.model.files import File
from provena_desktop.model.framing import WHOLE, Rect
from provena_desktop.model.match import SOUND_RULES, Change, Difference, Kind, Match, exact_match, without_insets
from provena_desktop.model.spans import Span

# Seconds beside a match that may be unmatched and still count as covered. Higher values let a drop lose more footage
# unannounced; lower ones report a match's inexact ends as losses.
SLACK = 0.5

# The number of contents sharing footage from which each is matched against one representative alone. Higher values keep
# more direct matches, whose number grows with the square.
CROWD = 100

# Share of a timeless picture's width or height that may be unmatched at each edge, and still count as covered. Higher
# values let a drop lose a wider strip unannounced; lower ones report an inexact registration as a crop.
_EDGE_SLACK = 0.01

ContentPair = tuple[int, int]
Partners = Mapping[int, Sequence[Match]]


def pair_of(one: int, other: int) -> ContentPair:
    return min(one, other), max(one, other)


class Inventory:
    """A snapshot of contents, files and matches, with look-ups between them. It does no I/O."""

    def __init__(
        self,
        contents: Iterable[Content],
        files: Iterable[File],
        matches: Iterable[Match],
        dismissed: Iterable[ContentPair] = (),
        differences: Mapping[ContentPair, Sequence[Difference]] | None = None,
    ) -> None:
        self.contents = {content.id: content for content in contents}
        self.files = {file.id: file for file in files}
        self.dismissed = frozenset(dismissed)
        self.differences = dict(differences or {})
        """What the check before a move found, for each dropped content and the content that was to stay."""
        self._files_of: dict[int, list[File]] = defaultdict(list)
        self._without_content: dict[int | None, list[File]] = defaultdict(list)  # by the one that they rotted from
        for file in self.files.values():
            if file.content is not None:
                self._files_of[file.content].append(file)
            else:
                self._without_content[file.rotted_from].append(file)
        rotted = {content: files for content, files in self._without_content.items() if content is not None}
        self.rotted_copies = dict(rotted)
        """By content, the files that held some of its footage until they were damaged on disk."""
        self._matches_of: dict[int, list[Match]] = defaultdict(list)
        self._sounds_of: dict[int, list[Match]] = defaultdict(list)  # apart, so that no drop can rest on one
        for match in matches:
            a, b = match.a.content, match.b.content
            for one, other in ((a, b), (b, a)) if rotted and match.kind is Kind.COPY else ():
                if other in rotted:
                    self.rotted_copies.setdefault(one, rotted[other])
            if a in self._files_of and b in self._files_of and pair_of(a, b) not in self.dismissed:
                table = self._sounds_of if match.rule in SOUND_RULES else self._matches_of
                table[a].append(match)
                table[b].append(match)

    def renewed(self, stale: Iterable[int], outside_sets: "Inventory", fresh: Iterable["Inventory"]) -> "Inventory":
        """A copy in which `fresh` connected sets of contents take the place of `stale` ones.

        `outside_sets` has the dismissals, the differences, and the files that are yet to get a content.
        """
        made = Inventory((), (), (), outside_sets.dismissed, outside_sets.differences)
        made._add(self)
        for file in made._without_content.pop(None, ()):
            del made.files[file.id]
        for content in stale:
            for file in *made._files_of.pop(content, ()), *made._without_content.pop(content, ()):
                del made.files[file.id]
            for table in made.contents, made.rotted_copies, made._matches_of, made._sounds_of:
                table.pop(content, None)
        for part in outside_sets, *fresh:
            made._add(part)
        return made

    def agrees_outside_sets(self, other: "Inventory") -> bool:
        mine, its = ((each.dismissed, each.differences, each._without_content.get(None)) for each in (self, other))
        return mine == its

    def _add(self, other: "Inventory") -> None:
        self.contents |= other.contents
        self.files |= other.files
        self.rotted_copies |= other.rotted_copies
        self._files_of |= other._files_of
        self._without_content |= other._without_content
        self._matches_of |= other._matches_of
        self._sounds_of |= other._sounds_of

    def content_of(self, file: File) -> Content:
        """The file's content, or an empty placeholder if the file has not been read yet."""
        return Content(0, "") if file.content is None else self.contents[file.content]

    def files_of(self, content: int) -> Sequence[File]:
        return self._files_of.get(content, ())

    def file_at(self, path: Path) -> File | None:
        return self._by_name.get(str(path))

    @cached_property
    def _by_name(self) -> dict[str, File]:
        return {file.name: file for file in self.files.values()}

    def amend(self, match: Match) -> None:
        """Puts a match in the place of those between its two contents."""
        ends = {match.a.content, match.b.content}
        for content in ends:
            others = [each for each in self._matches_of[content] if {each.a.content, each.b.content} != ends]
            self._matches_of[content] = [*others, match]

    def has_exact_copies(self, content: int) -> bool:
        return len(self.files_of(content)) > 1 and (content, content) not in self.dismissed

    def is_representative(self, content: int) -> bool:
        """Whether a crowd of contents match it at one and the same moment."""
        matches = self._matches_of.get(content, ())
        if len(matches) < CROWD:
            return False
        own = [(match.a if match.a.content == content else match.b).span.countable for match in matches]
        edges = sorted(edge for span in own for edge in ((span.start, 1), (span.end, -1)))
        return max(accumulate(step for _, step in edges)) >= CROWD

    def partner_ids(self, content: int) -> set[int]:
        return {side.content for match in self._matches_of.get(content, ()) for side in (match.a, match.b)} - {content}

    def partners(self, content: int, kind: Kind | None = None) -> Partners:
        """The other contents that match this one, each with its matches in order, seen from this one.

        Those that share only its sound are left out, unless that is the `kind`.
        """
        found: dict[int, list[Match]] = {}
        for stored in (self._sounds_of if kind is Kind.SOUND else self._matches_of).get(content, ()):
            if kind is None or stored.kind is kind:
                match = stored.seen_from(content)
                found.setdefault(match.b.content, []).append(match)
        for matches in found.values():
            matches.sort(key=lambda match: (match.a.span, match.b.span))
        return found

    def copies_of(self, file: File) -> list[tuple[File, Sequence[Match]]]:
        """Every other file that holds some of this one's footage, by `exact` or `copy` matches. No inset counts."""
        content = self.content_of(file)
        copies = self.partners(content.id, Kind.COPY).items()
        partners = {partner: whole for partner, matches in copies if (whole := without_insets(matches))}
        if self.has_exact_copies(content.id):
            partners[content.id] = [exact_match(content.id, content.facts.seconds)]
        return [
            (other, matches)
            for partner, matches in partners.items()
            for other in self.files_of(partner)
            if other.id != file.id
        ]

    def unique_spans(self, file: File) -> list[Span]:
        """The seconds of a file that are found nowhere else."""
        content = self.content_of(file)
        if self.has_exact_copies(content.id):
            return []
        matches = (match for matches in self.partners(content.id, Kind.COPY).values() for match in matches)
        return uncovered(content, (match.a.span for match in without_insets(matches)))

    def coverages(self, matches: Sequence[Match]) -> tuple[float, float]:
        """The share of `a` that is in `b`, and of `b` that is in `a`, for the matches of one pair."""
        a, b = self.contents[matches[0].a.content], self.contents[matches[0].b.content]
        if not (a.facts.is_timeless or b.facts.is_timeless):
            return coverage(a, [match.a.span for match in matches]), coverage(b, [match.b.span for match in matches])
        return share_of(a, matches[0]), share_of(b, matches[0].swapped)


def share_of(content: Content, match: Match) -> float:
    """The share of side `a` that one match covers: of its seconds or, if it has none, of its area."""
    if not content.facts.is_timeless:
        return coverage(content, [match.a.span])
    return 1.0 if lies_within(match) else max(0.0, match.framing.a.clipped(WHOLE).area)


def lies_within(match: Match) -> bool:
    """Whether the whole frame of side `a` lies within that of `b`."""
    framing, slack = match.framing, _EDGE_SLACK
    inner = Rect(slack, slack, 1 - slack, 1 - slack)
    there = framing.warp.bounds(inner) if framing.warp else WHOLE
    return inner.clipped(framing.a) == inner and there.clipped(WHOLE) == there


def holds_area(match: Match) -> bool:
    """Whether side `b` has a place for all of `a`'s picture. The bars that were put round `a` are no picture."""
    return lies_within(match) or Change.BARS in match.a.edits


def coverage(content: Content, matched: Sequence[Span]) -> float:
    """The share of a content's seconds that these spans cover, blank seconds aside."""
    facts = content.facts
    if facts.blank and (footage := facts.footage):
        return spans.total(spans.intersect(footage, matched)) / spans.total(footage)
    return min(spans.total(matched) / facts.seconds, 1.0) if facts.seconds else 1.0


def uncovered(content: Content, matched: Iterable[Span]) -> list[Span]:
    """A content's footage outside these spans, but for the slack at their ends."""
    covered = spans.merge(matched)
    edges = {edge for span in covered for edge in span}
    return [
        gap for gap in spans.subtract(content.facts.footage, covered) if gap.seconds > SLACK or edges.isdisjoint(gap)
    ]
