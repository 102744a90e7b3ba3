"""Which seeds to follow, and which of the alignments that they lead to are matches."""

from provena_desktop.matching.seeds import find_seeds
from provena_desktop.matching.subject import Subject
from provena_desktop.matching.trace import Trace, trace
from provena_desktop.model import spans
from provena_desktop.model.match import Kind
from provena_desktop.model.spans import Span
from provena_desktop.model.thresholds import Thresholds

LEAST_SECONDS = 1.9
MOST_OF_A_VIDEO = 0.8

_PATIENCE = 6  # seeds that lead to no copy, after which a short pair is given up
_MORE_PATIENCE_PER_SECOND = 0.05
_MOST_PATIENCE = 200
_SLACK = 0.5  # seconds by which the ends of neighbouring matches may overlap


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
        if found and found.rule.kind is Kind.COPY and is_long_enough(found, thresholds):
            copies.append((found.span, found.line.span(found.span)))
        elif (patience := patience - 1) <= 0:
            break
    return traces


def is_long_enough(found: Trace, thresholds: Thresholds) -> bool:
    a, b = found.overlay.a, found.overlay.b
    in_a, in_b = found.span.seconds, found.span.seconds * found.line.pace
    if in_a >= MOST_OF_A_VIDEO * a.facts.seconds and in_b >= MOST_OF_A_VIDEO * b.facts.seconds:
        return found.run.votes >= min(thresholds.votes, MOST_OF_A_VIDEO * len(a.times))
    return found.run.votes >= thresholds.votes and min(in_a, in_b) >= LEAST_SECONDS


def is_telling(found: Trace) -> bool:
    """Unrelated videos share still pictures, such as colour bars, so those count only if they fill a video."""
    footage = found.overlay.a.facts.footage
    matched = spans.total(spans.intersect(footage, [found.span]))
    return found.motion.moves or matched >= MOST_OF_A_VIDEO * spans.total(footage)


def choose(traces: list[Trace], thresholds: Thresholds) -> list[Trace]:
    """The separate matches. A copy may repeat seconds of one side; a look-alike must be new on both."""
    chosen: list[Trace] = []
    worthy = [found for found in traces if is_long_enough(found, thresholds) and is_telling(found)]
    for found in sorted(worthy, key=_merit, reverse=True):
        new_in_a = _new_share(found.span, [known.span for known in chosen])
        new_in_b = _new_share(found.line.span(found.span), [known.line.span(known.span) for known in chosen])
        if max(new_in_a, new_in_b) > 0.5 if found.rule.kind is Kind.COPY else min(new_in_a, new_in_b) > 0.9:
            chosen.append(found)
    return chosen


def _merit(found: Trace) -> tuple[bool, float]:
    return found.rule.kind is Kind.COPY, found.run.votes * max(found.motion.correlation, 0.3) ** 4


def _new_share(span: Span, known: list[Span]) -> float:
    return spans.total(spans.subtract([span], [other.widened(-_SLACK / 2) for other in known])) / span.seconds
