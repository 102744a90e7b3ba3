"""A quarantine's layout. Each file's path in it says where the file came from, so no other record is needed.

In the followed folder itself:  Footage/provena-quarantine-DATE-N/Footage/day 1/a.mp4
In a folder that the user named:  NAMED/provena-quarantine-DATE-N/Original paths/home/me/Footage/day 1/a.mp4
"""

import os
from itertools import count
from pathlib import Path
from urllib.parse import quote, unquote

from provena_desktop.files.moving import PARTIAL
from provena_desktop.files.walk import QUARANTINE
from provena_desktop.model.errors import Refusal

_WHOLE_PATHS = "Original paths"


def free_place(source: Path, followed: Path, named: Path | None, label: str) -> Path:
    """Where to put `source`, which lies in the folder `followed`. `label` tells one batch's folder from another's."""
    if named:
        below = Path(_WHOLE_PATHS, quote(source.drive, safe=""), source.relative_to(source.anchor))
    else:
        below = followed.name / source.relative_to(followed)
    names = (f"{QUARANTINE}-{label}" + (f"-{number}" if number > 1 else "") for number in count(1))
    return next(place for name in names if not os.path.lexists(place := (named or followed) / name / below))


def list_contents(folder: Path, to: Path | None = None) -> list[tuple[Path, Path | None]]:
    """Each file of a batch's folder, or of the batches in `folder`, with where it belongs if that is known.

    With `to`, they belong below that folder, in the folders that they had.
    """
    batches = [folder] if folder.name.startswith(QUARANTINE) else sorted(folder.glob(f"{QUARANTINE}*"), reverse=True)
    found = [
        (batch, path)
        for batch in batches
        for path in sorted(Path(top, name) for top, _, names in os.walk(batch) for name in names if name != PARTIAL)
    ]
    if not found:
        raise Refusal("{0} holds no quarantined file.", folder)
    return [(path, to / _own_path(batch, path) if to else _origin(batch, path)) for batch, path in found]


def _own_path(batch: Path, path: Path) -> Path:
    return path.relative_to(batch / _WHOLE_PATHS if path.is_relative_to(batch / _WHOLE_PATHS) else batch)


def _origin(batch: Path, path: Path) -> Path | None:
    first, *rest = path.relative_to(batch).parts
    if first == _WHOLE_PATHS and rest:
        return Path(unquote(rest[0]) + os.sep, *rest[1:]) if os.name == "nt" else Path(os.sep, *rest)
    if not batch.parent.name:  # the followed folder is the top of a drive
        return batch.parent.joinpath(first, *rest)
    return batch.parent.joinpath(*rest) if first == batch.parent.name and rest else None
