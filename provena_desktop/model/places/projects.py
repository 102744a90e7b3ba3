"""Editors' projects and playlists, and the files that they use."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from provena_desktop.model.messages import Message


class Reference(NamedTuple):
    """What a project says of one piece of media, and the files that this leads to."""

    text: str
    """A path or a URL, as it is written."""
    others: tuple[str, ...] = ()
    """Further paths that the project gives for the same media, such as one from its own folder."""
    is_name: bool = False
    """Whether it is only what a clip was called, which may lack the extension."""
    paths: tuple[Path, ...] = ()
    """Real paths. There are several if nothing tells which is meant, or if it stands for a sequence of pictures."""
    links: tuple[Path, ...] = ()
    """The symlinks on the way to those."""


class Project(NamedTuple):
    """A file that refers to media, and would break without them."""

    path: Path
    version: str = ""
    """Changes whenever the file is saved. Empty if it is to be read again."""
    references: tuple[Reference, ...] = ()
    problem: str = ""
    """Why it cannot be read. The references are then those of an earlier reading, and any before the fault."""
    is_named: bool = False
    """Whether the user named it, so that it counts wherever it lies."""
    is_namesake: bool = False
    """Whether it only shares its extension with projects, as a camera's XML does."""


def why_used(project: Path) -> Message:
    return Message("the project {0} uses it", project.name)


class Uses:
    """Which projects use which files."""

    def __init__(self, projects: Sequence[Project] = ()) -> None:
        self.projects = sorted((each for each in projects if not each.is_namesake), key=lambda each: each.path)

    @property
    def unreadable(self) -> list[Project]:
        return [project for project in self.projects if project.problem]

    def of(self, *names: Path | str) -> tuple[Path, ...]:
        """The projects that use the file, or the symlink, with these names."""
        return tuple(dict.fromkeys(project.path for name in names for project, _ in self._users.get(str(name), ())))

    def holding(self, path: Path, folder: Path, are_same: Callable[[Path, Path], bool]) -> tuple[Path, ...]:
        """The projects that would miss a file if it went with all of its folder.

        A project that was copied with its media misses nothing: the copy outside finds the same bytes outside.
        """

        def is_served(project: Project, reference: Reference) -> bool:
            for twin in self._twins(project, folder):
                outer = project if twin.path.is_relative_to(folder) else twin
                found = (each for other in outer.references if other.text == reference.text for each in other.paths)
                outside = (each for each in found if not each.is_relative_to(folder))
                if any(are_same(path, each) for each in outside) and are_same(project.path, twin.path):
                    return True
            return False

        return tuple(dict.fromkeys(use[0].path for use in self._users.get(str(path), ()) if not is_served(*use)))

    def _twins(self, project: Project, folder: Path) -> Iterator[Project]:
        """Those with the same references, on the other side of the folder's edge."""
        is_inside = project.path.is_relative_to(folder)
        return (each for each in self._alike[project.path] if each.path.is_relative_to(folder) != is_inside)

    @cached_property
    def _alike(self) -> dict[Path, list[Project]]:
        sets: dict[tuple[str, ...], list[Project]] = {}
        for project in self.projects:
            sets.setdefault(tuple(each.text for each in project.references), []).append(project)
        return {project.path: alike for alike in sets.values() for project in alike}

    @cached_property
    def _users(self) -> dict[str, list[tuple[Project, Reference]]]:
        users: dict[str, list[tuple[Project, Reference]]] = {}
        for project in self.projects:
            for reference in project.references:
                for path in (*reference.paths, *reference.links):
                    users.setdefault(str(path), []).append((project, reference))
        return users
