"""Changing which folders a library follows, and how."""

import os
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from provena_desktop.catalog import contents, files, folders, settings
from provena_desktop.catalog.matching import sounds
from provena_desktop.files.walk import is_online, is_skipped
from provena_desktop.kinds import chosen_media, may_be_either, media_by_name
from provena_desktop.kinds.sound import SOUND
from provena_desktop.library.library import Library, real_path
from provena_desktop.model.errors import Refusal
from provena_desktop.model.files import Folder
from provena_desktop.system.names import reachable
from provena_desktop.system.status import is_there


def holder_of(path: Path, followed: Sequence[Folder]) -> Folder | None:
    """The innermost followed folder that a path lies in."""
    holders = (folder for folder in followed if folder.path in path.parents)
    return max(holders, key=lambda folder: len(folder.path.parts), default=None)


def add_folder(library: Library, path: Path) -> Folder:
    """Follows a folder. One that lies in a followed folder starts with that one's options."""
    path, followed = real_path(path), library.folders()
    if known := next((folder for folder in followed if folder.path == path), None):
        return known
    if not os.path.isdir(path):  # noqa: PTH112 (pathlib raises where it may not look)
        raise Refusal("{0} is not a folder." if os.path.lexists(path) else "{0} does not exist.", path)
    if is_skipped(path):
        raise Refusal("{0} is in a trash or a quarantine, which is never scanned.", path)
    with library.database.write() as transaction:
        folders.add(transaction, path)
    added = find_folder(library, path)
    if holder := holder_of(path, followed):
        added = holder._replace(
            id=added.id, path=path, protected=False, online=added.online, protected_by=added.protected_by
        )
        save_folder(library, added)
    return added


def find_folder(library: Library, path: Path) -> Folder:
    for folder in library.folders():
        if folder.path in (real_path(path), path.absolute()):
            return folder
    raise Refusal("{0} is not one of the library's folders.", path)


def save_folder(library: Library, folder: Folder) -> None:
    """Stores a folder's protection and options."""
    with library.database.write() as transaction:
        folders.save(transaction, folder)


def protect_folder(library: Library, path: Path, is_protected: bool = True) -> None:
    """Sets whether a folder's files are safe from being dropped. It may lie deep inside a followed one."""
    folder = add_folder(library, path) if is_protected else find_folder(library, path)
    save_folder(library, folder._replace(protected=is_protected))
    if folder.protected_by and not is_protected:
        raise Refusal("{0} stays protected, since it lies in {1}.", folder.path, folder.protected_by)


def set_by_content(library: Library, paths: Sequence[Path], is_on: bool = True) -> None:
    """Sets whether files are also recognised by their first bytes, whatever their extension.

    It applies to these folders and the followed ones in them; with none named, to all.
    """
    for folder in _followed_in(library, paths):
        save_folder(library, folder._replace(by_content=is_on))


def set_media(library: Library, paths: Sequence[Path], media: str | Iterable[str]) -> None:
    """Sets the media that these folders, and the followed ones in them, are read for; with none named, all folders."""
    chosen = chosen_media(media)
    changed = {folder.id: folder for folder in _followed_in(library, paths) if folder.media != chosen}
    if not changed:
        return
    with library.database.write() as transaction:
        for folder in changed.values():
            folders.save(transaction, folder._replace(media=chosen))
        known = {file: path for path, (file, seen) in files.sightings(transaction).items() if seen[0] in changed}
        # These leave now and not at the next scan, so that none of their marks is applied meanwhile.
        left_out = (file for file, path in known.items() if media_by_name(path) and not media_by_name(path, chosen))
        files.remove(transaction, left_out)
        heard = (folder.id for folder in folders.load(transaction) if SOUND.name in folder.media)
        sounds.forget_soundtracks(transaction, sounds.soundtracks_outside(transaction, heard))
        # Which medium reads a GIF depends on the folder's media.
        contested = (file for file, path in known.items() if len(media_by_name(path)) > 1 and not may_be_either(path))
        contents.outdate(transaction, (file.content or 0 for file in files.load_with_links(transaction, (), contested)))
        # So does whether an MP4 with sound alone is a recording, or a video that cannot be read.
        either = (file for file, path in known.items() if may_be_either(path) and media_by_name(path, chosen))
        seen = contents.load(
            transaction, {file.content or 0 for file in files.load_with_links(transaction, (), either)}
        )
        wrong = (each for each in seen.values() if (each.problem if "audio" in chosen else each.facts.is_recording))
        contents.outdate(transaction, (each.id for each in wrong))


def _followed_in(library: Library, paths: Sequence[Path]) -> list[Folder]:
    tops = [real_path(path) for path in paths]
    return [folder for folder in library.folders() if not tops or any(map(folder.path.is_relative_to, tops))]


def remove_folder(library: Library, path: Path) -> None:
    """Stops following a folder, and forgets its files and marks unless another holds it. Nothing on disk changes."""
    folder = find_folder(library, path)
    with library.database.write() as transaction:
        folders.remove(transaction, folder, holder_of(folder.path, folders.load(transaction)))


def relink_folder(library: Library, old: Path, new: Path) -> None:
    """Gives a followed folder a new path, as when its drive is mounted elsewhere. Marks stay; nothing is decoded."""
    old, new = find_folder(library, old).path, real_path(new)
    if not is_online(new) or is_skipped(new):
        raise Refusal("{0} is missing, empty or in a trash, so {1} was not relinked.", new, old)
    if old in new.parents or old == new:
        raise Refusal("{0} lies in {1}, which is followed already.", new, old)
    with library.database.write() as transaction:
        followed = {folder.path: folder for folder in folders.load(transaction)}
        for folder in followed.values():
            if folder.path.is_relative_to(old):
                moved = folder._replace(path=new / folder.path.relative_to(old))
                if already_there := followed.get(moved.path):
                    folders.remove(transaction, already_there, moved)
                    moved = moved._replace(protected=moved.protected or already_there.protected)
                folders.save(transaction, moved)
        returned = settings.get(transaction, "returned", {})
        settings.put(transaction, "returned", {key: returned[key] for key in returned.keys() - {str(old), str(new)}})
        folders.move_paths(transaction, old, new, partial(_on_same_drive, old, new))


def _on_same_drive(old: Path, new: Path, path: Path) -> Path:
    """Where a path is now that lay beside or above a relinked folder, if it has evidently come along."""
    tops = zip(old.parents, new.parents, strict=False)
    places = (after / path.relative_to(before) for before, after in tops if path.is_relative_to(before))
    return next(filter(is_there, map(reachable, (path, *places))), reachable(path))
