"""From an alignment to a match: what differs between its sides, and which of them it was done to."""

from typing import NamedTuple

import numpy as np

from provena_desktop.kinds.video.align.register import stretch
from provena_desktop.kinds.video.align.subject import Samples, Subject
from provena_desktop.kinds.video.align.trace import Trace
from provena_desktop.kinds.video.describe import edges
from provena_desktop.kinds.video.describe.appearance import compare_appearance
from provena_desktop.kinds.video.describe.covering import shows_small, sides_with_insets
from provena_desktop.kinds.video.describe.edges import Surround
from provena_desktop.kinds.video.describe.generation import Generation, compare_generations
from provena_desktop.kinds.video.describe.own_sound import has_own_sound
from provena_desktop.model import spans
from provena_desktop.model.framing import Framing
from provena_desktop.model.match import Change, Match, Side
from provena_desktop.model.spans import Span

# The most samples at which a match's pictures are compared. More are steadier, and slower.
_SAMPLES = 12
# Seconds left unmatched at an end that count as a trim. Lower values mistake an inexact end for one.
_LEAST_TRIM = 0.2
# Ratio of pixels along a side from which a picture counts as resized. Lower values report smaller changes.
_LEAST_RESIZE = 1.03
# Ratio of frame rates from which the rate counts as changed. Lower values report smaller changes.
_LEAST_RATE_CHANGE = 1.03
# Ratio of shapes above which a picture counts as stretched, and so resized. Lower values report slighter stretches.
_LEAST_STRETCH = 1.04


class _Finding(NamedTuple):
    change: Change
    side: int | None = None
    """0 for `a` and 1 for `b`, if it is evident which of them was changed."""


