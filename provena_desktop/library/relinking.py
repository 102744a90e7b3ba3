"""Recognising a followed folder under another path: on a drive that has returned elsewhere, or spelled otherwise."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from provena_desktop.catalog import files, settings
from provena_desktop.files.identity import stamp_of
from provena_desktop.files.listing import outermost
from provena_desktop.files.volumes import keeps_inodes, mount_points
from provena_desktop.files.walk import is_online, is_skipped
from provena_desktop.library.following import relink_folder
from provena_desktop.library.library import Library, real_path
from provena_desktop.model.files import Stamp

# Files that are looked for, and the share of them that must be there. More of either takes fewer folders for the same.
_SAMPLE, _LEAST_SHARE = 20, 0.6
_HOUR_NS = 3600 * 10**9


def note_returned(library: Library) -> None:
    """Looks for each offline folder on the mounted drives, for `Folder.back_at`. It opens no file."""
    followed, found = library.folders(), {}
    online = [folder.path for folder in followed if folder.online]
    for old in outermost(folder.path for folder in followed if not folder.online):
        with library.database.read() as transaction:
            sample = [(path.relative_to(old), stamp) for path, stamp in files.sample_in(transaction, old, _SAMPLE)]
        places = [place for place in dict.fromkeys(_places_for(old) if sample else ()) if _holds(place, sample, online)]
        if len(places) == 1:
            found[str(old)] = str(places[0])
    with library.database.read() as transaction:
        if found == settings.get(transaction, "returned", {}):
            return
    with library.database.write() as transaction:
        settings.put(transaction, "returned", found)


def _places_for(old: Path) -> Iterator[Path]:
    """Any folder above it may have been the top of its drive."""
    for mount in mount_points():
        for start in range(1, len(old.parts) + 1):
            if is_online(place := mount.joinpath(*old.parts[start:])) and not is_skipped(place):
                yield real_path(place)


def _holds(place: Path, sample: Sequence[tuple[Path, Stamp]], online: Sequence[Path]) -> bool:
    """Inodes tell a drive from its backup. Where there are none, a folder that is followed too is taken for that."""
    by_inode = keeps_inodes(place / "file") and all(stamp.identity for _, stamp in sample)
    if not by_inode and any(map(place.is_relative_to, online)):
        return False

    def is_there(below: Path, then: Stamp) -> bool:
        if (now := stamp_of(place / below)) is None or now.size != then.size:
            return False
        if by_inode:
            return now.same_content_as(then) and now.identity.partition(":")[2] == then.identity.partition(":")[2]
        shift = abs(now.modified_ns - then.modified_ns)  # FAT keeps local time, which summer and travel change
        return not shift % _HOUR_NS and shift < 24 * _HOUR_NS

    return sum(is_there(*each) for each in sample) >= _LEAST_SHARE * len(sample)


def respell_folders(library: Library) -> None:
    """Follows a change of letter case or Unicode form, after which a folder still answers to its old name."""
    for _ in (followed := library.folders()):  # relinking one changes the paths of those in it
        unlinked = (each.path for each in followed if each.online and os.path.realpath(each.path) == str(each.path))
        if (old := next((path for path in unlinked if real_path(path) != path), None)) is None:
            return
        relink_folder(library, old, real_path(old))
        followed = library.folders()
