"""Comparing pictures that stand still at their full size, since one word can be all that tells two slides apart."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import numpy as np

from provena_desktop.kinds.video.verify.allowance import Allowance, hoped_for, survey
from provena_desktop.kinds.video.verify.frames import Cutout, Frame, Shape, common_shape, size_for
from provena_desktop.kinds.video.verify.grids import Floats, Mask, bounds, resampled
from provena_desktop.kinds.video.verify.mismatch import Mismatch, Noise
from provena_desktop.media.picture import Picture, turned
from provena_desktop.model.framing import Framing, Rect, Turn
from provena_desktop.model.match import Change, Difference, Match
from provena_desktop.model.spans import Span

Pictures = Callable[[float], Picture]
"""Gives a file's picture at one of its own seconds."""

# The most pixels along a side at which stills are compared. Higher values see smaller print, and are slower.
_LONGEST_SIDE = 1920
# The most that compression is blamed for. On a plain slide the one word that differs is most of the noise, so this
# cannot be measured from the pair. Higher values pass more heavy copies, and more slides that differ.
_NOISE = Noise(marks=1.5, softness=0.25, colour=3.5, light=2.5)
# Seconds by which the other file's picture may come early or late, and the step between those that are tried.
_EARLY, _STEP = 0.19, 1 / 60
# Pixels along a side at which the likeliest of those are chosen, and how many are then compared in full.
_ROUGH_SIDE, _TRIES = 160, 2
LASTING = 0.4
"""Seconds for which a picture must stand to be compared at its full size. Lower values are slower."""
# Levels by which an encoder may move a cell of a picture that stands. Higher values take slow motion for a standstill.
_FROZEN = 3.0


class Standstills:
    """Notes, during a walk, a moment of each picture that stands still in both files, as a slide does."""

    def __init__(self) -> None:
        self.times: list[float] = []
        self._firsts: dict[int, Cutout] = {}
        self._is_noted = False

    def add(self, side: int, cutout: Cutout) -> None:
        first = self._firsts.get(side)
        if first is None or np.abs(cutout.means - first.means).max() > _FROZEN:
            self._firsts[side], self._is_noted = cutout, False
        since = max(each.span.start for each in self._firsts.values())
        if not self._is_noted and len(self._firsts) == 2 and cutout.span.start - since >= LASTING:
            self.times.append(since + LASTING / 2)
            self._is_noted = True


def still_differences(
    a: Pictures, b: Pictures, match: Match, times: Iterable[float], leniency: float = 1.0
) -> Iterator[Difference]:
    """Where `match.a`'s picture at each of these seconds, in rising order, is not the other's. No overlay passes."""
    untimed = replace(match, changes=match.changes - {Change.FRAME_RATE, Change.SPEED})
    allowance = None
    for time in times:
        ours = a(time)
        for theirs in _likeliest(ours, b, match.time_in_b(time), match.framing):
            shape = common_shape(ours, theirs, match.framing, _LONGEST_SIDE)
            one, other = _frames(ours, theirs, match, shape)
            if allowance and not _differs(one, other, allowance, leniency).any():
                break
            # A crop or a grade that was measured on a dark or plain picture need not suit this one.
            allowance = hoped_for(untimed, shape) or survey([([one], [other])], untimed, shape)
            if not (differs := _differs(one, other, allowance, leniency)).any():
                break
            area = allowance.rects[0].part(bounds(differs))
        else:
            yield Difference(Span(time, time).widened(LASTING / 2), area)


def _differs(one: Frame, other: Frame, allowance: Allowance, leniency: float) -> Mask:
    mismatch = Mismatch(allowance.cut_out(0, one), allowance.cut_out(1, other), np.ones_like(allowance.shown))
    return np.asarray((mismatch.cells(_NOISE) > leniency) | allowance.has_unlisted_grade)


def _likeliest(ours: Picture, b: Pictures, time: float, framing: Framing) -> list[Picture]:
    def rough(picture: Picture, rect: Rect, turn: Turn) -> Floats:
        return turned(resampled(picture.luma(_ROUGH_SIDE, _ROUGH_SIDE), rect, (_ROUGH_SIDE // 2,) * 2), turn)

    near = {picture.time: picture for picture in map(b, np.arange(time - _EARLY, time + _EARLY, _STEP).tolist())}
    wanted = rough(ours, framing.a, Turn.NONE)
    by_time = sorted(near.values(), key=lambda picture: abs(picture.time - time))
    return sorted(by_time, key=lambda picture: np.var(rough(picture, framing.b, framing.turn) - wanted))[:_TRIES]


def _frames(a: Picture, b: Picture, match: Match, shape: Shape) -> tuple[Frame, Frame]:
    framing, by_scaler = match.framing, not (a.has_plain_planes and b.has_plain_planes)
    ours = a.planes(*size_for(framing.a, Turn.NONE, shape), by_scaler)
    theirs = b.planes(*size_for(framing.b, framing.turn, shape), by_scaler).turned(framing.turn)
    return Frame(match.a.span, ours), Frame(match.a.span, theirs)
