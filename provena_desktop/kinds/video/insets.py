"""Matches between a video and one that shows it as an inset, or beside another."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from provena_desktop.kinds.video.align.search import choose, find_traces
from provena_desktop.kinds.video.align.subject import Subject
from provena_desktop.kinds.video.align.trace import Trace
from provena_desktop.kinds.video.describe.changes import describe
from provena_desktop.kinds.video.fingerprint.fingerprint import Inset
from provena_desktop.model import spans
from provena_desktop.model.match import Change, Kind, Match, Side
from provena_desktop.model.spans import Span
from provena_desktop.model.thresholds import Thresholds

# The least share of a box, and of the video in it, that the two must have in common. Lower values take a part of a
# copy for an inset.
_OF_THE_BOX, _OF_THE_CLIP = 0.7, 0.25
# Share of a frame, or of a clip, from which it counts as all of it. Higher values call more copies insets, or cropped.
_ALL = 0.9
# Seconds that a clip may have beyond a match, and not be trimmed. Lower values mistake an inexact end for a trim.
_LEAST_TRIM = 0.5
# Share of its seconds, on each side, that a match must have in another to repeat it. Higher values list more twice.
_REPEATED = 0.5


class InsetTrace(NamedTuple):
    """A trace of one of a host's insets, which is its side `a`, in the clip that it shows."""

    host: Subject
    inset: Inset
    trace: Trace
    is_swapped: bool
    """Whether the host is the video that was given second."""

    @property
    def start(self) -> float:
        """The host's time at the inset's second 0."""
        return float(self.host.times[self.inset.first])

    def described(self) -> Match:
        """Seen from the video that was given first. Only sketches were kept, so a grade or a caption goes unlisted."""
        trace, clip = self.trace, self.trace.pair.b
        framing = trace.framing._replace(a=self.inset.area.part(trace.framing.a))
        in_clip = Span(*np.clip(trace.line.span(trace.span), 0, clip.facts.seconds).round(3).tolist())
        in_host = Span(*(round(self.start + time, 3) for time in trace.span))
        pixels = [
            each.width * each.height * area.area
            for each, area in ((self.host.facts, framing.a), (clip.facts, framing.b))
        ]
        is_done = {
            Change.INSET: True,
            Change.RE_ENCODED: True,
            Change.TRIMMED: clip.facts.seconds - in_clip.seconds > _LEAST_TRIM,
            Change.CROPPED: framing.b.area < _ALL * clip.area(clip.samples_around(in_clip)).area,
            Change.MIRRORED: framing.turn.mirrors,
            Change.ROTATED: framing.turn.rotates,
            Change.SPEED: trace.line.pace != 1,
        }
        changes = frozenset(change for change, is_so in is_done.items() if is_so)
        match = Match(
            Side(self.host.content, in_host, changes),
            Side(clip.content, in_clip),
            trace.rule,
            votes=trace.run.votes,
            samples=int(trace.run.has_content.sum()),
            distance=round(float(np.median(trace.run.distances[trace.run.has_content])), 1),
            motion=round(trace.motion.correlation, 3) if trace.motion.moves else None,
            changes=changes,
            framing=framing,
            detail=round((pixels[1] / pixels[0]) ** 0.5, 3),
        )
        return match.swapped if self.is_swapped else match


def with_insets(
    a: Subject, b: Subject, traces: Sequence[Trace], thresholds: Thresholds
) -> tuple[list[Trace], list[InsetTrace]]:
    """The insets by which either video shows the other, and those of their `traces` that no inset explains better."""
    found = [*_traced(a, b, False, thresholds), *_traced(b, a, True, thresholds)]
    if not found:
        return list(traces), []
    plain = [(trace, describe(trace)) for trace in traces]
    chosen: list[InsetTrace] = []
    for each in sorted(found, key=_merit, reverse=True):
        match = each.described()
        if match.kind is not Kind.COPY and (plain or chosen):
            break
        is_known = any(_repeats(match, other) and _is_plain_copy(other, each.is_swapped) for _, other in plain)
        if not is_known and not any(_repeats(match, other.described()) and _is_there(each, other) for other in chosen):
            chosen.append(each)
            plain = [(trace, other) for trace, other in plain if not _repeats(other, match)]
    return [trace for trace, _ in plain], chosen


def _traced(host: Subject, clip: Subject, is_swapped: bool, thresholds: Thresholds) -> Iterator[InsetTrace]:
    for inset, alone in host.insets:
        for trace in choose(find_traces(alone, clip, thresholds), thresholds):
            if trace.framing.a.area >= _OF_THE_BOX and trace.framing.b.area >= _OF_THE_CLIP:
                yield InsetTrace(host, inset, trace, is_swapped)


def _merit(found: InsetTrace) -> tuple[bool, float]:
    return found.trace.rule.kind is Kind.COPY, found.trace.run.votes * found.trace.motion.correlation


def _repeats(match: Match, other: Match) -> bool:
    return all(
        spans.total(spans.intersect([own.span], [its.span])) > _REPEATED * own.span.seconds
        for own, its in ((match.a, other.a), (match.b, other.b))
    )


def _is_there(one: InsetTrace, other: InsetTrace) -> bool:
    """Whether two boxes lie over each other. A host may show one clip in two places."""
    return one.is_swapped != other.is_swapped or one.inset.area.overlap(other.inset.area) > 0.1


def _is_plain_copy(match: Match, is_swapped: bool) -> bool:
    """Whether the supposed host shows nothing but the clip, and perhaps bars."""
    match = match.swapped if is_swapped else match
    return match.framing.a.area >= _ALL or Change.BARS in match.a.edits
