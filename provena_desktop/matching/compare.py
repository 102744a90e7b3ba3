"""Every match between two videos."""

from provena_desktop.matching.seeds import Seed, find_seeds
from provena_desktop.matching.subject import Subject
from provena_desktop.matching.trace import Trace, trace
from provena_desktop.model import spans
from provena_desktop.model.match import Kind
from provena_desktop.model.spans import Span
from provena_desktop.model.thresholds import Thresholds

_PATIENCE = 6  # seeds that lead to no copy, after which a short pair is given up
_MORE_PATIENCE_PER_SECOND = 0.05
_MOST_PATIENCE = 200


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
