"""Noting the times, mode, owner and extended attributes of something, and giving them back or to its copy."""

import errno
import hashlib
import os
import stat
from contextlib import suppress
from pathlib import Path

from provena_desktop.files.labels import read_labels
from provena_desktop.model.messages import Message
from provena_desktop.model.places.entries import Attributes
from provena_desktop.system import extended
from provena_desktop.system.status import link_text, status_of


def read_attributes(path: Path) -> Attributes:
    """Raises `OSError`."""
    status, values, holds = status_of(path), {}, ""
    if stat.S_ISLNK(status.st_mode):
        holds = link_text(path)
    else:
        holds = checksum_of_names(path) if stat.S_ISDIR(status.st_mode) else ""
        with suppress(OSError):
            for name in extended.names_of(path):
                with suppress(OSError):  # one that the system keeps to itself must not cost the others
                    values[name] = extended.read(path, name).hex()
    times = status.st_atime_ns, status.st_mtime_ns
    return Attributes(stat.S_IMODE(status.st_mode), *times, status.st_uid, status.st_gid, values, holds)


def carry_attributes(source: Path, copy: Path) -> None:
    """Gives a copy all that its file system keeps. Raises `OSError` unless that includes what the user put there."""
    write_attributes(copy, read_attributes(source), with_owner=False)
    if not read_labels(source) <= read_labels(copy):
        raise OSError(errno.ENOTSUP, Message("the file manager's tags cannot be kept there"))


def checksum_of_names(folder: Path) -> str:
    return hashlib.sha256(b"\0".join(sorted(os.fsencode(path.name) for path in folder.iterdir()))).hexdigest()


def write_attributes(path: Path, attributes: Attributes, with_owner: bool = True) -> None:
    """Sets all that the file system and the user's rights allow."""
    if with_owner and hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(path, attributes.user, attributes.group, follow_symlinks=False)
    if not path.is_symlink():
        for name, value in attributes.extended.items():
            with suppress(OSError):
                extended.write(path, name, bytes.fromhex(value))
        with suppress(OSError):
            path.chmod(attributes.mode)
    write_times(path, attributes)


def write_times(path: Path, attributes: Attributes) -> None:
    with suppress(OSError, NotImplementedError):  # Windows cannot date a symlink
        os.utime(path, ns=(attributes.accessed_ns, attributes.modified_ns), follow_symlinks=not path.is_symlink())
