"""Listing every entry below a folder, of any type, with what could not be read."""

import os
import stat
from collections.abc import Callable
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from provena_desktop.files.trees.litter import is_litter

_JUNCTION = 0xA0000003  # Windows' link to a folder, which it reports as a folder


class EntryKind(Enum):
    """What a name in a folder stands for."""

    FILE = "file"
    FOLDER = "folder"
    LINK = "link"
    SPECIAL = "special"
    """A pipe, a socket or a device."""
    UNREADABLE = "unreadable"


class Entry(NamedTuple):
    """What the file system says of one name."""

    path: str
    kind: EntryKind
    size: int = 0
    modified_ns: int = 0
    changed_ns: int = 0
    device: int = 0
    inode: int = 0
    links: int = 1
    text: str = ""
    """Where a link leads, as it is written, or why the entry cannot be read."""

    @property
    def version(self) -> tuple[EntryKind, int, int, int, str]:
        """It differs after any write. The inode is left out, since a card's changes while it is mounted."""
        return self.kind, self.size, self.modified_ns, self.changed_ns, self.text

    def is_view_of(self, other: "Entry") -> bool:
        """Whether the two are one thing, seen by two ways. Hard links are not, since each outlasts the other.

        A share that is mounted twice has two device numbers, so there the time of the inode's last change tells.
        """
        if not self.inode or self.inode != other.inode or self.path == other.path:
            return self.path == other.path
        if self.device != other.device:
            return (self.size, self.changed_ns) == (other.size, other.changed_ns)
        return self.kind is EntryKind.FOLDER or self.links <= 1


class Branch(NamedTuple):
    """One folder of a tree, with what lies directly in it but for other folders."""

    path: str
    parent: int
    """Its place in the walk's list, or -1 for the top."""
    status: Entry
    entries: list[Entry]
    litter: list[Entry]
    problem: str = ""
    """Why it cannot be listed."""


def entry_at(path: str) -> Entry:
    """Looks at a name, without following it if it is a link."""
    try:
        status = os.lstat(path)
        kind, text = EntryKind.FILE, ""
        if not stat.S_ISREG(mode := status.st_mode):
            if stat.S_ISLNK(mode) or getattr(status, "st_reparse_tag", 0) == _JUNCTION:
                kind, text = EntryKind.LINK, os.readlink(path)  # noqa: PTH115 (a Path would tidy the text)
            else:
                kind = EntryKind.FOLDER if stat.S_ISDIR(mode) else EntryKind.SPECIAL
    except OSError as error:
        return Entry(path, EntryKind.UNREADABLE, text=str(error.strerror))
    size = status.st_size if kind is EntryKind.FILE else 0
    return Entry(
        path, kind, size, status.st_mtime_ns, status.st_ctime_ns, status.st_dev, status.st_ino, status.st_nlink, text
    )


def walk_tree(top: Path, check: Callable[[], None] = lambda: None) -> list[Branch]:
    """Every folder from `top` down, by name, each followed at once by all that lie in it. No link is followed."""
    branches: list[Branch] = []
    waiting = [(entry_at(str(top)), -1)]
    while waiting:
        check()
        folder, parent = waiting.pop()
        branch, inner = Branch(folder.path, parent, folder, [], []), list[Entry]()
        try:
            with os.scandir(folder.path) as listed:
                paths = sorted(each.path for each in listed)
        except OSError as error:
            branch, paths = branch._replace(problem=str(error.strerror)), []
        for entry in map(entry_at, paths):
            if entry.kind is EntryKind.FOLDER:
                inner.append(entry)
            elif entry.kind is EntryKind.FILE and is_litter(entry.path, entry.size):
                branch.litter.append(entry)
            else:
                branch.entries.append(entry)
        waiting += ((each, len(branches)) for each in reversed(inner))
        branches.append(branch)
    return branches


class Views:
    """A set of entries that knows each again by any way to it."""

    def __init__(self) -> None:
        self._by_inode: dict[int | str, tuple[Entry, ...]] = {}

    def add(self, entry: Entry) -> None:
        alike = self._by_inode.get(key := entry.inode or entry.path, ())
        if not alike or all(other.device != entry.device for other in alike):  # there may be thousands of hard links
            self._by_inode[key] = *alike, entry

    def find(self, entry: Entry) -> Entry | None:
        for other in self._by_inode.get(entry.inode or entry.path, ()):
            if entry.is_view_of(other):
                return other
        return None
