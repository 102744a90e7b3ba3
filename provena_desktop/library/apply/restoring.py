"""Single moves: finding out how one ended after a crash, and taking one back."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from provena_desktop.catalog import files, journal, marks
from provena_desktop.catalog.database import Transaction
from provena_desktop.files import moving, quarantine, trash
from provena_desktop.files.clearing.linking import Bench
from provena_desktop.files.identity import stamp_of
from provena_desktop.files.walk import QUARANTINE
from provena_desktop.jobs.job import Job
from provena_desktop.library.following import holder_of
from provena_desktop.library.library import Library
from provena_desktop.model.errors import Refusal
from provena_desktop.model.files import Decision, Folder, Mark
from provena_desktop.model.history import Batch, Move, MoveState
from provena_desktop.model.messages import Message, text_of
from provena_desktop.model.places.entries import Form
from provena_desktop.model.places.links import Link
from provena_desktop.system.read_only import delete
from provena_desktop.system.status import is_there, why_out_of_reach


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
    moves = [_resolve(library, move, batch) for move in batch.moves]
    unsure = (move for move in batch.structure if move.state is MoveState.PLANNED and move.folder)
    gone = (move for move in unsure if not is_there(move.source) and not is_unplugged(library, move.source))
    removed = {move.id: move._replace(state=MoveState.MOVED) for move in gone}
    save_moves(library, removed.values())
    return batch._replace(moves=moves, renames=renames, structure=[removed.get(m.id, m) for m in batch.structure])


def _resolve(library: Library, move: Move, batch: Batch) -> Move:
    if move.link and move.state is MoveState.PLANNED:
        with suppress(OSError):
            Bench(move).clear()
    if move.state not in (MoveState.MOVING, MoveState.RESTORING):
        return move
    try:
        if move.link:
            return _resolve_link(library, move)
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
            return note_restored(library, move)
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
    has_left = not is_there(old)
    if not has_left and (not is_back or not new.exists() or old.samefile(new)):
        moving.resolve_interrupted(old, new)
    if has_left and (stamp := stamp_of(new)) and stamp.size == rename.size:
        return save_rename(library, rename._replace(state=MoveState.RESTORED if is_undo else MoveState.MOVED))
    return save_move(library, rename._replace(state=MoveState.MOVED if is_undo else MoveState.PLANNED))


def _resolve_moving(library: Library, move: Move) -> Move:
    has_left = not is_there(move.source)
    if not (has_left or (move.target and moving.resolve_interrupted(move.source, move.target))):
        return save_move(library, move._replace(state=MoveState.PLANNED, target=None, in_trash=False))
    move = move._replace(state=MoveState.MOVED, target=move.target or next(iter(trash.places_of(move.source)), None))
    has_arrived = move.target and is_there(move.target)
    if not has_arrived and is_unplugged(library, move.source):
        raise Refusal("The interrupted move of {0} cannot be settled: its drive is offline.", move.source)
    with library.database.write() as transaction:
        journal.save(transaction, move)
        if has_arrived:
            files.remove(transaction, filter(None, [files.find(transaction, move.source)]))
    return move


def _resolve_link(library: Library, move: Move) -> Move:
    """A link waits on its bench from before the journal says `MOVING` until it is swapped in."""
    if move.state is MoveState.RESTORING:
        return move  # taking a link back can be done twice
    if is_unplugged(library, move.source):
        raise Refusal("The interrupted move of {0} cannot be settled: its drive is offline.", move.source)
    if is_there(Bench(move).replacement):
        return give_up_link(library, move)
    return note_linked(library, move._replace(state=MoveState.MOVED))


def give_up_link(library: Library, move: Move) -> Move:
    """Clears away a link that has not been swapped in, and the second name or copy that the file was given."""
    bench = Bench(move)
    trashed = (*trash.places_of(move.source), *trash.places_of(bench.second_name)) if move.in_trash else ()
    for place in [move.target] if move.target else trashed:
        with suppress(OSError):
            are_files = stamp_of(move.source) and stamp_of(place)
            if are_files and (move.source.samefile(place) or (move.target and moving.are_same(move.source, place))):
                delete(place, [move.source, bench.second_name])
            if not move.in_trash:
                delete(moving.partial_of(place))
            if not is_there(place):
                tidy(place, move.in_trash)
    move = save_move(library, move._replace(state=MoveState.PLANNED, target=None, in_trash=False))
    with suppress(OSError):
        bench.clear()
    return move


def note_linked(library: Library, move: Move) -> Move:
    """Journals that a link has taken a file's place, and lists it as a scan would."""
    with suppress(OSError):
        Bench(move).clear()
    followed = library.folders()
    holder, stamp = holder_of(move.source, followed), stamp_of(move.source)
    with library.database.write() as transaction:
        journal.save(transaction, move)
        marks.forget_paths(transaction, [move.source])
        if file := files.find(transaction, move.source):
            files.remove(transaction, [file])
        if file and holder and stamp:
            files.add(transaction, [(bytes(move.source), (holder.id, *stamp))], move.content)
        if move.link is Link.CLONE and (clone := files.find(transaction, move.source)):
            # No scan can tell it from a copy, and dropping it would free nothing.
            marks.store(transaction, {clone: Mark(Decision.KEEP, reason="a clone of its keeper")})
        _count_links(transaction, followed, move.kept[0])
    return move


