"""The journalled moves that give a keeper a dropped file's name and place, and that take it back again.

They come after all the drops of a batch, so each drop is checked against keepers that lie where the plan showed them.
"""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from provena_desktop.catalog import journal
from provena_desktop.files import moving
from provena_desktop.files.identity import stamp_of
from provena_desktop.files.surroundings import Lookout
from provena_desktop.jobs.job import Job
from provena_desktop.library.apply.metering import Meter
from provena_desktop.library.apply.naming import Namer
from provena_desktop.library.apply.restoring import is_unplugged, save_move, save_moves, save_rename
from provena_desktop.library.library import Library
from provena_desktop.library.linked import linked_files, why_linked
from provena_desktop.library.projects.using import current_uses
from provena_desktop.model.errors import Cancelled, Refusal
from provena_desktop.model.history import Batch, Move, MoveState
from provena_desktop.model.messages import Message, text_of
from provena_desktop.model.places.projects import why_used
from provena_desktop.system.status import is_there

Released = Callable[[Path], AbstractContextManager[object]]
"""Wraps the move of a file, so that a front end can close it first and leave it alone meanwhile."""


def give_name(library: Library, meter: Meter, namer: Namer, batch: Batch, rename: Move, released: Released) -> Move:
    """Moves a keeper and its companions, all or none, or what a crash left of them. Returns the keeper's move."""
    # A scan that listed the folders half way through would take the keeper for a new file, without its mark.
    with library.lock("listing", meter), released(rename.source):
        companions = [each for each in batch.renames if each.companion_of == rename.id]
        if rename.state is MoveState.PLANNED:
            try:
                rename, companions = _begin(library, namer, batch, rename)
                meter.move(rename.source, _target(rename), rename.size)
            except (Refusal, OSError, Cancelled) as error:
                held = _hold(library, rename, error)
                if isinstance(error, Cancelled):
                    raise
                return held
            rename = save_rename(library, rename._replace(state=MoveState.MOVED))
        if rename.state is not MoveState.MOVED:
            return _hold(library, rename, Refusal("its move was given up"))
        for place, companion in enumerate(companions):
            if companion.state is MoveState.PLANNED:
                try:
                    save_move(library, companion._replace(state=MoveState.MOVING))
                    moving.move(companion.source, _target(companion))
                except OSError as error:
                    return _roll_back(library, rename, companions, error)
                companions[place] = save_move(library, companion._replace(state=MoveState.MOVED))
        return rename


def _begin(library: Library, namer: Namer, batch: Batch, rename: Move) -> tuple[Move, list[Move]]:
    """Judges a renaming again, and journals all its moves at once."""
    (dropped,) = (move for move in batch.moves if move.id == rename.takes_name_of)
    if dropped.state is not MoveState.MOVED:
        raise Refusal("the dropped file stays where it is")
    if is_unplugged(library, dropped.source):
        raise Refusal("its drive is offline")
    found = namer.judge(rename.source, dropped.source)
    if list(dropped.kept) != [rename.source] or found.keeper.content != rename.content:
        raise Refusal("another file stayed for the dropped one")
    rename = rename._replace(state=MoveState.MOVING)
    sizes = {source: source.stat().st_size for source in found.companions}
    with library.database.write() as transaction:
        journal.save(transaction, rename)
        return rename, journal.plan_companions(transaction, rename, found.companions, sizes)


def _hold(library: Library, rename: Move, error: Exception) -> Move:
    note = text_of(error.strerror if isinstance(error, OSError) else error) or Message("you cancelled")
    rename = rename._replace(state=MoveState.HELD, note=note)
    with library.database.write() as transaction:
        journal.save(transaction, rename)
        journal.plan_companions(transaction, rename, {}, {})
    return rename


def _roll_back(library: Library, rename: Move, companions: Sequence[Move], error: OSError) -> Move:
    """A keeper is not parted from a companion that cannot follow it."""
    note = Message("a companion could not go with it: {0}", text_of(error.strerror))
    unmoved = (each for each in companions if each.state is MoveState.PLANNED)
    save_moves(library, (each._replace(state=MoveState.HELD, note=note) for each in unmoved))
    back = _move_back(library, Job(), [rename, *(each for each in companions if each.state is MoveState.MOVED)])[0]
    state = MoveState.HELD if back.state is MoveState.RESTORED else back.state
    return save_move(library, back._replace(state=state, note=note))


def take_name_back(library: Library, job: Job, batch: Batch, dropped: int) -> list[Move]:
    """Returns the keeper that took the name of this move, and its companions. Gives their moves as they ended."""
    renames = [each for each in batch.renames_for(dropped) if each.state in (MoveState.MOVED, MoveState.RESTORING)]
    if not renames:
        return []
    with library.lock("listing", job):
        state, note = _obstacle(library, renames)
        if not note:
            return _move_back(library, job, renames)
        save_moves(library, left := [each._replace(state=state, note=note) for each in renames])
        return left


def _obstacle(library: Library, renames: Sequence[Move]) -> tuple[MoveState, str]:
    """Why these cannot go back, if so, with `HELD` if they never will."""
    first = renames[0]
    if is_unplugged(library, first.source) or is_unplugged(library, _target(first)):
        return MoveState.MOVED, Message("its drive is offline")
    if first.companion_of is None:
        stamp, keeper = stamp_of(_target(first)), library.find_file(_target(first))
        if later := _later_batch(library, first):
            return MoveState.MOVED, Message("batch {0} has moved it since, so undo that first", later)
        is_known = stamp and keeper and keeper.content == first.content and stamp.same_content_as(keeper.stamp)
        if not (is_known and keeper):
            return MoveState.HELD, Message("it has moved or changed since it took the name")
        if keeper.protected:
            return MoveState.MOVED, Message("it is in a protected folder")
        if need := Lookout().around(keeper.path).needed_by:
            return MoveState.MOVED, need
        if link := linked_files(library).get(keeper.path):
            return MoveState.MOVED, why_linked(link)
        if users := current_uses(library, Job()).of(keeper.path):
            return MoveState.MOVED, why_used(users[0])
    if taken := [each.source for each in renames if is_there(each.source)]:
        return MoveState.MOVED, Message("another file is named {0}", taken[0].name)
    return MoveState.MOVED, ""


def _later_batch(library: Library, rename: Move) -> int | None:
    later = (move for batch in library.batches() if batch.id > rename.batch for move in (*batch.moves, *batch.renames))
    away = (move for move in later if move.source == rename.target and move.state is MoveState.MOVED)
    return next((move.batch for move in away if move.target and move.target.exists()), None)


def _move_back(library: Library, job: Job, renames: Sequence[Move]) -> list[Move]:
    """The keeper comes first. Once it has moved, its companions follow even if the job is cancelled."""
    ended = []
    for rename in renames:
        is_keeper = rename.companion_of is None
        save_move(library, rename._replace(state=MoveState.RESTORING))
        try:
            moving.move(_target(rename), rename.source, (job if is_keeper else Job()).check)
        except Cancelled:
            save_move(library, rename._replace(state=MoveState.MOVED))
            raise
        except OSError as error:
            state = MoveState.MOVED if is_there(_target(rename)) else MoveState.HELD
            ended.append(save_move(library, rename._replace(state=state, note=text_of(error.strerror))))
            if is_keeper:
                break
        else:
            ended.append(save_rename(library, rename._replace(state=MoveState.RESTORED, note="")))
    return ended


def _target(rename: Move) -> Path:
    assert rename.target is not None
    return rename.target
