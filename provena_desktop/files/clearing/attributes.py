"""Noting the times, mode, owner and extended attributes of something that is to go, and giving them back."""

import hashlib
import os
import stat
from contextlib import suppress
from pathlib import Path

from provena_desktop.model.places.entries import Attributes


def read_attributes(path: Path) -> Attributes:
    """Raises `OSError`."""
    status, extended, holds = path.lstat(), {}, ""
    if stat.S_ISLNK(status.st_mode):
        holds = os.readlink(path)  # noqa: PTH115 (pathlib would tidy the text)
    else:
        holds = checksum_of_names(path) if stat.S_ISDIR(status.st_mode) else ""
        with suppress(OSError):  # as where a file system has none
            for name in os.listxattr(path) if hasattr(os, "listxattr") else ():
                extended[name] = os.getxattr(path, name).hex()
    times = status.st_atime_ns, status.st_mtime_ns
    return Attributes(stat.S_IMODE(status.st_mode), *times, status.st_uid, status.st_gid, extended, holds)


def checksum_of_names(folder: Path) -> str:
    return hashlib.sha256(b"\0".join(sorted(os.fsencode(path.name) for path in folder.iterdir()))).hexdigest()


def write_attributes(path: Path, attributes: Attributes) -> None:
    """Sets all that the file system and the user's rights allow."""
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(path, attributes.user, attributes.group, follow_symlinks=False)
    if not path.is_symlink():
        for name, value in attributes.extended.items() if hasattr(os, "setxattr") else ():
            with suppress(OSError):
                os.setxattr(path, name, bytes.fromhex(value))
        with suppress(OSError):
            path.chmod(attributes.mode)
    write_times(path, attributes)


def write_times(path: Path, attributes: Attributes) -> None:
    with suppress(OSError, NotImplementedError):  # Windows cannot date a symlink
        os.utime(path, ns=(attributes.accessed_ns, attributes.modified_ns), follow_symlinks=not path.is_symlink())
