"""Limits on which file may be dropped for which, by the folders that they lie in."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from provena_desktop.model.files import File, Folder


class Scope(StrEnum):
    """Whether a file and its keeper must lie in different followed folders, in the same one, or anywhere."""

    ALL = "all"
    ACROSS = "across"
    WITHIN = "within"


class Reach(NamedTuple):
    """A scope, and perhaps the one folder from which files may be dropped."""

    scope: Scope = Scope.ALL
    drop_from: Path | None = None
    folders: Sequence[Folder] = ()
    """The followed ones."""

    def folder_of(self, file: File) -> Path | None:
        """The innermost followed folder that holds it."""
        holders = (folder.path for folder in self.folders if _lies_in(file, folder.path))
        return max(holders, key=lambda path: len(path.parts), default=None)

    def may_drop(self, file: File) -> bool:
        return self.drop_from is None or _lies_in(file, self.drop_from)

    def allows(self, dropped: File, kept: File) -> bool:
        if self.scope is Scope.ALL or not self.may_drop(dropped):
            return self.may_drop(dropped)
        return (self.folder_of(dropped) == self.folder_of(kept)) == (self.scope is Scope.WITHIN)


EVERYWHERE = Reach()


def _lies_in(file: File, folder: Path) -> bool:
    return file.name.startswith(str(folder / "_")[:-1])  # many times quicker than comparing paths
