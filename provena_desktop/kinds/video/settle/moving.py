"""Whether two videos move alike at their full frame rate, judged in a few windows of a trace."""

from enum import Enum, auto

import numpy as np

from provena_desktop.kinds.video.align import lines
from provena_desktop.kinds.video.align.lines import Line
from provena_desktop.kinds.video.align.subject import Times
from provena_desktop.kinds.video.align.trace import Trace
from provena_desktop.kinds.video.fingerprint.fingerprint import Floats
from provena_desktop.kinds.video.settle.footage import Footage
from provena_desktop.kinds.video.settle.quick_motion import Likeness, compare_runs
from provena_desktop.kinds.video.settle.windows import windows
from provena_desktop.model.near_misses import LEAST_MOTION
from provena_desktop.model.spans import Span
from provena_desktop.model.thresholds import Thresholds

# Seconds by which a trace's line may be out. Higher values mend worse lines, and decode more.
_REACH = 0.7
# The same where the motion is too quick for samples, so that the line is a guess.
_WIDE_REACH = 5.0
# The most samples from which the liveliest windows are chosen.
_MOST_SAMPLES = 2000
# The correlation from which a window agrees at the normal threshold, falling as it shares more poses. Copies mostly
# pass 0.75. A gesture that is made twice can reach 0.55, though with few poses.
_ALIKE, _VARIETIES = (0.8, 0.55), (3.0, 8.0)
# The correlation below which a lively window differs. Higher values refute more heavy copies.
_UNLIKE = 0.3
# The same where the sketches agree well and many poses are shared, so that only noise can have lowered it.
_ALIKE_IN_NOISE = 0.4
# The least correlation of all the motion, the slow included. Lower values pass two takes that have one clock burnt in.
_OVERALL = 0.65
# By how much a window must agree better than at any other shift. Lower values pass another round of a repeated action.
_PROMINENCE = 0.25
# The independent poses that a window must share. Lower values pass a shared cut, or an encoder's first frames.
_LEAST_VARIETY = 3.0
# The quick motion, as a slope, that is more than grain or an encoder's noise. Lower values refute heavy copies.
_LIVELY_IN_BOTH, _LIVELY_IN_ONE = 0.1, 0.25
# The quick motion below which agreement is faint. Lower values take an encoder's work on two slides for motion.
_FAINT = 0.05
# The quick motion below which a picture is frozen. Higher values take a fixed camera's for one.
_FROZEN = 0.004
# Seconds within which two windows lie on one line: a frame or two. Higher values pass a copy with frames cut out.
_SAME_LINE = 0.11


class Moving(Enum):
    """How two videos move, where too little may move to tell."""

    ALIKE = auto()
    FAINTLY_ALIKE = auto()
    """So faintly that it may be grain, or what one encoder does to any two slides."""
    OTHERWISE = auto()
    TOO_LITTLE = auto()


def compare_motion(found: Trace, a: Footage, b: Footage, thresholds: Thresholds) -> tuple[Moving, Line, float]:
    """The verdict, with the line to the frame and the correlation along it if they move alike.

    One window that agrees shows a copy, unless another differs. If the liveliest tells nothing, no other is decoded.
    """
    line, agreeing = found.line, list[Likeness]()
    is_guess = found.motion.is_too_quick and found.motion.correlation < LEAST_MOTION
    strictness = thresholds.motion - Thresholds().motion
    # Two whole clips of a few frames have had only one chance to agree, and cannot hold many poses.
    longest = max(side.facts.seconds * side.facts.frame_rate for side in (found.pair.a, found.pair.b))
    variety = min(_LEAST_VARIETY, longest / 4)
    for window in windows(found.span, *_steps(found)):  # two moments of a scene differ most where either moves most
        like = _likeness(found, line, window, a, b, _WIDE_REACH if is_guess and not agreeing else _REACH)
        is_in_line = not agreeing or abs(like.line.span(window).middle - line.span(window).middle) <= _SAME_LINE
        stands_out = like.correlation - like.elsewhere >= _PROMINENCE and like.variety >= variety
        is_noisy = found.motion.correlation >= thresholds.motion and like.variety >= _VARIETIES[1]
        needed = (_ALIKE_IN_NOISE if is_noisy else np.interp(like.variety, _VARIETIES, _ALIKE)) + strictness
        if like.correlation >= needed and like.overall >= _OVERALL + strictness and stands_out and is_in_line:
            line = line if agreeing else like.line
            agreeing.append(like)
        elif _is_lively(like) and (like.correlation < _UNLIKE or (stands_out and not is_in_line)):
            return Moving.OTHERWISE, found.line, 0.0
        elif not agreeing:
            return Moving.TOO_LITTLE, found.line, 0.0
    is_faint = not found.motion.moves and all(min(like.amounts) < _FAINT for like in agreeing)
    correlation = float(np.mean([like.correlation for like in agreeing]))
    return (
        Moving.FAINTLY_ALIKE if is_faint else Moving.ALIKE,
        lines.on_frames(line, found.pair.a, found.pair.b),
        correlation,
    )


def is_frozen(found: Trace, a: Footage, b: Footage) -> bool:
    """Whether both videos lack even a camera's noise where they are calmest, as title cards do."""
    times, steps = _steps(found)
    return _likeness(found, found.line, windows(found.span, times, -steps)[0], a, b, 0.0).at_rest < _FROZEN


def _is_lively(like: Likeness) -> bool:
    return min(like.amounts) >= _LIVELY_IN_BOTH or max(like.amounts) >= _LIVELY_IN_ONE


def _steps(found: Trace) -> tuple[Times, Floats]:
    """The times of some samples, and a measure of how far the livelier video has moved since the one before."""
    pair, samples = found.pair, found.run.samples[:: len(found.run.samples) // _MOST_SAMPLES + 1]
    times = pair.a.times[samples]
    sides = map(pair.visible, (pair.a_cells(samples), pair.b_cells_at(found.line.at(times))))
    ours, theirs = (np.abs(np.diff(cells, axis=0, prepend=cells[:1])).mean(axis=1) for cells in sides)
    return times, np.sqrt(np.maximum(ours, theirs))


def _likeness(found: Trace, line: Line, window: Span, a: Footage, b: Footage, reach: float) -> Likeness:
    step = 0.5 / max(found.pair.b.facts.frame_rate, 25)
    nudges = sorted((np.arange(-round(reach / step), round(reach / step) + 1) * step).tolist(), key=abs)
    # Samples that fall between each other's can pass for a slight change of speed.
    through = dict.fromkeys([Line(line.offset + (line.pace - 1) * window.middle), line])
    tried = [Line(each.offset + nudge, each.pace) for each in through for nudge in nudges]
    reached = [each.span(window).widened(reach) for each in through]
    around = Span(min(span.start for span in reached), max(span.end for span in reached))
    return compare_runs(found.pair, a.run(window), b.run(around), tried)
