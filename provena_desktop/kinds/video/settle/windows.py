"""The few seconds of a match that are decoded, however long it is."""

import numpy as np
from numpy.typing import NDArray

from provena_desktop.model.spans import Span

# Seconds in a window, and the most windows of a match. More of either are surer, and take longer.
_SECONDS, _MOST = 2.5, 3


def windows(span: Span, times: NDArray[np.float64], interest: NDArray[np.floating]) -> list[Span]:
    """In each of a few equal parts of a span, the window whose `times` have the most interest. The best go first."""
    count = int(np.clip(span.seconds // _SECONDS, 1, _MOST))
    if span.seconds < 2 * _SECONDS:
        return [span]
    sums, found = np.append(0, np.cumsum(interest, dtype=np.float64)), []
    for first in np.linspace(span.start, span.end, count, endpoint=False):
        starts = np.append(first, times[(times > first) & (times <= first + span.seconds / count - _SECONDS)])
        within = sums[np.searchsorted(times, starts + _SECONDS)] - sums[np.searchsorted(times, starts)]
        found.append((-within.max(), float(starts[within.argmax()])))
    return [Span(start, start + _SECONDS) for _, start in sorted(found)]
