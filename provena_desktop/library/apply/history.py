"""What can be done with applied batches: undoing one, and emptying quarantines."""

from pathlib import Path
from typing import NamedTuple

from provena_desktop.files import quarantine
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.library.apply.restoring import (
    put_back,
    put_back_unknown,
    resolve_interrupted,
    save_moves,
)
from provena_desktop.library.library import Library, real_path
from provena_desktop.model.errors import Cancelled, Refusal
from provena_desktop.model.history import Batch, BatchState, Move, MoveState
from provena_desktop.model.messages import Message


class Undone(NamedTuple):
    """The moves that were taken back, and those that could not be."""

    restored: list[Move]
    left: list[Move]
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
