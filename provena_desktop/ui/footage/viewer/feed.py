"""Decoding the pictures for one side of the viewer."""

import os
from collections.abc import Callable

from PySide6.QtCore import QObject

from provena_desktop.model.files import File
from provena_desktop.ui.footage.viewer.stills import Still, still_of
from provena_desktop.ui.footage.viewer.track import Track
from provena_desktop.ui.state.open_files import YieldingSeeker
from provena_desktop.ui.state.tasks import Pool

_THREADS = min(max((os.cpu_count() or 1) // 2, 1), 8)


class Feed(QObject):
    """Answers the newest request only. One overtaken in mid-decode yields the nearest picture that it had reached."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.pool = Pool(self, "viewer")
        self._newest = 0
        self._open: tuple[File, YieldingSeeker] | None = None  # touched only by the pool's thread

    def request(
        self,
        track: Track,
        time: float,
        box: tuple[int, int],
        ready: Callable[[Still, bool], None],
        failed: Callable[[Exception], None],
    ) -> None:
        """`ready` is given a picture, and whether it answers the newest request."""
        self._newest = ticket = self._newest + 1

        def is_stale() -> bool:
            return ticket != self._newest

        def decode() -> Still | None:
            return None if is_stale() else still_of(self._seeker(track).picture_at(time, is_stale), *box)

        self.pool.run(
            decode,
            lambda still: ready(still, not is_stale()) if still else None,
            lambda error: None if is_stale() else failed(error),
        )

    def cancel(self) -> None:
        self._newest += 1

    def release(self) -> None:
        """Closes the file, which some systems cannot move while it is open."""
        self.cancel()
        self.pool.run(self._close_file)

    def close(self) -> None:
        self.release()
        self.pool.close()

    def _seeker(self, track: Track) -> YieldingSeeker:
        if self._open is None or self._open[0] != track.file:
            self._close_file()
            self._open = track.file, YieldingSeeker(track.file.path, track.facts.seekable, _THREADS)
        return self._open[1]

    def _close_file(self) -> None:
        if self._open is not None:
            self._open[1].close()
            self._open = None
