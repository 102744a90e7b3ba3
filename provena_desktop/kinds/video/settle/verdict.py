"""What decoding makes of each trace that the sketches left in doubt."""

from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from provena_desktop.kinds.video.align import search
from provena_desktop.kinds.video.align.lines import Line
from provena_desktop.kinds.video.align.trace import Trace, along
from provena_desktop.kinds.video.describe.changes import describe
from provena_desktop.kinds.video.settle.footage import Footage
from provena_desktop.kinds.video.settle.hearing import heard_lag
from provena_desktop.kinds.video.settle.moving import Moving, compare_motion, is_frozen
from provena_desktop.kinds.video.verify.same_streams import find_start
from provena_desktop.kinds.video.verify.stills import still_differences
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.match import Kind, Rule
from provena_desktop.model.near_misses import REFUTED, is_in_doubt
from provena_desktop.model.spans import Span
from provena_desktop.model.thresholds import Thresholds

# Traces of one pair that may be decoded in vain. More settle more pieces of a re-cut, and take longer over look-alikes.
_PATIENCE = 2
# Bytes of the longer file in which the other's first packets are looked for. More find later lossless cuts of a still.
_MOST_BYTES = 64_000_000
# Seconds by which sound may lie off the pictures and leave their line alone: a frame, or an encoder's delay.
_IN_SYNC = 0.05
# Seconds by which a trace may have stopped short at each end, because its line was out.
_SHORTFALL = 1.0
# Moments at which stills are compared: so many evenly spread, where the sketches differ most, and beside cuts.
_STILLS = 3


def settled(traces: list[Trace], paths: tuple[Path, Path], limits: Thresholds, beat: Callable[[], None]) -> list[Trace]:
    """The matches that are left of these, given best first, once none is in doubt. Raises `Unreadable`."""
    done = [found for found in traces if not _is_in_doubt(found)]
    if len(done) == len(traces):
        return done
    pair = traces[0].pair
    with (
        closing(Footage(paths[0], pair.a.facts, beat)) as a,
        closing(Footage(paths[1], pair.b.facts, beat)) as b,
    ):
        for found in filter(_is_in_doubt, traces):
            verdict = replace(found, rule=Rule.UNPROVEN)
            if sum(each.rule in REFUTED for each in done) < _PATIENCE:
                with suppress(Unreadable):  # it is damaged there, or its share of frames is spent
                    verdict = _judged(found, a, b, limits, beat)
            done.append(verdict)
    return search.distinct(done, limits)


def _is_in_doubt(found: Trace) -> bool:
    return is_in_doubt(found.rule, found.motion.stated)


def _judged(found: Trace, a: Footage, b: Footage, limits: Thresholds, beat: Callable[[], None]) -> Trace:
    unproven, refuted = replace(found, rule=Rule.UNPROVEN), replace(found, rule=Rule.FRAMES_DIFFER)
    if not found.motion.moves and (start := _same_streams(found, a.path, b.path, beat)) is not None:
        same = _moved(found, Line(start), Span(0.0, found.pair.a.facts.seconds), limits)
        return _proven(same, Rule.SAME_STREAMS, is_identical=True) if same else unproven
    moving, line, correlation = compare_motion(found, a, b, limits)
    if moving is Moving.OTHERWISE:
        return refuted
    if moving is Moving.ALIKE:
        alike = _moved(replace(found, is_heard=False), line, found.span.widened(_SHORTFALL), limits)
        return _proven(alike, Rule.FRAMES_AGREE, decoded=correlation) if alike else unproven

    if (lag := heard_lag(found, (a.path, b.path), beat)) is not None:
        line = found.line if abs(lag) < _IN_SYNC else Line(found.line.offset + lag)
    elif not (moving is Moving.FAINTLY_ALIKE or found.rule.kind is Kind.COPY or _is_slide_show(found, a, b)):
        return unproven
    if (still := found if line == found.line else _moved(found, line, found.span, limits)) is None:
        return unproven
    match = describe(still)
    if lag is None and match.a.own_sound and match.b.own_sound:
        return unproven
    if next(still_differences(a.picture_at, b.picture_at, match, _moments(still)), None):
        return refuted
    return _proven(still, Rule.FRAMES_AGREE if lag is None else Rule.STILL_SAME_SOUND)


def _is_slide_show(found: Trace, a: Footage, b: Footage) -> bool:
    return bool(found.shared_cuts) and is_frozen(found, a, b)


def _moved(found: Trace, line: Line, span: Span, limits: Thresholds) -> Trace | None:
    """The trace along a better line, if it is still a match there."""
    moved = along(found, line, span, limits)
    return replace(moved, is_heard=found.is_heard) if moved and search.is_long_enough(moved, limits) else None


def _proven(found: Trace, rule: Rule, is_identical: bool = False, decoded: float | None = None) -> Trace:
    motion = found.motion._replace(is_identical=is_identical or found.motion.is_identical, decoded=decoded)
    return replace(found, rule=rule, motion=motion)


def _same_streams(found: Trace, a: Path, b: Path, beat: Callable[[], None]) -> float | None:
    ours, theirs = found.pair.a.facts, found.pair.b.facts
    if (ours.codec, ours.width, ours.height) != (theirs.codec, theirs.width, theirs.height):
        return None
    latest = min(theirs.seconds - ours.seconds, 8 * _MOST_BYTES / max(theirs.bit_rate, 1))
    start = find_start(a, b, found.line.offset, latest, beat)
    return start if start is None else round(start, 3) + 0.0


def _moments(found: Trace) -> list[float]:
    inner = found.span.widened(-min(0.3, found.span.seconds / 3))
    times = found.pair.a.times[found.run.samples]
    unlike = times[np.argsort(-found.run.distances, kind="stable")]
    unlike = unlike[(unlike >= inner.start) & (unlike <= inner.end)]
    by_cuts = [cut + step for cut in found.shared_cuts[:_STILLS] for step in (-0.2, 0.2) if inner.holds(cut + step)]
    return sorted({*np.linspace(*inner, _STILLS).tolist(), *unlike[:_STILLS].tolist(), *by_cuts})
