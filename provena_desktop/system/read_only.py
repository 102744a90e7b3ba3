"""Deleting and replacing files that are read-only, which Windows refuses and other systems do not."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from provena_desktop.system import host


def delete(path: Path, other_names: Iterable[Path] = ()) -> None:
    """Removes a name, if it is there."""
    with suppress(FileNotFoundError), writable(path, other_names):
        path.unlink()


@contextmanager
def writable(path: Path, other_names: Iterable[Path] = ()) -> Iterator[None]:
    """Lifts the flag meanwhile. Hard links share it, so it stays unless one of those is among `other_names`."""
    status = _status_if_read_only(path) if host.IS_WINDOWS else None
    names = [name for name in {path, *other_names} if _is_name_of(name, status)] if status else []
    if status is None or (status.st_nlink > 1 and len(names) < 2):
        yield
        return
    path.chmod(status.st_mode | stat.S_IWRITE)
    try:
        yield
    finally:
        for name in names:
            if _is_name_of(name, status):
                name.chmod(status.st_mode)


def _status_if_read_only(path: Path) -> os.stat_result | None:
    try:
        status = path.lstat()
    except OSError:
        return None
    return None if status.st_mode & stat.S_IWRITE or stat.S_ISLNK(status.st_mode) else status


def _is_name_of(path: Path, status: os.stat_result) -> bool:
    try:
        return os.path.samestat(path.lstat(), status)
    except OSError:
        return False
