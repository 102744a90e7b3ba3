"""Refining an export's matches to the frame.

Each frame of the export is laid over the frames of its source at every nearby shift. The cheapest way through those
errors, at a price for each change of source or shift, gives the cuts.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from provena_desktop.kinds.video.fingerprint.fingerprint import Bytes, Floats
from provena_desktop.kinds.video.frames import frames_in
from provena_desktop.media.picture import turned
from provena_desktop.media.seeker import Seeker
from provena_desktop.model.content import Facts
from provena_desktop.model.errors import Refusal, Unreadable
from provena_desktop.model.framing import WHOLE, Rect, Turn
from provena_desktop.model.groups.timeline import Cut, Lead, frame_rate_of
from provena_desktop.model.match import Change, Kind
from provena_desktop.model.spans import Span

_SIDE = 40  # cells across a compared picture; more tell quiet frames apart better, and take more memory
_MARGIN = 1.5  # seconds by which the ends of a match may be off
# The same for its shift, which in a short and quiet match may be far out. More is slower, and takes more memory.
_FAR_REACH, _NEAR_REACH, _SHORT = 3.0, 0.5, 60.0
_SPEEDS = 21  # that are tried around the one that a match states
# A doubtful match is a source if its motion correlates this well, over steps of so many frames, in its first frames.
_SAME_MOTION, _MOTION_STEP, _MOST_MOTION = 0.7, 4, 2000
# Where too little moves for that, its error must be below this, and this share of the error at any other moment.
_SAME_PICTURE, _STANDS_OUT = 0.002, 0.85
_INNER = WHOLE.centre(0.85, 0.85)  # of what two pictures share; at its edges, bars bleed in
_SURE = 0.5  # seconds inside a match from which it is trusted, whatever is laid over the picture
_GRAIN = 2.0  # levels of contrast that count as none, so that two blank frames agree
_LEAST_ERROR = 1e-5  # below which compression alone decides
# A frame is taken for the source's up to this error, or this multiple of the errors within the match.
_USUAL_ERROR, _ERROR_SPREAD, _MOST_ERROR = 0.02, 4, 0.5
# In natural logarithms of errors: the most that one frame can count against a source, and the price of a cut.
_WORST, _CUT = 3.0, 12.0
_SAME_SHIFT = 1.6  # frames by which a shift may wander without a cut, as it does between two frame rates
_BLOCK = 256  # frames worked on at once, which bounds the memory
_MOST_FITTED = 200  # frames from which a framing is corrected
_NO_NUDGE = np.zeros(4, np.float32)
_GAP = -1


class _Overlay(NamedTuple):
    """One lead's errors: a row for each frame of the export from `first` on, and a column for each shift."""

    lead: Lead
    first: int
    errors: Floats
    places: NDArray[np.intp]
    """For each error, the place in `times` of the source's frame."""
    times: NDArray[np.float64]
    speed: float


class _Run(NamedTuple):
    overlay: int
    column: int
    start: int
    end: int


def find_cuts(path: Path, facts: Facts, leads: Sequence[Lead], on_progress: Callable[[], None]) -> list[Cut]:
    rate = float(frame_rate_of(facts))
    overlays = [overlay for lead in leads if (overlay := _overlay(path, facts, lead, on_progress))]
    cuts: list[tuple[Cut, int]] = []  # each with the length of the run that gave it its shift
    for run in _cheapest_runs(overlays, rate, on_progress):
        overlay, frames = overlays[run.overlay], run.end - run.start
        source_start = float(overlay.times[overlay.places[run.start - overlay.first, run.column]])
        cut, weight = Cut(run.start, frames, overlay.lead.source, source_start, overlay.speed), frames
        if cuts and _runs_on(earlier := cuts[-1][0], cut, rate):
            earlier_weight, back = cuts.pop()[1], source_start - earlier.frames / rate * cut.speed
            source_start = earlier.source_start if earlier_weight >= frames else max(back, 0.0)
            cut = earlier._replace(frames=earlier.frames + frames, source_start=source_start)
            weight = max(earlier_weight, frames)
        cuts.append((cut, weight))
    return [cut for cut, _ in cuts]


def _runs_on(earlier: Cut, cut: Cut, rate: float) -> bool:
    drift = cut.source_start - earlier.source_start - earlier.frames / rate * earlier.speed
    frame = max(cut.speed / rate, 1 / float(frame_rate_of(cut.source.facts)))
    is_next = (earlier.source, earlier.start + earlier.frames, earlier.speed) == (cut.source, cut.start, cut.speed)
    return is_next and abs(drift) < _SAME_SHIFT * frame


