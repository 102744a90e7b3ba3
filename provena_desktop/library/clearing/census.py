"""What the followed folders hold, of any type: where the same bytes lie, and where symlinks lead."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache
from itertools import chain
from pathlib import Path

from provena_desktop.catalog import files, marks, matches
from provena_desktop.files.clearing.entries import Entry, entry_at, leads_through, walk_entries
from provena_desktop.files.identity import peek_of, sha256_of, stamp_of
from provena_desktop.files.listing import outermost
from provena_desktop.files.vouching import Version, version_of
from provena_desktop.jobs.job import Job
from provena_desktop.library.clearing.hashing import Hasher
from provena_desktop.library.clearing.marking import is_protected
from provena_desktop.library.library import Library
from provena_desktop.library.linked import linked_files
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.files import Decision, File, Stamp
from provena_desktop.model.places.entries import Form, PathMark, decision_at
from provena_desktop.system.status import is_link

_OF_NOTHING = hashlib.sha256().hexdigest()
_SMALL = 1 << 18  # bytes that are read in less time than a thread takes to start
_MOST_CHOSEN = 20  # of one set of identical files that are tried first, since they are sorted for each drop


class _Alike:
    """Files of one size that begin alike."""

    def __init__(self) -> None:
        self.chosen: list[Path] = []
        """Those that are protected or marked keep."""
        self.named: dict[str, list[Path]] = defaultdict(list)
        self.all: list[Path] = []


class Census:
    """It walks once, to find candidates. Each is looked at again when it is asked about."""

    def __init__(self, library: Library, job: Job, sizes: Collection[int], is_final: bool) -> None:
        """`sizes` are those of the files that will be asked about. Unless `is_final`, the hashes of a scan serve."""
        self._library, self._is_final, self._hasher = library, is_final, Hasher(job)
        self._of_small = cache(_sha256_of_version)
        self._of_size: dict[int, list[Path]] = defaultdict(list)
        self._alike: dict[int, dict[int, _Alike]] = {}
        self._links_to: dict[Path, list[Path]] = defaultdict(list)
        self._protected_names: set[tuple[str, int, int]] = set()
        with library.database.read() as transaction:
            self.listed = files.load_names(transaction)
        self.look_again()
        for top in outermost(folder.path for folder in self.followed):
            for entry in walk_entries(top, job.check):
                self._note(entry, sizes)

    def look_again(self) -> None:
        """At the marks and the folders' options."""
        self.followed, self.linked = self._library.folders(), linked_files(self._library)
        with self._library.database.read() as transaction:
            self.marks: dict[Path, PathMark] = marks.load_paths(transaction)
            self.decisions = marks.load_decisions(transaction)
            self.dismissed = {a for a, b in matches.load_dismissals(transaction) if a == b}

    def _note(self, entry: Entry, sizes: Collection[int]) -> None:
        if entry.form is Form.SYMLINK or (entry.form is Form.OTHER and is_link(entry.path)):
            for place in leads_through(entry.path):
                self._links_to[place].append(entry.path)
        elif entry.form is Form.FILE and entry.stamp.size in sizes:
            self._of_size[entry.stamp.size].append(entry.path)
            if entry.stamp.links > 1 and entry.stamp.identity and is_protected(entry.path, self.followed):
                self._protected_names.add((entry.stamp.identity, *entry.stamp[:2]))

    def is_protected(self, path: Path, stamp: Stamp | None = None) -> bool:
        """Whether it lies in a protected folder, or one links to it."""
        links = (link for each in (path, *path.parents) for link in self._links_to.get(each, ()))
        if any(is_protected(each, self.followed) for each in (path, *links)):
            return True
        return stamp is not None and (stamp.identity, *stamp[:2]) in self._protected_names

    def is_offline(self, path: Path) -> bool:
        """Whether its followed folder is. Whatever lies at its path then belongs to another drive."""
        return any(not folder.online and folder.path in path.parents for folder in self.followed)

    def is_dropped(self, path: Path) -> bool:
        """Whether it is marked drop, or lies in a folder that is."""
        return decision_at(path, self.decisions) is Decision.DROP and not is_protected(path, self.followed)

    def links_to(self, path: Path, folder: Path | None) -> Iterator[Path]:
        """The links that lead to a path, or to a folder above it as far up as `folder`."""
        places = (each for each in (path, *path.parents) if each.is_relative_to(folder or path))
        return chain(filter(None, [self.linked.get(path)]), *(self._links_to.get(each, ()) for each in places))

    def link_to(self, path: Path, folder: Path | None) -> Path | None:
        """One of those that is not dropped."""
        return next((link for link in self.links_to(path, folder) if not self.is_dropped_link(link)), None)

    def is_dropped_link(self, link: Path) -> bool:
        mark = self.marks.get(link)
        if not (mark and mark.decision is Decision.DROP and mark.form is Form.SYMLINK):
            return False
        return entry_at(link).stamp[:2] in ((mark.size, mark.modified_ns), (0, 0))  # as it was, or gone

    def file_at(self, path: Path, stamp: Stamp, otherwise: int = 0) -> File:
        """As the library lists it, or else with the ID `otherwise`."""
        file, _ = self.listed.get(path, (None, ""))
        if file is None:
            return File(otherwise, str(path), None, stamp)
        return File(file.id, file.name, file.content if file.stamp.same_content_as(stamp) else None, stamp)

    def sha256(self, path: Path, meanwhile: Path | None = None) -> str:
        """Of a real file, read once for each change to it. It starts on another too. Raises `Unreadable`."""
        if (stamp := stamp_of(path)) is None:
            raise Unreadable("{0} is missing or has changed", path)
        file, scanned = self.listed.get(path, (None, ""))
        if not self._is_final and file and scanned and file.stamp.same_content_as(stamp):
            return scanned
        if not stamp.size:
            return _OF_NOTHING
        if stamp.size <= _SMALL:
            return self._of_small(version_of(path))
        version = self._hasher.start(path)
        if meanwhile and self._is_final:
            with suppress(Unreadable):  # it is met again in its turn
                self._hasher.start(meanwhile)
        found = self._hasher.wait_for(version)
        if self._hasher.start(path) != version:
            raise Unreadable("{0} is missing or has changed", path)
        return found

    def stop(self) -> None:
        self._hasher.stop()

    def is_copy(self, other: Path, path: Path, sha256: str) -> bool:
        """Whether `other` is a file with these bytes that is not `path` by another name."""
        own, its = stamp_of(path), stamp_of(other)
        if not (own and its) or other == path or its.size != own.size or (its.identity or None) == own.identity:
            return False
        with suppress(Unreadable):
            return os.path.realpath(other) == str(other) and self.sha256(other) == sha256
        return False

    def copies(self, path: Path, size: int, name: str) -> Iterator[Path]:
        """The files that may have its bytes, each once: first those that the user chose, then those with this name."""
        alike, seen = self._alike_of(size).get(_peek(path, size), _Alike()), set[Path]()
        for other in chain(sorted(alike.chosen, key=lambda each: each.name != name), alike.named[name], alike.all):
            if other not in seen:
                seen.add(other)
                yield other

    def _alike_of(self, size: int) -> dict[int, _Alike]:
        if size not in self._alike:
            found: dict[int, _Alike] = defaultdict(_Alike)
            for path in sorted(self._of_size[size], key=self.is_dropped):
                alike = found[_peek(path, size)]
                alike.all.append(path)
                if not self.is_dropped(path):
                    alike.named[path.name].append(path)
                if len(alike.chosen) < _MOST_CHOSEN and self._is_chosen(path):
                    alike.chosen.append(path)
            self._alike[size] = found
        return self._alike[size]

    def _is_chosen(self, path: Path) -> bool:
        return self.decisions.get(path) is Decision.KEEP or is_protected(path, self.followed)


def _sha256_of_version(version: Version) -> str:
    found = sha256_of(version[0])
    if version_of(version[0]) != version:
        raise Unreadable("{0} is missing or has changed", version[0])
    return found


def _peek(path: Path, size: int) -> int:
    try:
        return peek_of(bytes(path), size)
    except Unreadable:
        return -1
