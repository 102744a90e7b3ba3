"""Finding the media files under some folders."""

import fnmatch
import os
import re
import stat
import unicodedata
from collections import Counter
from collections.abc import Callable, Container, Sequence
from functools import lru_cache
from pathlib import Path

from provena_desktop.files.identity import stamp_from
from provena_desktop.files.listing import walk_folders
from provena_desktop.kinds import has_shared_extension, is_evidently_not_media, is_taken_by_content, medium_by_name
from provena_desktop.model.files import VIDEO_ALONE, Folder, Sighting
from provena_desktop.system.names import resolved
from provena_desktop.system.status import InCloud, OutOfReach, changed_ns, shown_name, status_of, why_out_of_reach

QUARANTINE = "provena-quarantine"
"""The start of the name of every folder that holds dropped files."""
BENCH = ".provena-link-"
"""The start of the name of the folder in which a link is made, before it takes a file's place."""

# Trashes, quarantines, and what file servers keep beside users' files.
_SKIPPED_FOLDER = re.compile(
    rb"\.trash(es|-\d+)?|\$recycle\.bin|[#@]recycle|recycler|@eadir|[#.]snapshots?|\.@__thumb|\.appledouble"
    rb"|system volume information|lost\+found|" + re.escape(BENCH).encode() + rb"\d+|" + QUARANTINE.encode() + rb".*",
    re.IGNORECASE | re.DOTALL,
)

# Bytes above which a file is taken at its name, unopened. More finds larger source files, and slows a rescan.
_LARGEST_NAMESAKE = 8 << 20


def is_media_path(path: str) -> bool:
    """Whether a scan for video would take this path, judged by its names alone: for one in an archive or a bucket."""
    *folders, name = os.fsencode(path.replace(os.sep, "/")).split(b"/")
    return bool(medium_by_name(name, VIDEO_ALONE)) and not any(map(_SKIPPED_FOLDER.fullmatch, folders))


def would_be_listed(folder: Folder, path: Path) -> bool:
    """Whether a scan of a followed folder would take a media file with this path in it."""
    is_excluded = exclusion_test(folder)
    names = (bytes(each) for each in (path, *path.parents) if folder.path in each.parents)
    is_taken = folder.by_content or medium_by_name(os.fsencode(path.name), folder.media) is not None
    return is_taken and not is_skipped(path) and not (is_excluded and any(map(is_excluded, names)))


def is_skipped(path: Path) -> bool:
    """Whether a path is, or lies in, a trash, a quarantine or a file server's own folder."""
    return any(is_skipped_folder(bytes(folder)) for folder in (path, *path.parents))


def is_skipped_folder(path: bytes) -> bool:
    name = os.path.basename(path)  # noqa: PTH119
    is_home_trash = name == b"Trash" and all(os.path.isdir(path + part) for part in (b"/files", b"/info"))  # noqa: PTH112
    return is_home_trash or bool(_SKIPPED_FOLDER.fullmatch(name))


def is_online(path: Path) -> bool:
    """Whether a folder can be listed and holds anything. A wholly empty one may be a bare mount point."""
    try:
        status_of(path, follow=True)
        with os.scandir(path) as entries:
            return any(entries)
    except OSError:
        return False


