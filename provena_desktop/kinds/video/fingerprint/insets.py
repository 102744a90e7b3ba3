"""Following each box while it lasts, and keeping the sketches and hashes of what it shows."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from provena_desktop.kinds.video.fingerprint import views
from provena_desktop.kinds.video.fingerprint.boxes import MOST_BOXES, Crossings, Edges, crossings_of
from provena_desktop.kinds.video.fingerprint.fingerprint import SKETCH, Bytes, Features, Inset
from provena_desktop.kinds.video.fingerprint.sampling import Sample
from provena_desktop.kinds.video.fingerprint.sketch import coarsened
from provena_desktop.media.resampling import Axis, to_levels
from provena_desktop.model.framing import Rect

# Samples in which boxes are looked for together. More show fainter edges, and miss briefer insets.
_STRETCH = 8
# Samples for each look at the edges. More save time, and leave more of the picture among the edges.
_SAMPLES_A_LOOK = 2
# Stretches that are remembered, as a box may have been there before it was noticed. More take more memory.
_REMEMBERED = 8
# Stretches in a row without its edges that end a box. More bridge a longer dark moment, and keep more in vain.
_LONGEST_LAPSE = 2
# Luma levels by which a cell may change in a sample that is not kept again. Higher values lose faint motion.
_NOISE = 1
# The most that a box's long side may be of its short one. Higher values take a caption's band for an inset.
_LONGEST_SHAPE = 2.6
# Overlap from which two boxes are one. Higher values follow one box several times.
_SAME_BOX = 0.8


class _Stretch(NamedTuple):
    first: int
    lumas: Sequence[Bytes]
    edges: Edges


class _Followed:
    """One box's samples so far."""

    def __init__(self, area: Rect, first: int, frame_shape: float) -> None:
        self.area, self._first, self._frame_shape = area, first, frame_shape
        self.lapse = self._still_samples = 0
        self._axes = Axis(SKETCH, area.top, area.bottom), Axis(SKETCH, area.left, area.right)
        self._sketch: Bytes | None = None
        self._sketches, self._kinds, self._hashes = bytearray(), bytearray(), bytearray()
        self._view_samples: list[int] = []

    @property
    def is_over(self) -> bool:
        """Whether its edges have gone, or it has stood still for so long that it can start anew when it moves."""
        return self.lapse == _LONGEST_LAPSE or self._still_samples > (_REMEMBERED + 1) * _STRETCH

    def add(self, stretch: _Stretch) -> None:
        for number, luma in enumerate(stretch.lumas, stretch.first - self._first):
            sketch, earlier = np.ascontiguousarray(to_levels(luma, *self._axes)), self._sketch
            if earlier is not None and np.abs(sketch.astype(np.int16) - earlier).max() <= _NOISE:
                self._sketches += earlier.tobytes()
                self._still_samples += 1
                continue
            self._sketch, self._still_samples = sketch if earlier is None else coarsened(sketch, earlier), 0
            self._sketches += self._sketch.tobytes()
            if not views.is_flat(sketch):
                for view, view_hash in views.hash_views(luma, number, self.area, self._frame_shape):
                    self._view_samples.append(number)
                    self._kinds.append(view)
                    self._hashes += view_hash

    def finish(self) -> Inset:
        sketches = np.frombuffer(self._sketches, np.uint8).reshape(-1, SKETCH, SKETCH)
        nothing = np.zeros((0, 0), np.uint8)
        features = Features(
            sketches=sketches,
            bars=np.zeros((len(sketches), 2), np.uint8),
            cuts=np.zeros(len(sketches), np.bool_),
            view_samples=np.array(self._view_samples, np.uint32),
            view_kinds=np.frombuffer(self._kinds, np.uint8),
            view_hashes=np.frombuffer(self._hashes, np.uint8).reshape(-1, 32),
            landmarks=nothing,
            detail=nothing,
            blockiness=nothing,
            colours=nothing,
            sound=nothing,
        )
        return Inset(self.area, self._first, features)


class InsetFinder:
    """Takes a video's samples one by one, and collects its insets."""

    def __init__(self) -> None:
        self._waiting: list[Bytes] = []
        self._looks: list[Crossings] = []
        self._count = 0
        self._frame_shape = 1.0
        self._earlier: deque[_Stretch] = deque(maxlen=_REMEMBERED)
        self._followed: list[_Followed] = []
        self._ended: list[Inset] = []

    def add(self, sample: Sample) -> None:
        if len(self._waiting) % _SAMPLES_A_LOOK == 0:
            self._looks.append(crossings_of(sample.picture.stored_luma()[0]))
        self._waiting.append(sample.luma)
        self._frame_shape = sample.picture.display.width / sample.picture.display.height
        if len(self._waiting) == _STRETCH:
            self._note_waiting()

    def finish(self) -> tuple[Inset, ...]:
        if self._waiting:
            self._note_waiting()
        return *self._ended, *(each.finish() for each in self._followed)

    def _note_waiting(self) -> None:
        stretch = _Stretch(self._count, self._waiting, Edges(self._looks))
        self._count, self._waiting, self._looks = self._count + len(stretch.lumas), [], []
        for each in list(self._followed):
            each.add(stretch)
            each.lapse = 0 if stretch.edges.enclose(each.area) else each.lapse + 1
            if each.is_over:
                self._followed.remove(each)
                self._ended.append(each.finish())
        for rank, box in enumerate(filter(self._is_shaped_as_video, stretch.edges.boxes())):
            picture = views.picture_area(views.find_bars(stretch.lumas[0]))
            is_new = all(box.overlap(known) < _SAME_BOX for known in (picture, *(each.area for each in self._followed)))
            # Room is kept for the likeliest, as a screen's own boxes may have taken the rest.
            if is_new and len(self._followed) < MOST_BOXES + 2 * (rank == 0):
                self._follow(box, stretch)
        self._earlier.append(stretch)

    def _is_shaped_as_video(self, box: Rect) -> bool:
        return 1 / _LONGEST_SHAPE < self._frame_shape * box.width / box.height < _LONGEST_SHAPE

    def _follow(self, box: Rect, stretch: _Stretch) -> None:
        """Goes back to the last stretch that lacked the box, in which it may have appeared."""
        stretches = [stretch]
        for earlier in reversed(self._earlier):
            stretches.insert(0, earlier)
            if not earlier.edges.enclose(box):
                break
        self._followed.append(followed := _Followed(box, stretches[0].first, self._frame_shape))
        for each in stretches:
            followed.add(each)
