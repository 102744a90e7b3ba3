"""Deciding whether a trace is a copy, the same moment or nothing, and where that starts and ends."""

from typing import NamedTuple

import numpy as np

from provena_desktop.index.runs import runs_in
from provena_desktop.kinds.audio.align.likeness import Likeness, compare_sketches
from provena_desktop.kinds.audio.align.subject import Subject
from provena_desktop.kinds.audio.align.trace import Trace, share_on, trace_over
from provena_desktop.kinds.audio.fingerprint.fingerprint import MOMENT, Seconds
from provena_desktop.kinds.sound_check.smoothing import smoothed
from provena_desktop.model.evidence import Stage
from provena_desktop.model.match import Rule
from provena_desktop.model.spans import Span
from provena_desktop.model.thresholds import Thresholds

# The user's `votes` count a video's samples. Each stands for this many seconds and agreeing landmarks of a copy, and
# for twice as many of the same moment, whose evidence is weaker.
_SECONDS_A_VOTE, _LANDMARKS_A_VOTE = 0.25, 1.5
# Two recordings that are shorter than a match still make one, if it covers this share of both.
_ALL = 0.9
# A copy's typical misfit in decibels is below the first, or below the second if its movement correlates as the user's
# `motion` asks. Higher values take another microphone for a copy.
_CLOSE_FIT, _LOOSE_FIT = 0.9, 1.4
# Decibels of tone from which a loose fit is put down to a room. Higher values take another microphone for a copy.
_TONE_OF_A_ROOM = 4.5
# The misfit from which one moment speaks against a copy. Higher values overlook more sound laid over it.
_MISFIT = 2.5
# What a moment's fit, an agreeing landmark and one that disagrees count for a copy.
_FOR_FIT, _FOR_AGREEING, _FOR_DISAGREEING = 0.3, 0.7, -0.5
# Moments over which that is weighed, about a second. Fewer break a copy at shorter differences.
_WEIGHED = 15
# A copy holds this share of its trace's votes. With fewer, other sounds lie over too much of it.
_HELD = 0.75
# Seconds beyond its last landmark for which a copy is followed, through silence or a steady tone.
_WITHOUT_LANDMARKS = 90.0
# Seconds from the end of either sound within which a match runs on to it: for a copy, for one whose sketches fit
# there, and for the same moment. Higher values claim more that may differ.
_SNAP, _SNAP_IF_FITTING, _SNAP_OF_A_MOMENT = 0.3, 1.0, 3.0
# What the same moment needs: this share of landmarks, this many times those that agree by chance, and movement that
# correlates. Lower values find it under louder noise, and join other music of the same key and beat.
_SHARE_OF_A_MOMENT, _OVER_CHANCE, _MOVEMENT_OF_A_MOMENT = 0.22, 2.0, 0.15
_ASTRAY = -0.17, 0.13  # seconds off the line at which chance is measured
# Test signals have less variety than this, or more purity. Stricter values refuse plain but real sounds.
_VARIETY, _PURITY = 0.6, 0.7
# Clicks leave gaps, and their landmarks keep coming back to a few pitches. Higher values refuse sparse tunes.
_FULLNESS_OF_CLICKS, _PITCHES_OF_A_CLICK = 0.6, 20
_HERTZ_A_PITCH, _REPEATS = 20, 5


class Finding(NamedTuple):
    """A stretch that two sounds share."""

    trace: Trace
    rule: Rule
    likeness: Likeness


