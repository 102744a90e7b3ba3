"""Small pictures of videos, for filmstrips and for the first instant of a scrub."""

from collections import OrderedDict
from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from provena_desktop.media.picture import Picture
from provena_desktop.ui.footage.viewer.track import Track
from provena_desktop.ui.state.open_files import YieldingSeeker
from provena_desktop.ui.state.tasks import Pool

_BOX = (256, 144)
_MOST_VIDEOS = 40
_MOST_FOR_A_VIDEO = 64


class Still(NamedTuple):
    """A small picture of a video, with its time."""

    time: float
    image: QImage


def still_of(picture: Picture, width: int, height: int) -> Still:
    pixels = picture.rgb(*picture.fitted(width, height))
    image = QImage(pixels.data, pixels.shape[1], pixels.shape[0], pixels.strides[0], QImage.Format.Format_RGB888)
    return Still(picture.time, image.convertToFormat(QImage.Format.Format_RGB32))


class Stills(QObject):
    """A cache of stills, which decodes wanted ones in the background."""

    added = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.pool = Pool(self, "filmstrips")
        self._ready: OrderedDict[int | None, dict[float, Still]] = OrderedDict()
        self._wanted: dict[int | None, Sequence[float]] = {}

    def nearest(self, track: Track, time: float) -> Still | None:
        ready = self._ready.get(track.file.content, {})
        return min(ready.values(), key=lambda still: abs(still.time - time), default=None)

    def at(self, track: Track, time: float) -> Still | None:
        """The picture for a time that was wanted, once it is decoded."""
        return self._ready.get(track.file.content, {}).get(time)

    def want(self, track: Track, times: Sequence[float]) -> None:
        """Asks for the pictures at these times, in place of any asked of this video before."""
        content = track.file.content
        if not track.can_be_seen or self._wanted.get(content) == times:
            return
        self._wanted[content] = times
        ready = self._ready.setdefault(content, {})
        self._ready.move_to_end(content)
        if len(self._ready) > _MOST_VIDEOS:
            self._wanted.pop(self._ready.popitem(last=False)[0], None)
        if missing := sorted(set(times) - ready.keys()):
            # The viewer says why a file cannot be read; its filmstrip just stays blank.
            self.pool.run(lambda: self._decode(track, times, missing), failed=lambda _: None)

    def want_none(self) -> None:
        self._wanted.clear()
        self._ready.pop(-1, None)  # every clip that is looked up has this ID

    def close(self) -> None:
        self.want_none()
        self.pool.close()

    def _decode(self, track: Track, asked: Sequence[float], times: list[float]) -> None:
        def is_stale() -> bool:
            return self._wanted.get(track.file.content) is not asked

        if is_stale():
            return
        with closing(YieldingSeeker(track.file.path, track.facts.seekable)) as seeker:
            for time in times:
                picture = seeker.picture_at(time, is_stale)
                if is_stale():
                    return
                self.pool.post(self._add, track.file.content, time, still_of(picture, *_BOX))

    def _add(self, content: int | None, time: float, still: Still) -> None:
        if (ready := self._ready.get(content)) is not None:
            ready[time] = still
            spare = [known for known in ready if known not in self._wanted.get(content, ())]
            for known in spare[: max(len(ready) - _MOST_FOR_A_VIDEO, 0)]:
                del ready[known]
            self.added.emit()
