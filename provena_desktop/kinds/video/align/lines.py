"""Aligning two videos in time: the line that maps one's seconds onto the other's."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from provena_desktop.kinds.video.align.grid import AlignedPair, dot, neighbours
from provena_desktop.kinds.video.align.subject import Samples, Subject, Times
from provena_desktop.kinds.video.fingerprint.fingerprint import Floats
from provena_desktop.model.spans import Span

# The speed ratios that are tried, from just under half to just over double. More of them take longer.
_PACES = 2.0 ** np.linspace(-1.1, 1.1, 37)
# Share by which another speed must outscore the same speed, at which most copies play. Lower values find false changes
# of speed.
_FAVOUR_SAME_SPEED = 0.03
# Scores (of at most 1.6) this close count as equal, and the simpler line wins. Higher values miss slight shifts.
_TIE = 0.02
# A slope's change from sample to sample where nothing moves. Higher values give faint motion less say in the score.
_NOISE = 0.05
# Samples to which a line is refitted. More give a steadier fit, and take longer.
_MOST_SAMPLES = 32
# Seconds on each side of the best same-speed place in which other speeds are tried. Higher values take longer.
_FURTHEST_PACE_SEARCH = 4.0
_LONGEST_SEARCH = 120.0  # seconds that are scored at once, which bounds the memory
# Seconds within which two videos' starts or ends may be snapped together. Higher values hide small trims.
_SAME_END = 0.13


class Line(NamedTuple):
    """A mapping from a time in `a` to the time in `b`: `offset + pace * time`."""

    offset: float
    pace: float = 1.0
    """Seconds of `b` for each second of `a`."""

    def at(self, times: Times) -> Times:
        return self.offset + self.pace * times

    def span(self, span: Span) -> Span:
        return Span(self.offset + self.pace * span.start, self.offset + self.pace * span.end)

    @property
    def reversed(self) -> "Line":
        return Line(-self.offset / self.pace, 1 / self.pace)


class _Scores:
    """Scores lines through some samples of `a`, by how well pictures and their changes agree along them."""

    def __init__(self, pair: AlignedPair, samples: Samples, b_samples: Samples) -> None:
        self._b, self._times = pair.b, pair.a.times[samples]
        self._column = np.full(len(pair.b.times), -1)
        self._column[b_samples] = np.arange(len(b_samples))
        self._tables = [
            (a @ b.T / np.sqrt(dot(a, a) + floor)[:, None], dot(b, b) + floor, np.append(dot(b[:-1], b[1:]), 0) + floor)
            for a, b in zip(self._features(pair, pair.a, samples), self._features(pair, pair.b, b_samples), strict=True)
            for floor in [_NOISE**2 * a.shape[1]]
        ]

    @staticmethod
    def _features(pair: AlignedPair, subject: Subject, samples: Samples) -> tuple[Floats, Floats]:
        cells = pair.a_cells if subject is pair.a else pair.b_cells
        around = np.clip(samples + np.array([[-1], [0], [1]]), 0, len(subject.times) - 1)
        # A change across a cut says nothing of the shot on either side.
        cuts = subject.features.cuts
        around[0] = np.where(cuts[samples], samples, around[0])
        around[2] = np.where(cuts[around[2]], samples, around[2])
        needed, place = np.unique(around, return_inverse=True)
        earlier, now, later = pair.slopes(cells(needed))[place.reshape(3, -1)]
        return now, later - earlier

    def of(self, offsets: Times, paces: Times | float) -> Floats:
        times = offsets[:, None] + np.multiply.outer(np.broadcast_to(paces, offsets.shape), self._times)
        before, after, share = neighbours(self._b, times)
        before, after, rows = self._column[before], self._column[after], np.arange(len(self._times))
        seconds = self._b.facts.seconds
        is_inside = (times > -min(0.1, seconds / 10)) & (times < seconds) & (before >= 0) & (after >= 0)
        share = np.where(before == after, 0, share)
        rest = 1 - share
        picture, motion = (
            (rest * dots[rows, before] + share * dots[rows, after])
            / np.sqrt(rest * rest * norms[before] + share * share * norms[after] + 2 * rest * share * cross[before])
            for dots, norms, cross in self._tables
        )
        score = np.maximum(picture - 0.4, 0) + motion * np.clip(picture * 2, 0, 1)
        return np.asarray((score * is_inside).mean(axis=1), np.float32)


def search(pair: AlignedPair, samples: Samples, within: Span, taken: Sequence[Span] = ()) -> Line:
    """The best line on which the middle of `samples` falls `within` part of `b`, and outside what is `taken`."""
    a, b = pair.a, pair.b
    middle, reach = a.times[samples].mean(), np.ptp(a.times[samples]) + 1
    step = min(a.interval, b.interval) / 3
    centres = np.arange(within.start, within.end + step, step)
    is_free = np.ones(len(centres), bool)
    for span in taken:
        is_free &= (centres < span.start) | (centres > span.end)
    centres = centres[is_free] if is_free.any() else centres

    def scores_around(block: Times) -> _Scores:
        return _Scores(pair, samples, b.samples_around(Span(block[0], block[-1]).widened(reach)))

    if centres[-1] - centres[0] > _LONGEST_SEARCH:
        blocks = np.split(centres, np.flatnonzero(np.diff(centres // _LONGEST_SEARCH)) + 1)
        everywhere = np.concatenate([scores_around(block).of(block - middle, 1.0) for block in blocks])
        centres = centres[np.abs(centres - centres[everywhere.argmax()]) < _FURTHEST_PACE_SEARCH]
    scores = scores_around(centres)
    same_speed = scores.of(centres - middle, 1.0)
    best = centres[same_speed.argmax()]
    line, score = Line(float(best - middle)), same_speed.max() * (1 + _FAVOUR_SAME_SPEED) + _TIE
    if same_speed.max() < 1.3:  # of 1.6: there is room for a better line
        near = centres[np.abs(centres - best) < _FURTHEST_PACE_SEARCH][::2]
        paces, places = (grid.ravel() for grid in np.meshgrid(_PACES, near))
        any_speed = scores.of(places - paces * middle, paces)
        if any_speed.max() > score:
            pace = float(paces[any_speed.argmax()])
            line, score = Line(float(places[any_speed.argmax()] - pace * middle), pace), any_speed.max() - _TIE
    # Most retimed copies are whole, and their line may fall between those that were tried.
    whole = b.facts.seconds / a.facts.seconds
    is_retimed = not taken and _PACES[0] < whole < _PACES[-1] and abs(whole - 1) > _FAVOUR_SAME_SPEED
    return Line(0.0, whole) if is_retimed and scores.of(np.zeros(1), whole)[0] > score else line


def refine(pair: AlignedPair, samples: Samples, line: Line) -> Line:
    """Moves both ends of a line a little, to where it fits `samples` best."""
    a, b = pair.a, pair.b
    samples = samples[:: -(-len(samples) // _MOST_SAMPLES)]
    first, last = a.times[samples[[0, -1]]]
    near = np.searchsorted(b.times, line.at(a.times[samples]))[:, None] + np.arange(-4, 4)
    scores = _Scores(pair, samples, np.unique(np.clip(near, 0, len(b.times) - 1)))
    middle = (first + last) / 2
    free, locked, free_score = line, Line(line.offset + (line.pace - 1) * middle), 0.0
    for reach in b.interval * np.array([1.2, 0.25]):
        nudges = np.linspace(-reach, reach, 9)
        offsets = locked.offset + np.linspace(-reach, reach, 25)
        locked_scores = scores.of(offsets, 1.0)
        locked = Line(float(offsets[locked_scores.argmax()]))
        if last > first:
            at_first, at_last = (grid.ravel() for grid in np.meshgrid(nudges, nudges))
            paces = np.clip(free.pace + (at_last - at_first) / (last - first), _PACES[0], _PACES[-1])
            offsets = free.offset + free.pace * first + at_first - paces * first
            free_scores = scores.of(offsets, paces)
            free = Line(float(offsets[free_scores.argmax()]), float(paces[free_scores.argmax()]))
            free_score = float(free_scores.max())
    drift = abs(free.pace - 1) * (last - first)
    is_retimed = drift > b.interval / 2 and free_score > locked_scores.max() * (1 + _FAVOUR_SAME_SPEED / 2)
    if is_retimed:
        return free
    is_unshifted = abs(locked.offset) < _SAME_END and scores.of(np.zeros(1), 1.0)[0] > locked_scores.max() - _TIE
    return Line(0.0) if is_unshifted else locked


def on_frames(line: Line, a: Subject, b: Subject) -> Line:
    """The line snapped to the videos' ends or to a whole frame, since a copy starts on one of its source's frames."""
    if line.pace != 1:
        at_end = line.offset + line.pace * a.facts.seconds - b.facts.seconds
        is_whole = max(abs(line.offset), abs(at_end)) < _SAME_END * max(line.pace, 1)
        return Line(0.0, b.facts.seconds / a.facts.seconds) if is_whole else line
    frame = 1 / max(a.facts.frame_rate, b.facts.frame_rate, 1)
    # A copy at a lower frame rate shows each picture a little late or early.
    slower_frame = 1 / max(min(a.facts.frame_rate, b.facts.frame_rate), 10)
    is_whole = abs(a.facts.seconds - b.facts.seconds) < slower_frame and abs(line.offset) < slower_frame * 0.7
    return Line(0.0 if is_whole else round(line.offset / frame) * frame)
