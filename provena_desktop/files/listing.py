"""What a folder holds, and the one walk over folders. Neither lists a cloud placeholder, nor enters a link."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import AnyStr, Generic, NamedTuple

from provena_desktop.system import host
from provena_desktop.system.status import explained, is_link, shown_name, status_of


class Visit(NamedTuple, Generic[AnyStr]):
    """One folder's entries."""

    path: AnyStr
    files: list[os.DirEntry[AnyStr]]
    """In no order. Pipes and devices are among them."""
    folders: list[os.DirEntry[AnyStr]]
    """In order. A walk enters those that are left here when it goes on."""
    links: list[os.DirEntry[AnyStr]]
    """Symlinks and junctions."""
    problem: OSError | None = None

    @property
    def is_known(self) -> bool:
        """False for a folder that is there and cannot be listed. One that no longer exists holds nothing."""
        return self.problem is None or isinstance(self.problem, FileNotFoundError)


def visit(folder: AnyStr) -> Visit[AnyStr]:
    found: Visit[AnyStr] = Visit(folder, [], [], [])
    try:
        status_of(folder, follow=True)
        with os.scandir(folder) as entries:
            for entry in entries:
                if entry.is_symlink():
                    found.links.append(entry)
                elif entry.is_dir():
                    (found.links if host.IS_WINDOWS and is_link(entry.path) else found.folders).append(entry)
                else:
                    found.files.append(entry)
    except OSError as error:
        return Visit(folder, [], [], [], explained(error, folder) if isinstance(error, FileNotFoundError) else error)
    found.folders.sort(key=lambda entry: entry.name)
    return found


def walk_folders(top: AnyStr, check: Callable[[], None] = lambda: None) -> Iterator[Visit[AnyStr]]:
    """Every folder from `top` down, by name, each followed at once by all that lie in it."""
    waiting = [top]
    while waiting:
        check()
        yield (found := visit(waiting.pop()))
        waiting += (entry.path for entry in reversed(found.folders))


def outermost(folders: Iterable[Path]) -> list[Path]:
    """Those that lie in none of the others, in order."""
    every = set(folders)
    return sorted(folder for folder in every if every.isdisjoint(folder.parents))


class Listing(NamedTuple):
    """One folder's names, with each link counted as what it leads to."""

    files: tuple[str, ...]
    """In order. Broken links, pipes and the files that are only in the cloud are among them."""
    folders: tuple[str, ...]
    is_known: bool = True
    """False for a folder that is there and cannot be listed."""


def list_folder(folder: Path) -> Listing:
    return listing_of(visit(str(folder)))


def listing_of(found: Visit[str]) -> Listing:
    files, folders = {shown_name(entry.name) for entry in found.files}, [entry.name for entry in found.folders]
    for link in found.links:
        (folders.append if os.path.isdir(link) else files.add)(link.name)  # noqa: PTH112 (links may loop)
    return Listing(tuple(sorted(files)), tuple(sorted(folders)), found.is_known)
