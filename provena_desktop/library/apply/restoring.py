"""Single moves: finding out how one ended after a crash, and taking one back."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from provena_desktop.catalog import files, journal
from provena_desktop.files import moving, trash
from provena_desktop.files.identity import stamp_of
from provena_desktop.files.walk import QUARANTINE
from provena_desktop.jobs.job import Job
from provena_desktop.library.following import holder_of
from provena_desktop.library.library import Library
from provena_desktop.model.errors import Refusal
from provena_desktop.model.history import Batch, Move, MoveState
from provena_desktop.model.messages import Message, text_of


def save_move(library: Library, move: Move) -> Move:
    with library.database.write() as transaction:
        journal.save(transaction, move)
    return move


def save_moves(library: Library, moves: Iterable[Move]) -> None:
    with library.database.write() as transaction:
        for move in moves:
            journal.save(transaction, move)


def load_batch(library: Library, number: int) -> Batch:
    with library.database.read() as transaction:
        return journal.load(transaction, number)[0]


def save_rename(library: Library, rename: Move) -> Move:
    """Journals a rename that has been made or taken back, and has the keeper's row, with its mark, follow it."""
    paths = [rename.source, rename.target or rename.source]
    old, new = paths if rename.state is MoveState.MOVED else reversed(paths)
    holder, stamp = holder_of(new, library.folders()), stamp_of(new)
    with library.database.write() as transaction:
        journal.save(transaction, rename)
        if holder and stamp and rename.companion_of is None and (file := files.find(transaction, old)):
            files.update(transaction, [(file, bytes(new), (holder.id, *stamp))])
    return rename


def resolve_interrupted(library: Library, batch: Batch) -> Batch:
    """Journals how each move that a crash cut short ended, and returns the tidied batch. Needs the apply lock."""
    batch = load_batch(library, batch.id)
    renames = [_resolve(library, move, batch) for move in batch.renames]
    return batch._replace(moves=[_resolve(library, move, batch) for move in batch.moves], renames=renames)


def _resolve(library: Library, move: Move, batch: Batch) -> Move:
    if move.state not in (MoveState.MOVING, MoveState.RESTORING):
        return move
    try:
        if move.takes_name_of is not None:
            return _resolve_rename(library, move, batch)
        with library.database.read() as transaction:
            is_replaced = journal.has_given_name(transaction, move)
        if is_replaced:  # what lies at its old path may have the same bytes, but is the keeper and no stray copy
            return save_move(library, move._replace(state=MoveState.MOVED)) if move.state is MoveState.MOVING else move
        if move.state is MoveState.MOVING:
            return _resolve_moving(library, move)
        target = move.target if move.state is MoveState.RESTORING else None
        if target and moving.resolve_interrupted(target, move.source) and not target.exists():
            return _note_restored(library, move)
    except OSError as error:
        raise Refusal("The interrupted move of {0} cannot be settled: {1}.", move.source, error.strerror) from error
    return move


def _resolve_rename(library: Library, rename: Move, batch: Batch) -> Move:
    is_undo, paths = rename.state is MoveState.RESTORING, [rename.source, rename.target or rename.source]
    old, new = reversed(paths) if is_undo else paths
    if is_unplugged(library, old) or is_unplugged(library, new):
        raise Refusal("The interrupted move of {0} cannot be settled: its drive is offline.", old)
    # A dropped file that the user has fetched back by hand has the keeper's bytes, and is no stray copy either.
    is_back = any(move.source == new and not (move.target and move.target.exists()) for move in batch.moves)
    has_left = not os.path.lexists(old)
    if not has_left and (not is_back or not new.exists() or old.samefile(new)):
        moving.resolve_interrupted(old, new)
    if has_left and (stamp := stamp_of(new)) and stamp.size == rename.size:
        return save_rename(library, rename._replace(state=MoveState.RESTORED if is_undo else MoveState.MOVED))
    return save_move(library, rename._replace(state=MoveState.MOVED if is_undo else MoveState.PLANNED))


