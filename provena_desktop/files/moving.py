"""Moving a file so that, whenever the process dies, every byte is whole in one place or the other."""

import errno
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from provena_desktop.files.identity import BLOCK, is_unchanged, stamp_of
from provena_desktop.model.messages import Message

PARTIAL = ".provena-partial"
"""The name of a copy that is still being made."""


def move(source: Path, target: Path, on_block: Callable[[], None] = lambda: None) -> None:
    """Moves a file, across drives if need be. It never overwrites, and any error leaves the source in place."""
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        _rename(source, target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        copy(source, target, on_block)
        _finish(source, target)


def resolve_interrupted(source: Path, target: Path) -> bool:
    """Tidies up after a move that was cut short, and tells whether the file had arrived."""
    if not os.path.lexists(source):
        return target.exists()
    _partial(target).unlink(missing_ok=True)
    if stamp_of(source) and stamp_of(target):
        if not are_same(source, target):
            return True  # the source's name has been taken by another file since
        target.unlink()
    return False


def are_same(one: Path, other: Path, on_block: Callable[[], None] = lambda: None) -> bool:
    with one.open("rb") as first, other.open("rb") as second:
        while block := first.read(BLOCK):
            if block != second.read(BLOCK):
                return False
            on_block()
        return not second.read(1)


def _partial(target: Path) -> Path:
    return target.with_name(PARTIAL)


def _rename(source: Path, target: Path) -> None:
    """Renames without overwriting. It links first, which fails if the name is taken, even a moment ago."""
    if os.name == "nt":  # there, a rename never overwrites, and a read-only file's link could not be removed
        source.rename(target)
        return
    try:
        os.link(source, target)
    except OSError as error:
        if os.path.lexists(target):
            raise FileExistsError(errno.EEXIST, Message("another file has that name"), str(target)) from error
        source.rename(target)  # this file system has no hard links
        return
    _finish(source, target)


def copy(source: Path, target: Path, on_block: Callable[[], None] = lambda: None, with_attributes: bool = True) -> None:
    """Copies a file, with its times and mode. The copy gets its name once it is verified, and never overwrites."""
    partial, before = _partial(target), stamp_of(source)
    try:
        with source.open("rb") as reader, partial.open("wb") as writer:
            while block := reader.read(BLOCK):
                writer.write(block)
                on_block()
            writer.flush()
            os.fsync(writer.fileno())
        with suppress(OSError):  # not every file system keeps times and permissions
            if with_attributes:
                shutil.copystat(source, partial)
        if not (before and are_same(source, partial, on_block) and is_unchanged(source, before)):
            raise OSError(errno.EIO, Message("the copy differs from the file"), str(source))
        _rename(partial, target)
    finally:
        partial.unlink(missing_ok=True)


def flush_folder(path: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and need not
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _finish(source: Path, target: Path) -> None:
    """Gives up the old name, once the new one is on the disk."""
    flush_folder(target.parent)
    try:
        source.unlink()
    except OSError:
        if source.exists():
            target.unlink()
            raise
