"""Making one match of a copy that runs along one line, across the gaps in which nothing differs."""

from dataclasses import replace

import numpy as np

from provena_desktop.kinds.video.align import agreement
from provena_desktop.kinds.video.align.agreement import Agreement
from provena_desktop.kinds.video.align.gaps import is_same_footage
from provena_desktop.kinds.video.align.subject import Samples
from provena_desktop.kinds.video.align.trace import Trace
from provena_desktop.model.match import Kind

# Seconds by which two lines may differ and be one: a frame or two. Higher values join across a few removed frames.
_SAME_LINE = 0.06
# Share of the frame by which the edges of two crops may differ and be one. Higher values hide a change of crop.
_SAME_CROP = 0.02


def joined(traces: list[Trace], radius: int) -> list[Trace]:
    """The traces, given best first, with each copy taken on to the next on its line, or to the end of a video."""
    waiting, done = list(traces), []
    while waiting:
        found = waiting.pop(0)
        # What its sound has placed ends where the sound parts, however long the pictures go on agreeing.
        if found.rule.kind is Kind.COPY and not found.is_heard:
            mates = [other for other in waiting if other.rule.kind is Kind.COPY and _is_in_line(found, other)]
            found = _extended(_extended(found, mates, -1, radius), mates, 1, radius)
            first, last = found.run.samples[[0, -1]]
            taken = {id(mate) for mate in mates if first <= mate.run.samples[0] and mate.run.samples[-1] <= last}
            waiting = [other for other in waiting if id(other) not in taken]
        done.append(found)
    return done


def _is_in_line(one: Trace, other: Trace) -> bool:
    ends = np.array(other.span)
    crops = np.subtract([*one.framing.a, *one.framing.b], [*other.framing.a, *other.framing.b])
    is_same_crop = one.framing.turn == other.framing.turn and np.abs(crops).max() <= _SAME_CROP
    return bool(is_same_crop and np.abs(one.line.at(ends) - other.line.at(ends)).max() <= _SAME_LINE)


def _extended(found: Trace, mates: list[Trace], way: int, radius: int) -> Trace:
    """The trace, grown backwards if `way` is -1 and forwards if it is 1."""
    pair, line, run = found.pair, found.line, found.run
    shared = pair.a.samples_in(agreement.overlap(pair, line))
    known = run.samples[run.agrees]
    while len(beyond := shared[shared * way > run.samples[::way][-1] * way][::way]):
        ahead = [mate.run for mate in mates if mate.run.samples[::way][-1] * way >= beyond[0] * way]
        mate = min(ahead, key=lambda mate: int(mate.samples[::way][0] * way), default=None)
        between = beyond if mate is None else beyond[beyond * way < mate.samples[::way][0] * way]
        if len(between):
            gap = _bridge(found, np.sort(between), known, radius)
            if gap is None:
                break
            run = _union(run, gap)
        run = run if mate is None else _union(run, mate)
    if run is found.run:
        return found
    nearest = pair.b.nearest_samples(line.at(pair.a.times[run.samples]))
    is_identical = np.array_equal(pair.a.features.sketches[run.samples], pair.b.features.sketches[nearest])
    return replace(found, run=run, motion=found.motion._replace(is_identical=is_identical))


def _bridge(found: Trace, samples: Samples, known: Samples, radius: int) -> Agreement | None:
    """The samples of a gap, if it shows the same in both videos."""
    # Most gaps run on into other footage, which their first seconds show.
    for part in samples[:16], samples[-16:], samples:
        gap = agreement.measure(found.pair, part, found.line, radius)
        if not is_same_footage(found.pair, found.line, gap, known):
            return None
    # Samples that are only excused must not be taken to describe the copy.
    return gap._replace(agrees=gap.distances <= radius / 2)


def _union(one: Agreement, other: Agreement) -> Agreement:
    _, places = np.unique(np.concatenate([one.samples, other.samples]), return_index=True)
    return agreement.concatenated([one, other]).part(places)
