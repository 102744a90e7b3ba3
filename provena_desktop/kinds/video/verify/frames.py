"""Pictures of both files, brought to one size, one way up and one clock."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from provena_desktop.kinds.video.verify.cursor import Cursor
from provena_desktop.kinds.video.verify.grids import CELL, Floats, cell_means, resampled
from provena_desktop.media.picture import Picture, Pixels, turned
from provena_desktop.model.framing import Framing, Rect, Turn
from provena_desktop.model.spans import Span

Shape = tuple[int, int]

# The most pixels along a side at which frames are compared. Higher values see smaller edits, and are slower.
_LONGEST_SIDE = 480
# The fewest pixels along a side, so that even a sliver of picture has a few cells.
_SHORTEST_SIDE = 4 * CELL


class Frame(NamedTuple):
    """A whole picture, turned like the dropped file's. Its span is in the dropped file's seconds."""

    span: Span
    luma: Pixels
    colours: Pixels
    """Red, green and blue planes, at half the size."""


@dataclass(eq=False)
class Cutout:
    """The part of a frame that both files show."""

    span: Span
    luma: Floats
    colours: Floats
    """Red, green and blue planes, with one value for each cell."""

    @cached_property
    def cells(self) -> Floats:
        return cell_means(self.luma)

    @cached_property
    def texture(self) -> Floats:
        """The mean squared slope of luma in each cell."""
        slopes = np.zeros_like(self.luma)
        np.square(self.luma[1:] - self.luma[:-1], out=slopes[1:])
        slopes[:, 1:] += np.square(self.luma[:, 1:] - self.luma[:, :-1])
        return cell_means(slopes)


def cut_out(frame: Frame, rect: Rect, shape: Shape) -> Cutout:
    colours = resampled(frame.colours, rect, (shape[0] // CELL, shape[1] // CELL), blur=0.5)
    return Cutout(frame.span, resampled(frame.luma, rect, shape), colours)


def common_shape(dropped: Picture, kept: Picture, framing: Framing) -> Shape:
    """Rows and columns at which to compare: no finer than the poorer file."""
    sizes = []
    for picture, rect, turn in (dropped, framing.a, Turn.NONE), (kept, framing.b, framing.turn):
        size = np.multiply(picture.stored_size, (rect.width, rect.height))
        sizes.append(size if Turn.TRANSPOSE in turn else size[::-1])
    poorer = np.minimum(*sizes)
    rows, columns = np.maximum(poorer * min(_LONGEST_SIDE / poorer.max(), 1), _SHORTEST_SIDE) // CELL * CELL
    return int(rows), int(columns)


class FrameSource:
    """One file of a match, as frames in which `rect` is about `shape` in size."""

    def __init__(self, cursor: Cursor, rect: Rect, turn: Turn, shape: Shape, own: Span, dropped: Span) -> None:
        """`own` is the match's span in this file, and `dropped` its span in the dropped file."""
        self._cursor, self._turn = cursor, turn
        rows, columns = shape[::-1] if Turn.TRANSPOSE in turn else shape
        self._size = round(columns / rect.width), round(rows / rect.height)
        pace = dropped.seconds / own.seconds
        self._to_dropped: Callable[[float], float] = lambda time: dropped.start + (time - own.start) * pace
        self._to_own: Callable[[float], float] = lambda time: own.start + (time - dropped.start) / pace
        self.frame_seconds = cursor.first.seconds * pace

    def frames(self, span: Span) -> Iterator[Frame]:
        """Every frame that is shown during a span."""
        start, end = map(self._to_own, span)
        self._cursor.go_to(start)
        while self._cursor.next and self._cursor.next.time <= end and (taken := self._cursor.take()):
            picture, until = taken
            if until > start:
                yield self._frame(picture, Span(self._to_dropped(picture.time), self._to_dropped(until)))

    def _frame(self, picture: Picture, span: Span) -> Frame:
        width, height = self._size
        colours = turned(picture.rgb(width // 2, height // 2), self._turn).transpose(2, 0, 1)
        return Frame(span, turned(picture.luma(width, height), self._turn), colours)
