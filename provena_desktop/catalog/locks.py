"""Locks on the library's file that outlast SQLite's own.

SQLite takes POSIX record locks, and the system drops all of a process's locks on a file as soon as any part of the
process closes that file: a file chooser that peeks at it is enough. Another process then takes itself for the last
user, and deletes the write-ahead log that this one still commits to. The locks here belong to one open descriptor, so
nothing else can drop them.
"""

import os
import struct
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from provena_desktop.model.errors import Refusal
from provena_desktop.model.messages import Message

# Seconds to wait for another process's write. Lower values refuse sooner, even while a long write is going well.
PATIENCE = 60

# By a file's suffix, the first byte and the length of the range that SQLite locks to say "this database is in use".
_IN_USE = {"": (0x4000_0002, 510), "-shm": (128, 1)}


class Locks:
    """Tells other processes that a database is in use, and lets one of them write at a time."""

    def __init__(self, path: Path) -> None:
        self._path, self._writer = path, FileLock(f"{path}.lock")
        self._descriptors: dict[str, int] = {}

    def mark_in_use(self) -> None:
        """Call it while a connection is open, so that SQLite's files exist."""
        for suffix in _IN_USE if os.name == "posix" else ():  # on Windows, a lock belongs to its handle anyway
            with suppress(OSError):  # a file system with no such locks is no worse off than without them
                self._descriptors[suffix] = os.open(f"{self._path}{suffix}", os.O_RDONLY)
                _set_lock(self._descriptors[suffix], suffix, is_held=True)

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            self._writer.acquire(PATIENCE, poll_interval=0.002)
        except OSError as error:
            cause = Message("another process keeps it locked") if isinstance(error, Timeout) else error.strerror
            raise Refusal("The library {0} cannot be used: {1}.", self._path, cause) from error
        try:
            yield
        finally:
            self._writer.release()

    @contextmanager
    def closing(self) -> Iterator[None]:
        """Wraps the closing of the connections. Unless another process is writing, SQLite may then fold its log in."""
        with suppress(OSError):
            if self._descriptors:
                self._writer.acquire(blocking=False)
            for suffix, descriptor in self._descriptors.items():
                _set_lock(descriptor, suffix, is_held=False)
        try:
            yield
        finally:
            self._writer.release()
            while self._descriptors:
                os.close(self._descriptors.popitem()[1])


def _set_lock(descriptor: int, suffix: str, is_held: bool) -> None:
    import fcntl

    if sys.platform == "linux":
        kind = fcntl.F_RDLCK if is_held else fcntl.F_UNLCK
        fcntl.fcntl(descriptor, fcntl.F_OFD_SETLK, struct.pack("hhqqi0q", kind, os.SEEK_SET, *_IN_USE[suffix], 0))
    elif not suffix:  # on macOS and the BSDs, this lock on the whole file stands in the way of record locks too
        fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB if is_held else fcntl.LOCK_UN)
