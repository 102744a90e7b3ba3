"""Showing that what was read from a file was read from its content's bytes.

Evidence is stored by content. A file can change under the same size and date, and be as it was by the time of a move.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from provena_desktop.files.identity import sha256_of
from provena_desktop.model.errors import Unreadable
from provena_desktop.system.status import changed_ns, status_of

_Found = TypeVar("_Found")

Version = tuple[Path, int, int, int]
"""A file's path, inode, modification time and change time: a key that changes when anything writes to it."""
Hashes = Mapping[Path, str | None]


def version_of(path: Path) -> Version:
    try:
        status = status_of(path, follow=True)
    except OSError as error:
        raise Unreadable(str(error.strerror)) from error
    return path, status.st_ino, status.st_mtime_ns, changed_ns(path, status)


def vouched(read: Callable[[], _Found], hashes: Hashes) -> tuple[_Found, Path | None]:
    """What `read` finds, and the first file that is not shown to have had its hash all the while."""
    versions = list(map(version_of, hashes))
    return read(), _first_changed(versions, hashes, _remembered_hash)


def only_if_vouched(read: Callable[[], _Found], hashes: Hashes) -> _Found:
    """For long reading, in which a write may also be taken back. FAT keeps no change time to tell of it."""
    versions = list(map(version_of, hashes))

    def refuse_other_bytes() -> None:
        if changed := _first_changed(versions, hashes, lambda version: sha256_of(version[0])):
            raise Unreadable("{0} is missing or has changed", changed)

    refuse_other_bytes()
    found = read()
    refuse_other_bytes()
    return found


def _first_changed(versions: list[Version], hashes: Hashes, hash_of: Callable[[Version], str]) -> Path | None:
    changed = (each[0] for each in versions if hash_of(each) != hashes[each[0]] or version_of(each[0]) != each)
    return next(changed, None)


@lru_cache(maxsize=1024)
def _remembered_hash(version: Version) -> str:
    """A worker is often given one file for its parts, and then for each of its proofs."""
    return sha256_of(version[0])
