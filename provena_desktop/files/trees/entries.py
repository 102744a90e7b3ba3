"""Listing every entry below a folder, of any type, with what could not be read."""

import os
import stat
from collections.abc import Callable
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from provena_desktop.files.listing import walk_folders
from provena_desktop.files.trees.litter import is_litter
from provena_desktop.model.messages import text_of
from provena_desktop.system.status import changed_ns, is_junction, link_text, status_of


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


def kind_of(path: Path | str, status: os.stat_result) -> EntryKind:
    if stat.S_ISREG(status.st_mode):
        return EntryKind.FILE
    if stat.S_ISLNK(status.st_mode) or is_junction(path, status):
        return EntryKind.LINK
    return EntryKind.FOLDER if stat.S_ISDIR(status.st_mode) else EntryKind.SPECIAL


def entry_at(path: str) -> Entry:
    """Looks at a name, without following it if it is a link."""
    try:
        kind = kind_of(path, status := status_of(path))
        text = link_text(path) if kind is EntryKind.LINK else ""
    except OSError as error:
        return Entry(path, EntryKind.UNREADABLE, text=text_of(error.strerror))
    size, times = status.st_size if kind is EntryKind.FILE else 0, (status.st_mtime_ns, changed_ns(path, status))
    return Entry(path, kind, size, *times, status.st_dev, status.st_ino, status.st_nlink, text)


def walk_tree(top: Path, check: Callable[[], None] = lambda: None) -> list[Branch]:
    """The folders of a walk, with all that the file system says of each entry."""
    branches: list[Branch] = []
    parents = {str(top): -1}
    for seen in walk_folders(str(top), check):
        problem = text_of(seen.problem.strerror) if seen.problem else ""
        branch = Branch(seen.path, parents.pop(seen.path), entry_at(seen.path), [], [], problem)
        for entry in map(entry_at, sorted(each.path for each in (*seen.files, *seen.links))):
            is_left_by_system = entry.kind is EntryKind.FILE and is_litter(entry.path, entry.size)
            (branch.litter if is_left_by_system else branch.entries).append(entry)
        parents |= {each.path: len(branches) for each in seen.folders}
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
