"""Finding the picture that a video shows at a given time."""

from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path

from provena_desktop.media.picture import Picture
from provena_desktop.media.reader import TICK, Reader
from provena_desktop.model.errors import Unreadable

# Seconds ahead that are reached by decoding, which is seldom slower than starting again from a key frame. Lower values
# seek more often.
_WALK_SECONDS = 1.0
# Pixels of recent pictures that are kept for stepping back. Higher values save seeks, and take more memory.
_REMEMBERED_PIXELS = 12 * 1920 * 1080
# Seconds before the wanted time at which seeks aim in turn, since a container with no index may land late.
_RUN_UPS = (0.0, 1.0, 4.0, 16.0)


class Seeker:
    """Gives a video's picture at any time. It decodes forwards where it can, so playing is asking for each in turn."""

    def __init__(self, path: Path, seekable: bool = True, threads: int = 1) -> None:
        self._path, self._seekable, self._threads = path, seekable, threads
        self._open()

    def close(self) -> None:
        self._reader.close()

    def picture_at(self, time: float, is_stale: Callable[[], bool] = lambda: False, slack: float = 0.0) -> Picture:
        """The picture at `time`, or one up to `slack` earlier. Once `is_stale`, the nearest decoded so far."""
        time = max(time, 0.0) + TICK
        if not self._recent[0].time <= time <= max(self._recent[-1].time, self._sought) + _WALK_SECONDS:
            self._jump(time)
        while self._recent[-1].time + self._recent[-1].seconds <= time - slack and not is_stale():
            if (picture := next(self._pictures, None)) is None:
                break
            self._recent.append(picture)
        return next((picture for picture in reversed(self._recent) if picture.time <= time), self._recent[0])

    def _open(self) -> None:
        self._reader = Reader(self._path, threads=self._threads)
        self._pictures: Iterator[Picture] = self._reader.pictures()
        if (first := next(self._pictures, None)) is None:
            self.close()
            raise Unreadable("no picture in it could be decoded")
        remembered = min(max(_REMEMBERED_PIXELS // (first.frame.width * first.frame.height), 2), 60)
        self._recent = deque([first], maxlen=remembered)
        self._sought = 0.0  # no key frame is known to lie between the last picture and this time

    def _jump(self, time: float) -> None:
        if not self._seekable and time >= self._recent[0].time:
            return
        for run_up in _RUN_UPS if self._seekable else ():
            if not self._reader.seek(max(time - run_up, 0.0)):
                break
            self._pictures = self._reader.pictures()
            if (first := next(self._pictures, None)) is not None and first.time <= time:
                self._recent.clear()
                self._recent.append(first)
                self._sought = time
                return
        self.close()
        self._open()
