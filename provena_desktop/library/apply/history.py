"""What can be done with applied batches: undoing one, and emptying quarantines."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from provena_desktop.catalog import contents, files, matches
from provena_desktop.files import quarantine
from provena_desktop.files.identity import stamp_of
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.jobs.workers import Workers
from provena_desktop.library.apply.checking import Checker
from provena_desktop.library.apply.restoring import (
    put_back,
    put_back_unknown,
    resolve_interrupted,
    save_move,
    save_moves,
    tidy,
)
from provena_desktop.library.library import Library, real_path
from provena_desktop.model.errors import Cancelled, Refusal
from provena_desktop.model.files import Decision, File
from provena_desktop.model.history import Batch, BatchState, Move, MoveState
from provena_desktop.model.inventory import Inventory
from provena_desktop.model.messages import Message, text_of
from provena_desktop.model.rules.plan import Hold


class Undone(NamedTuple):
    """The moves that were taken back, and those that could not be."""

    restored: list[Move]
    left: list[Move]
    """Each with the cause as its note."""


class Emptied(NamedTuple):
    """The quarantined files that were deleted, and those that were held."""

    deleted: list[Move]
    """In a trial, those that would be deleted."""
    held: list[Move]
    """Each with the cause as its note."""


def find_batch(library: Library, number: int) -> Batch:
    for batch in library.batches():
        if batch.id == number:
            return batch
    raise Refusal("There is no batch {0}.", number)


def last_applied(library: Library) -> Batch:
    for batch in library.batches():
        if batch.state in (BatchState.APPLIED, BatchState.INTERRUPTED):
            return batch
    raise Refusal("There is no applied batch to undo.")


def undo(library: Library, job: Job, batch: Batch) -> Undone:
    with library.lock("apply", job):
        batch, undone = resolve_interrupted(library, batch), Undone([], [])
        note, moved = (
            Message("the batch was undone before its turn"),
            batch.having(MoveState.MOVED, MoveState.RESTORING),
        )
        unmoved = [move._replace(state=MoveState.HELD, note=note) for move in batch.having(MoveState.PLANNED)]
        # All at once, so that the journal tells of an undo wherever this is killed.
        save_moves(library, [*unmoved, *(move._replace(state=MoveState.RESTORING) for move in moved)])
        for place, move in enumerate(moved):
            try:
                job.report(Stage.MOVING, place, len(moved), name=str(move.source))
                after = put_back(library, job, move)
            except Cancelled:
                save_moves(library, (left._replace(state=MoveState.MOVED) for left in moved[place:]))
                raise
            (undone.restored if after.state is MoveState.RESTORED else undone.left).append(after)
        return undone


def quarantined(library: Library) -> list[Move]:
    return [move for batch in library.batches() for move in batch.having(MoveState.MOVED) if not move.in_trash]


def restore_quarantine(library: Library, job: Job, folder: Path, to: Path | None = None) -> Undone:
    """Puts back what lies in a quarantine, even one that this library has never heard of. Never overwrites."""
    with library.lock("apply", job):
        known = {move.target: move for move in quarantined(library)}
        found, undone = quarantine.list_contents(real_path(folder), to and real_path(to)), Undone([], [])
        for place, (path, origin) in enumerate(found):
            job.report(Stage.MOVING, place, len(found), name=str(path))
            if path in known and to is None:
                after = put_back(library, job, known[path])
            else:
                after = put_back_unknown(job, path, origin, may_make_folders=to is not None)
            (undone.restored if after.state is MoveState.RESTORED else undone.left).append(after)
        return undone


def empty_quarantine(library: Library, job: Job, delete: Collection[int] = ()) -> Emptied:
    """Checks the keepers of each quarantined file again. Deletes only the moves whose IDs are in `delete`.

    Call it once with none, to show what would go, and again with those that the user has confirmed.
    """
    with library.lock("apply", job), Workers(1, job) as workers:
        moves = [move for move in quarantined(library) if not delete or move.id in delete]
        inventory, emptied = _inventory_with(library, moves), Emptied([], [])
        dropped = {file for file, mark in library.marks().items() if mark.decision is Decision.DROP}
        checker, leaving = Checker(library, inventory, workers), dropped | {-move.id for move in moves}
        for place, move in enumerate(moves):
            job.report(Stage.CHECKING, place, len(moves), name=str(move.source))
            file = inventory.files.get(-move.id)
            drop = file and checker.judge(file, move.confirmed, leaving)
            if not drop or drop.hold:
                is_other = not drop or drop.hold is Hold.CHANGED
                note = (
                    drop.why_held
                    if drop and not is_other
                    else Message("it is missing from the quarantine, or has changed")
                )
                emptied.held.append(move._replace(note=note))
            else:
                after = _delete(library, move, drop.file) if delete else move._replace(note="")
                (emptied.held if after.note else emptied.deleted).append(after)
        return emptied


def _delete(library: Library, move: Move, file: File) -> Move:
    try:
        file.path.unlink()
    except OSError as error:
        return move._replace(note=text_of(error.strerror))
    tidy(file.path, in_trash=False)
    return save_move(library, move._replace(state=MoveState.DELETED, note=""))


def _inventory_with(library: Library, moves: list[Move]) -> Inventory:
    """The quarantined files, under their moves' IDs made negative, and every file that holds their footage."""
    stamps = ((move, move.target and stamp_of(move.target)) for move in moves)
    waiting = [File(-move.id, str(move.target), move.content, stamp) for move, stamp in stamps if stamp]
    own, followed = {file.content for file in waiting if file.content}, library.folders()
    with library.database.read() as transaction:
        found = matches.load_of(transaction, own)
        around = own | {side.content for match in found for side in (match.a, match.b)}
        return Inventory(
            contents.load(transaction, around).values(),
            [*waiting, *files.load_of_contents(transaction, followed, around)],
            found,
            matches.load_dismissals(transaction),
            matches.load_differences(transaction),
        )
