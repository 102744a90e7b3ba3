"""Placing footage by its loudness, where too little moves for the pictures to say which moment is which."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from provena_desktop.kinds.sound_check.smoothing import smoothed
from provena_desktop.kinds.video.align import agreement, lines
from provena_desktop.kinds.video.align.lines import Line
from provena_desktop.kinds.video.align.subject import Subject, Times
from provena_desktop.kinds.video.align.trace import Trace, along
from provena_desktop.kinds.video.fingerprint.fingerprint import Floats
from provena_desktop.kinds.video.fingerprint.loudness import AUDIBLE, MOMENTS_PER_SECOND, levels_at
from provena_desktop.model.match import Rule
from provena_desktop.model.spans import Span
from provena_desktop.model.thresholds import Thresholds

# Moments of `a` that are sought in `b` at once, and the fewest. Shorter probes find shorter pieces, and more by chance.
_PROBE, _SHORTEST_PROBE = 32, 12
# The most probes, evenly spread. More find more pieces of a re-cut lecture, and take longer.
_MOST_PROBES = 12
# The correlation of loudness from which a probe is found. Lower values have more other sound decoded in vain.
_ALIKE = 0.8
# Music repeats. The pictures' own line is kept if it correlates within this of the best.
_AS_GOOD = 0.05
# Moments over which loudness is averaged, to be taken out and to be compared. More blur where the sound parts.
_SMOOTHING = 9
# The squared levels by which rounding alone makes a band vary. Higher values take quiet speech for a pause.
_ROUNDING = 0.5
# Seconds within which an end snaps to a video's, and a shift to the pictures' own. Higher values hide small trims.
_SAME_END, _SAME_SHIFT = 1.0, 0.07


def placed_by_sound(found: Trace, thresholds: Thresholds) -> Iterator[Trace]:
    """The same framing, along each line on which the two videos' first tracks grow loud and soft together."""
    a, b = found.pair.a, found.pair.b
    if not all(side.facts.audible and len(side.features.sound) for side in (a, b)):
        return
    ours, theirs = _changes(_levels(a)), _changes(_levels(b))
    length = min(_PROBE, len(ours), len(theirs))
    if length < _SHORTEST_PROBE:
        return
    known: list[Span] = []
    for first in np.unique(np.linspace(0, len(ours) - length, min(2 * len(ours) // length, _MOST_PROBES), dtype=int)):
        middle = (first + length / 2) / MOMENTS_PER_SECOND
        if any(span.holds(middle) for span in known):
            continue
        offset = _offset(ours[first : first + length], theirs, first, found.line)
        if offset is None:
            continue
        is_own = found.line.pace == 1 and abs(offset - found.line.offset) < _SAME_SHIFT
        line = found.line if is_own else lines.on_frames(Line(offset), a, b)
        known.append(span := _heard_alike(found, line, offset, middle))
        if heard := along(found, line, span, thresholds):
            yield replace(
                heard, rule=Rule.BORDERLINE if heard.rule is Rule.MOTION_DIFFERS else heard.rule, is_heard=True
            )


def _levels(side: Subject, moments: Times | None = None) -> Floats:
    track = side.features.sound[0]
    return np.maximum(track if moments is None else levels_at(track, moments), AUDIBLE).astype(np.float32)


def _changes(levels: Floats) -> Floats:
    """How each band departs from its level of the moment, which a change of volume or tone leaves alone."""
    return levels - smoothed(levels, _SMOOTHING)


def _offset(probe: Floats, theirs: Floats, first: int, own: Line) -> float | None:
    """The seconds by which `b` is ahead where it has this probe, which starts at moment `first` of `a`."""
    floor = _ROUNDING * probe.size / 4
    shared = sum(np.correlate(band, wanted) for band, wanted in zip(theirs.T, probe.T, strict=True))
    sizes = np.convolve((theirs**2).sum(axis=1), np.ones(len(probe)), "valid")
    scores = shared / np.sqrt((sizes + floor) * ((probe**2).sum() + floor))
    best, expected = int(scores.argmax()), round(first + own.offset * MOMENTS_PER_SECOND)
    if own.pace == 1 and 0 <= expected < len(scores) and scores[expected] > scores[best] - _AS_GOOD:
        best = expected
    if scores[best] < _ALIKE:
        return None
    if not 0 < best < len(scores) - 1:
        return (best - first) / MOMENTS_PER_SECOND
    before, peak, after = scores[best - 1 : best + 2].tolist()
    between = (after - before) / max(2 * (2 * peak - before - after), 1e-6)
    return (best + min(max(between, -0.5), 0.5) - first) / MOMENTS_PER_SECOND


def _heard_alike(found: Trace, line: Line, offset: float, around: float) -> Span:
    """The seconds of `a`, around a time, for which the sound agrees or neither video has any."""
    a, b = found.pair.a, found.pair.b
    in_b = agreement.overlap(found.pair, line)
    shared = Span(max(in_b.start, 0.0), min(in_b.end, a.facts.seconds))
    moments = np.arange(int(shared.start * MOMENTS_PER_SECOND), int(shared.end * MOMENTS_PER_SECOND) + 1, dtype=float)
    if not len(moments):
        return Span(around, around)
    ours, theirs = _changes(_levels(a, moments)), _changes(_levels(b, moments + offset * MOMENTS_PER_SECOND))
    error, size = (smoothed(each, _SMOOTHING).mean(axis=1) for each in ((ours - theirs) ** 2, ours**2 + theirs**2))
    partings = moments[error > 0.5 * size + _ROUNDING] / MOMENTS_PER_SECOND
    partings = partings[(partings > shared.start + _SAME_END) & (partings < shared.end - _SAME_END)]
    starts, ends = partings[partings < around], partings[partings >= around]
    return Span(float(starts.max(initial=shared.start)), float(ends.min(initial=shared.end)))
