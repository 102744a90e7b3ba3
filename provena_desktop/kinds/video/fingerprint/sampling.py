"""Choosing the frames to fingerprint: one at each step of a steady grid, and the first of each shot."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from provena_desktop.kinds.video.fingerprint.fingerprint import Bytes
from provena_desktop.kinds.video.fingerprint.views import SIDE
from provena_desktop.media.picture import Picture
from provena_desktop.media.reader import TICK

# Pixels of the frames that wait between two samples, in case a cut lies among them. Lower values save memory, and place
# cuts in large frames less exactly.
_HELD_PIXELS = 100_000_000
# The least mean change between frames, in luma levels, that can be a cut. Higher values miss cuts between like shots.
_CUT_CHANGE = 14.0
# Ratio by which a cut's change must exceed that of the frames around it. Lower values take fast motion for cuts.
_CUT_SUDDENNESS = 2.5


class Sample(NamedTuple):
    """A frame that was chosen for the fingerprint, with its luma shrunk for hashing."""

    time: float
    picture: Picture
    luma: Bytes
    starts_shot: bool = False


class Sampler:
    """Picks samples from a stream of pictures: one every `interval` seconds, and one at each cut."""

    def __init__(self, interval: float) -> None:
        self._interval = interval
        self._step = 0
        self._held: list[Picture] = []
        self._last: Sample | None = None
        self._last_change = 0.0

    def add(self, picture: Picture) -> Iterator[Sample]:
        """Takes the next picture, and yields the samples that were due before it."""
        yield from self.until(picture.time)
        if len(self._held) * picture.frame.width * picture.frame.height > _HELD_PIXELS:
            self._held.pop()
        self._held.append(picture)

    def until(self, time: float) -> Iterator[Sample]:
        while (due := self._step * self._interval) < time - TICK and (self._held or self._last):
            self._step += 1
            if self._held:
                yield from self._take()
            elif self._last:
                yield Sample(due, self._last.picture, self._last.luma)

    def _take(self) -> Iterator[Sample]:
        *between, picture = self._held
        sample = _sample(picture)
        if self._last:
            change = _change(self._last, sample)
            # Steady fast motion changes as much as a cut, but not all at once.
            if change > max(_CUT_CHANGE, 1.5 * self._last_change):
                cut = _find_cut([self._last, *map(_sample, between), sample], self._last_change)
                if cut and cut.picture is picture:
                    sample = cut
                elif cut:
                    yield cut
            self._last_change = change
        self._held, self._last = [], sample
        yield sample


def _sample(picture: Picture) -> Sample:
    return Sample(picture.time, picture, picture.luma(SIDE, SIDE))


def _change(earlier: Sample, later: Sample) -> float:
    return float(np.abs(earlier.luma[::2, ::2].astype(np.int16) - later.luma[::2, ::2]).mean())


def _find_cut(frames: list[Sample], earlier_change: float) -> Sample | None:
    changes = [_change(frames[i], frames[i + 1]) for i in range(len(frames) - 1)]
    largest = changes.index(max(changes))
    usual = max(changes[:largest] + changes[largest + 1 :], default=earlier_change)
    is_cut = changes[largest] > max(_CUT_CHANGE, _CUT_SUDDENNESS * usual)
    return frames[largest + 1]._replace(starts_shot=True) if is_cut else None
