"""Everything in a folder, whatever its type, by what becomes of it if the folder is dropped."""

import os
import stat
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from provena_desktop.files.identity import stamp_from
from provena_desktop.files.listing import Visit, visit, walk_folders
from provena_desktop.files.trees.entries import EntryKind, kind_of
from provena_desktop.files.trees.litter import is_litter
from provena_desktop.files.walk import is_skipped_folder
from provena_desktop.model.files import Stamp
from provena_desktop.model.places.entries import Form
from provena_desktop.system.names import resolved
from provena_desktop.system.status import link_text, status_of

_NO_STAMP = Stamp(0, 0, "")
_MOST_HOPS = 40  # as Linux allows


class Entry(NamedTuple):
    """One thing on disk."""

    path: Path
    form: Form
    stamp: Stamp


def entry_at(path: Path) -> Entry:
    try:
        kind = kind_of(path, status := status_of(path))
    except OSError:
        return Entry(path, Form.OTHER, _NO_STAMP)
    if kind is EntryKind.FILE:
        form = Form.LITTER if is_litter(str(path), status.st_size) else Form.FILE
    elif stat.S_ISLNK(status.st_mode):  # and not a junction, which an undo could not make again
        form = Form.SYMLINK
    else:
        form = Form.FOLDER if kind is EntryKind.FOLDER and not is_skipped_folder(bytes(path)) else Form.OTHER
    return Entry(path, form, Stamp(*stamp_from(status)))


def entries_in(folder: Path) -> list[Entry] | None:
    """None if it cannot be listed."""
    return None if (seen := visit(str(folder))).problem else _entries_of(seen)


def _entries_of(seen: Visit[str]) -> list[Entry]:
    folder, names = Path(seen.path), sorted(each.name for each in (*seen.files, *seen.links, *seen.folders))
    return [entry_at(folder / name) for name in names]


def walk_entries(top: Path, check: Callable[[], None] = lambda: None) -> Iterator[Entry]:
    """`top` and all below it, each folder before what it holds. A folder that cannot be listed is `OTHER`."""
    waiting = {str(top): entry_at(top)}
    if waiting[str(top)].form is not Form.FOLDER:
        yield waiting[str(top)]
        return
    for seen in walk_folders(str(top), check):
        folder, inside = waiting.pop(seen.path), _entries_of(seen)
        yield folder._replace(form=Form.OTHER) if seen.problem else folder
        yield from (each for each in inside if each.form is not Form.FOLDER)
        waiting |= {str(each.path): each for each in inside if each.form is Form.FOLDER}
        seen.folders[:] = (each for each in seen.folders if each.path in waiting)


def leads_through(link: Path) -> list[Path]:
    """Each further link on the way from one, and last the place where that way ends, which may be empty."""
    passed, here, ahead = list[Path](), link.parent, [link.name]
    while ahead and len(passed) < _MOST_HOPS:
        name = ahead.pop()
        step = here.parent if name == os.pardir else here / name
        try:
            ahead += reversed(Path(link_text(step)).parts)
            passed.append(step)
        except OSError:
            here = step
    return [*(resolved(each.parent) / each.name for each in passed[1:]), resolved(here)]