class Walk:
    """The media files under some folders, each once under its real path, however many symlinks lead to it."""

    def __init__(
        self, folders: Sequence[Folder], check: Callable[[], None] = lambda: None, known: Container[bytes] = ()
    ) -> None:
        """A file in `known` that was taken for what it holds stays listed while it cannot be opened."""
        self.found: dict[bytes, Sighting] = {}
        self.unreadable: list[bytes] = []
        """Folders whose contents are unknown. They are in `found` too, so that they are listed with their cause."""
        self.in_cloud: set[bytes] = set()
        """The placeholders among the files and the unreadable folders. One whose size is not told has none."""
        self.passed_over: Counter[str] = Counter()
        """How many files were not taken for media, by their extension in lower case."""
        self.passed_over_in: Counter[str] = Counter()
        """The same files, by their folder."""
        self.other_media: Counter[str] = Counter()
        """Those of them that are named as a medium which their folder is not read for, by that medium."""
        self._check, self._known = check, known
        self._visited = {bytes(folder.path) for folder in folders}
        self._links: list[tuple[Folder, bytes]] = []
        self._protected_targets: dict[Path, int] = {}
        self._roots = {folder.path: folder for folder in folders}
        self._exclusions = {folder.id: exclusion_test(folder) for folder in folders}
        for folder in folders:
            if folder.online:
                self._walk(folder, bytes(folder.path))
        # Links come last, so that a file belongs to the folder that really holds it.
        while self._links:
            self._follow(*self._links.pop())
        self._pass_protection_on()

    def _pass_protection_on(self) -> None:
        """What a protected folder links to counts as lying in it."""
        for path, seen in self.found.items() if self._protected_targets else ():
            real = Path(os.fsdecode(path))
            if owners := [owner for each in (real, *real.parents) if (owner := self._protected_targets.get(each))]:
                self.found[path] = owners[0], *seen[1:]

    def _walk(self, folder: Folder, top: bytes) -> None:
        is_excluded = self._exclusions[folder.id] or (lambda path: False)
        for seen in walk_folders(top, self._check):
            if not seen.is_known:
                self.unreadable.append(seen.path)
                self._note_unseen(folder, seen.path, seen.problem)
            self._links += ((folder, link.path) for link in seen.links if not is_excluded(link.path))
            seen.folders[:] = (
                each
                for each in seen.folders
                if not (each.path in self._visited or is_excluded(each.path) or is_skipped_folder(each.path))
            )
            self._visited.update(each.path for each in seen.folders)
            for entry in seen.files:
                name, path = entry.name, entry.path
                if name.startswith(b"."):
                    name = os.fsencode(shown_name(os.fsdecode(name)))
                    path = path.removesuffix(entry.name) + name
                if not is_excluded(path) and self._is_media(folder, name, path):
                    self._note(folder, path)

    def _is_media(self, folder: Folder, name: bytes, path: bytes) -> bool:
        if medium_by_name(name, folder.media):
            if not (has_shared_extension(name) and _is_namesake(path)):
                return True
        elif is_taken_by_content(path, folder.media, folder.by_content) or (
            path in self._known and why_out_of_reach(path)
        ):
            return True
        elif (other := medium_by_name(name)) and not has_shared_extension(name):
            self.other_media[other.name] += 1
        if not name.startswith(b"._"):
            self.passed_over[os.fsdecode(os.path.splitext(name)[1].lower())] += 1  # noqa: PTH122
            self.passed_over_in[os.fsdecode(os.path.dirname(path))] += 1  # noqa: PTH120
        return False

    def _note(self, folder: Folder, path: bytes) -> None:
        try:
            self.found[path] = folder.id, *stamp_from(status_of(path, follow=True))
        except OSError as error:
            if isinstance(error, OutOfReach) or os.path.lexists(path):
                self._note_unseen(folder, path, error)

    def _note_unseen(self, folder: Folder, path: bytes, cause: OSError | None) -> None:
        self.found[path] = folder.id, 0, 0, "", 1
        if isinstance(cause, InCloud):
            self.in_cloud.add(path)
            if cause.status and stat.S_ISREG(cause.status.st_mode):
                self.found[path] = folder.id, *stamp_from(cause.status)

    def _follow(self, folder: Folder, link: bytes) -> None:
        real = bytes(path := resolved(os.fsdecode(link)))
        if folder.protected:
            self._protected_targets[path] = folder.id
        # Whatever lies in a followed folder is for that folder's own walk and exclusions.
        if real in self._visited or is_skipped(path) or not self._roots.keys().isdisjoint(path.parents):
            if not os.path.exists(link) and medium_by_name(os.path.basename(link), folder.media):  # noqa: PTH110, PTH119
                self._note(folder, link)
            return
        try:
            is_folder = stat.S_ISDIR(path.stat().st_mode)
        except OSError:
            is_folder, real = False, link
        if is_folder:
            self._visited.add(real)
            self._walk(folder, real)
        elif real not in self.found and self._is_media(folder, os.path.basename(link), real):  # noqa: PTH119
            self._note(folder, real)


def _is_namesake(path: bytes) -> bool:
    """Whether a file only shares its extension with a medium."""
    try:
        status = status_of(path, follow=True)
    except OSError:
        return False
    return status.st_size <= _LARGEST_NAMESAKE and _was_namesake(path, status.st_size, changed_ns(path, status))


@lru_cache(maxsize=1 << 16)
def _was_namesake(path: bytes, _size: int, _changed_ns: int) -> bool:
    return is_evidently_not_media(path)


def exclusion_test(folder: Folder) -> Callable[[bytes], bool] | None:
    """A pattern excludes whatever has that name, or that path below the folder, in any letter case or Unicode form."""
    patterns = [fnmatch.translate(_comparable(pattern.strip())) for pattern in folder.exclusions if pattern.strip()]
    if not patterns:
        return None
    matcher = re.compile("|".join(patterns), re.IGNORECASE)

    def is_excluded(path: bytes) -> bool:
        below = _comparable(os.fsdecode(path.removeprefix(bytes(folder.path))))
        return bool(matcher.match(below) or matcher.match(below.rpartition("/")[2]))

    return is_excluded


def _comparable(path: str) -> str:
    return unicodedata.normalize("NFC", path).replace(os.sep, "/").strip("/")
