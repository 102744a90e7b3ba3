"""Copying a file so that, whenever the process dies, its new name is either unused or holds all of it."""

import errno
import hashlib
import os
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from provena_desktop.files.attributes import carry_attributes
from provena_desktop.files.moving import move
from provena_desktop.files.trees.contents import CHANGED, read_blocks, sha256_of_entry
from provena_desktop.files.trees.entries import Entry, EntryKind, entry_at
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.messages import Message
from provena_desktop.system.flushing import flush_file, flush_folder
from provena_desktop.system.read_only import delete
from provena_desktop.system.status import why_out_of_reach

_UNFINISHED = re.compile(r"\.provena-[0-9a-f]{16}\.partial")
_LONGEST_NAME = 255  # bytes


def clear_unfinished(folder: Path) -> None:
    """Removes what copies that were cut short left in a folder."""
    for name in filter(_UNFINISHED.fullmatch, os.listdir(folder)):  # noqa: PTH208
        delete(folder / name)


def make_folder(path: Path) -> Path:
    """The folder at this path, made if need be. If a file or a link has the name, the folder gets another."""

    def make(free: Path) -> None:
        if cause := why_out_of_reach(free):
            raise Unreadable(cause)
        if entry_at(str(free)).kind is not EntryKind.FOLDER:
            free.mkdir()

    return _at_free_name(path, make)


def copy_file(source: Entry, target: Path, on_block: Callable[[int], None] = lambda length: None) -> Path:
    """Copies a file or a link, and returns where to: beside `target`, if that is taken.

    The copy is read back from the disk before it gets its name. Raises `OSError` or `Unreadable`.
    """
    if source.kind is EntryKind.LINK:
        return _at_free_name(target, lambda path: path.symlink_to(source.text))
    if source.kind is not EntryKind.FILE:
        raise Unreadable(source.text or Message("a pipe or a device, not a file"))
    partial, digest = target.with_name(f".provena-{secrets.token_hex(8)}.partial"), hashlib.sha256()
    try:
        with partial.open("xb") as writer:
            for block in read_blocks(source):
                digest.update(block)
                writer.write(block)
                on_block(len(block))
            flush_file(writer)
        if sha256_of_entry(entry_at(str(partial)), on_block=on_block) != digest.hexdigest():
            raise OSError(errno.EIO, Message("the copy differs from the file"))
        if entry_at(source.path).version != source.version:
            raise Unreadable(CHANGED)
        carry_attributes(Path(source.path), partial)
        place = _at_free_name(target, lambda path: move(partial, path))
        flush_folder(place.parent)
        return place
    finally:
        delete(partial)


def _at_free_name(target: Path, make: Callable[[Path], None]) -> Path:
    number = 1
    while True:
        with suppress(FileExistsError):
            make(path := _numbered(target, number))
            return path
        number += 1


def _numbered(path: Path, number: int) -> Path:
    if number == 1:
        return path
    stem, end = path.stem, f" ({number}){path.suffix}"
    while stem and len(os.fsencode(stem + end)) > _LONGEST_NAME:
        stem = stem[:-1]
    return path.with_name(stem + end)
