"""Recognising a followed folder under another path: on a drive that has returned elsewhere, or spelled otherwise."""

import os
from collections.abc import Sequence
from pathlib import Path

from provena_desktop.catalog import files, settings
from provena_desktop.files.identity import stamp_of
from provena_desktop.files.volumes import keeps_inodes, mount_points
from provena_desktop.files.walk import is_online, is_skipped
from provena_desktop.library.following import relink_folder
from provena_desktop.library.library import Library, real_path
from provena_desktop.model.files import Stamp

# Files that are looked for, and the share of them that must be there. More of either takes fewer folders for the same.
_SAMPLE, _LEAST_SHARE = 20, 0.6
_HOUR_NS = 3600 * 10**9

_Sample = Sequence[tuple[Path, Stamp]]
"""Some files of a folder, by their paths from it."""


def note_returned(library: Library) -> None:
    """Looks for each folder that is not in its place on the mounted drives, for `Folder.back_at`. It opens no file."""
    followed, found = [folder.path for folder in library.folders()], dict[str, str]()
    online = list(filter(is_online, followed))
    doubtful = [folder for folder in followed if folder not in online or not _is_in_place(library, folder)]
    for old in doubtful:  # each comes before those in it
        if found.keys().isdisjoint(map(str, old.parents)) and (place := _place_of(library, old, online)):
            found[str(old)] = str(place)
    # Where one has turned up, whatever else was followed on that letter is away too, wherever it may be.
    taken = {_mount_of(Path(place)) for place in found.values()}
    found = {str(old): "" for old in doubtful if taken and old in online and _mount_of(old) in taken} | found
    with library.database.read() as transaction:
        if found == settings.get(transaction, "returned", {}):
            return
    with library.database.write() as transaction:
        settings.put(transaction, "returned", found)


def _is_in_place(library: Library, folder: Path) -> bool:
    return any(_holds(folder, _sample(library, folder, is_scattered), ()) for is_scattered in (False, True))


def _place_of(library: Library, old: Path, online: Sequence[Path]) -> Path | None:
    """Its old path may be another drive's now, as when two have swapped their letters."""
    sample, mounts = _sample(library, old, True), mount_points()
    # Any folder above it may have been the top of its drive.
    tried = (mount.joinpath(*old.parts[start:]) for mount in mounts for start in range(1, len(old.parts) + 1))
    places = {real_path(place) for place in tried if sample and is_online(place) and not is_skipped(place)}
    if old in online:  # files that were merely moved out of it must not take it offline
        places = {place for place in places if _mount_of(place) != _mount_of(old) and _has_inodes(place, sample)}
    found = [place for place in places if _holds(place, sample, online)]
    return found[0] if len(found) == 1 else None


def _sample(library: Library, folder: Path, is_scattered: bool) -> _Sample:
    with library.database.read() as transaction:
        chosen = files.sample_in(transaction, folder, _SAMPLE, is_scattered)
    return [(path.relative_to(folder), stamp) for path, stamp in chosen]


def _mount_of(path: Path) -> Path | None:
    mounts = mount_points()
    return next((folder for folder in (path, *path.parents) if folder in mounts), None)


def _has_inodes(place: Path, sample: _Sample) -> bool:
    return keeps_inodes(place / "file") and all(stamp.identity for _, stamp in sample)


def _holds(place: Path, sample: _Sample, online: Sequence[Path]) -> bool:
    """Inodes tell a drive from its backup. Where there are none, a folder that is followed too is taken for that."""
    by_inode = _has_inodes(place, sample)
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
