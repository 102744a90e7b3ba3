"""Where in the kept file each second of the dropped file's sound is looked for."""

from collections.abc import Sequence
from fractions import Fraction
from math import inf
from typing import NamedTuple

from provena_desktop.model.match import Match
from provena_desktop.model.spans import Span

# Seconds by which a match's two spans may differ in length, or two matches in shift, and still be taken as the same.
_A_FRAME = 0.045
# A measured speed is taken for the nearest fraction with at most this below the line, as 25/24 or 3/2 are.
_SIMPLE = 25


class Line(NamedTuple):
    """A match, carried on to its neighbours or to the ends of the file."""

    span: Span
    """The dropped file's seconds whose pictures match."""
    reach: Span
    kept_start: float
    speed: float

    def time_in_kept(self, time: float) -> float:
        return self.kept_start + (time - self.span.start) / self.speed


def lines_of(matches: Sequence[Match]) -> list[Line]:
    """Lines that together reach over all time. With no match, there are none."""
    lines: list[Line] = []
    for match in sorted(matches, key=lambda match: (match.a.span, match.b.span)):
        span, speed = match.a.span, _speed(match)
        last = lines[-1] if lines else None
        if last and last.speed == speed and abs(last.time_in_kept(span.start) - match.b.span.start) < _A_FRAME:
            lines[-1] = last._replace(span=Span(last.span.start, max(last.span.end, span.end)))
        else:
            lines.append(Line(span, span, match.b.span.start, speed))
    return [line._replace(reach=_reach(line.span, [other.span for other in lines])) for line in lines]


def _speed(match: Match) -> float:
    if abs(match.a.span.seconds - match.b.span.seconds) < 2 * _A_FRAME:
        return 1.0
    return float(Fraction(match.speed).limit_denominator(_SIMPLE)) or 1.0


def _reach(span: Span, spans: Sequence[Span]) -> Span:
    start = max((min(other.end, span.start) for other in spans if other.start < span.start), default=-inf)
    end = min((max(other.start, span.end) for other in spans if other.end > span.end), default=inf)
    return Span(start, end)
