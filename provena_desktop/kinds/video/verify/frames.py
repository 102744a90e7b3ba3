"""Pictures of both files, brought to one size, one way up and one clock."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from provena_desktop.kinds.video.verify.cursor import Cursor
from provena_desktop.kinds.video.verify.grids import Floats
from provena_desktop.media.cells import CELL, Cells
from provena_desktop.media.picture import Picture, Pixels, Planes
from provena_desktop.media.resampling import FINE, Axis, Fine, to_fine
from provena_desktop.model.framing import Framing, Rect, Turn
from provena_desktop.model.spans import Span

Shape = tuple[int, int]

# The most pixels along a side at which frames are compared. Higher values see smaller edits, and are slower.
_LONGEST_SIDE = 480
# The fewest pixels along a side, so that even a sliver of picture has a few cells.
_SHORTEST_SIDE = 4 * CELL
# The blur of a cutout's luma, in pixels, and of its colours, in cells. Higher values hide ringing, and fine marks.
_LUMA_BLUR, _COLOUR_BLUR = 0.7, 0.5


class Frame(NamedTuple):
    """A whole picture, turned like the dropped file's. Its span is in the dropped file's seconds."""

    span: Span
    planes: Planes

    @property
    def luma(self) -> Pixels:
        return self.planes.luma

    def detached(self) -> "Frame":
        return Frame(self.span, self.planes.detached())


class Cutout(Cells):
    """The part of a frame that both files show."""

    def __init__(self, span: Span, luma: Fine, colours: Floats) -> None:
        super().__init__(luma, colours)
        self.span = span


def cut_out(frame: Frame, rect: Rect, shape: Shape) -> Cutout:
    luma, planes, mixing = frame.planes
    rows, columns = shape[0] // CELL, shape[1] // CELL
    terms, axes = np.full((4, rows, columns), FINE, np.float32), axes_of(rect, (rows, columns), _COLOUR_BLUR)
    for term, plane in zip(terms, planes, strict=False):
        term[:] = to_fine(plane, *axes)
    colours = ((mixing / FINE) @ terms.reshape(4, -1)).clip(0, 255).reshape(3, rows, columns)
    return Cutout(frame.span, to_fine(luma, *axes_of(rect, shape, _LUMA_BLUR)), colours)


def axes_of(rect: Rect, shape: Shape, blur: float) -> tuple[Axis, Axis]:
    return Axis(shape[0], rect.top, rect.bottom, blur), Axis(shape[1], rect.left, rect.right, blur)


def common_shape(dropped: Picture, kept: Picture, framing: Framing, longest: int = _LONGEST_SIDE) -> Shape:
    """Rows and columns at which to compare: no finer than the poorer file."""
    sizes = []
    for picture, rect, turn in (dropped, framing.a, Turn.NONE), (kept, framing.b, framing.turn):
        size = np.multiply(picture.stored_size, (rect.width, rect.height))
        sizes.append(size if Turn.TRANSPOSE in turn else size[::-1])
    poorer = np.minimum(*sizes)
    rows, columns = np.maximum(poorer * min(longest / poorer.max(), 1), _SHORTEST_SIDE) // CELL * CELL
    return int(rows), int(columns)


def size_for(rect: Rect, turn: Turn, shape: Shape) -> tuple[int, int]:
    """The width and height of a frame whose part `rect`, once turned, is about `shape` in size."""
    rows, columns = shape[::-1] if Turn.TRANSPOSE in turn else shape
    return round(columns / rect.width), round(rows / rect.height)


class FrameSource:
    """One file of a match, as frames in which `rect` is about `shape` in size."""

    def __init__(
        self, cursor: Cursor, rect: Rect, turn: Turn, shape: Shape, own: Span, dropped: Span, by_scaler: bool
    ) -> None:
        """`own` is the match's span in this file, and `dropped` its span in the dropped file."""
        self._cursor, self._turn, self._by_scaler = cursor, turn, by_scaler
        self._size = size_for(rect, turn, shape)
        pace = dropped.seconds / own.seconds
        self._to_dropped: Callable[[float], float] = lambda time: dropped.start + (time - own.start) * pace
        self._to_own: Callable[[float], float] = lambda time: own.start + (time - dropped.start) / pace
        self.frame_seconds = cursor.first.seconds * pace

    def approach(self, time: float) -> float:
        """Goes as near to a time as it can without decoding, and says where that is."""
        self._cursor.go_to(self._to_own(time))
        return self._to_dropped(self._cursor.next.time) if self._cursor.next else time

    def frames(self, span: Span) -> Iterator[Frame]:
        """Every frame that is shown during a span."""
        start, end = map(self._to_own, span)
        self._cursor.go_to(start)
        while self._cursor.next and self._cursor.next.time <= end and (taken := self._cursor.take()):
            picture, until = taken
            if until > start:
                yield self._frame(picture, Span(self._to_dropped(picture.time), self._to_dropped(until)))

    def _frame(self, picture: Picture, span: Span) -> Frame:
        planes = picture.planes(*self._size, self._by_scaler)
        return Frame(span, planes.turned(self._turn) if self._turn else planes)


Sources = tuple[FrameSource, FrameSource]
"""The dropped file, and the kept one."""
