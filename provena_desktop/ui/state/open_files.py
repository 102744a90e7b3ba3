"""Which files the viewers have open, and which are being moved. Some systems cannot move an open file."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from time import monotonic

from provena_desktop.media.picture import Picture
from provena_desktop.media.recordings.soundtrack import Samples, Soundtrack
from provena_desktop.media.seeker import Seeker
from provena_desktop.model.content import Facts
from provena_desktop.model.errors import Unreadable

# Seconds that a move waits for its file to be closed. It is then tried all the same, and says why if it fails.
_PATIENCE = 10.0

_changed = threading.Condition()
_open: Counter[Path] = Counter()
_moving: set[Path] = set()


class YieldingSeeker(Seeker):
    """A seeker that gives way to a move of its file."""

    def __init__(self, path: Path, seekable: bool = True, threads: int = 1) -> None:
        self._is_counted = False
        super().__init__(path, seekable, threads)

    def close(self) -> None:
        super().close()
        self._count(False)

    def picture_at(self, time: float, is_stale: Callable[[], bool] = lambda: False, slack: float = 0.0) -> Picture:
        _refuse_if_moving(self._path)
        return super().picture_at(time, lambda: is_stale() or self._path in _moving, slack)

    def _open(self) -> None:
        with _changed:
            _refuse_if_moving(self._path)
            self._count(True)
        try:
            super()._open()
        except BaseException:
            self._count(False)
            raise

    def _count(self, is_open: bool) -> None:
        with _changed:
            _add_openers(self._path, is_open - self._is_counted)
            self._is_counted = is_open


class YieldingSoundtrack(Soundtrack):
    """A soundtrack that gives way to a move of its file."""

    def __init__(self, path: Path, facts: Facts) -> None:
        self._in_place = ExitStack()
        with ExitStack() as opening:
            opening.enter_context(kept_in_place(path))
            super().__init__(path, facts)
            self._in_place = opening.pop_all()

    def close(self) -> None:
        super().close()
        self._in_place.close()

    def read(self, start: int, count: int, is_stale: Callable[[], bool] = lambda: False) -> Samples:
        samples = super().read(start, count, lambda: is_stale() or self._path in _moving)
        _refuse_if_moving(self._path)
        return samples


@contextmanager
def kept_in_place(path: Path) -> Iterator[None]:
    """Has a move of the file wait while it is read. Raises `Unreadable` if one has begun."""
    with _changed:
        _refuse_if_moving(path)
        _add_openers(path, 1)
    try:
        yield
    finally:
        _add_openers(path, -1)


def _refuse_if_moving(path: Path) -> None:
    if path in _moving:
        raise Unreadable("it is being moved")


def _add_openers(path: Path, count: int) -> None:
    with _changed:
        _open[path] += count
        if not _open[path]:
            del _open[path]
        _changed.notify_all()


@contextmanager
def kept_closed(path: Path, ask_to_close: Callable[[Path], object], check: Callable[[], None]) -> Iterator[None]:
    """Waits until no viewer has the file open, and lets none open it meanwhile. Not for the window's thread."""
    try:
        with _changed:
            _moving.add(path)
            ask_to_close(path)
            deadline = monotonic() + _PATIENCE
            while _open[path] and monotonic() < deadline:
                check()
                _changed.wait(0.1)
        yield
    finally:
        _moving.discard(path)
