"""Telling whether a file is the one that the library knows."""

import hashlib
import os
import stat
from pathlib import Path

from provena_desktop.jobs.workers import beat
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.files import Stamp

# Bytes read at a time when hashing or copying. Higher values mean fewer reads, and rarer signs of progress.
BLOCK = 1 << 20
_FURTHEST = 2**63


def stamp_from(status: os.stat_result) -> tuple[int, int, str, int]:
    """A stamp's fields. A date that SQLite cannot hold, such as the 1601 of NTFS, counts as 1970."""
    modified_ns = status.st_mtime_ns
    identity = f"{status.st_dev}:{status.st_ino}" if status.st_ino else ""
    return status.st_size, modified_ns if -_FURTHEST < modified_ns < _FURTHEST else 0, identity, status.st_nlink


def stamp_of(path: Path) -> Stamp | None:
    """The stamp of a real file, or else None: a symlink could lead to a file that is about to be dropped."""
    try:
        status = path.lstat()
    except OSError:
        return None
    return Stamp(*stamp_from(status)) if stat.S_ISREG(status.st_mode) else None


def is_unchanged(path: Path, known: Stamp) -> bool:
    stamp = stamp_of(path)
    return stamp is not None and stamp.same_content_as(known)


def sha256_of(path: Path) -> str:
    """The file's SHA-256 in hexadecimal. Raises `Unreadable` with the cause."""
    digest = hashlib.sha256()
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise Unreadable("a folder that cannot be read")
        if not stat.S_ISREG(status.st_mode):
            raise Unreadable("a pipe or a device, not a file")
        if not status.st_size:
            raise Unreadable("the file is empty")
        with path.open("rb", buffering=0) as file:
            while block := file.read(BLOCK):
                digest.update(block)
                beat()
    except OSError as error:
        raise Unreadable(str(error.strerror)) from error
    return digest.hexdigest()
