"""Two pictures to compare, and how one lies on the other."""

from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPolygonF, QTransform

from provena_desktop.model.content import Facts
from provena_desktop.model.files import File
from provena_desktop.model.framing import Framing, Rect
from provena_desktop.model.match import Match
from provena_desktop.ui.footage.viewer.canvas import onto_anchor
from provena_desktop.ui.review.lane_row import LaneRow

WHOLE_FRAME = QRectF(0, 0, 1, 1)


class Subject(NamedTuple):
    """What one side shows: a photo, or the frame of a video at `time`."""

    file: File
    facts: Facts
    time: float | None = None


class PhotoPair(NamedTuple):
    """Sides A and B. There may be no B."""

    subjects: tuple[Subject, ...] = ()
    b_onto_a: QTransform | None = None
    """From shares of B's frame to shares of A's, unless nothing lines them up."""
    match: Match | None = None
    """Seen from A, if the two match directly."""

    def from_a(self, side: int) -> QTransform:
        """From shares of A's frame to shares of a side's."""
        return self.b_onto_a.inverted()[0] if side and self.b_onto_a is not None else QTransform()

    def shared(self, side: int) -> QPolygonF:
        """The part of a side that the other shows too, in its shares."""
        if self.b_onto_a is None:
            return QPolygonF()
        bounds = area_of(self.match.framing.a) if self.match else WHOLE_FRAME
        return self.from_a(side).map(self.b_onto_a.map(QPolygonF(WHOLE_FRAME)).intersected(QPolygonF(bounds)))

    @property
    def coverages(self) -> tuple[float, float]:
        """The share of A's area that is in B, and of B's that is in A."""
        return _area(self.shared(0)), _area(self.shared(1))


def area_of(rect: Rect) -> QRectF:
    return QRectF(rect.left, rect.top, rect.width, rect.height)


def matched_pair(a: Subject, b: Subject, match: Match | None) -> PhotoPair:
    if match is None:
        return PhotoPair((a, b))
    subjects = _at(a, match.a.span.start), _at(b, match.b.span.start)
    return PhotoPair(subjects, _b_onto_a(match.framing), match)


def pair_of_rows(a: LaneRow, b: LaneRow) -> PhotoPair:
    """Lined up by their own match or, failing that, through the anchor."""
    one, other = (_at(Subject(row.file, row.lane.content.facts), row.lane.matches[0].b.span.start) for row in (a, b))
    if a.lane.content.id == b.lane.content.id:
        return PhotoPair((one, other), QTransform())
    if matches := a.review.inventory.partners(a.lane.content.id).get(b.lane.content.id):
        return matched_pair(one, other, matches[0])
    if a.lane.via or b.lane.via:
        return PhotoPair((one, other))
    a_onto_anchor, b_onto_anchor = (_b_onto_a(row.lane.matches[0].framing) for row in (a, b))
    return PhotoPair((one, other), b_onto_anchor * a_onto_anchor.inverted()[0])


def _area(polygon: QPolygonF) -> float:
    corners = polygon.toList()
    return abs(sum(p.x() * q.y() - q.x() * p.y() for p, q in pairwise([*corners, *corners[:1]]))) / 2


def _at(subject: Subject, time: float) -> Subject:
    return subject._replace(time=time if subject.facts.seconds else None)


def _b_onto_a(framing: Framing) -> QTransform:
    if framing.warp is None:
        return onto_anchor(framing)
    xx, xy, x0, yx, yy, y0 = framing.warp.undone
    return QTransform(xx, yx, xy, yy, x0, y0)
