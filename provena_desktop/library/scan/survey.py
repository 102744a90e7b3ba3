"""Bringing the list of files up to date with the disk, without reading any of them."""

import os
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from provena_desktop.catalog import arrivals, files, folders, settings
from provena_desktop.files.walk import Walk, is_online
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.library.library import Library
from provena_desktop.library.relinking import note_returned, respell_folders
from provena_desktop.model.files import Sighting

Known = dict[bytes, tuple[int, Sighting]]

# Most times that the folders are walked while they keep changing. More loses fewer marks of moving files, but is
# slower.
_MOST_WALKS = 4


class Changes(NamedTuple):
    """How the files on disk differ from the library's list."""

    added: list[tuple[bytes, Sighting]]
    """New files, and new content under an old name."""
    moved: list[tuple[int, bytes, Sighting]]
    """The same content under another name, folder or inode."""
    gone: list[int]


def survey(library: Library, job: Job) -> Changes:
    """Walks the folders, and stores which files are new, moved or gone."""
    job.report(Stage.LISTING)
    respell_folders(library)
    note_returned(library)
    with library.database.read() as transaction:
        known, last_known = files.sightings(transaction), arrivals.last_file(transaction)
    # A file that moves during a walk is seen twice or not at all, which would cost it its mark.
    changes = Changes([], [], [])
    for _ in range(_MOST_WALKS if known else 1):
        earlier, (changes, walk) = changes, _walk(library, job, known)
        if set(changes.gone) <= set(earlier.gone) and dict(changes.added).keys() <= dict(earlier.added).keys():
            break
    told = library.passed_over(), library.passed_over_in(), library.other_media()
    if any(changes) or (walk.passed_over, walk.passed_over_in, walk.other_media) != told:
        with library.database.write() as transaction:
            settings.put(transaction, "passed_over", walk.passed_over)
            settings.put(transaction, "passed_over_in", walk.passed_over_in)
            settings.put(transaction, "other_media", walk.other_media)
            still_followed = {folder.id for folder in folders.load(transaction)}
            files.remove(transaction, changes.gone)
            files.update(transaction, [row for row in changes.moved if row[2][0] in still_followed])
            put_back = files.paths_after(transaction, last_known)  # by an undo during the walk, with their contents
            added = (row for row in changes.added if row[1][0] in still_followed and row[0] not in put_back)
            files.add(transaction, added)
    _note_placeholders(library, known, walk)
    return changes


def _note_placeholders(library: Library, known: Known, walk: Walk) -> None:
    """What was known in a folder that is now a placeholder counts as one too."""
    unlisted = _starts(walk.in_cloud.intersection(walk.unreadable))
    now = walk.in_cloud | {path for path in (known if unlisted else ()) if path.startswith(unlisted)}
    with library.database.read() as transaction:
        before = files.in_cloud(transaction)
    come, gone = {path for path in before - now if path in walk.found}, now - before
    if come or gone:
        with library.database.write() as transaction:
            files.note_in_cloud(transaction, come, False)
            files.note_in_cloud(transaction, gone, True)


def _starts(folders: Iterable[bytes]) -> tuple[bytes, ...]:
    return tuple(os.path.join(folder, b"") for folder in folders)  # noqa: PTH118


def _walk(library: Library, job: Job, known: Known) -> tuple[Changes, Walk]:
    followed = library.folders()
    walk = Walk(followed, job.check, known)
    # Asked again, since a drive may have been unplugged during the walk.
    online = {folder.id for folder in followed if folder.online and is_online(folder.path)}
    return _compare(known, walk, online), walk


def _compare(known: Known, walk: Walk, online: set[int]) -> Changes:
    # A stub tells neither size nor time, so it is taken for the file that lay there.
    stubs = {path: known[path][1] for path in walk.in_cloud if path in known and not walk.found[path][1]}
    found = walk.found | stubs if stubs else walk.found
    vacated = {path: entry for path, entry in known.items() if found.get(path) != entry[1]}
    arrived = {path: seen for path, seen in found.items() if path in vacated or path not in known}
    unlisted = _starts(walk.unreadable)
    is_out_of_sight = {
        path for path, (_, seen) in vacated.items() if seen[0] not in online or path.startswith(unlisted)
    }
    moved = []
    for likeness in _same_path_and_inode, _same_inode, _same_path, _same_basename:
        sources: dict[Hashable, list[bytes]] = {}
        for path, (_, seen) in vacated.items():
            if likeness is not _same_basename or path not in is_out_of_sight:
                sources.setdefault(likeness(path, seen), []).append(path)
        sources.pop(None, None)
        for path, seen in list(arrived.items()) if sources else ():
            alike = sources.get(likeness(path, seen), [])
            if len(alike) == 1 or (alike and likeness is _same_inode):
                moved.append((vacated.pop(alike.pop())[0], path, arrived.pop(path)))
    gone = [file for path, (file, _) in vacated.items() if path not in is_out_of_sight or path in found]
    return Changes(list(arrived.items()), moved, gone)


def _same_path_and_inode(path: bytes, seen: Sighting) -> Hashable:
    return path, seen[1:4]


def _same_inode(path: bytes, seen: Sighting) -> Hashable:
    """The key that recognises a renamed file."""
    return seen[1:4] if seen[3] else None


def _same_path(path: bytes, seen: Sighting) -> Hashable:
    """The key that ignores the inode, since some drives number their files anew each time they are plugged in."""
    return path, seen[1:3]


def _same_basename(path: bytes, seen: Sighting) -> Hashable:
    """The key that recognises a file moved to another drive."""
    return os.path.basename(path), seen[1:3]  # noqa: PTH119
