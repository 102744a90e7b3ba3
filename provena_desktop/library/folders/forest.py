"""The followed folders as they are on disk, with which of the folders in them could go, and which would go first."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from provena_desktop.files.trees.entries import Branch, Entry, EntryKind, Views, walk_tree
from provena_desktop.files.trees.lasting import Places, places_above, places_of_file, places_of_folders
from provena_desktop.files.walk import exclusion_test, is_skipped
from provena_desktop.jobs.job import Job
from provena_desktop.library.folders.own_files import OwnFiles
from provena_desktop.library.library import Library
from provena_desktop.library.projects.using import known_uses
from provena_desktop.model.files import Folder, is_managed
from provena_desktop.model.messages import Message
from provena_desktop.model.places.names import surroundings_by_name
from provena_desktop.model.places.surroundings import Fleeting
from provena_desktop.model.rules.keeper_rules import count_copy_words
from provena_desktop.system.names import resolved


class Forest:
    """Lists with an item for each folder, in the order of a walk.

    What is excluded must be held like anything else, and counts as lying in a hidden place, so it is no copy of what
    is not. A folder that is offline or cannot be listed has one entry, which cannot be read.
    """

    def __init__(self, library: Library, job: Job) -> None:
        self.paths: list[str] = []
        self.parents: list[int] = []
        self.entries: list[list[Entry]] = []
        self.may_go: list[bool] = []
        self._places: list[Places] = []
        self._exclusions: list[Callable[[bytes], bool] | None] = []
        self._is_protected: list[bool] = []
        self._views, self._mask = Views(), OwnFiles(library).masked
        self._kept: list[str] = []
        followed = {str(folder.path): folder for folder in library.folders()}
        for folder in followed.values():
            if folder.online and not any(
                str(each) in followed and followed[str(each)].online for each in folder.path.parents
            ):
                self._add(walk_tree(folder.path, job.check), followed)
        self._numbers = {path: number for number, path in enumerate(self.paths)}
        for folder in followed.values():
            if not folder.online and (holder := self._holder_of(str(folder.path))) is not None:
                self.entries[holder].append(
                    Entry(str(folder.path), EntryKind.UNREADABLE, text=Message("it is offline"))
                )
        links = [
            (str(resolved(entry.path)), is_protected)
            for entries, is_protected in zip(self.entries, self._is_protected, strict=True)
            for entry in entries
            if entry.kind is EntryKind.LINK
        ]
        self._kept += (target for target, is_protected in links if is_protected)
        self._kept += (path for path, folder in followed.items() if folder.protected)
        for number in self._above(self._kept):
            self.may_go[number] = False
        kept = {self._numbers.get(path) for path in self._kept}
        for number, parent in enumerate(self.parents):
            if parent in kept:
                kept.add(number)
                self.may_go[number] = False
        used = (path for project in known_uses(library).projects for each in project.references for path in each.paths)
        self._used = self._above((*map(str, used), *(target for target, _ in links)))

    def places_of(self, folder: int, entry: Entry) -> Places:
        places, is_excluded = places_of_file(entry.path, self._places[folder]), self._exclusions[folder]
        return (*places, Fleeting.HIDDEN) if is_excluded and is_excluded(os.fsencode(entry.path)) else places

    def spareness(self, folder: int) -> tuple[int, ...]:
        """How evidently a folder is the one to go: by its place, by nothing using it, and by its name."""
        path = self.paths[folder]
        return (
            not self._is_protected[folder],
            sum(self._places[folder]),
            folder not in self._used,
            count_copy_words(path),
        )

    def lateness(self, folder: int) -> tuple[int, ...]:
        """As for files, the one with the shorter path is taken for the first."""
        return self.paths[folder].count(os.sep), len(self.paths[folder])

    def _add(self, branches: Sequence[Branch], followed: dict[str, Folder]) -> None:
        top, first = branches[0].path, len(self.paths)
        places = places_of_folders(branches, places_above(Path(top)).values())
        excluded: set[int] = set()
        # The folders in these are never listed: they are out of the library's sight, or a part of something.
        closed: set[int] = set()
        for number, branch in enumerate(branches):
            path, parent, own = branch.path, branch.parent, followed.get(branch.path)
            is_excluded = self._exclusions[first + parent] if number else None
            if not own and (parent in excluded or (is_excluded and is_excluded(os.fsencode(path)))):
                excluded.add(number)
            is_out_of_sight = (
                number in excluded
                or (parent in closed and not own)
                or (not own and places[number] != places[parent] and _is_systems_own(path))
            )
            has_folders = number + 1 < len(branches) and branches[number + 1].parent == number
            if is_out_of_sight or (has_folders and surroundings_by_name(f"{path}/_").needed_by):
                closed.add(number)
            self.paths.append(path)
            self.parents.append(first + parent if number else -1)
            self.entries.append(self._entries_of(branch))
            self.may_go.append(not is_out_of_sight)
            self._places.append((*places[number], Fleeting.HIDDEN) if number in excluded else places[number])
            self._exclusions.append(exclusion_test(own) if own else is_excluded)
            self._is_protected.append(own.is_protected if own else self._is_protected[first + parent])
            if is_managed(path + os.sep):
                self._kept.append(path)

    def _entries_of(self, branch: Branch) -> list[Entry]:
        """What is mounted twice counts where it is met first, and can go from neither place."""
        if branch.problem:
            return [Entry(branch.path, EntryKind.UNREADABLE, text=branch.problem)]
        if (folder := self._once(branch.status)).kind is EntryKind.UNREADABLE:
            return [folder]
        return [self._once(self._mask(entry)) for entry in branch.entries]

    def _once(self, entry: Entry) -> Entry:
        if (first := self._views.find(entry)) is None:
            self._views.add(entry)
            return entry
        self._kept += first.path, entry.path
        return Entry(entry.path, EntryKind.UNREADABLE, text=Message("it is {0}, mounted twice", first.path))

    def _holder_of(self, path: str) -> int | None:
        """The innermost folder that is, or lies above, a path."""
        while path not in self._numbers:
            path, below = os.path.dirname(path), path  # noqa: PTH120
            if path == below:
                return None
        return self._numbers[path]

    def _above(self, paths: Iterable[str]) -> set[int]:
        """The folders that are, or lie above, any of these paths."""
        found: set[int] = set()
        for number in map(self._holder_of, paths):
            while number is not None and number >= 0 and number not in found:
                found.add(number)
                number = self.parents[number]
        return found


def _is_systems_own(folder: str) -> bool:
    return folder.rpartition(os.sep)[2].startswith(".") or is_skipped(Path(folder))
