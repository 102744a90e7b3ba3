"""The names of all files in the followed folders, of any type: the projects, and whatever they may refer to."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from provena_desktop.files.projects.formats import SUFFIXES
from provena_desktop.files.walk import exclusion_test, is_skipped, is_skipped_folder
from provena_desktop.model.files import Folder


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

    def _walk(self, top: Folder) -> None:
        waiting, is_excluded = [str(top.path)], exclusion_test(top)
        while waiting:
            self._check()
            if (folder := waiting.pop()) in self.names:
                continue
            names = self.names[folder] = []
            for entry in self._entries(folder):
                is_link = entry.is_symlink()
                if not (os.path.isdir(entry) if is_link else entry.is_dir()):  # noqa: PTH112 (links may loop)
                    names.append(entry.name)
                elif not (is_skipped_folder(path := os.fsencode(entry)) or (is_excluded and is_excluded(path))):
                    waiting += self._follow(entry.path) if is_link else [entry.path]

    def _follow(self, link: str) -> list[str]:
        real = Path(os.path.realpath(link))
        self.aliases.setdefault(str(real), []).append(link)
        return [] if is_skipped(real) or not self._roots.isdisjoint(real.parents) else [str(real)]

    def _entries(self, folder: str) -> list[os.DirEntry[str]]:
        try:
            with os.scandir(folder) as entries:
                return list(entries)
        except FileNotFoundError:
            return []
        except OSError:
            self.out_of_sight.append(Path(folder))
            return []
