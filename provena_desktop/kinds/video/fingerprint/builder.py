"""Building a fingerprint sample by sample. It is kept as plain bytes, so memory holds no more than the result."""

from collections import defaultdict

import numpy as np

from provena_desktop.kinds.video.fingerprint import views
from provena_desktop.kinds.video.fingerprint.detail import CYCLES, measure_detail
from provena_desktop.kinds.video.fingerprint.fingerprint import SKETCH, Bytes, Features, Fingerprint
from provena_desktop.kinds.video.fingerprint.insets import InsetFinder
from provena_desktop.kinds.video.fingerprint.sampling import Sample
from provena_desktop.kinds.video.fingerprint.sketch import coarsened
from provena_desktop.media.picture import Picture

# Samples that are hashed in one run. The decoder empties the processor's caches, so runs take a third as long. Longer
# ones hold more pictures in memory.
_BATCH = 64
THUMBNAIL_BOX = (160, 90)
# The second from which the thumbnail is taken: past a fade-in, and early enough for most clips to have it.
_THUMBNAIL_SECOND = 2


class FingerprintBuilder:
    """Collects the hashes and features of a video's samples, and picks its thumbnail."""

    def __init__(self) -> None:
        self.flat: list[bool] = []
        self._columns: defaultdict[str, bytearray] = defaultdict(bytearray)
        self._waiting: list[tuple[Bytes, bool, float]] = []
        self._insets = InsetFinder()
        self._seconds = 0
        self._sketch: Bytes | None = None
        self._poster: Picture | None = None
        self._poster_is_final = False

    def add(self, sample: Sample) -> None:
        display = sample.picture.display
        self._columns["times"] += np.float32(sample.time).tobytes()
        self._waiting.append((sample.luma, sample.starts_shot, display.width / display.height))
        self._insets.add(sample)
        if len(self._waiting) == _BATCH:
            self._note_waiting()
        while self._seconds <= sample.time + 0.1:
            self._note_second(sample)

    def thumbnail(self) -> bytes:
        return self._poster.jpeg(*THUMBNAIL_BOX) if self._poster else b""

    def finish(self, sound: Bytes) -> Fingerprint:
        def column(name: str, dtype: type, *shape: int) -> np.ndarray:
            return np.frombuffer(self._columns[name], dtype).reshape(-1, *shape)

        self._note_waiting()
        features = Features(
            sketches=column("sketches", np.uint8, SKETCH, SKETCH),
            bars=column("bars", np.uint8, 2),
            cuts=column("cuts", np.bool_),
            view_samples=column("view_samples", np.uint32),
            view_kinds=column("view_kinds", np.uint8),
            view_hashes=column("view_hashes", np.uint8, 32),
            landmarks=column("landmarks", np.uint8, 4),
            detail=column("detail", np.uint8, 2, len(CYCLES)),
            blockiness=column("blockiness", np.uint8),
            colours=column("colours", np.uint8, 4, 4, 3),
            sound=sound,
        )
        samples = column("times", np.float32), column("hashes", np.uint8, 32), column("quality", np.uint8)
        return Fingerprint(*samples, features, self._insets.finish())

    def _note_second(self, sample: Sample) -> None:
        picture, area = sample.picture, views.picture_area(views.find_bars(sample.luma))
        detail = measure_detail(*picture.stored_luma(), area)
        self._columns["detail"] += detail.levels.tobytes()
        self._columns["blockiness"].append(detail.blockiness)
        rows = picture.rgb(64, 64, rough=True).reshape(4, 16, -1).sum(axis=1, dtype=np.uint16)
        self._columns["colours"] += ((rows.reshape(4, 4, 16, 3).sum(axis=2) + 128) >> 8).astype(np.uint8).tobytes()
        if not self._poster_is_final and (self._poster is None or not views.is_flat(sample.luma)):
            self._poster, self._poster_is_final = picture, self._seconds >= _THUMBNAIL_SECOND
        self._seconds += 1

    def _note_waiting(self) -> None:
        for waiting in self._waiting:
            self._note_sample(*waiting)
        self._waiting.clear()

    def _note_sample(self, luma: Bytes, starts_shot: bool, shape: float) -> None:
        columns, number = self._columns, len(self.flat)
        frame_hash, quality = views.hash_frame(luma)
        bars, sketch = views.find_bars(luma), views.shrunk(luma, SKETCH)
        self._sketch = sketch if self._sketch is None or starts_shot else coarsened(sketch, self._sketch)
        self.flat.append(views.is_flat(luma))
        columns["hashes"] += frame_hash
        columns["quality"].append(quality)
        columns["sketches"] += self._sketch.tobytes()
        columns["bars"] += bytes(bars)
        columns["cuts"].append(starts_shot)
        if not self.flat[-1]:
            area = views.picture_area(bars)
            for view, view_hash in views.hash_views(luma, number, area, shape):
                self._note_view(number, view, view_hash)
            for rank, (rect, view_hash) in enumerate(views.hash_landmarks(luma, number, area, shape)):
                self._note_view(number, views.View.LANDMARK + rank, view_hash)
                columns["landmarks"] += bytes(round(edge * 255) for edge in rect)

    def _note_view(self, sample: int, view: int, view_hash: bytes) -> None:
        self._columns["view_samples"] += np.uint32(sample).tobytes()
        self._columns["view_kinds"].append(view)
        self._columns["view_hashes"] += view_hash
