"""Hashing a file while a decoder reads it, so that it comes off the disk once."""

import hashlib
import io
import os
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from provena_desktop.files.identity import open_file
from provena_desktop.jobs.workers import beat
from provena_desktop.model.errors import Unreadable

# Bytes that are read in one go, and in one turn at a slow drive. More saves seeks, and takes memory.
_BLOCK, _TURN = 4 << 20, 16 << 20
# Bytes between signs of progress. With more, a slow share would pass for a hang.
_PIECE = 1 << 20


class HashingReader(io.RawIOBase):
    """A file that is read in order, in large blocks, whatever small jumps its reader makes. It keeps the last two.

    A far jump, as to an index at the end, is read by itself. A failed read looks like the end until `sha256` is asked.
    """

    def __init__(self, path: Path, turns: Path | None = None) -> None:
        """Readers that name the same lock file as `turns` never read at the same moment."""
        self.name, self._turns = str(path), FileLock(turns) if turns else None
        self._file, self._size = open_file(path)
        self._position = 0
        self._digest, self._hashed = hashlib.sha256(), 0
        self._block = _TURN if turns else _BLOCK
        self._recent: deque[tuple[int, bytes]] = deque(maxlen=2)
        self._error: OSError | None = None

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        """Gives -1 for a place before the start, since a decoder cannot pass an exception on."""
        if (position := offset + (0, self._position, self._size)[whence]) < 0:
            return -1
        self._position = position
        return position

    def read(self, size: int = -1) -> bytes:
        position = self._position
        size = self._size if size < 0 else size
        if self._hashed <= position < self._hashed + self._block:
            self._advance()
        held = (block[position - at : position - at + size] for at, block in self._recent if at <= position)
        data = next(filter(None, held), b"") or self._read_at(position, size)
        self._position += len(data)
        return data

    def sha256(self) -> str:
        """Reads what is left, and gives the whole file's hash. Raises `Unreadable` if any read has failed."""
        while self._advance():
            pass
        if self._error:
            raise Unreadable(str(self._error.strerror))
        return self._digest.hexdigest()

    def close(self) -> None:
        with suppress(AttributeError):  # it could not be opened
            self._file.close()
        super().close()

    def _advance(self) -> bool:
        if block := self._read_at(self._hashed, self._block):
            self._recent.append((self._hashed, block))
            self._digest.update(block)
            self._hashed += len(block)
        return bool(block)

    def _read_at(self, position: int, size: int) -> bytes:
        pieces, left = [], min(size, self._size - position)
        if left <= 0 or self._error:
            return b""
        try:
            with self._turn():
                self._file.seek(position)
                while left and (piece := self._file.read(min(left, _PIECE))):
                    pieces.append(piece)
                    left -= len(piece)
                    beat()
        except OSError as error:
            self._error = error
        return b"".join(pieces)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        while self._turns and not self._turns.is_locked:
            with suppress(Timeout):
                self._turns.acquire(timeout=0.5, poll_interval=0.005)
            beat()
        try:
            yield
        finally:
            if self._turns:
                self._turns.release()
