"""The names of all files in the followed folders, of any type: the projects, and whatever they may refer to."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from provena_desktop.files.listing import listing_of, walk_folders
from provena_desktop.files.projects.formats import SUFFIXES
from provena_desktop.files.walk import exclusion_test, is_skipped, is_skipped_folder
from provena_desktop.model.files import Folder
from provena_desktop.system.names import resolved


class Census:
    """Skips the folders that a scan skips. It looks at no single file, and so takes less time than a scan's walk."""

    def __init__(self, folders: Sequence[Folder], check: Callable[[], None] = lambda: None) -> None:
        self.names: dict[str, list[str]] = {}
        """Of the files in each folder, by its real path. Symlinks to files are among them."""
        self.aliases: dict[str, list[str]] = {}
        """The symlinks that lead to a folder, by its real path."""
        self.out_of_sight = [folder.path for folder in folders if not folder.online]
        """The folders that are offline, or cannot be listed."""
        self._check, self._roots = check, {folder.path for folder in folders}
        for folder in folders:
            if folder.online:
                self._walk(folder)

    @property
    def projects(self) -> list[str]:
        """The paths of the files that are named like projects."""
        return [
            os.path.join(folder, name)  # noqa: PTH118
            for folder, names in self.names.items()
            for name in names
            if name.lower().endswith(SUFFIXES) and not name.startswith("._")
        ]

    def add(self, paths: Iterable[Path]) -> None:
        for path in paths:
            self.names.setdefault(str(path.parent), []).append(path.name)

    def _walk(self, folder: Folder) -> None:
        tops, is_excluded = [str(folder.path)], exclusion_test(folder)

        def is_entered(entry: os.DirEntry[str]) -> bool:
            path = os.fsencode(entry)
            return not (entry.path in self.names or is_skipped_folder(path) or (is_excluded and is_excluded(path)))

        while tops:
            for seen in walk_folders(top, self._check) if (top := tops.pop()) not in self.names else ():
                listing = listing_of(seen)
                self.names[seen.path] = list(listing.files)
                if not seen.is_known:
                    self.out_of_sight.append(Path(seen.path))
                seen.folders[:] = filter(is_entered, seen.folders)
                for link in filter(is_entered, seen.links):
                    tops += self._follow(link.path) if link.name in listing.folders else ()

    def _follow(self, link: str) -> list[str]:
        real = resolved(link)
        self.aliases.setdefault(str(real), []).append(link)
        return [] if is_skipped(real) or not self._roots.isdisjoint(real.parents) else [str(real)]
