"""Boxes: upright rectangles whose edges last while the picture inside them moves. Each may hold another video.

An edge that an editor made keeps to one line of pixels for all its length, as hardly any that a camera saw does.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from provena_desktop.kinds.video.fingerprint.fingerprint import Bytes, Floats
from provena_desktop.model.framing import Rect

MOST_BOXES = 4
"""The most boxes at one moment, besides two panes. More find more in a mosaic, and enlarge fingerprints."""

# Rows, and columns, of a picture that are looked along. More find smaller boxes, and take longer.
_CROSSINGS = 64
# The most pixels that are taken of each. More tell a made edge from a filmed one better, and take longer.
_MOST_PIXELS = 800
# Luma levels that are added to the steps beside an edge. Lower values take an encoder's blocks for edges.
_FAINT_STEP = 4.0
# The boldness, of at most 1, above which an edge speaks for a box, and below which against it. Lower values find more.
_USUAL = 0.35
# The boldness that each half of each side needs. Lower values find boxes with a side missing.
_WEAKEST_SIDE = 0.25
# Crossings that the end of a side counts as, where it is weak. Higher values miss a box with a faint corner.
_CORNERS = 10
# The least evidence for a box: its boldness beyond the usual, summed over its crossings. Lower values find more.
_LEAST_EVIDENCE = 10.0
# Lines in each direction that may be a box's sides. More find a box among more clutter, at a cost that grows fast.
_LINES = 10
# Crossings over which a line is rated. More favour the sides of large boxes.
_RUN = 12
# The widest border, as a share of the frame's side. Higher values take an edge of the picture for the border's.
_BORDER = 0.022
# The shortest side of a box, as a share of the frame's. Lower values keep boxes with too few pixels to match.
_NARROWEST = 0.1
# The least and the most of a frame that a box covers. A wider range keeps more boxes in vain.
_SMALLEST, _LARGEST = 0.03, 0.8
# Luma levels by which a box's picture must change, on average, from one look to the next. Lower values keep stills.
_LEAST_MOTION = 0.2
# Luma levels by which the slope must change somewhere in a box. Higher values take soft footage for blurred fill.
_BLURRED = 12
# The likeliest rectangles that are tried. More find a box on a busier screen, and take longer.
_MOST_TRIED = 100
# Overlap from which a box gives way to a bolder one. Higher values keep more versions of one box.
_SAME_BOX = 0.5

_RUNS = ((np.arange(_CROSSINGS)[:, None] - np.arange(0, _CROSSINGS - _RUN + 1, 4)) // _RUN == 0) / np.float32(_RUN)
"""The weight of each crossing in each run."""
_Places = NDArray[np.intp]


class Crossings(NamedTuple):
    """Some rows and some columns of one picture, each of which is a column here."""

    rows: Bytes
    columns: Bytes


def crossings_of(luma: Bytes) -> Crossings:
    def of(picture: Bytes) -> Bytes:
        chosen = (2 * np.arange(_CROSSINGS) + 1) * len(picture) // (2 * _CROSSINGS)
        return np.ascontiguousarray(picture[chosen, :: -(-picture.shape[1] // _MOST_PIXELS)].T)

    return Crossings(of(luma), of(luma.T))


class _Lines:
    """The edges that run one way. Line n lies between pixels n - 1 and n, and the first and last are the frame's."""

    def __init__(self, looks: Sequence[Bytes]) -> None:
        self.last = len(looks[0])
        steps = np.zeros((self.last + 7, _CROSSINGS), np.int16)
        for look in looks:
            steps[4:-4] += np.maximum(look[1:], look[:-1]) - np.minimum(look[1:], look[:-1])
        # The other edge of a thin border is passed over.
        lesser = np.minimum(steps[:-1], steps[1:])
        own, around = steps[3:-3], (lesser[:-5] + lesser[5:]) >> 1
        self._boldness = (own - around) / (own + around + np.float32(_FAINT_STEP * len(looks)))
        self._boldness[:4] = self._boldness[-4:] = 0  # with nothing beyond them, these would all seem bold
        self._reach = int(_BORDER * self.last + 0.1)

    def boldest(self) -> _Places:
        """The likeliest sides of a box in order, with the frame's own."""
        sums = self._boldness @ _RUNS
        rating = sums.max(axis=1) + sums.mean(axis=1)
        lines = [0, self.last]
        while len(lines) < _LINES + 2 and rating[line := int(rating.argmax())] > _USUAL * 2:
            lines.append(line)
            rating[max(line - self._reach, 0) : line + self._reach + 1] = 0
        return np.sort(lines)

    def sides(self, lines: _Places, ends: NDArray[np.floating]) -> Floats:
        """For each line and each two ends, what it adds to a box's evidence; far less than nothing if it is no side."""
        sums = np.zeros((len(lines), _CROSSINGS + 1), np.float32)
        np.cumsum(self._boldness[lines], axis=1, out=sums[:, 1:])
        at = (ends * _CROSSINGS).round().astype(np.intp)
        first, middle, last = at[:, None], (at[:, None] + at) // 2, at[None]
        halves = sums[:, middle] - sums[:, first], sums[:, last] - sums[:, middle]
        evidence = halves[0] + halves[1] - _USUAL * (last - first).astype(np.float32)
        # A side must reach both its corners, or a box would grow to any bold line of its host.
        tips = sums[:, (first + 2).clip(max=_CROSSINGS)] - sums[:, first], sums[:, last] - sums[:, (last - 2).clip(0)]
        for tip in tips:
            evidence += _CORNERS * np.minimum(tip / 2 - _WEAKEST_SIDE, 0)
        evidence[2 * np.minimum(*halves) < _WEAKEST_SIDE * (last - first)] = -np.inf
        evidence[[0, -1]] = 0
        evidence[:, ends - ends[:, None] < _NARROWEST] = -np.inf
        return np.asarray(evidence, np.float32)

    def along(self, lines: _Places, start: float, end: float) -> Floats:
        """The mean boldness of a part of each line."""
        crossings = slice(round(start * _CROSSINGS), round(end * _CROSSINGS))
        return np.asarray(self._boldness[lines.clip(0, self.last), crossings].mean(axis=1))

    def inside_border(self, place: float, inwards: int, start: float, end: float) -> float:
        lines = round(place * self.last) + inwards * np.arange(self._reach + 1)
        boldness = self.along(lines, start, end)
        is_edge = boldness > max(0.6 * boldness.max(), _USUAL)
        return float(lines[is_edge][-1] / self.last) if is_edge.any() else place


