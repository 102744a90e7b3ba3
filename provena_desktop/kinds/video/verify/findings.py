"""Gathering the cells that differ, frame after frame, into differences."""

import numpy as np

from provena_desktop.kinds.video.verify.grids import Floats, bounds, grown
from provena_desktop.kinds.video.verify.mismatch import GLARING
from provena_desktop.model.framing import Rect
from provena_desktop.model.match import Difference
from provena_desktop.model.spans import Span

# Seconds for which a mild mismatch must last to count. Lower values report flickers of compression.
_LASTING = 0.4
# Differences less than this many seconds apart are joined. Higher values give fewer, longer ones.
_SAME_DIFFERENCE = 0.3
# Seconds by which a match may overshoot at each end. Higher values overlook longer differences there.
_LOOSE_END = 0.3
# The most differences that are listed. Further ones are joined to the last.
_MOST = 200


class Streaks:
    """For one file, how long each place has differed. A place may move by a cell or two with each frame."""

    def __init__(self) -> None:
        self._recent: list[tuple[Span, np.ndarray]] = []

    def add(self, span: Span, mismatch: Floats) -> Difference | None:
        """The difference that a frame shows or completes, with its area in shares of the grid."""
        differs = mismatch > 1
        if not differs.any():
            self._recent.clear()
            return None
        self._recent = [
            (earlier, followed) for earlier, cells in self._recent if (followed := grown(cells, 2) & differs).any()
        ]
        self._recent.append((span, differs))
        since, cells = self._recent[0]
        if span.end - since.start >= _LASTING:
            del self._recent[0]
            return Difference(Span(since.start, span.end), bounds(cells))
        glaring = mismatch > GLARING
        return Difference(span, bounds(grown(glaring, 2) & differs)) if glaring.any() else None


class Findings:
    """The differences found in one match, with those that are close in time joined."""

    def __init__(self, span: Span) -> None:
        self._span = span
        self._differences: list[Difference] = []

    def add(self, difference: Difference) -> None:
        span, area = difference
        while self._differences and (
            span.start - self._differences[-1].span.end < _SAME_DIFFERENCE or len(self._differences) >= _MOST
        ):
            earlier = self._differences.pop()
            span = Span(min(span.start, earlier.span.start), max(span.end, earlier.span.end))
            area = Rect(*map(min, area[:2], earlier.area[:2]), *map(max, area[2:], earlier.area[2:]))
        self._differences.append(Difference(span, area))

    def listed(self) -> list[Difference]:
        """The differences, except those at an end of the match, where it may run a few frames past a cut."""
        first, last = self._span
        slack = min(_LOOSE_END, self._span.seconds / 10)
        return [
            Difference(Span(max(span.start, first), min(span.end, last)), area)
            for span, area in self._differences
            if not (span.start <= first + slack / 4 and span.end <= first + slack)
            and not (span.end >= last - slack / 4 and span.start >= last - slack)
        ]