def _resolve_moving(library: Library, move: Move) -> Move:
    has_left = not os.path.lexists(move.source)
    if not (has_left or (move.target and moving.resolve_interrupted(move.source, move.target))):
        return save_move(library, move._replace(state=MoveState.PLANNED, target=None, in_trash=False))
    move = move._replace(state=MoveState.MOVED, target=move.target or next(iter(trash.places_of(move.source)), None))
    has_arrived = move.target and move.target.exists()
    if not has_arrived and is_unplugged(library, move.source):
        raise Refusal("The interrupted move of {0} cannot be settled: its drive is offline.", move.source)
    with library.database.write() as transaction:
        journal.save(transaction, move)
        if has_arrived:
            files.remove(transaction, filter(None, [files.find(transaction, move.source)]))
    return move


def put_back(library: Library, job: Job, move: Move) -> Move:
    """Returns a moved file to its place, never overwriting. If it cannot, the move stays `MOVED`, with a note why."""
    move = move._replace(state=MoveState.MOVED)
    if not (move.target and _still_holds(move.target, move)):
        place = move.target or Message("the trash")
        return save_move(library, move._replace(note=Message("it is not in {0} now", place)))
    if os.path.lexists(move.source):
        return save_move(library, move._replace(note=Message("another file has taken its name")))
    if is_unplugged(library, move.source):
        return save_move(library, move._replace(note=Message("its drive is offline")))
    save_move(library, move._replace(state=MoveState.RESTORING))
    try:
        moving.move(move.target, move.source, job.check)
    except OSError as error:
        return save_move(library, move._replace(note=text_of(error.strerror)))
    return _note_restored(library, move)


def put_back_unknown(job: Job, path: Path, origin: Path | None, may_make_folders: bool) -> Move:
    """As `put_back`, for a quarantined file that is not in the journal."""
    move = Move(0, 0, origin or path, None, 0, MoveState.MOVED, path)
    if origin is None:
        return move._replace(note=Message("its quarantine does not say where it came from, so name a folder for it"))
    if not may_make_folders and not origin.parent.is_dir():
        return move._replace(note=Message("its folder is missing, so connect its drive, or name a folder for it"))
    try:
        moving.move(path, origin, job.check)
    except OSError as error:
        return move._replace(note=text_of(error.strerror))
    tidy(path, in_trash=False)
    return move._replace(state=MoveState.RESTORED)


def _still_holds(target: Path, move: Move) -> bool:
    if (stamp := stamp_of(target)) is None:
        return False
    return not move.in_trash or (stamp.size == move.size and not trash.is_anothers(target, move.source))


def is_unplugged(library: Library, path: Path) -> bool:
    """Whether a path lies in a followed folder that has known files, but whose drive is offline.

    A file that is put into a bare mount point is hidden once the drive is back, and its other files forgotten.
    """
    holder = holder_of(path, library.folders())
    if holder is None or holder.online:
        return False
    with library.database.read() as transaction:
        return files.is_any_in(transaction, holder.id)


def _note_restored(library: Library, move: Move) -> Move:
    """Journals a move as restored, and lists the file again, without a mark."""
    if move.target:
        tidy(move.target, move.in_trash)
    move = move._replace(state=MoveState.RESTORED, note="")
    holder, stamp = holder_of(move.source, library.folders()), stamp_of(move.source)
    with library.database.write() as transaction:
        journal.save(transaction, move)
        if holder and stamp and move.companion_of is None:
            content = move.content if stamp.size == move.size else None
            files.add(transaction, [(bytes(move.source), (holder.id, *stamp))], content)
    return move


def tidy(vacated: Path, in_trash: bool) -> None:
    """Removes the trash's record of a file that has left it, or the quarantine's folders that are now empty."""
    with suppress(OSError):
        if in_trash:
            trash.forget(vacated)
            return
        for folder in vacated.parents:
            folder.rmdir()
            if folder.name.startswith(QUARANTINE):
                return
