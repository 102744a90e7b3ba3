"""Moving a file so that, whenever the process dies, every byte is whole in one place or the other."""

import errno
import os
from collections.abc import Callable
from pathlib import Path

from provena_desktop.files.attributes import carry_attributes
from provena_desktop.files.identity import BLOCK, is_unchanged, stamp_of
from provena_desktop.model.messages import Message
from provena_desktop.system import host
from provena_desktop.system.flushing import flush_file, flush_folder
from provena_desktop.system.names import reachable
from provena_desktop.system.read_only import delete
from provena_desktop.system.status import is_there, status_of

PARTIAL = ".provena-partial"
"""The name of a copy that is still being made."""


def move(source: Path, target: Path, on_block: Callable[[], None] = lambda: None) -> None:
    """Moves a file, across drives if need be. It never overwrites, and any error leaves the source in place."""
    status_of(source)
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
    if not is_there(source):
        return is_there(target)
    delete(partial_of(target))
    if stamp_of(source) and stamp_of(target):
        if not are_same(source, target):
            return True  # the source's name has been taken by another file since
        delete(target, [source])
    return False


def are_same(one: Path, other: Path, on_block: Callable[[], None] = lambda: None) -> bool:
    for path in one, other:
        status_of(path, follow=True)
    with one.open("rb") as first, other.open("rb") as second:
        while block := first.read(BLOCK):
            if block != second.read(BLOCK):
                return False
            on_block()
        return not second.read(1)


def partial_of(target: Path) -> Path:
    return reachable(target.with_name(PARTIAL))


def _rename(source: Path, target: Path) -> None:
    """Renames without overwriting. It links first, which fails if the name is taken, even a moment ago."""
    taken = FileExistsError(errno.EEXIST, Message("another file has that name"), str(target))
    if is_there(target):  # perhaps by a stub, which has another name
        raise taken
    if host.IS_WINDOWS:  # there, a rename never overwrites
        source.rename(target)
        return
    try:
        os.link(source, target)
    except OSError as error:
        if is_there(target):
            raise taken from error
        source.rename(target)  # this file system has no hard links
        return
    _finish(source, target)


def copy(source: Path, target: Path, on_block: Callable[[], None] = lambda: None, with_attributes: bool = True) -> None:
    """Copies a file, with its attributes. The copy gets its name once it is verified, and never overwrites."""
    partial, before = partial_of(target), stamp_of(source)
    status_of(source, follow=True)
    try:
        delete(partial)  # one that a crash left may be read-only, or have another file's attributes
        with source.open("rb") as reader, partial.open("wb") as writer:
            while block := reader.read(BLOCK):
                writer.write(block)
                on_block()
            flush_file(writer)
        if not (before and are_same(source, partial, on_block) and is_unchanged(source, before)):
            raise OSError(errno.EIO, Message("the copy differs from the file"), str(source))
        if with_attributes:
            carry_attributes(source, partial)
        _rename(partial, target)
    finally:
        delete(partial)


def _finish(source: Path, target: Path) -> None:
    """Gives up the old name, once the new one is on the disk."""
    flush_folder(target.parent)
    try:
        delete(source, [target])
    except OSError:
        if source.exists():
            delete(target, [source])
            raise
