"""Telling whether a file is the one that the library knows."""

import hashlib
import os
import stat
import zlib
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from io import FileIO
from pathlib import Path
from typing import TypeVar

from provena_desktop.jobs.workers import beat
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.files import Stamp
from provena_desktop.system.status import check_reach, status_of

# Bytes read at a time when hashing or copying. Higher values mean fewer reads, and rarer signs of progress.
BLOCK = 1 << 20
PEEK = 4096
"""Bytes that a peek reads in each place. Fewer lets more files that differ be hashed in full."""
LARGE = 1 << 20
"""Bytes above which a peek looks in three places. Below, hashing a file in vain costs less than the seeks."""
_READING = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)  # a pipe must not make it wait
_FURTHEST = 2**63
_Found = TypeVar("_Found")


def stamp_from(status: os.stat_result) -> tuple[int, int, str, int]:
    """A stamp's fields. A date that SQLite cannot hold, such as the 1601 of NTFS, counts as 1970."""
    modified_ns = status.st_mtime_ns
    identity = f"{status.st_dev}:{status.st_ino}" if status.st_ino else ""
    return status.st_size, modified_ns if -_FURTHEST < modified_ns < _FURTHEST else 0, identity, status.st_nlink


def stamp_of(path: Path) -> Stamp | None:
    """The stamp of a real file, or else None: a symlink could lead to a file that is about to be dropped.

    A cloud placeholder has none either, so it never passes for the file that was scanned.
    """
    try:
        status = status_of(path)
    except OSError:
        return None
    return Stamp(*stamp_from(status)) if stat.S_ISREG(status.st_mode) else None


def is_unchanged(path: Path, known: Stamp) -> bool:
    stamp = stamp_of(path)
    return stamp is not None and stamp.same_content_as(known)


def open_file(path: Path | bytes) -> tuple[FileIO, int]:
    """Opens a real file that holds something, and gives its size too. Raises `Unreadable` or `OSError`."""
    status = status_of(path, follow=True)  # first, since opening a pipe would wait for ever
    if stat.S_ISDIR(status.st_mode):
        raise Unreadable("a folder that cannot be read")
    if not stat.S_ISREG(status.st_mode):
        raise Unreadable("a pipe or a device, not a file")
    if not status.st_size:
        raise Unreadable("the file is empty")
    return FileIO(path), status.st_size


def sha256_of(path: Path | bytes) -> str:
    """The file's SHA-256 in hexadecimal. Raises `Unreadable` with the cause."""
    digest, done = hashlib.sha256(), 0
    try:
        file, size = open_file(path)
        with file:
            while block := file.read(min(size, BLOCK)):
                digest.update(block)
                done += len(block)
                beat(done / size)
    except OSError as error:
        raise Unreadable(str(error.strerror)) from error
    return digest.hexdigest()


def peek_of(path: bytes, size: int) -> int:
    """A checksum of a little of a file's start and, if it is large, its middle and end. Raises `Unreadable`."""
    check_reach(path)
    try:
        file = os.open(path, _READING)  # a file object would double the time
        try:
            checksum = zlib.crc32(os.read(file, PEEK))
            for offset in (size // 2, size - PEEK) if size > LARGE else ():
                os.lseek(file, offset, os.SEEK_SET)
                checksum = zlib.crc32(os.read(file, PEEK), checksum)
        finally:
            os.close(file)
    except OSError as error:
        raise Unreadable(str(error.strerror)) from error
    beat()
    return checksum


def sha256_if_unchanged(path: bytes, size: int, modified_ns: int) -> str | None:
    """As `sha256_of`, but None if the file turns out not to have this size and time."""
    sha256 = sha256_of(path)
    return sha256 if _still_has(path, size, modified_ns) else None


def hash_alike(files: Sequence[tuple[bytes, int, int]]) -> list[str | Unreadable | None]:
    """`sha256_if_unchanged` of files that are likely to be identical. Comparing is far quicker than hashing each."""
    digest, done = hashlib.sha256(), 0
    with suppress(OSError, Unreadable), ExitStack() as stack:
        first, *others = (stack.enter_context(open_file(path)[0]) for path, *_ in files)
        while all_agree := _next_if_same(first, others):
            digest.update(all_agree)
            done += len(all_agree)
            beat(done / files[0][1])
        if all_agree is not None:
            return [digest.hexdigest() if _still_has(*file) else None for file in files]
    return read_each(sha256_if_unchanged, files)


def _next_if_same(first: FileIO, others: Sequence[FileIO]) -> bytes | None:
    block = first.read(BLOCK)
    return block if all(other.read(BLOCK) == block for other in others) else None


def _still_has(path: bytes, size: int, modified_ns: int) -> bool:
    try:
        return stamp_from(os.lstat(path))[:2] == (size, modified_ns)
    except OSError:
        return False


def read_each(read: Callable[..., _Found], files: Sequence[tuple[object, ...]]) -> list[_Found | Unreadable]:
    """What `read` gives or raises for the arguments of each file."""
    found: list[_Found | Unreadable] = []
    for arguments in files:
        try:
            found.append(read(*arguments))
        except Unreadable as problem:
            found.append(problem)
    return found
