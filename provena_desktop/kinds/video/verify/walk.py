"""Walking both files of a match in step. Each frame must have a counterpart in the other file, at about its time."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

import numpy as np

from provena_desktop.kinds.video.verify.ahead import read_ahead
from provena_desktop.kinds.video.verify.allowance import Allowance, hoped_for, survey, was_strict_enough
from provena_desktop.kinds.video.verify.cursor import Cursor
from provena_desktop.kinds.video.verify.findings import Findings, Streaks
from provena_desktop.kinds.video.verify.frame_pairing import FramePairing
from provena_desktop.kinds.video.verify.frames import Cutout, FrameSource, Shape, Sources, common_shape
from provena_desktop.kinds.video.verify.mismatch import Noise
from provena_desktop.kinds.video.verify.spots import TIME_ERROR, PassingSpots, lie_far_apart, visit_spots
from provena_desktop.kinds.video.verify.stills import LASTING, Pictures, Standstills, still_differences
from provena_desktop.kinds.video.verify.surround import marks_outside
from provena_desktop.media.seeker import Seeker
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.framing import Rect, Turn
from provena_desktop.model.match import Change, Difference, Match, Rule
from provena_desktop.model.spans import Span

# Seconds by which a file may end before its match does. Higher values let more of a cut-off file go unchecked.
_SHORTFALL = 0.5
# Multiple of a still copy's noise that is allowed where motion has shown the copy. Higher values miss fainter print.
_HEAVY_COPY = 1.5
_STILL_COPIES = frozenset({Rule.SAME_PICTURES, Rule.FRAMES_AGREE})


def find_differences(
    dropped: Path, kept: Path, match: Match, on_frame: Callable[[], None] = lambda: None
) -> list[Difference]:
    """Where the files differ in ways that the match's changes do not explain, in the dropped file's seconds and frame.

    `match.a` is the dropped file. `on_frame` is called for each decoded frame, on any thread, and may raise to cancel.
    Raises `Unreadable` if a file cannot be decoded as far as the match goes.
    """
    span, framing = match.a.span, match.framing
    if min(span.seconds, match.b.span.seconds) <= 0:
        return [Difference(span)]
    with closing(Cursor(dropped, on_frame)) as a, closing(Cursor(kept, on_frame)) as b:
        shape = common_shape(a.first, b.first, framing)
        # The scaler's colours are a level or two dark, which would pass for a grade if only one file went through it.
        by_scaler = not (a.first.has_plain_planes and b.first.has_plain_planes)
        sources = (
            FrameSource(a, framing.a, Turn.NONE, shape, span, span, by_scaler),
            FrameSource(b, framing.b, framing.turn, shape, match.b.span, span, by_scaler),
        )
        differences, standstills = _survey_and_compare(sources, match, shape)
        for cursor, side in (a, match.a), (b, match.b):
            if cursor.reached < side.span.end - _SHORTFALL:
                raise Unreadable("decoding stops at {0} s, before the match ends", f"{cursor.reached:.1f}")
        is_shrunk = common_shape(a.first, b.first, framing, 2 * max(shape)) != shape
    return differences or _in_fine_print(dropped, kept, match, standstills if is_shrunk else [], on_frame)


def _in_fine_print(
    dropped: Path, kept: Path, match: Match, standstills: list[float], on_frame: Callable[[], None]
) -> list[Difference]:
    """What the walk is too coarse to see: all through still footage, and otherwise wherever a picture stands."""
    inner, leniency = match.a.span.widened(-min(LASTING, match.a.span.seconds / 3)), 1.0
    if match.rule is Rule.STILL_SAME_SOUND or (match.motion is None and match.rule in _STILL_COPIES):
        times = np.arange(*inner, LASTING).tolist()
    else:
        times, leniency = [] if Change.OVERLAY in match.a.edits else list(filter(inner.holds, standstills)), _HEAVY_COPY
    if not times:
        return []

    def is_stale() -> bool:
        on_frame()
        return False

    def pictures(seeker: Seeker) -> Pictures:
        return lambda time: seeker.picture_at(time, is_stale)

    findings = Findings(match.a.span)
    with closing(Seeker(dropped, seekable=False)) as a, closing(Seeker(kept, seekable=False)) as b:
        for found in still_differences(pictures(a), pictures(b), match, times, leniency):
            findings.add(found)
    return findings.listed()


def _survey_and_compare(sources: Sources, match: Match, shape: Shape) -> tuple[list[Difference], list[float]]:
    """A survey of a short match decodes all of it, so a plain copy is compared on the way, and seldom again."""
    span = match.a.span
    if lie_far_apart(span) or not (hoped := hoped_for(match, shape)):
        return _compare(sources, match, survey(visit_spots(sources, span), match, shape))[:2]
    spots = PassingSpots(sources, span)
    differences, standstills, blamed = _compare(sources, match, hoped, spots)
    allowance = survey(spots.found(), match, shape)
    if not differences and was_strict_enough(hoped, blamed, allowance):
        return [], standstills
    return _compare(sources, match, allowance)[:2]


def _compare(
    sources: Sources, match: Match, allowance: Allowance, spots: PassingSpots | None = None
) -> tuple[list[Difference], list[float], Noise]:
    """The differences, the moments at which a picture stands, and the most noise that was blamed for the rest."""
    span = match.a.span
    findings, streaks, standstills = Findings(span), (Streaks(), Streaks()), Standstills()
    if allowance.has_unlisted_grade:
        findings.add(Difference(span))
    pairing = FramePairing(allowance, rates_differ=bool(match.changes & {Change.FRAME_RATE, Change.SPEED}))
    # Picture that was cropped from the kept file is a loss, which is weighed elsewhere.
    has_bars = allowance.rects[0].area < 0.97 and Change.CROPPED not in match.changes - match.a.edits

    def decoded(side: int) -> Iterator[tuple[Cutout, Rect | None]]:
        for frame in sources[side].frames(span.widened(TIME_ERROR)):
            if spots:
                spots.offer(side, frame)
            shows_bars = side == 0 and has_bars and span.holds(frame.span.middle)
            yield allowance.cut_out(side, frame), marks_outside(frame, allowance.rects[0]) if shows_bars else None

    def cutouts(frames: Iterator[tuple[Cutout, Rect | None]]) -> Iterator[Cutout]:
        for cutout, marked in frames:
            if marked:
                findings.add(Difference(cutout.span, marked))
            yield cutout

    with read_ahead(decoded(0)) as dropped, read_ahead(decoded(1)) as kept:
        for side, cutout, near in _in_step(cutouts(dropped), cutouts(kept)):
            standstills.add(side, cutout)
            is_in_match = cutout.span.end > span.start and cutout.span.start < span.end
            if is_in_match and (found := streaks[side].add(cutout.span, pairing.least_mismatch(cutout, near))):
                findings.add(found._replace(area=allowance.rects[0].part(found.area)))
    return findings.listed(), standstills.times, pairing.blamed


def _in_step(*streams: Iterator[Cutout]) -> Iterator[tuple[int, Cutout, list[Cutout]]]:
    """Each cutout of both sides in order of time, with its side and the other side's cutouts near it."""
    held: tuple[deque[Cutout], ...] = deque(), deque()
    waiting: tuple[deque[Cutout], ...] = deque(), deque()

    def read(side: int) -> bool:
        cutout = next(streams[side], None)
        if cutout:
            held[side].append(cutout)
            waiting[side].append(cutout)
        return cutout is not None

    while sides := [side for side in (0, 1) if waiting[side] or read(side)]:
        side = min(sides, key=lambda side: waiting[side][0].span.start)
        cutout, others = waiting[side].popleft(), held[1 - side]
        # A frame that is shown for minutes is judged by its start; the other side's frames answer for the rest.
        reach = Span(cutout.span.start, cutout.span.start).widened(TIME_ERROR)
        while (not others or others[-1].span.end < reach.end) and read(1 - side):
            pass
        for frames in held:
            while frames and frames[0].span.end < reach.start:
                frames.popleft()
        yield side, cutout, [other for other in others if other.span.start <= reach.end]
