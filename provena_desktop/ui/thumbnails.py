"""The one picture that the library stores of each video, which is there even when the file is not."""

from collections import OrderedDict, deque
from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from provena_desktop.ui.tasks import Pool

_MOST_HELD = 400
_MOST_WAITING = 24


class Thumbnails(QObject):
    added = Signal()

    def __init__(self, parent: QObject, read: Callable[[int], bytes | None]) -> None:
        super().__init__(parent)
        self.pool = Pool(self, "thumbnails")
        self._read = read
        self._images: OrderedDict[int, QImage | None] = OrderedDict()
        self._waiting: deque[int] = deque(maxlen=_MOST_WAITING)  # rows that were scrolled past drop out

    def get(self, video: int | None) -> QImage | None:
        """None until `added`, or for good if the video has no picture."""
        if video is None:
            return None
        if video in self._images:
            self._images.move_to_end(video)
            return self._images[video]
        if video not in self._waiting:
            self._waiting.append(video)
            self._load_next()
        return None

    def forget_missing(self) -> None:
        """A scan may have read them since."""
        self._images = OrderedDict((video, image) for video, image in self._images.items() if image)

    def _load_next(self) -> None:
        if self._waiting and self.pool.is_idle:
            video = self._waiting.pop()
            self._images[video] = None
            self.pool.run(
                lambda: QImage.fromData(jpeg) if (jpeg := self._read(video)) else None,
                lambda image: self._add(video, image),
            )

    def _add(self, video: int, image: QImage | None) -> None:
        self._images[video] = image
        if len(self._images) > _MOST_HELD:
            self._images.popitem(last=False)
        self.added.emit()
        self._load_next()
