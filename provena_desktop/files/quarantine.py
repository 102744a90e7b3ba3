"""A quarantine's layout. Each file's path in it says where the file came from, so no other record is needed.

In the followed folder itself:  Footage/provena-quarantine-DATE-N/Footage/day 1/a.mp4
In a folder that the user named:  NAMED/provena-quarantine-DATE-N/Original paths/home/me/Footage/day 1/a.mp4

An empty folder under `Removed folders` says that the batch removed a folder, so its absence is no unplugged drive.
"""

import os
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path
from urllib.parse import quote, unquote

from provena_desktop.files.listing import listing_of, walk_folders
from provena_desktop.files.moving import PARTIAL
from provena_desktop.files.walk import QUARANTINE
from provena_desktop.model.errors import Refusal
from provena_desktop.system.names import literal, ordinary, reachable
from provena_desktop.system.status import is_there

_WHOLE_PATHS = "Original paths"
_REMOVED = "Removed folders"


def free_place(source: Path, followed: Path, named: Path | None, label: str) -> Path:
    """Where to put `source`, which lies in the folder `followed`. `label` tells one batch's folder from another's."""
    below = _WHOLE_PATHS / _as_relative(source) if named else followed.name / source.relative_to(followed)
    names = (f"{QUARANTINE}-{label}" + (f"-{number}" if number > 1 else "") for number in count(1))
    return next(place for name in names if not is_there(place := reachable((named or followed) / name / below)))


def _as_relative(path: Path) -> Path:
    return Path(quote(path.drive, safe=""), path.relative_to(path.anchor))


def _batch_of(path: Path) -> Path:
    """In the form that reaches whatever lies in it, however deep."""
    return Path(literal(str(next(folder for folder in path.parents if folder.name.startswith(QUARANTINE)))))


def note_removed(quarantined: Iterable[Path], folders: Collection[Path]) -> None:
    """Notes beside these files that those folders are being removed."""
    for batch in set(map(_batch_of, quarantined)):
        for folder in folders:
            with suppress(OSError):
                (batch / _REMOVED / _as_relative(folder)).mkdir(parents=True, exist_ok=True)


def was_removed(path: Path, origin: Path) -> bool:
    """Whether the folder that a quarantined file came from went with it, from a place that is still there."""
    notes = ((_batch_of(path) / _REMOVED / _as_relative(folder), folder) for folder in origin.parents)
    return any(note.is_dir() and not any(note.iterdir()) and folder.parent.is_dir() for note, folder in notes)


def forget_removed(batch: Path) -> None:
    """Clears those notes, if a batch's folder holds nothing else."""
    if [path.name for path in batch.iterdir()] == [_REMOVED]:
        for seen in reversed(list(walk_folders(literal(str(batch / _REMOVED))))):
            Path(seen.path).rmdir()


def list_contents(folder: Path, to: Path | None = None) -> list[tuple[Path, Path | None]]:
    """Each file of a batch's folder, or of the batches in `folder`, with where it belongs if that is known.

    With `to`, they belong below that folder, in the folders that they had.
    """
    batches = [folder] if folder.name.startswith(QUARANTINE) else sorted(folder.glob(f"{QUARANTINE}*"), reverse=True)
    found = [(batch, path) for batch in batches for path in _files_in(batch)]
    if not found:
        raise Refusal("{0} holds no quarantined file.", folder)
    return [(reachable(path), to / _own_path(batch, path) if to else _origin(batch, path)) for batch, path in found]


def _files_in(batch: Path) -> list[Path]:
    visits = walk_folders(literal(str(batch)))
    paths = (Path(ordinary(seen.path), name) for seen in visits for name in listing_of(seen).files if name != PARTIAL)
    return sorted(paths)


def _own_path(batch: Path, path: Path) -> Path:
    return path.relative_to(batch / _WHOLE_PATHS if path.is_relative_to(batch / _WHOLE_PATHS) else batch)


def _origin(batch: Path, path: Path) -> Path | None:
    first, *rest = path.relative_to(batch).parts
    if first == _WHOLE_PATHS and rest:
        return Path(unquote(rest[0]) + os.sep, *rest[1:]) if os.sep != "/" else Path(os.sep, *rest)
    if not batch.parent.name:  # the followed folder is the top of a drive
        return batch.parent.joinpath(first, *rest)
    return batch.parent.joinpath(*rest) if first == batch.parent.name and rest else None
