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
from provena_desktop.model.match import Change
from provena_desktop.model.spans import Span

_SIDE = 40  # cells across a compared picture; more tell quiet frames apart better, and take more memory
# Seconds by which the ends of a match, and its shift, may be off. More find cuts that are further out, more slowly.
_MARGIN, _REACH = 1.5, 0.5
_SURE = 0.5  # seconds inside a match from which it is trusted, whatever is laid over the picture
_GRAIN = 2.0  # levels of contrast that count as none, so that two blank frames agree
_LEAST_ERROR = 1e-5  # below which compression alone decides
# A frame is taken for the source's up to this error, or this multiple of the errors within the match.
_USUAL_ERROR, _ERROR_SPREAD, _MOST_ERROR = 0.02, 4, 0.5
# In natural logarithms of errors: the most that one frame can count against a source, and the price of a cut.
_WORST, _CUT = 3.0, 12.0
_SAME_SHIFT = 1.6  # frames by which a shift may wander without a cut, as it does between two frame rates
_BLOCK = 2048  # frames worked on at once, which bounds the memory
_GAP = -1


class _Overlay(NamedTuple):
    """One lead's errors: a row for each frame of the export from `first` on, and a column for each shift."""

    lead: Lead
    first: int
    errors: Floats
    shown: NDArray[np.float64]
    """The time of the source's frame for each error."""
    speed: float


class _Run(NamedTuple):
    overlay: int
    column: int
    start: int
    end: int


def find_cuts(path: Path, facts: Facts, leads: Sequence[Lead], on_progress: Callable[[], None]) -> list[Cut]:
    rate = float(frame_rate_of(facts))
    overlays = [_overlay(path, facts, lead, on_progress) for lead in leads]
    cuts: list[tuple[Cut, int]] = []  # each with the length of the run that gave it its shift
    for run in _cheapest_runs(overlays, rate, on_progress):
        overlay, frames = overlays[run.overlay], run.end - run.start
        source_start = float(overlay.shown[run.start - overlay.first, run.column])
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


def _overlay(path: Path, facts: Facts, lead: Lead, on_progress: Callable[[], None]) -> _Overlay:
    match, rate, source = lead.match, float(frame_rate_of(facts)), lead.source
    first = max(round((lead.span.start - _MARGIN) * rate), 0)
    times = np.arange(first, max(round(min(lead.span.end + _MARGIN, facts.seconds) * rate), first + 1)) / rate
    framing = match.framing.spread(WHOLE, WHOLE) if Change.BARS not in match.changes else match.framing
    own_times, own = _pictures(path, facts, Span(times[0], times[-1]), framing.a, Turn.NONE, on_progress)
    own = own[_shown_at(own_times, times + 0.5 / rate)]
    speed = 1 / match.speed if Change.SPEED in match.changes else 1.0
    middle = sum(match.a.span) / 2
    line = match.time_in_b(middle) + (times - middle) * speed
    reach = _REACH * max(speed, 1) + (0 if Change.SPEED in match.changes else _drift(lead))
    around = Span(max(line[0] - 2 * reach, 0), line[-1] + 2 * reach)
    their_times, theirs = _pictures(source.path, source.facts, around, framing.b, framing.turn, on_progress)
    step = 0.5 / max(rate / speed, source.facts.frame_rate)
    shifts = np.arange(-reach, reach, step)

    def laid_along(line: NDArray[np.float64]) -> tuple[Floats, NDArray[np.float64]]:
        wanted = line[:, None] + shifts
        places = _shown_at(their_times, wanted)
        errors = np.concatenate([*_errors(own, theirs, places, on_progress)])
        errors[(wanted < -step) | (wanted > source.facts.seconds + step)] = 1
        return errors, their_times[places]

    errors, shown = laid_along(line)
    inside = np.flatnonzero((times >= lead.span.start) & (times < lead.span.end))
    if Change.SPEED in match.changes and len(inside) > 4:
        # The speed of a match is rough, so it is measured again from the best shift in each part.
        parts = np.array_split(inside, min(len(inside) // 2, 8))
        best = [shifts[np.log(errors[part] + _LEAST_ERROR).sum(axis=0).argmin()] for part in parts]
        tilt, lift = np.polyfit([times[part].mean() - middle for part in parts], best, 1)
        speed += float(tilt)
        errors, shown = laid_along(line + lift + (times - middle) * tilt)
    return _Overlay(lead, first, errors, shown, round(speed, 3))


def _drift(lead: Lead) -> float:
    """A match runs over a jump of a few frames, which shows as a difference in the lengths of its sides."""
    return min(abs(lead.match.a.span.seconds - lead.match.b.span.seconds), 2 * _REACH)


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


def _errors(own: Bytes, theirs: Bytes, places: NDArray[np.intp], on_progress: Callable[[], None]) -> Iterator[Floats]:
    """0 for pictures that differ only in brightness and contrast, and about 1 for unrelated ones."""
    for start in range(0, len(own), _BLOCK):
        on_progress()
        some = places[start : start + _BLOCK]
        ours, others = _levelled(own[start : start + _BLOCK]), _levelled(theirs[some.min() : some.max() + 1])
        yield np.stack([np.square(ours - others[column]).sum(axis=1) / 2 for column in (some - some.min()).T], axis=1)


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
