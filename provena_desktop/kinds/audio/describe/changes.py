"""Turning a finding into a match, with what was changed."""

from collections.abc import Sequence

from provena_desktop.kinds.audio.align.judge import Finding
from provena_desktop.kinds.audio.align.subject import Subject
from provena_desktop.model import spans
from provena_desktop.model.match import NO_CHANGES, Change, Match, Rule, Side
from provena_desktop.model.spans import Span

# Seconds that one side must lack to be trimmed. Encoders pad by less.
_LEAST_TRIM = 0.3
# Speeds that differ by a smaller share are those of two clocks, and not an edit.
_LEAST_SPEED = 0.0008
# Decibels from which the level, its riding and the tone count as changed. Lower values report what encoders do.
_LEAST_LEVEL, _LEAST_RIDING, _LEAST_TONE = 1.5, 1.0, 2.8


def describe(finding: Finding, every: Sequence[Finding], sides: tuple[Subject, Subject], ids: tuple[int, int]) -> Match:
    """`every` has all the findings of the two. Only a trim shows on which side it was made."""
    (trace, rule, likeness), line = finding, finding.trace.line
    rest_of_a = sides[0].seconds - spans.total(each.trace.span for each in every)
    rest_of_b = sides[1].seconds - spans.total(each.trace.line.in_b(each.trace.span) for each in every)
    is_copy, is_paced = rule is Rule.SAME_SOUND, abs(line.stretch - 1) > _LEAST_SPEED
    has_own_pitch = abs(line.pitch * line.stretch - 1) <= abs(line.pitch - 1) + _LEAST_SPEED
    is_done = {
        Change.TRIMMED: is_copy and max(rest_of_a, rest_of_b) > _LEAST_TRIM,
        Change.RE_ENCODED: is_copy,
        Change.SPEED: is_paced and has_own_pitch,
        Change.TEMPO: is_paced and not has_own_pitch,
        Change.LEVEL: is_copy and (abs(likeness.level) > _LEAST_LEVEL or likeness.riding > _LEAST_RIDING),
        Change.TONE: is_copy and likeness.tone > _LEAST_TONE,
    }

    def side(place: int, span: Span, rest: float) -> Side:
        is_trimmed = is_done[Change.TRIMMED] and rest <= _LEAST_TRIM
        span = Span(max(round(float(span.start), 3), 0.0), min(round(float(span.end), 3), sides[place].seconds))
        return Side(ids[place], span, frozenset({Change.TRIMMED}) if is_trimmed else NO_CHANGES)

    return Match(
        side(0, trace.span, rest_of_a),
        side(1, line.in_b(trace.span), rest_of_b),
        rule,
        votes=trace.votes,
        samples=len(trace.agrees),
        changes=frozenset(change for change, is_so in is_done.items() if is_so),
    )