def _overlay(path: Path, facts: Facts, lead: Lead, on_progress: Callable[[], None]) -> _Overlay | None:
    """None for a match that was in doubt, unless its frames bear it out."""
    match, rate, source = lead.match, float(frame_rate_of(facts)), lead.source
    first = max(round((lead.span.start - _MARGIN) * rate), 0)
    times = np.arange(first, max(round(min(lead.span.end + _MARGIN, facts.seconds) * rate), first + 1)) / rate
    framing = match.framing.part(_INNER)
    own_times, own = _pictures(path, facts, Span(times[0], times[-1]), framing.a, Turn.NONE, on_progress)
    own = own[_shown_at(own_times, times + 0.5 / rate)]
    middle, stated = sum(lead.span) / 2, 1 / match.speed if Change.SPEED in match.changes else 1.0
    centre, reach = match.time_in_b(middle), _FAR_REACH if lead.span.seconds < _SHORT else _NEAR_REACH
    before, after = (max(stated, 1) * abs(edge - middle) + reach for edge in (times[0], times[-1]))
    around = Span(max(centre - before, 0), centre + after)
    their_times, theirs = _pictures(source.path, source.facts, around, framing.b, framing.turn, on_progress)
    step = 0.5 / max(rate / stated, source.facts.frame_rate)
    shifts, inside = (
        np.arange(-reach, reach, step),
        np.flatnonzero(abs(times - middle) <= max(lead.span.seconds / 2, 1 / rate)),
    )

    def laid_at(speed: float, nudge: Floats = _NO_NUDGE) -> _Overlay:
        wanted = (centre + (times - middle) * speed)[:, None] + shifts
        places = _shown_at(their_times, wanted)
        errors = np.concatenate([*_errors(own, theirs, places, nudge, on_progress)])
        errors[(wanted < -step) | (wanted > source.facts.seconds + step)] = 1
        return _Overlay(lead, first, errors, places, their_times, speed)

    def by_shift(overlay: _Overlay) -> Floats:
        return np.asarray(np.log(overlay.errors[inside] + _LEAST_ERROR).sum(axis=0))

    best = laid_at(1.0)
    if stated != 1:
        # A match's speed is rough, and in quiet footage it may be wholly mistaken.
        near = np.linspace(-1, 1, _SPEEDS) * min(0.1, _NEAR_REACH / lead.span.seconds)
        speeds = dict.fromkeys([round(stated * 4) / 4, *np.round(stated * (1 + near), 3).tolist()])
        retimed = min(map(laid_at, speeds), key=lambda each: by_shift(each).min())
        best = retimed if by_shift(retimed).min() < by_shift(best).min() - _CUT else best
    column, some = by_shift(best).argmin(), inside[:: len(inside) // _MOST_FITTED + 1]
    some = some[best.errors[some, column] <= 3 * np.median(best.errors[some, column])]
    nearby = abs(shifts - shifts[column]) <= _NEAR_REACH / 2
    best = laid_at(best.speed, _nudge_for(_levelled(own[some]), theirs, best.places[some][:, nearby]))
    if match.kind is not Kind.SIMILAR:
        return best
    usual = np.exp(by_shift(best) / len(inside))
    column, some = usual.argmin(), inside[:_MOST_MOTION]
    elsewhere = usual[abs(shifts - shifts[column]) >= _NEAR_REACH / 2].min()
    is_that_moment = usual[column] < min(_SAME_PICTURE, _STANDS_OUT * elsewhere)
    is_source = is_that_moment or _motion_agreement(own[some], theirs[best.places[some, column]]) >= _SAME_MOTION
    return best if is_source else None


def _nudge_for(own: Floats, theirs: Bytes, places: NDArray[np.intp]) -> Floats:
    """The slight move and stretch that lay the pictures best over each other, at the best of some shifts.

    A match's framing is a little off, and under a moving camera that would pass for a shift in time.
    """
    slopes = _slopes(own).reshape(len(_NO_NUDGE), -1)
    inverse = np.linalg.pinv(slopes @ slopes.T)

    def fit(column: NDArray[np.intp]) -> tuple[float, Floats]:
        rest = (_levelled(theirs[column]) - own).ravel()
        nudge = inverse @ (pull := slopes @ rest)
        return float(rest @ rest - pull @ nudge), nudge

    return min(map(fit, places.T), key=lambda each: each[0])[1]


def _slopes(pictures: Floats) -> Floats:
    """How each picture changes as it is moved down or across, or stretched in either direction."""
    down, across = (np.gradient(pictures.reshape(-1, _SIDE, _SIDE), axis=axis) for axis in (1, 2))
    ramp = np.linspace(-1, 1, _SIDE, dtype=np.float32)
    return np.stack([down, across, down * ramp[:, None], across * ramp]).reshape(len(_NO_NUDGE), len(pictures), -1)


def _motion_agreement(own: Bytes, theirs: Bytes) -> float:
    """The correlation of what changes from each frame to the one a little later."""
    one, other = (each[_MOTION_STEP:] - each[:-_MOTION_STEP] for each in (_levelled(own), _levelled(theirs)))
    return float((one * other).sum() / (np.linalg.norm(one) * np.linalg.norm(other) + 1e-9))


def _shown_at(starts: NDArray[np.float64], times: NDArray[np.float64]) -> NDArray[np.intp]:
    return np.maximum(np.searchsorted(starts, times, side="right") - 1, 0)


def _pictures(
    path: Path, facts: Facts, span: Span, area: Rect, turn: Turn, on_progress: Callable[[], None]
) -> tuple[NDArray[np.float64], Bytes]:
    """When each frame of a span starts, and an area of it."""
    side, times, pictures = 4 * _SIDE, [], []
    left, top, right, bottom = (side * edge for edge in area.clipped(WHOLE))
    try:
        with closing(Seeker(path, facts.seekable)) as seeker:
            for frame in frames_in(seeker, span, on_progress):
                whole = Image.fromarray(frame.luma(side, side))
                part = whole.resize((_SIDE, _SIDE), Image.Resampling.BILINEAR, (left, top, right, bottom))
                times.append(frame.time)
                pictures.append(turned(np.asarray(part), turn).ravel())
    except Unreadable as error:
        raise Refusal("{0} cannot be read: {1}.", path, error) from error
    return np.array(times), np.array(pictures)


def _errors(
    own: Bytes, theirs: Bytes, places: NDArray[np.intp], nudge: Floats, on_progress: Callable[[], None]
) -> Iterator[Floats]:
    """0 for pictures that differ only in brightness and contrast, and about 1 for unrelated ones."""
    for start in range(0, len(own), _BLOCK):
        on_progress()
        some = places[start : start + _BLOCK]
        ours, others = _levelled(own[start : start + _BLOCK]), _levelled(theirs[some.min() : some.max() + 1])
        ours += np.tensordot(nudge, _slopes(ours), 1)
        every = (np.square(ours).sum(axis=1)[:, None] + np.square(others).sum(axis=1)) / 2 - ours @ others.T
        yield np.maximum(np.take_along_axis(every, some - some.min(), axis=1), 0)


def _levelled(pictures: Bytes) -> Floats:
    rows = pictures - pictures.mean(axis=1, keepdims=True, dtype=np.float32)
    return np.asarray(rows / np.sqrt(np.square(rows).sum(axis=1, keepdims=True) + _GRAIN**2 * _SIDE**2), np.float32)


def _costs(overlay: _Overlay, rate: float) -> tuple[Floats, range]:
    """Below 0 where a frame is better taken for the source's than left as a gap; and the frames that are no gap."""
    span, first = overlay.lead.span, overlay.first
    slack = min(_SURE, span.seconds / 3)
    sure = range(round((span.start + slack) * rate), round((span.end - slack) * rate) + 1)
    within = overlay.errors[sure.start - first : sure.stop - first].min(axis=1)
    bound = np.clip(_ERROR_SPREAD * np.percentile(within, 80) if len(within) else 0, _USUAL_ERROR, _MOST_ERROR)
    costs = np.log((overlay.errors + _LEAST_ERROR) / bound)
    return np.asarray(np.where(costs > 0, _WORST, costs), np.float32), sure


def _cheapest_runs(overlays: Sequence[_Overlay], rate: float, on_progress: Callable[[], None]) -> list[_Run]:
    frames = max((each.first + len(each.errors) for each in overlays), default=0)
    costs, gap_costs, active = [], np.zeros(frames), [list[int]() for _ in range(frames)]
    for number, overlay in enumerate(overlays):
        own, sure = _costs(overlay, rate)
        costs.append(own)
        gap_costs[sure.start : sure.stop] = _WORST + 1
        for frame in range(overlay.first, overlay.first + len(own)):
            active[frame].append(number)
    # For each state, the cost of the best way that ends in it, and the frame at which that way entered it.
    totals = [np.full(each.shape[1], np.inf) for each in costs]
    entered = [np.zeros(each.shape[1], np.intp) for each in costs]
    best, gap, gap_entered, last_runs = -_CUT, 0.0, 0, list[_Run]()
    for frame in range(frames):
        on_progress()
        after_cut = best + _CUT
        if after_cut < gap:
            gap, gap_entered = after_cut, frame
        gap += gap_costs[frame]
        best, run = gap, _Run(_GAP, 0, gap_entered, frame + 1)
        for number in active[frame]:
            total = totals[number]
            entered[number][after_cut < total] = frame
            total[:] = np.minimum(total, after_cut) + costs[number][frame - overlays[number].first]
            if total[column := int(total.argmin())] < best:
                best, run = total[column], _Run(number, column, int(entered[number][column]), frame + 1)
        last_runs.append(run)
    runs: list[_Run] = []
    while frames:
        runs.append(last_runs[frames - 1])
        frames = runs[-1].start
    return [run for run in reversed(runs) if run.overlay != _GAP]
