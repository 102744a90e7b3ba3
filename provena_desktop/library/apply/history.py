"""What can be done with applied batches: undoing one or a single file of it, and restoring a quarantine."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from provena_desktop.catalog import marks
from provena_desktop.files import quarantine
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.library.apply.husks import rebuilding
from provena_desktop.library.apply.linking import take_link_back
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
from provena_desktop.system.status import is_there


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
        batch = load_batch(library, batch.id)
        begun = {move.id for move in (*batch.moves, *batch.structure) if move.state is MoveState.RESTORING}
        batch, note = resolve_interrupted(library, batch), Message("the batch was undone before its turn")
        unmoved = [move for move in (*batch.moves, *batch.renames, *batch.structure) if move.state is MoveState.PLANNED]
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
    """Puts one file back, with all that went as one with it, after any keeper that took its name."""
    with library.lock("apply", job):
        batch = load_batch(library, move.batch)
        if batch.state is BatchState.INTERRUPTED:
            raise Refusal("Batch {0} was interrupted. Finish or undo it first.", batch.id)
        own = [each for each in batch.moves if move.id in (each.id, each.companion_of)]
        own += [each for each in batch.moves if move.together and each.together == move.together and each.id != move.id]
        if own[0].state is MoveState.DELETED:
            raise Refusal("{0} was deleted for good when its quarantine was emptied.", move.source)
        if not (chosen := list(filter(batch.can_put_back, own))):
            raise Refusal("{0} has been put back already.", move.source)
        return _put_all_back(library, job, batch, chosen)


def _put_all_back(
    library: Library, job: Job, batch: Batch, chosen: Sequence[Move], also_saved: Sequence[Move] = ()
) -> Undone:
    undone = Undone([], [], [])
    away = [move for move in chosen if move.state in (MoveState.MOVED, MoveState.RESTORING)]
    # All at once, so that the journal tells of an undo wherever this is killed.
    save_moves(library, [*also_saved, *(move._replace(state=MoveState.RESTORING) for move in away)])
    _forget_marks(library, away)
    with rebuilding(library, batch, away, undone.left):
        _put_each_back(library, job, batch, chosen, undone)
    return undone


def _forget_marks(library: Library, returning: Sequence[Move]) -> None:
    """A kill can leave a moved file its folder's mark."""
    with library.database.write() as transaction:
        marks.forget_paths(transaction, (move.source for move in returning if not is_there(move.source)))


def _bring_back(library: Library, job: Job, move: Move) -> Move:
    return (take_link_back if move.link else put_back)(library, job, move)


def _put_each_back(library: Library, job: Job, batch: Batch, chosen: Sequence[Move], undone: Undone) -> None:
    away, stuck = [move for move in chosen if move.state in (MoveState.MOVED, MoveState.RESTORING)], set[int]()
    try:
        for move in chosen:
            _take_name_back(library, job, batch, move.id, undone)
        for place, move in enumerate(away):
            job.report(Stage.MOVING, place, len(away), name=str(move.source))
            if move.companion_of in stuck:  # or it would pass for a companion of whatever lies there now
                after = save_move(library, move._replace(state=MoveState.MOVED, note=Message("its clip is not back")))
            else:
                after = _bring_back(library, job, move)
            (undone.restored if after.state is MoveState.RESTORED else undone.left).append(after)
            if after.state is not MoveState.RESTORED and is_there(move.source):
                stuck.add(move.id)
    except Cancelled:
        left = load_batch(library, batch.id).having(MoveState.RESTORING)
        save_moves(library, (move._replace(state=MoveState.MOVED) for move in left))
        raise


def _take_name_back(library: Library, job: Job, batch: Batch, dropped: int, undone: Undone) -> None:
    for after in take_name_back(library, job, batch, dropped):
        (undone.renamed if after.state is MoveState.RESTORED else undone.left).append(after)


def quarantined(library: Library) -> list[Move]:
    return [move for batch in library.batches() for move in batch.moves if move.is_quarantined]


def restore_quarantine(library: Library, job: Job, folder: Path, to: Path | None = None) -> Undone:
    """Puts back what lies in a quarantine, even one that this library has never heard of. Never overwrites."""
    with library.lock("apply", job), ExitStack() as stack:
        with_renames = {batch.id for batch in library.batches() if batch.renames}
        known = {move.target: move for move in quarantined(library)}
        found, undone = quarantine.list_contents(real_path(folder), to and real_path(to)), Undone([], [], [])
        returning = [known[path] for path, _ in found if path in known and to is None]
        for number in sorted({move.batch for move in returning}):
            own = [move for move in returning if move.batch == number]
            stack.enter_context(rebuilding(library, load_batch(library, number), own, undone.left))
        for place, (path, origin) in enumerate(found):
            job.report(Stage.MOVING, place, len(found), name=str(path))
            if path in known and to is None:
                move = known[path]
                if move.batch in with_renames:
                    _take_name_back(library, job, load_batch(library, move.batch), move.companion_of or move.id, undone)
                after = _bring_back(library, job, move)
            else:
                after = put_back_unknown(job, path, origin, may_make_folders=to is not None)
            (undone.restored if after.state is MoveState.RESTORED else undone.left).append(after)
        return undone
