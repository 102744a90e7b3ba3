"""Moving forward through one file of a match."""

from collections.abc import Callable
from pathlib import Path

from provena_desktop.media.picture import Picture
from provena_desktop.media.reader import Reader
from provena_desktop.model.errors import Unreadable

WORTH_A_SEEK = 15.0
"""Seconds ahead beyond which seeking beats decoding. Key frames can lie ten apart, so lower values may seek back."""

# Seconds before the wanted time at which a seek aims. Lower values risk landing late, which forces a rewind.
_SEEK_EARLY = 2.0


class Cursor:
    """A position in one file, which gives its pictures in order and can jump to a time."""

    def __init__(self, path: Path, on_frame: Callable[[], None]) -> None:
        self._path, self._on_frame = path, on_frame
        self._may_seek = True
        self.reached = 0.0
        """Where the last picture that was passed ends."""
        self._open()

    def close(self) -> None:
        self._reader.close()

    def _open(self) -> None:
        self._reader = Reader(self._path)
        try:
            self._pictures = self._reader.pictures()
            self.next: Picture | None = next(self._pictures, None)
            if self.next is None:
                raise Unreadable("no picture in it could be decoded")
        except Unreadable:
            self.close()
            raise
        self.first: Picture = self.next

    def take(self) -> tuple[Picture, float] | None:
        """The next picture, and the time until which it is shown."""
        picture = self.next
        if picture is None:
            return None
        self._on_frame()
        self.next = next(self._pictures, None)
        self.reached = self.next.time if self.next else picture.time + picture.seconds
        return picture, self.reached

    def go_to(self, time: float) -> None:
        """Goes, by the quickest way, to a picture no later than the one that is shown at `time`."""
        if self.next is None or self.next.time > max(time, 0):
            self._rewind()
        if self._may_seek and self.next and time - self.next.time > WORTH_A_SEEK:
            self.next = None
            if self._reader.seek(time - _SEEK_EARLY):
                self._pictures = self._reader.pictures()
                self.next = next(self._pictures, None)
            if self.next is None or not 0 <= self.next.time <= time:
                self._may_seek = False
                self._rewind()

    def _rewind(self) -> None:
        self.close()
        self._open()
