"""Comparing two videos while keeping the evidence of each stage, for `provena explain`."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from provena_desktop.index import native
from provena_desktop.index.native import Rows
from provena_desktop.index.rows import PROPOSING_RADIUS
from provena_desktop.kinds.video import METHOD
from provena_desktop.kinds.video.align import agreement, hashes_only, search
from provena_desktop.kinds.video.align.rows import usable_samples
from provena_desktop.kinds.video.align.subject import Subject
from provena_desktop.kinds.video.align.trace import Trace
from provena_desktop.kinds.video.compare import compare, goes_first, has_features
from provena_desktop.kinds.video.describe.changes import describe
from provena_desktop.kinds.video.insets import with_insets
from provena_desktop.model.evidence import Curve, Explanation, Stage
from provena_desktop.model.match import Match
from provena_desktop.model.spans import Span
from provena_desktop.model.thresholds import Thresholds

# The most points in a plotted curve. More show finer detail, and make the explanation larger.
_MOST_POINTS = 2000
# Rows that are searched for the closest hash, when none is close enough to vote. More are surer, and take longer.
_MOST_PROBES = 500
_CONTEXT = 2.0  # seconds that are plotted beyond each end of an alignment


def explain(a: Subject, b: Subject, thresholds: Thresholds) -> Explanation:
    """How far two videos get through matching, with the evidence. Its matches are those of `compare`."""
    is_decoded = has_features(a, b)
    usable = (usable_samples(side.fingerprint).sum() if is_decoded else len(side.voting_rows) for side in (a, b))
    explanation = Explanation(
        stage=Stage.SAMPLES,
        matches=(),
        samples=(len(a.times), len(b.times)),
        usable=(int(next(usable)), int(next(usable))),
        thresholds=thresholds,
        method=METHOD,
        radius=thresholds.distance if is_decoded else hashes_only.RADIUS,
    )
    a_rows, b_rows = (a.rows.rows, b.rows.rows) if is_decoded else (a.voting_rows, b.voting_rows)
    if not len(a_rows) or not len(b_rows):
        return explanation
    if not is_decoded:
        return _by_hashes(_voted(explanation, a_rows, [b_rows], hashes_only.RADIUS), a, b)
    return _by_sketches(_voted(explanation, a_rows, [b_rows, b.transposed_rows], PROPOSING_RADIUS), a, b)


def _voted(explanation: Explanation, a: Rows, turns: list[Rows], radius: int) -> Explanation:
    """The votes of the hashes alone. Rows that are given in two turns may also be flipped."""
    lowest, highest = hashes_only.shift_range(a, turns[0])
    step, flips = hashes_only.STEP, len(turns) > 1

    def boards(voters: Rows, radius: int, slack: float) -> NDArray[Any]:
        every = range(len(voters))
        return np.array([native.vote(voters, every, b, radius, (lowest, highest, step), slack, flips) for b in turns])

    board = boards(a, radius, step if flips else hashes_only.SLACK)
    votes = board["votes"].max(axis=0)
    shifts = lowest + np.arange(len(votes)) * step
    if not votes.any():
        closest = boards(a[np.arange(0, len(a), len(a) // _MOST_PROBES + 1)], 256, 0)["distance"].min()
        return replace(explanation, stage=Stage.HASHES, closest=int(closest), votes_by_shift=_curve(shifts, votes))
    best = np.flatnonzero(votes == votes.max())
    return replace(
        explanation,
        stage=Stage.PICTURES if flips else Stage.VOTES,
        closest=int(board["distance"].min()),
        shift=float(shifts[best[len(best) // 2]]),
        votes=int(votes.max()),
        votes_by_shift=_curve(shifts, votes),
    )


def _by_hashes(explanation: Explanation, a: Subject, b: Subject) -> Explanation:
    def distances(shift: float) -> Curve:
        near = hashes_only.nearest(a.voting_rows, b.voting_rows, shift)
        return _curve(near.times, near.distances)

    if matches := compare(a, b, explanation.thresholds):
        return _matched(explanation, matches, [distances(match.shift) for match in matches])
    return replace(explanation, distances=() if explanation.shift is None else (distances(explanation.shift),))


def _by_sketches(explanation: Explanation, a: Subject, b: Subject) -> Explanation:
    thresholds, is_swapped = explanation.thresholds, not goes_first(a, b)
    in_order = (b, a) if is_swapped else (a, b)
    traces = search.find_traces(*in_order, thresholds)
    chosen, insets = with_insets(*in_order, search.choose(traces, thresholds), thresholds)
    found = [(describe(trace), _distances(trace, is_swapped, thresholds)) for trace in chosen]
    for each in insets:
        is_host_second = each.is_swapped != is_swapped
        curve = _distances(each.trace, is_host_second, thresholds, 0.0 if is_host_second else each.start)
        found.append((each.described(), curve))
    if found:
        found = [(match.swapped if is_swapped else match, curve) for match, curve in found]
        found.sort(key=lambda each: (each[0].a.span, each[0].b.span))
        return _matched(explanation, [match for match, _ in found], [curve for _, curve in found])
    if not traces:
        return explanation
    best = max(traces, key=lambda trace: (search.is_long_enough(trace, thresholds), trace.run.votes))
    shift = best.line.span(best.span).start - best.span.start
    return replace(
        explanation,
        stage=Stage.STILLNESS if search.is_long_enough(best, thresholds) else Stage.VOTES,
        shift=round(float(-shift if is_swapped else shift), 3),
        votes=best.run.votes,
        motion=best.motion.stated,
        distances=(_distances(best, is_swapped, thresholds),),
    )


def _matched(explanation: Explanation, matches: list[Match], distances: list[Curve]) -> Explanation:
    return replace(explanation.with_matches(matches), distances=tuple(distances))


def _distances(trace: Trace, is_swapped: bool, thresholds: Thresholds, start: float = 0.0) -> Curve:
    a, b = trace.pair.a, trace.pair.b
    around, in_b = trace.span.widened(_CONTEXT), trace.line.reversed.span(Span(0.0, b.facts.seconds))
    samples = np.union1d(
        a.samples_in(Span(max(around.start, in_b.start), min(around.end, in_b.end))), trace.run.samples
    )
    distances = agreement.measure(trace.pair, samples, trace.line, thresholds.distance).distances
    times = a.times[samples]
    return _curve(np.maximum(trace.line.at(times), 0) if is_swapped else start + times, distances)


def _curve(x: NDArray[Any], y: NDArray[Any]) -> Curve:
    """A curve of at most `_MOST_POINTS` points. A longer one is thinned so that it keeps its peaks."""
    if not len(x):
        return Curve()
    starts = np.arange(0, len(x), len(x) // _MOST_POINTS + 1)
    points = x[starts].astype(float).round(3), np.maximum.reduceat(y, starts).astype(float).round(1)
    return Curve(*(tuple(values.tolist()) for values in points))
