"""Following a seed's line both ways, for as long as the landmarks of two sounds agree."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from provena_desktop.index.sounds.landmarks import RANKS
from provena_desktop.kinds.audio.align.seeds import MOST_STRETCH, middle_of
from provena_desktop.kinds.audio.align.subject import Line, Subject
from provena_desktop.kinds.audio.fingerprint.fingerprint import Mask, Seconds
from provena_desktop.model.spans import Span

# Two landmarks agree within these seconds, and hertz plus a share of their pitch. Higher values outlast more echo, and
# agree more often by chance.
_NEAR_IN_TIME, _NEAR_IN_HERTZ, _NEAR_IN_SHARE = 0.036, 6.0, 0.001
_TRIED = np.arange(6)  # the landmarks from that near in time that are tried
# Only the stronger half is expected in the other sound: a weak landmark may just have missed the cut there.
_STRONG = RANKS // 2
# A trace goes on while more than this share agrees. Lower values follow a sound deeper into noise, and past its end.
_LEAST_SHARE = 0.13
# Nor may it fall below this much of the share within some seconds of its seed. Lower values follow a copy past a cut,
# into music that only repeats itself.
_LEAST_OF_SEED, _NEAR_SEED = 0.4, 3.0
# Agreeing landmarks' worth of disagreement that ends a trace, about eight seconds. Higher values bridge more.
_PATIENCE = 20.0
# Seconds either side of a seed that are looked at first. With more, an error in its line loses the far landmarks.
_FIRST_REACH = 6.0
# A line whose ends are fewer seconds than this off a steady shift is taken for one.
_DRIFT = 0.02
_FEWEST_FITTED = 6


class Trace(NamedTuple):
    """A stretch of `a` whose landmarks agree with those of `b` on a line."""

    line: Line
    span: Span
    times: Seconds
    """Of the strong landmarks of both sounds there, in order, in the seconds of `a`."""
    agrees: Mask

    @property
    def votes(self) -> int:
        return int(np.count_nonzero(self.agrees))

    def within(self, span: Span) -> "Trace":
        some = slice(*self.times.searchsorted(span.widened(1e-6)).tolist())
        return Trace(self.line, span, self.times[some], self.agrees[some])


def follow(a: Subject, b: Subject, line: Line, start: Span) -> Trace | None:
    """The trace that passes through some seconds of `a`, near a line."""
    reach, span, window = _FIRST_REACH, start, None
    while True:
        whole = line.overlap(a, b)
        wider = Span(max(span.start - reach, whole.start), min(span.end + reach, whole.end))
        if window and wider.start > window.start - 1 and wider.end < window.end + 1:
            break
        window, reach = wider, max(_FIRST_REACH * 2, wider.seconds)
        own, others = _pairs(a, b, line, window)
        if len(own) < _FEWEST_FITTED:
            return None
        line = _fitted(a, b, own, others)
        trace = _around(trace_over(a, b, line, window), start.middle)
        if trace is None or not 1 / MOST_STRETCH <= line.stretch <= MOST_STRETCH:
            return None
        span = trace.span
        if span.start - window.start > 2 * _FIRST_REACH < window.end - span.end:
            break
    own, others = _pairs(a, b, line, span)
    if len(own) < _FEWEST_FITTED:
        return None
    line = _fitted(a, b, own, others)
    whole = line.overlap(a, b)
    return _around(
        trace_over(a, b, line, Span(max(span.start - 1, whole.start), min(span.end + 1, whole.end))), start.middle
    )


def share_on(a: Subject, b: Subject, line: Line, span: Span) -> float:
    """The share of the strong landmarks of `a` in a span that agree on a line."""
    own = _strong(a, span)
    return np.count_nonzero(_partners(a, b, line, own) >= 0) / max(len(own), 1)


def _strong(subject: Subject, span: Span) -> NDArray[np.intp]:
    some = subject.within(span)
    return np.flatnonzero(subject.landmarks.ranks[some] < _STRONG) + int(some.start)


def _partners(a: Subject, b: Subject, line: Line, own: NDArray[np.intp]) -> NDArray[np.intp]:
    """For some landmarks of `a`, the one of `b` that agrees with each, or -1."""
    times, pitches = line.offset + line.stretch * a.times[own], (line.pitch * a.landmarks.pitches[own])[:, None]
    tried = np.minimum(b.times.searchsorted(times - _NEAR_IN_TIME)[:, None] + _TRIED, len(b.times) - 1)
    agrees = np.abs(b.landmarks.pitches[tried] - pitches) <= _NEAR_IN_HERTZ + _NEAR_IN_SHARE * pitches
    agrees &= np.abs(b.times[tried] - times[:, None]) <= _NEAR_IN_TIME
    return np.where(agrees.any(axis=1), tried[:, 0] + agrees.argmax(axis=1), -1)


def _pairs(a: Subject, b: Subject, line: Line, span: Span) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    own = _strong(a, span)
    others = _partners(a, b, line, own)
    return own[others >= 0], others[others >= 0]


def _fitted(a: Subject, b: Subject, own: NDArray[np.intp], others: NDArray[np.intp]) -> Line:
    in_a, shifts = a.times[own], b.times[others] - a.times[own]
    pitch = middle_of(b.landmarks.pitches[others] / a.landmarks.pitches[own])
    weights = np.ones(len(own))
    for _ in range(2):  # the second time, pairs that agree by chance count for little
        middle, shift = weights @ in_a / weights.sum(), weights @ shifts / weights.sum()
        levers = weights * (in_a - middle)
        slope = levers @ shifts / max(levers @ (in_a - middle), 1e-3)
        weights = 1 / (1 + ((shifts - shift - slope * (in_a - middle)) / (_NEAR_IN_TIME / 4)) ** 2)
    if abs(slope) * (in_a[-1] - in_a[0]) / 2 < _DRIFT:
        return Line(middle_of(shifts), 1.0, pitch)
    return Line(float(shift - slope * middle), float(1 + slope), pitch)


def trace_over(a: Subject, b: Subject, line: Line, span: Span) -> Trace:
    """All of a span, whether it agrees or not."""
    own, others, back = _strong(a, span), _strong(b, line.in_b(span)), line.reversed
    times = np.concatenate([a.times[own], back.offset + back.stretch * b.times[others]])
    agrees = np.concatenate([_partners(a, b, line, own), _partners(b, a, back, others)]) >= 0
    order = times.argsort(kind="stable")
    return Trace(line, span, times[order], agrees[order])


def _around(trace: Trace, time: float) -> Trace | None:
    """The part of a trace, around a time, in which its landmarks agree."""
    near = trace.within(Span(time, time).widened(_NEAR_SEED))
    least = max(_LEAST_SHARE, _LEAST_OF_SEED * near.votes / max(len(near.times), 1))
    scores, middle = trace.agrees - least, int(trace.times.searchsorted(time))
    first, end = middle - _reach(scores[:middle][::-1]), middle + _reach(scores[middle:])
    agreeing = trace.times[first:end][trace.agrees[first:end]]
    return trace.within(Span(float(agreeing[0]), float(agreeing[-1]))) if len(agreeing) >= _FEWEST_FITTED else None


def _reach(scores: NDArray[np.floating]) -> int:
    """How many scores from the first add up to most, before patience runs out."""
    sums = np.concatenate([[0.0], scores.cumsum()])
    is_lost = np.maximum.accumulate(sums) - sums > _PATIENCE
    return int(sums[: is_lost.argmax() or None].argmax())
