"""A file laid out along the ruler, which is the anchor's timeline."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from provena_desktop.model.content import Facts
from provena_desktop.model.files import File
from provena_desktop.model.framing import Framing
from provena_desktop.model.match import Match
from provena_desktop.model.spans import Span, intersect, subtract, total

_NEGLIGIBLE = 0.02
_EDGE_ERROR = 0.5  # matches on both sides of a cut may overlap by this much


class Piece(NamedTuple):
    """Seconds of a file, and where they lie on the ruler."""

    own: Span
    ruler: Span
    match: Match | None = None
    framing: Framing = Framing()

    @property
    def speed(self) -> float:
        return self.ruler.seconds / self.own.seconds

    def own_time(self, time: float) -> float:
        return self.own.start + (time - self.ruler.start) / self.speed

    def ruler_time(self, own_time: float) -> float:
        return self.ruler.start + (own_time - self.own.start) * self.speed

    def placed(self, own: Span) -> Span:
        return Span(self.ruler_time(own.start), self.ruler_time(own.end))


@dataclass(frozen=True, slots=True)
class Track:
    """A file whose pieces are placed along the anchor's timeline."""

    file: File
    facts: Facts
    pieces: tuple[Piece, ...]
    is_anchor: bool = False

    @property
    def extent(self) -> Span:
        return extent_of(piece.ruler for piece in self.pieces)

    @property
    def matched(self) -> list[Span]:
        """The stretches of the ruler at which this file shows what the anchor does."""
        return [piece.ruler for piece in self.pieces if self.is_anchor or piece.match]

    @property
    def can_be_seen(self) -> bool:
        return self.file.is_at_hand and self.facts.width > 0

    @property
    def can_be_heard(self) -> bool:
        return self.file.is_at_hand and self.facts.audible

    @property
    def only_matched(self) -> "Track":
        return replace(self, pieces=tuple(piece for piece in self.pieces if piece.match))

    def piece_at(self, time: float) -> Piece | None:
        return next((piece for piece in self.pieces if piece.ruler.holds(time)), None)

    def placed(self, spans: Sequence[Span]) -> list[Span]:
        """Where seconds of the file lie on the ruler."""
        return [piece.placed(span) for piece in self.pieces for span in intersect(spans, [piece.own])]


def extent_of(spans: Iterable[Span]) -> Span:
    known = list(spans) or [Span(0.0, 1.0)]
    return Span(min(span.start for span in known), max(span.end for span in known))


def anchor_track(file: File, facts: Facts) -> Track:
    whole = Span(0.0, facts.seconds)
    return Track(file, facts, (Piece(whole, whole),) if facts.seconds else (), is_anchor=True)


def matched_track(file: File, facts: Facts, matches: Sequence[Match], anchor_seconds: float) -> Track:
    """Matched seconds lie under the anchor's. The rest adjoin them where there is room, or else follow at the end."""
    matched: list[Piece] = []
    for match in sorted(matches, key=lambda match: -match.a.span.seconds):
        taken = total(intersect([match.a.span], [piece.ruler for piece in matched]))
        if min(match.a.span.seconds, match.b.span.seconds) > 0 and taken <= _EDGE_ERROR:
            matched.append(Piece(match.b.span, match.a.span, match, match.framing))
    pieces, homeless = list(matched), []
    for rest in subtract([Span(0.0, facts.seconds)], [piece.own for piece in matched]):
        if rest.seconds < _NEGLIGIBLE:
            continue
        for beside in (piece for piece in matched if rest.start == piece.own.end or rest.end == piece.own.start):
            if total(intersect([beside.placed(rest)], [piece.ruler for piece in pieces])) <= _EDGE_ERROR:
                pieces.append(Piece(rest, beside.placed(rest), None, beside.framing))
                break
        else:
            homeless.append(rest)
    end = max([anchor_seconds, *(piece.ruler.end for piece in pieces)]) if matched else 0.0
    for rest in homeless:
        pieces.append(Piece(rest, Span(end, end + rest.seconds)))
        end += rest.seconds
    return Track(file, facts, tuple(pieces))
