"""The pictures that the library stores of videos and shots, which are there even when the file is not."""

from collections import OrderedDict, deque
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from provena_desktop.ui.state.tasks import Pool

_Key = TypeVar("_Key", bound=Hashable)

_MOST_HELD = 400
_MOST_WAITING = 24


class Thumbnails(QObject, Generic[_Key]):
    """A cache of stored thumbnails, which loads missing ones in the background."""

    added = Signal()

    def __init__(self, parent: QObject, read: Callable[[_Key], bytes | None]) -> None:
        super().__init__(parent)
        self.pool = Pool(self, "thumbnails")
        self._read = read
        self._images: OrderedDict[_Key, QImage | None] = OrderedDict()
        self._waiting: deque[_Key] = deque(maxlen=_MOST_WAITING)  # rows that were scrolled past drop out

    def get(self, key: _Key | None) -> QImage | None:
        """None until `added`, or for good if there is no picture."""
        if key is None:
            return None
        if key in self._images:
            self._images.move_to_end(key)
            return self._images[key]
        if key not in self._waiting:
            self._waiting.append(key)
            self._load_next()
        return None

    def forget_missing(self) -> None:
        """A scan may have read them since."""
        self._images = OrderedDict((key, image) for key, image in self._images.items() if image)

    def _load_next(self) -> None:
        if self._waiting and self.pool.is_idle:
            key = self._waiting.pop()
            self._images[key] = None
            self.pool.run(
                lambda: QImage.fromData(jpeg) if (jpeg := self._read(key)) else None,
                lambda image: self._add(key, image),
            )

    def _add(self, key: _Key, image: QImage | None) -> None:
        self._images[key] = image
        if len(self._images) > _MOST_HELD:
            self._images.popitem(last=False)
        self.added.emit()
        self._load_next()
