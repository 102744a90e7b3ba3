"""What can be done with applied batches: undoing one or a single file of it, and restoring a quarantine."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from provena_desktop.files import quarantine
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.library.apply.renaming import take_name_back
from provena_desktop.library.apply.restoring import (
    load_batch,
    put_back,
    put_back_unknown,
    resolve_interrupted,
    save_move,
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
    renamed: list[Move]
    """The keepers, and their companions, that have their own names again."""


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
    """Puts a batch back. If an undo of it was interrupted, finishes that, which may have been for one file alone."""
    with library.lock("apply", job):
        begun = {move.id for move in load_batch(library, batch.id).having(MoveState.RESTORING)}
        batch, note = resolve_interrupted(library, batch), Message("the batch was undone before its turn")
        unmoved = [move for move in (*batch.moves, *batch.renames) if move.state is MoveState.PLANNED]
        chosen = [move for move in batch.moves if batch.can_put_back(move) and (not begun or move.id in begun)]
        return _put_all_back(
            library, job, batch, chosen, [m._replace(state=MoveState.HELD, note=note) for m in unmoved]
        )


def find_move(library: Library, path: Path) -> Move:
    """The latest move of the dropped file that lay at this path."""
    path, batches = real_path(path), library.batches()
    for batch in batches:
        if moves := [move for move in batch.moved if move.source == path]:
            return moves[-1]
    for batch in batches:
        names = {move.id: move.source for move in batch.moves}
        for rename in batch.renames:
            if rename.state is MoveState.MOVED and path in (rename.source, rename.target):
                dropped = names[rename.takes_name_of or 0]
                raise Refusal("{0} was not dropped. It took the name of {1}: put that file back.", path, dropped)
    raise Refusal("No batch has moved {0}. Name the path that the file had before it was dropped.", path)


def undo_file(library: Library, job: Job, move: Move) -> Undone:
    """Puts one file back, with its companions, after any keeper that took its name. The rest of its batch stays."""
    with library.lock("apply", job):
        batch = load_batch(library, move.batch)
        if batch.state is BatchState.INTERRUPTED:
            raise Refusal("Batch {0} was interrupted. Finish or undo it first.", batch.id)
        own = [each for each in batch.moves if move.id in (each.id, each.companion_of)]
        if own[0].state is MoveState.DELETED:
            raise Refusal("{0} was deleted for good when its quarantine was emptied.", move.source)
        if not (chosen := list(filter(batch.can_put_back, own))):
            raise Refusal("{0} has been put back already.", move.source)
        return _put_all_back(library, job, batch, chosen)


def _put_all_back(
    library: Library, job: Job, batch: Batch, chosen: Sequence[Move], also_saved: Sequence[Move] = ()
) -> Undone:
    undone, stuck = Undone([], [], []), set[int]()
    away = [move for move in chosen if move.state in (MoveState.MOVED, MoveState.RESTORING)]
    # All at once, so that the journal tells of an undo wherever this is killed.
    save_moves(library, [*also_saved, *(move._replace(state=MoveState.RESTORING) for move in away)])
    try:
        for move in chosen:
            _take_name_back(library, job, batch, move.id, undone)
        for place, move in enumerate(away):
            job.report(Stage.MOVING, place, len(away), name=str(move.source))
            if move.companion_of in stuck:  # or it would pass for a companion of whatever lies there now
                after = save_move(library, move._replace(state=MoveState.MOVED, note=Message("its clip is not back")))
            else:
                after = put_back(library, job, move)
            (undone.restored if after.state is MoveState.RESTORED else undone.left).append(after)
            if after.state is not MoveState.RESTORED and os.path.lexists(move.source):
                stuck.add(move.id)
    except Cancelled:
        left = load_batch(library, batch.id).having(MoveState.RESTORING)
        save_moves(library, (move._replace(state=MoveState.MOVED) for move in left))
        raise
    return undone


def _take_name_back(library: Library, job: Job, batch: Batch, dropped: int, undone: Undone) -> None:
    for after in take_name_back(library, job, batch, dropped):
        (undone.renamed if after.state is MoveState.RESTORED else undone.left).append(after)


def quarantined(library: Library) -> list[Move]:
    return [move for batch in library.batches() for move in batch.having(MoveState.MOVED) if not move.in_trash]


def restore_quarantine(library: Library, job: Job, folder: Path, to: Path | None = None) -> Undone:
    """Puts back what lies in a quarantine, even one that this library has never heard of. Never overwrites."""
    with library.lock("apply", job):
        with_renames = {batch.id for batch in library.batches() if batch.renames}
        known = {move.target: move for move in quarantined(library)}
        found, undone = quarantine.list_contents(real_path(folder), to and real_path(to)), Undone([], [], [])
        for place, (path, origin) in enumerate(found):
            job.report(Stage.MOVING, place, len(found), name=str(path))
            if path in known and to is None:
                move = known[path]
                if move.batch in with_renames:
                    _take_name_back(library, job, load_batch(library, move.batch), move.companion_of or move.id, undone)
                after = put_back(library, job, move)
            else:
                after = put_back_unknown(job, path, origin, may_make_folders=to is not None)
            (undone.restored if after.state is MoveState.RESTORED else undone.left).append(after)
        return undone
