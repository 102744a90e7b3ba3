"""One side of a comparison, and the line that lays its time on the other's."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from provena_desktop.index.sounds.landmarks import ASKED, TICKS_A_SECOND, keys_in_runs
from provena_desktop.index.sounds.table import Rows, sorted_rows, stored_rows
from provena_desktop.kinds.audio.fingerprint.fingerprint import Fingerprint
from provena_desktop.model.content import Packed
from provena_desktop.model.spans import Span

# Seconds up to which a sound's asking keys are kept for the next comparison. They take about 15 MB an hour.
_KEPT_SECONDS = 3600


class Subject:
    """A fingerprint, unpacked. The value in each of its rows is the place of the key's anchor among the landmarks."""

    def __init__(self, fingerprint: Fingerprint) -> None:
        self.seconds, self.landmarks, self.sketch = fingerprint
        self.times = self.landmarks.ticks / TICKS_A_SECOND
        self._asking: list[Rows] = []

    @cached_property
    def stored(self) -> Rows:
        return np.sort(np.concatenate(stored_rows(self.landmarks, np.arange(len(self.times)))))

    def asking(self) -> Iterable[Rows]:
        runs = (sorted_rows(*keys) for keys in keys_in_runs(self.landmarks, ASKED))
        if self.seconds > _KEPT_SECONDS:
            return runs
        self._asking = self._asking or list(runs)
        return self._asking

    def within(self, span: Span) -> slice:
        """Its landmarks there."""
        return slice(*self.times.searchsorted(span).tolist())


@lru_cache(maxsize=8)  # a worker compares one sound with several in a row
def unpacked(packed: Packed) -> Subject:
    return Subject(Fingerprint.unpack(packed))


class Line(NamedTuple):
    """Second `t` of `a` is second `offset + stretch * t` of `b`, where every pitch is `pitch` times as high."""

    offset: float
    stretch: float = 1.0
    pitch: float = 1.0

    def in_b(self, span: Span) -> Span:
        return Span(self.offset + self.stretch * span.start, self.offset + self.stretch * span.end)

    @property
    def reversed(self) -> "Line":
        return Line(-self.offset / self.stretch, 1 / self.stretch, 1 / self.pitch)

    def overlap(self, a: Subject, b: Subject) -> Span:
        """The seconds of `a` for which `b` has any."""
        start, end = self.reversed.in_b(Span(0.0, b.seconds))
        return Span(max(start, 0.0), min(end, a.seconds))
