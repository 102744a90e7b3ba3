"""A frame check that is sure of the bytes that it decodes. Workers load this, so it imports nothing of the catalog."""

from collections.abc import Sequence
from pathlib import Path

from provena_desktop.files.identity import sha256_of
from provena_desktop.kinds import steps
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.match import Difference, Match

Version = tuple[Path, int, int, int]
"""A file's path, inode, modification time and change time: a key that changes when anything writes to it."""


def version_of(path: Path) -> Version:
    try:
        status = path.stat()
    except OSError as error:
        raise Unreadable(str(error.strerror)) from error
    return path, status.st_ino, status.st_mtime_ns, status.st_ctime_ns


def verify_contents(paths: Sequence[Path], hashes: Sequence[str | None], matches: Sequence[Match]) -> list[Difference]:
    """As `steps.verify_files`, but raises `Unreadable` unless the files have these hashes all the while.

    The change time tells of a write that is taken back meanwhile. Windows and FAT keep none, hence the second hash.
    """
    versions = list(map(version_of, paths))

    def refuse_other_bytes() -> None:
        for path, sha256, version in zip(paths, hashes, versions, strict=True):
            if sha256_of(path) != sha256 or version_of(path) != version:
                raise Unreadable("{0} is missing or has changed", path)

    refuse_other_bytes()
    found = steps.verify_files(paths[0], paths[1], matches)
    refuse_other_bytes()
    return found