def _count_links(transaction: Transaction, followed: Sequence[Folder], keeper: Path) -> None:
    if (stamp := stamp_of(keeper)) and holder_of(keeper, followed):
        files.set_links(transaction, files.find(transaction, keeper) or 0, stamp)


def put_back(library: Library, job: Job, move: Move) -> Move:
    """Returns a moved file to its place, never overwriting. If it cannot, the move stays `MOVED`, with a note why."""
    move = move._replace(state=MoveState.MOVED)
    if move.target and (cause := why_out_of_reach(move.target)):
        return save_move(library, move._replace(note=cause))
    if not (move.target and still_holds(move.target, move)):
        place = move.target or Message("the trash")
        return save_move(library, move._replace(note=Message("it is not in {0} now", place)))
    if is_there(move.source):
        return save_move(library, move._replace(note=Message("another file has taken its name")))
    if is_unplugged(library, move.source):
        return save_move(library, move._replace(note=Message("its drive is offline")))
    save_move(library, move._replace(state=MoveState.RESTORING))
    try:
        moving.move(move.target, move.source, job.check)
    except OSError as error:
        return save_move(library, move._replace(note=text_of(error.strerror)))
    return note_restored(library, move)


def put_back_unknown(job: Job, path: Path, origin: Path | None, may_make_folders: bool) -> Move:
    """As `put_back`, for a quarantined file that is not in the journal."""
    move = Move(0, 0, origin or path, None, 0, MoveState.MOVED, path)
    if origin is None:
        return move._replace(note=Message("its quarantine does not say where it came from, so name a folder for it"))
    if not (may_make_folders or origin.parent.is_dir() or quarantine.was_removed(path, origin)):
        return move._replace(note=Message("its folder is missing, so connect its drive, or name a folder for it"))
    try:
        moving.move(path, origin, job.check)
    except OSError as error:
        return move._replace(note=text_of(error.strerror))
    tidy(path, in_trash=False)
    return move._replace(state=MoveState.RESTORED)


def still_holds(target: Path, move: Move) -> bool:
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


def note_restored(library: Library, move: Move) -> Move:
    """Journals a move as restored, and lists the file again, without a mark."""
    if move.target:
        tidy(move.target, move.in_trash)
    move = move._replace(state=MoveState.RESTORED, note="")
    followed = library.folders()
    holder, stamp = holder_of(move.source, followed), stamp_of(move.source)
    was_listed = move.content if move.sha256 else move.companion_of is None and move.form is Form.FILE
    with library.database.write() as transaction:
        journal.save(transaction, move)
        if move.link:
            _count_links(transaction, followed, move.kept[0])
        if holder and stamp and was_listed:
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
            if is_top := folder.name.startswith(QUARANTINE):
                quarantine.forget_removed(folder)
            folder.rmdir()
            if is_top:
                return
