"""Telling whether a file is the one that the library knows."""

import hashlib
import os
import stat
from collections.abc import Callable
from pathlib import Path

from provena_desktop.model.errors import Unreadable
from provena_desktop.model.video import Stamp

BLOCK = 1 << 20


def identity_of(status: os.stat_result) -> str:
    return f"{status.st_dev}:{status.st_ino}" if status.st_ino else ""


def stamp_of(path: Path) -> Stamp | None:
    """None unless a real file lies at this very path: a symlink could lead to a file that is about to be dropped."""
    try:
        status = path.lstat()
    except OSError:
        return None
    is_file = stat.S_ISREG(status.st_mode)
    return Stamp(status.st_size, status.st_mtime_ns, identity_of(status), status.st_nlink) if is_file else None


def is_unchanged(path: Path, known: Stamp) -> bool:
    stamp = stamp_of(path)
    return stamp is not None and stamp.same_content_as(known)


def sha256_of(path: Path, on_block: Callable[[int], None] = lambda size: None) -> str:
    """Raises `Unreadable` with the cause."""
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
                on_block(len(block))
    except OSError as error:
        raise Unreadable(error.strerror) from error
    return digest.hexdigest()
