"""Making clones, hard links and symbolic links, and swapping one for a file in a single step."""

import ctypes
import errno
import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from provena_desktop.files import moving
from provena_desktop.files.volumes import FAT, file_system_of
from provena_desktop.files.walk import BENCH
from provena_desktop.model.history import Move
from provena_desktop.model.messages import Message, text_of
from provena_desktop.model.places.links import Link
from provena_desktop.system import host
from provena_desktop.system.flushing import flush_file, flush_folder
from provena_desktop.system.names import reachable
from provena_desktop.system.read_only import delete, writable

_FICLONE = 0x40049409


class Bench:
    """A hidden folder beside a file, in which its replacement is made. It never holds the only name of any bytes."""

    def __init__(self, move: Move) -> None:
        self._path = path = move.source
        self._other_names = [path, *move.kept, *filter(None, [move.target])]
        self.folder = reachable(path.with_name(f"{BENCH}{move.id}"))
        self.second_name = reachable(self.folder / path.name)
        """Of the file that is to be replaced, on its way to the trash or a quarantine."""
        self.replacement = reachable(self.folder / ("new" if path.name.lower() != "new" else "newer"))

    def is_also_beside(self, other: Path) -> bool:
        """Whether another path lies in this very folder, as when a share is mounted twice."""
        return other.with_name(self.folder.name).exists()

    def swap(self) -> None:
        with writable(self._path, [self.second_name, *self._other_names]):
            self.replacement.replace(self._path)
        flush_folder(self._path.parent)

    def clear(self) -> None:
        with suppress(FileNotFoundError):
            for path in self.second_name, self.replacement, moving.partial_of(self.replacement):
                delete(path, self._other_names)
            self.folder.rmdir()


def add_name(source: Path, name: Path, on_block: Callable[[], None]) -> None:
    """Gives a file a second name or, where that cannot be done, a verified copy."""
    try:
        os.link(source, name)
    except OSError:
        moving.copy(source, name, on_block)


def make_link(kind: Link, keeper: Path, place: Path, text: str) -> None:
    """`text` is how a symbolic link names the keeper. Raises `OSError`."""
    if kind is Link.HARD:
        os.link(keeper, place)
    elif kind is Link.SYMBOLIC:
        place.symlink_to(text)
    elif sys.platform == "darwin":
        if ctypes.CDLL(None, use_errno=True).clonefile(bytes(keeper), bytes(place), 0):
            raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    else:
        with keeper.open("rb") as reader, place.open("xb") as writer:
            _clone(reader.fileno(), writer.fileno())
            flush_file(writer)


def _clone(source: int, target: int) -> None:
    if sys.platform != "linux":
        raise OSError(errno.ENOTSUP, os.strerror(errno.ENOTSUP))
    import fcntl

    fcntl.ioctl(target, _FICLONE, source)


class Prober:
    """Tells which links the drives allow, and leaves no trace on them. Making the link has the last word."""

    def __init__(self) -> None:
        self._known: dict[tuple[Link, int, int], str] = {}

    def why_not(self, kind: Link, keeper: Path, path: Path) -> str:
        try:
            key = kind, keeper.stat().st_dev, path.stat().st_dev
        except OSError as error:
            return text_of(error.strerror)
        if key not in self._known:
            self._known[key] = _why_not(kind, keeper, path, is_one_drive=key[1] == key[2])
        return self._known[key]


def _why_not(kind: Link, keeper: Path, path: Path, is_one_drive: bool) -> str:
    if kind is Link.CLONE:
        if _can_clone(keeper, path, is_one_drive):  # Btrfs clones between subvolumes, which count as drives
            return ""
        if is_one_drive:
            return Message("this file system has no clones")
    elif file_system_of(path) in FAT:
        return Message("this file system has no links")
    return "" if is_one_drive or kind is Link.SYMBOLIC else Message("the keeper is on another drive")


def _can_clone(keeper: Path, path: Path, is_one_drive: bool) -> bool:
    if sys.platform == "darwin":
        return is_one_drive and file_system_of(path) == "apfs"
    if host.IS_WINDOWS:  # where no file is without a name, so a trial would change the folder's time
        return False
    try:
        with keeper.open("rb") as reader, tempfile.TemporaryFile(dir=path.parent) as writer:
            _clone(reader.fileno(), writer.fileno())
    except OSError:
        return False
    return True