def describe(trace: Trace) -> Match:
    """The match for a trace, with its changes and the side that each was made to."""
    a, b, run, line = trace.pair.a, trace.pair.b, trace.run, trace.line
    in_b = line.span(trace.span)
    in_b = Span(max(in_b.start, 0.0), min(in_b.end, b.facts.seconds))
    usable = run.samples[run.agrees & run.has_content]
    framing, findings, detail = _compare_pictures(trace, usable[:: -(-len(usable) // _SAMPLES)])
    findings += _trims((a, b), (trace.span, in_b))
    edits = [frozenset(change for change, changed in findings if changed == side) for side in (0, 1)]
    return Match(
        Side(a.content, _rounded(trace.span), edits[0], has_own_sound(a, b, trace.span, line)),
        Side(b.content, _rounded(in_b), edits[1], has_own_sound(b, a, in_b, line.reversed)),
        trace.rule,
        votes=run.votes,
        samples=int(run.has_content.sum()),
        distance=round(float(np.median(run.distances[run.has_content])), 1),
        motion=trace.motion.stated,
        changes=frozenset(finding.change for finding in findings),
        framing=framing,
        detail=detail,
    )


def _rounded(span: Span) -> Span:
    return Span(round(span.start, 3) + 0.0, round(span.end, 3))


def _compare_pictures(trace: Trace, samples: Samples) -> tuple[Framing, list[_Finding], float]:
    a, b = trace.pair.a, trace.pair.b
    if _is_remux(trace):
        return Framing(), [], 1.0
    b_samples = b.nearest_samples(trace.line.at(a.times[samples]))
    sketches = a.features.sketches[samples].astype(np.float32), b.features.sketches[b_samples].astype(np.float32)
    framing = edges.widest(trace.framing, *sketches)
    areas = a.area(samples), b.area(b_samples)
    surrounds = [edges.surround(*side) for side in zip(sketches, (framing.a, framing.b), areas, strict=True)]
    # Detail and colours were measured within flat bars, so only those leave them comparable.
    is_same_picture = not any(map(edges.reaches_past, areas, (framing.a, framing.b)))
    appearance = compare_appearance(trace, samples, surrounds == [Surround.NOTHING] * 2)
    is_same_picture &= not appearance.is_middle_covered
    generation = compare_generations(trace, (framing.a, framing.b), is_same_picture, appearance.is_recoloured)
    findings = _as_host(surrounds, framing, generation.pixels) or _reframings(surrounds, generation.later)
    if appearance.has_overlay:
        findings.append(_Finding(Change.OVERLAY, appearance.overlaid(generation.later)))

    overlaid = next((side for change, side in findings if change is Change.OVERLAY), None)
    findings += [_Finding(Change.INSET, side) for side in sides_with_insets(trace, overlaid)]

    # What shows no direction by itself was done to the side that is evidently the copy.
    edited = {side for _, side in findings if side is not None}
    if appearance.greyed is not None:
        edited.add(appearance.greyed)
    later = min(edited) if len(edited) == 1 else None if edited or appearance.has_overlay else generation.later
    if a.facts.hdr != b.facts.hdr:
        later = int(a.facts.hdr)
    if appearance.is_recoloured or a.facts.hdr != b.facts.hdr:
        findings.append(_Finding(Change.RECOLOURED, later if appearance.greyed is None else appearance.greyed))
    is_done = {
        Change.RE_ENCODED: True,
        Change.MIRRORED: framing.turn.mirrors,
        Change.ROTATED: framing.turn.rotates,
        Change.SPEED: trace.line.pace != 1,
    }
    findings += [_Finding(change, later) for change, is_so in is_done.items() if is_so]
    findings += _rate_changes(a, b, trace.line.pace, later)
    findings += _resizes(trace, framing, generation, later)
    return framing, findings, round(generation.detail, 3)


def _is_remux(trace: Trace) -> bool:
    a, b = trace.pair.a.facts, trace.pair.b.facts
    is_alike = (a.codec, a.width, a.height, a.hdr) == (b.codec, b.width, b.height, b.hdr)
    return trace.motion.is_identical and is_alike and not trace.framing.turn and trace.line.pace == 1


def _as_host(surrounds: list[Surround], framing: Framing, pixels: float) -> list[_Finding]:
    """An inset whose box went unnoticed would otherwise pass for a crop of its host."""
    return [
        _Finding(Change.INSET, side)
        for side, (shared, shrinking) in enumerate([(framing.a, pixels), (framing.b, 1 / pixels)])
        if surrounds[side] is Surround.PICTURE and shows_small(shared, shrinking)
    ]


def _reframings(surrounds: list[Surround], later: int | None) -> list[_Finding]:
    findings = []
    for side, surround in enumerate(surrounds):
        if surround is Surround.BARS:
            findings.append(_Finding(Change.BARS, side))
        elif surround is Surround.PICTURE:
            findings.append(_Finding(Change.CROPPED, 1 - side))
        elif surround is Surround.FLAT:
            findings.append(_Finding(Change.BARS if later == side else Change.CROPPED, later))
    return findings


def _rate_changes(a: Subject, b: Subject, pace: float, later: int | None) -> list[_Finding]:
    """The change of frame rate, if any. The higher rate may be padding, so the lower is not always the edit."""
    ratio = max(b.facts.frame_rate, 0.001) / max(a.facts.frame_rate, 0.001)
    if min(abs(np.log(ratio)), abs(np.log(ratio * pace))) < np.log(_LEAST_RATE_CHANGE):
        return []
    has_fewer_bits = (ratio < 1) == (b.facts.bit_rate < a.facts.bit_rate)
    return [_Finding(Change.FRAME_RATE, int(ratio < 1) if later is None and has_fewer_bits and pace == 1 else later)]


def _resizes(trace: Trace, framing: Framing, generation: Generation, later: int | None) -> list[_Finding]:
    is_stretched = abs(np.log(stretch(framing, trace.pair.a, trace.pair.b))) > np.log(_LEAST_STRETCH)
    if abs(np.log(generation.pixels)) < np.log(_LEAST_RESIZE) and not is_stretched:
        return []
    return [_Finding(Change.RESIZED, later)]


def _trims(subjects: tuple[Subject, Subject], matched: tuple[Span, Span]) -> list[_Finding]:
    """The trim, if any. A side is blamed if it stops where the other's shot goes on, and has no footage of its own."""
    rest = [
        spans.subtract([Span(0.0, subject.facts.seconds)], [span.widened(_LEAST_TRIM)])
        for subject, span in zip(subjects, matched, strict=True)
    ]
    if not any(rest):
        return []
    for side, other in (0, 1), (1, 0):
        has_own = spans.total(spans.subtract(rest[side], subjects[side].facts.blank)) > _LEAST_TRIM
        goes_on = any(
            spans.intersect(spans.subtract(rest[other], subjects[other].facts.blank), [near])
            and not subjects[other].features.cuts[subjects[other].samples_in(near)].any()
            for near in (Span(end, end).widened(2 * _LEAST_TRIM) for end in matched[other])
        )
        if goes_on and not has_own and spans.total(rest[other]) > spans.total(rest[side]) + _LEAST_TRIM:
            return [_Finding(Change.TRIMMED, side)]
    return [_Finding(Change.TRIMMED)]
