"""The system's trash."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote_to_bytes

import appdirs

from provena_desktop.system import host, recycle_bin
from provena_desktop.system.status import is_there, status_of


def move_to_trash(path: Path) -> Path | None:
    """Trashes a file, and returns where it now lies. Raises `OSError` for one that is out of reach.

    None if it is still in place, for want of a trash that is sure to keep it, or if the trash does not say where it is.
    """
    status_of(path)
    try:
        str(path).encode()
    except UnicodeEncodeError:
        return None  # Qt would drop the bytes that are not UTF-8, and so name another file
    if host.IS_WINDOWS and not recycle_bin.reserve(path):
        return None
    if sys.platform == "linux":
        Path(appdirs.user_data_dir()).mkdir(parents=True, exist_ok=True)  # Qt makes the trash, but not its parent
    name = _ask_system(path)
    if is_there(path):  # some versions of Qt report success where Windows has refused
        return None
    return Path(name) if name else next(iter(places_of(path)), None)


def _ask_system(path: Path) -> str:
    from PySide6.QtCore import QFile  # most commands never need Qt

    file = QFile(str(path))
    return file.fileName() if file.moveToTrash() else ""


def forget(place: Path) -> None:
    """Removes the trash's record of a file that has been taken out of it."""
    (recycle_bin.record_of(place) or _record_of(place)).unlink(missing_ok=True)


def leave_out_of_record(place: Path, folder: str) -> None:
    """Has the trash restore a file to just above the folder of this name, from which it was trashed."""
    with suppress(OSError):  # not every system keeps such records
        record = _record_of(place)
        record.write_bytes(record.read_bytes().replace(os.fsencode(f"{folder}/"), b""))


def is_anothers(place: Path, source: Path) -> bool:
    """Whether the trashed file at `place` came from elsewhere than `source`. An emptied trash reuses names."""
    try:
        return not any(_may_be(origin, source) for origin in _origins(_record_of(place)))
    except OSError:
        return False  # not every system keeps such records


def _may_be(origin: Path, source: Path) -> bool:
    was_relinked = origin.is_absolute() and origin.name == source.name and not is_there(origin.parent)
    return was_relinked or source.parts[-len(origin.parts) :] == origin.parts


def _record_of(place: Path) -> Path:
    return place.parent.parent / "info" / f"{place.name}.trashinfo"


def _origins(record: Path) -> list[Path]:
    """The original paths that a trash record names: absolute, or from the top of the trash's drive."""
    lines = record.read_bytes().splitlines()
    return [Path(os.fsdecode(unquote_to_bytes(line[5:]))) for line in lines if line.startswith(b"Path=")]


def places_of(source: Path) -> list[Path]:
    """Where the Recycle Bin or a freedesktop.org trash holds files that came from `source`, the newest first."""
    records = [
        (record.stat().st_mtime_ns, trash / "files" / record.stem)
        for trash, top in _trashes(source)
        for record in trash.glob("info/*.trashinfo")
        if source in (top / origin for origin in _origins(record))
    ]
    records += recycle_bin.places_of(source) if host.IS_WINDOWS else ()
    return [place for _, place in sorted(records, reverse=True) if place.exists()]


def _trashes(source: Path) -> Iterator[tuple[Path, Path]]:
    """Each trash that could have taken a file, and the folder that its records start from."""
    if sys.platform == "linux":
        yield Path(appdirs.user_data_dir(), "Trash"), Path("/")
        for top in source.parents:
            yield top / f".Trash-{os.getuid()}", top
            yield top / ".Trash" / str(os.getuid()), top