def _splits(places: NDArray[np.float64], evidence: Floats) -> list[float]:
    """The boldest line, if any, that crosses the whole frame and splits it in two. Bars come in pairs, and do not."""
    crossing = places[evidence > _LEAST_EVIDENCE][np.argsort(-evidence[evidence > _LEAST_EVIDENCE], kind="stable")]
    is_bar = (np.abs(crossing[:, None] + crossing - 1) < _BORDER).any(axis=1) & (np.abs(crossing - 0.5) > _BORDER)
    return list(crossing[~is_bar & (np.abs(crossing - 0.5) < _LARGEST - 0.5)][:1].tolist())


class Edges:
    """The edges that last through a few looks at a video, or those of them that have the last one's size."""

    def __init__(self, looks: Sequence[Crossings]) -> None:
        looks = [look for look in looks if list(map(len, look)) == list(map(len, looks[-1]))]
        self._rows = [look.rows for look in looks]
        self._upright, self._level = _Lines(self._rows), _Lines([look.columns for look in looks])

    def boxes(self) -> list[Rect]:
        """The panes of a split frame, and then the likeliest boxes, each without its border."""
        upright, level = self._upright.boldest(), self._level.boldest()
        if len(upright) == len(level) == 2:  # as in most footage
            return []
        xs, ys = upright / self._upright.last, level / self._level.last
        at_x, at_y = self._upright.sides(upright, ys), self._level.sides(level, xs).transpose(1, 2, 0)
        evidence = at_x[:, None] + at_x + at_y[..., None] + at_y[:, :, None]
        places = np.nonzero(evidence > _LEAST_EVIDENCE)
        order = np.argsort(-evidence[places], kind="stable")[:_MOST_TRIED]
        left, right, top, bottom = (each[order] for each in places)
        boxes: list[Rect] = []
        for box in map(Rect._make, np.column_stack([xs[left], ys[top], xs[right], ys[bottom]]).tolist()):
            is_new = _SMALLEST < box.area < _LARGEST and all(box.overlap(other) < _SAME_BOX for other in boxes)
            if is_new and len(boxes) < MOST_BOXES and self._holds_footage(box):
                boxes.append(box)
        # Lines within a pane can make bolder boxes than its one edge does.
        panes = [pane for x in _splits(xs, at_x[:, 0, -1]) for pane in (Rect(0, 0, x, 1), Rect(x, 0, 1, 1))]
        panes += [pane for y in _splits(ys, at_y[0, -1]) for pane in (Rect(0, 0, 1, y), Rect(0, y, 1, 1))]
        return list(map(self._inside_border, [*filter(self._holds_footage, panes), *boxes]))

    def enclose(self, box: Rect) -> bool:
        """Whether a box that was found at another moment is still there."""
        left, top, right, bottom = box
        sides = [(self._upright, x, top, bottom) for x in (left, right)]
        sides += [(self._level, y, left, right) for y in (top, bottom)]
        boldness = [
            lines.along(round(place * lines.last) + np.arange(-1, 2), *ends).max()
            for lines, place, *ends in sides
            if 0 < place < 1
        ]
        return bool(np.mean(boldness) > _WEAKEST_SIDE)

    def _inside_border(self, box: Rect) -> Rect:
        left, top, right, bottom = box
        return Rect(
            self._upright.inside_border(left, 1, top, bottom),
            self._level.inside_border(top, 1, left, right),
            self._upright.inside_border(right, -1, top, bottom),
            self._level.inside_border(bottom, -1, left, right),
        )

    def _holds_footage(self, box: Rect) -> bool:
        """Whether its picture moves, and is not the blurred fill beside another."""
        size = np.tile([self._upright.last, _CROSSINGS], 2)
        left, top, right, bottom = (size * box.centre(0.9, 0.9)).round().astype(int)
        inside = np.array([rows[left:right, top:bottom] for rows in self._rows], np.int16)
        is_sharp = np.abs(np.diff(inside, 2, axis=1)).max(initial=0) > _BLURRED
        return bool(is_sharp and len(inside) > 1 and np.abs(np.diff(inside, axis=0)).mean() > _LEAST_MOTION)
