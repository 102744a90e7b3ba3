"""How one picture lies in another."""

from enum import IntFlag
from typing import NamedTuple


class Rect(NamedTuple):
    """Part of a displayed frame, in shares of its width and height."""

    left: float = 0.0
    top: float = 0.0
    right: float = 1.0
    bottom: float = 1.0

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    def centre(self, across: float, down: float) -> "Rect":
        """The middle part that has these shares of the width and height."""
        return self.part(Rect((1 - across) / 2, (1 - down) / 2, (1 + across) / 2, (1 + down) / 2))

    def part(self, inner: "Rect") -> "Rect":
        """`inner`, given in shares of this rectangle, in shares of the frame."""
        x, y, width, height = self.left, self.top, self.width, self.height
        return Rect(x + inner.left * width, y + inner.top * height, x + inner.right * width, y + inner.bottom * height)

    def within(self, outer: "Rect") -> "Rect":
        """This rectangle in shares of `outer`: the reverse of `part`."""
        x, y, width, height = outer.left, outer.top, outer.width, outer.height
        return Rect(
            (self.left - x) / width, (self.top - y) / height, (self.right - x) / width, (self.bottom - y) / height
        )

    def clipped(self, other: "Rect") -> "Rect":
        return Rect(
            max(self.left, other.left),
            max(self.top, other.top),
            min(self.right, other.right),
            min(self.bottom, other.bottom),
        )

    def overlap(self, other: "Rect") -> float:
        """The share of what either covers that both do."""
        both = self.clipped(other)
        common = max(both.width, 0) * max(both.height, 0)
        return common / (self.area + other.area - common)

    def turned(self, turn: "Turn") -> "Rect":
        """Where this rectangle lies once the frame is turned."""
        left, top, right, bottom = self
        if Turn.TRANSPOSE in turn:
            left, top, right, bottom = top, left, bottom, right
        if Turn.MIRROR in turn:
            left, right = 1 - right, 1 - left
        if Turn.FLIP in turn:
            top, bottom = 1 - bottom, 1 - top
        return Rect(left, top, right, bottom)


WHOLE = Rect()


class Turn(IntFlag):
    """The eight flips and quarter turns. Rows and columns are swapped first, then reversed."""

    NONE = 0
    MIRROR = 1
    FLIP = 2
    TRANSPOSE = 4

    @property
    def undone(self) -> "Turn":
        is_quarter_turn = Turn.TRANSPOSE in self and (Turn.MIRROR in self) != (Turn.FLIP in self)
        return self ^ (Turn.MIRROR | Turn.FLIP) if is_quarter_turn else self

    @property
    def mirrors(self) -> bool:
        return self.bit_count() % 2 == 1

    @property
    def transposes(self) -> bool:
        return Turn.TRANSPOSE in self

    @property
    def rotates(self) -> bool:
        return Turn.TRANSPOSE in self or self == Turn.MIRROR | Turn.FLIP


class Warp(NamedTuple):
    """Where each point of one displayed frame lies in another, both in shares of their width and height.

    The point (x, y) goes to (xx * x + xy * y + x0, yx * x + yy * y + y0).
    """

    xx: float = 1.0
    xy: float = 0.0
    x0: float = 0.0
    yx: float = 0.0
    yy: float = 1.0
    y0: float = 0.0

    def at(self, x: float, y: float) -> tuple[float, float]:
        return self.xx * x + self.xy * y + self.x0, self.yx * x + self.yy * y + self.y0

    @property
    def undone(self) -> "Warp":
        area = self.xx * self.yy - self.xy * self.yx
        back = Warp(self.yy / area, -self.xy / area, 0.0, -self.yx / area, self.xx / area, 0.0)
        x, y = back.at(self.x0, self.y0)
        return back._replace(x0=-x, y0=-y)

    def corners(self, of: Rect = WHOLE) -> list[tuple[float, float]]:
        """Where a rectangle's corners go, clockwise from its top left."""
        left, top, right, bottom = of
        return [self.at(left, top), self.at(right, top), self.at(right, bottom), self.at(left, bottom)]

    def bounds(self, of: Rect = WHOLE) -> Rect:
        """The smallest upright rectangle around where a rectangle goes."""
        across, down = [x for x, _ in self.corners(of)], [y for _, y in self.corners(of)]
        return Rect(min(across), min(down), max(across), max(down))


class Framing(NamedTuple):
    """Part `b` of one content's frame, cut out and then turned, shows part `a` of the other's."""

    a: Rect = WHOLE
    b: Rect = WHOLE
    turn: Turn = Turn.NONE
    warp: Warp | None = None
    """From `a`'s frame to `b`'s, where the two were registered to a fraction of a pixel and at any angle."""

    @property
    def swapped(self) -> "Framing":
        return Framing(self.b, self.a, self.turn.undone, self.warp and self.warp.undone)

    def part(self, share: Rect) -> "Framing":
        """The framing of a share of `a`, which may reach beyond it."""
        return Framing(self.a.part(share), self.b.part(share.turned(self.turn.undone)), self.turn)

    def spread(self, a_limit: Rect, b_limit: Rect) -> "Framing":
        """The same alignment, over all that lies within both limits."""
        return self.part(a_limit.within(self.a).clipped(b_limit.within(self.b).turned(self.turn)))
