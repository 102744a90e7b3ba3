"""Walking over everything in a folder, whatever its type, without following links."""

import os
import stat
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from provena_desktop.files.identity import stamp_from
from provena_desktop.files.trees.litter import is_litter
from provena_desktop.files.walk import is_skipped_folder
from provena_desktop.model.files import Stamp
from provena_desktop.model.places.entries import Form

_NO_STAMP = Stamp(0, 0, "")
_MOST_HOPS = 40  # as Linux allows


class Entry(NamedTuple):
    """One thing on disk."""

    path: Path
    form: Form
    stamp: Stamp


def entry_at(path: Path) -> Entry:
    try:
        status = path.lstat()
    except OSError:
        return Entry(path, Form.OTHER, _NO_STAMP)
    if stat.S_ISREG(status.st_mode):
        form = Form.LITTER if is_litter(str(path), status.st_size) else Form.FILE
    elif stat.S_ISLNK(status.st_mode):
        form = Form.SYMLINK
    elif stat.S_ISDIR(status.st_mode) and not is_skipped_folder(bytes(path)):
        form = Form.FOLDER if not getattr(status, "st_reparse_tag", 0) else Form.OTHER  # a junction leads elsewhere
    else:
        form = Form.OTHER
    return Entry(path, form, Stamp(*stamp_from(status)))


def entries_in(folder: Path) -> list[Entry] | None:
    """None if it cannot be listed."""
    try:
        return list(map(entry_at, sorted(folder.iterdir())))
    except OSError:
        return None


def walk_entries(top: Path, check: Callable[[], None] = lambda: None) -> Iterator[Entry]:
    """`top` and all below it, each folder before what it holds. A folder that cannot be listed is `OTHER`."""
    waiting = [entry_at(top)]
    while waiting:
        if (entry := waiting.pop()).form is Form.FOLDER:
            check()
            if (inside := entries_in(entry.path)) is None:
                entry = entry._replace(form=Form.OTHER)
            waiting += reversed(inside or [])
        yield entry


def leads_through(link: Path) -> list[Path]:
    """Each further symlink on the way from one, and last the place where that way ends, which may be empty."""
    passed, here, ahead = list[Path](), link.parent, [link.name]
    while ahead and len(passed) < _MOST_HOPS:
        name = ahead.pop()
        step = here.parent if name == os.pardir else here / name
        try:
            ahead += reversed(step.readlink().parts)
            passed.append(step)
        except OSError:
            here = step
    return [*passed[1:], here]
