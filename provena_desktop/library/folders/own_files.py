"""Keeping an open library's own files from being read with the folder that they lie in."""

from provena_desktop.files.trees.entries import Entry, EntryKind, entry_at
from provena_desktop.library.library import Library
from provena_desktop.model.messages import Message


class OwnFiles:
    """Closing any descriptor of a database takes away all of the process's locks on it."""

    def __init__(self, library: Library | None) -> None:
        own = [entry_at(f"{library.path}{suffix}") for suffix in ("", "-wal", "-shm")] if library else []
        self._inodes = {(entry.device, entry.inode) for entry in own if entry.inode}

    def masked(self, entry: Entry) -> Entry:
        """The entry, or for one of the library's own, one that is never opened."""
        if (entry.device, entry.inode) in self._inodes:
            return entry._replace(kind=EntryKind.UNREADABLE, text=Message("it is the library that is open"))
        return entry
