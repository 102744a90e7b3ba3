"""Stretches of time, and sets of them."""

from collections.abc import Iterable
from typing import NamedTuple


class Span(NamedTuple):
    """A stretch of time, in seconds from the start of a content."""

    start: float
    end: float

    @property
    def seconds(self) -> float:
        return self.end - self.start

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2

    def holds(self, time: float) -> bool:
        return self.start <= time <= self.end

    @property
    def countable(self) -> "Span":
        """Itself or, for the instant of a timeless content, one second, so that it can overlap others."""
        return self if self.seconds else Span(self.start, self.start + 1.0)

    def widened(self, margin: float) -> "Span":
        return Span(self.start - margin, self.end + margin)


def merge(spans: Iterable[Span]) -> list[Span]:
    """The same seconds as spans that are in order and do not touch."""
    merged: list[Span] = []
    for span in sorted(spans):
        if span.end <= span.start:
            continue
        if merged and span.start <= merged[-1].end:
            merged[-1] = Span(merged[-1].start, max(merged[-1].end, span.end))
        else:
            merged.append(span)
    return merged


def total(spans: Iterable[Span]) -> float:
    """Seconds covered, with overlaps counted once."""
    return sum(span.seconds for span in merge(spans))


def subtract(spans: Iterable[Span], holes: Iterable[Span]) -> list[Span]:
    remaining = []
    cuts = merge(holes)
    for start, end in merge(spans):
        for hole in cuts:
            if hole.end > start and hole.start < end:
                remaining.append(Span(start, hole.start))
                start = hole.end
        remaining.append(Span(start, end))
    return [span for span in remaining if span.seconds > 0]


def intersect(spans: Iterable[Span], others: Iterable[Span]) -> list[Span]:
    merged = merge(spans)
    return subtract(merged, subtract(merged, others))


def clock(seconds: float) -> str:
    """A time as people read it, to a tenth of a second: 1:02:03.4, or 2:03.4."""
    minutes, tenths = divmod(round(seconds * 10), 600)
    hours = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else f"{minutes}"
    return f"{hours}:{tenths / 10:04.1f}"


def duration(seconds: float) -> str:
    """A length, to about three figures."""
    for unit, name in (3600, "h"), (60, "min"):
        if seconds >= unit:
            return f"{seconds / unit:,.1f} {name}"
    return f"{seconds:.1f} s"
