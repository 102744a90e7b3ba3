"""Every match between two videos."""

import numpy as np

from provena_desktop.matching.hashes_only import compare_hashes
from provena_desktop.matching.seeds import find_seeds
from provena_desktop.matching.subject import Subject
from provena_desktop.matching.trace import Trace, trace
from provena_desktop.model import spans
from provena_desktop.model.match import Change, Kind, Match, Side
from provena_desktop.model.spans import Span
from provena_desktop.model.thresholds import Thresholds

_PATIENCE = 6  # seeds that lead to no copy, after which a short pair is given up
_MORE_PATIENCE_PER_SECOND = 0.05
_MOST_PATIENCE = 200


def compare(a: Subject, b: Subject, thresholds: Thresholds) -> list[Match]:
    """In order of time in `a`. Neither the videos' IDs nor which one comes first changes what is found."""
    if _rank(b) < _rank(a):
        matches = [match.swapped for match in _compare(b, a, thresholds)]
    else:
        matches = _compare(a, b, thresholds)
    return sorted(matches, key=lambda match: (match.a.span, match.b.span))


def _rank(subject: Subject) -> tuple[float, bytes]:
    return subject.facts.seconds, subject.fingerprint.hashes.tobytes()


def _compare(a: Subject, b: Subject, thresholds: Thresholds) -> list[Match]:
    if a.fingerprint.looks is None or b.fingerprint.looks is None:
        return compare_hashes(a, b, thresholds.votes)
    matches: list[Match] = []
    for t in sorted(find_traces(a, b, thresholds), key=lambda t: (t.rule.kind is not Kind.COPY, -t.run.votes)):
        span = t.span
        if t.run.votes < thresholds.votes or any(spans.intersect([span.widened(-0.5)], [m.a.span]) for m in matches):
            continue
        sides = Side(a.video, span), Side(b.video, t.line.span(span))
        distance = float(np.median(t.run.distances))
        changes = frozenset({Change.RE_ENCODED})
        matches.append(
            Match(*sides, t.rule, t.run.votes, len(t.run.samples), distance, t.motion.correlation, changes, t.framing)
        )
    return matches


def find_traces(a: Subject, b: Subject, thresholds: Thresholds) -> list[Trace]:
    copies: list[tuple[Span, Span]] = []
    traces: list[Trace] = []
    patience = min(_PATIENCE + a.facts.seconds * _MORE_PATIENCE_PER_SECOND, _MOST_PATIENCE)
    for seed in find_seeds(a, b):
        a_is_taken = any(span.widened(0.3).holds(a.times[seed.sample]) for span, _ in copies)
        taken = spans.merge(span.widened(1.0) for _, span in copies) if a_is_taken else []
        if any(span.holds(b.times[seed.b_sample]) for span in taken):
            continue
        found = trace(a, b, seed, taken, thresholds)
        if found:
            traces.append(found)
        if found and found.rule.kind is Kind.COPY and found.run.votes >= thresholds.votes:
            copies.append((found.span, found.line.span(found.span)))
        elif (patience := patience - 1) <= 0:
            break
    return traces
