"""Whether a copy lies in as lasting a place as a file, for the many files of whole trees."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from provena_desktop.files.surroundings import Lookout
from provena_desktop.files.trees.entries import Branch
from provena_desktop.model.places.names import kind_of_file, kind_of_folder
from provena_desktop.model.places.surroundings import Fleeting

Places = tuple[Fleeting, ...]
"""The kinds of fleeting place that something lies in, in order, each as often as it occurs."""
NEVER_LASTING = frozenset({Fleeting.BIN, Fleeting.PERHAPS_BIN, Fleeting.SNAPSHOT})
"""A folder that the user names may be a card, or lie in a temporary or hidden one. In these it holds no copies."""


def places_above(top: Path) -> dict[str, Fleeting]:
    """The fleeting places that a folder is or lies in, by their paths."""
    return {place.path: place.kind for place in sorted(Lookout().around(top / "_").places)}


def own_places(top: Path, other: Path) -> list[Fleeting]:
    """The kinds of those that another folder does not share."""
    shared = places_above(other)
    return [kind for path, kind in places_above(top).items() if path not in shared]


def places_of_folders(branches: Sequence[Branch], of_top: Iterable[Fleeting]) -> list[Places]:
    """Those of each folder of a walk, given those of its top."""
    found = [tuple(sorted(of_top))]
    for branch in branches[1:]:
        kind = kind_of_folder(branch.path.rpartition(os.sep)[2])
        if branch.status.device != branches[branch.parent].status.device:  # it may be a card or a disc
            kind = places_above(Path(branch.path)).get(Path(branch.path).as_posix(), kind)
        elif not kind and any(entry.path.endswith(f"{os.sep}CACHEDIR.TAG") for entry in branch.entries):
            kind = Fleeting.CACHE
        found.append(_within(found[branch.parent], kind))
    return found


def places_of_file(path: str, of_folder: Places) -> Places:
    return _within(of_folder, kind_of_file(path.rpartition(os.sep)[2]))


def _within(places: Places, kind: Fleeting | None) -> Places:
    return tuple(sorted((*places, kind))) if kind else places


def less_lasting(copy: Places, file: Places) -> Fleeting | None:
    """The worst kind of place that the copy lies in and the file does not.

    So a copied folder's `.git` stands for the first one's, and any copy serves a file that has been thrown away.
    """
    if file.count(Fleeting.BIN) > copy.count(Fleeting.BIN):
        return None
    return max((kind for kind in copy if copy.count(kind) > file.count(kind)), default=None)