def judge(a: Subject, b: Subject, trace: Trace, thresholds: Thresholds) -> list[Finding] | Stage:
    """What a trace shows, or the stage at which it fails."""
    if not is_long_enough(a, b, trace._replace(span=trace.span.widened(_SNAP)), Rule.SAME_SOUND, thresholds):
        return Stage.VOTES
    line, whole = trace.line, trace.line.overlap(a, b)
    around = Span(
        max(trace.span.start - _WITHOUT_LANDMARKS, whole.start), min(trace.span.end + _WITHOUT_LANDMARKS, whole.end)
    )
    likeness = compare_sketches(a, b, line, trace.span, around)
    if _is_test_signal(a, trace.span, likeness):
        return Stage.STILLNESS
    may_be_loose = likeness.movement >= thresholds.motion and likeness.tone < _TONE_OF_A_ROOM
    if likeness.typical_misfit < (_LOOSE_FIT if may_be_loose else _CLOSE_FIT):
        wider = trace if around.seconds - trace.span.seconds < _SNAP else trace_over(a, b, line, around)
        edge = round(_SNAP_IF_FITTING / MOMENT)
        reaches = [
            _SNAP if end.max() > _LOOSE_FIT else _SNAP_IF_FITTING
            for end in (likeness.misfit[:edge], likeness.misfit[-edge:])
        ]
        parts = [wider.within(_snapped(span, whole, *reaches)) for span in _copied(wider, likeness)]
        parts = [part for part in parts if is_long_enough(a, b, part, Rule.SAME_SOUND, thresholds)]
        if sum(part.votes for part in parts) >= _HELD * trace.votes:
            return [Finding(part, Rule.SAME_SOUND, likeness) for part in parts]
    if trace.agrees.mean() < _SHARE_OF_A_MOMENT or likeness.movement < _MOVEMENT_OF_A_MOMENT:
        return Stage.PICTURES
    chance = max(share_on(a, b, line._replace(offset=line.offset + astray), trace.span) for astray in _ASTRAY)
    beyond_chance = trace.votes - _OVER_CHANCE * chance * len(trace.agrees)
    if beyond_chance < 2 * _LANDMARKS_A_VOTE * thresholds.votes or not is_long_enough(
        a, b, trace, Rule.SAME_MOMENT, thresholds
    ):
        return Stage.VOTES
    return [
        Finding(
            trace._replace(span=_snapped(trace.span, whole, _SNAP_OF_A_MOMENT, _SNAP_OF_A_MOMENT)),
            Rule.SAME_MOMENT,
            likeness,
        )
    ]


def is_long_enough(a: Subject, b: Subject, trace: Trace, rule: Rule, thresholds: Thresholds) -> bool:
    needed = thresholds.votes * (1 if rule is Rule.SAME_SOUND else 2)
    seconds = min(needed * _SECONDS_A_VOTE, _ALL * max(a.seconds, b.seconds / trace.line.stretch))
    return trace.votes >= needed * _LANDMARKS_A_VOTE and trace.span.seconds >= seconds


def _is_test_signal(a: Subject, span: Span, likeness: Likeness) -> bool:
    if likeness.variety < _VARIETY or likeness.purity > _PURITY:
        return True
    counts = np.sort(np.bincount(a.landmarks.pitches[a.within(span)] // _HERTZ_A_PITCH))
    repeated = counts[-_PITCHES_OF_A_CLICK:]
    is_repeated = repeated.sum() > _ALL * counts.sum() and repeated[repeated >= _REPEATS].sum() > counts.sum() / 2
    return bool(is_repeated) and likeness.fullness < _FULLNESS_OF_CLICKS


def _copied(trace: Trace, likeness: Likeness) -> list[Span]:
    """The stretches in which both the sketches and the landmarks agree."""
    count = len(likeness.misfit)
    moments = ((trace.times / MOMENT).astype(int) - likeness.first).clip(0, count - 1)
    votes = np.bincount(moments, np.where(trace.agrees, _FOR_AGREEING, _FOR_DISAGREEING), count)
    fit = (2 - 2 * likeness.misfit / _MISFIT).clip(-4, 1)
    # Any two stretches of rain fit, so a fit counts for more where the sound is lively.
    fit += (likeness.liveliness - 2 * likeness.misfit - 1).clip(0, 3) * (fit > 0)
    # Landmarks agree under a voice too, so they do not outweigh a misfit.
    scores = _FOR_FIT * fit + np.where(likeness.is_quiet, 0, np.where(fit < 0, np.minimum(votes, 0), votes))
    is_copy = smoothed(scores, _WEIGHED) > 0
    sums, runs = np.concatenate([[0.0], scores.cumsum()]), list[list[int]]()
    for first, end in runs_in(is_copy).tolist():
        first, end = _lowest_near(sums, first), _lowest_near(-sums, end)
        if runs and first - runs[-1][1] < _WEIGHED / 2:
            runs[-1][1] = max(end, runs[-1][1])
        else:
            runs.append([first, end])
    return [Span((likeness.first + first) * MOMENT, (likeness.first + end) * MOMENT) for first, end in runs]


def _lowest_near(values: Seconds, place: int) -> int:
    first = max(place - _WEIGHED // 2, 0)
    return first + int(values[first : place + _WEIGHED // 2 + 1].argmin())


def _snapped(span: Span, whole: Span, back: float, onward: float) -> Span:
    start = whole.start if span.start - whole.start < back else span.start
    return Span(start, whole.end if whole.end - span.end < onward else span.end)
