"""Applying the marks: each dropped file is checked, journalled, and moved to the trash or a quarantine."""

import os
import time
from collections.abc import Collection, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from provena_desktop.catalog import files, journal, marks
from provena_desktop.files.walk import QUARANTINE
from provena_desktop.jobs.job import Job
from provena_desktop.jobs.workers import Workers
from provena_desktop.library.apply.metering import Meter
from provena_desktop.library.apply.mover import Mover
from provena_desktop.library.apply.naming import Namer, Renamings
from provena_desktop.library.apply.renaming import Released, give_name
from provena_desktop.library.apply.restoring import is_unplugged, load_batch, resolve_interrupted, save_move, save_moves
from provena_desktop.library.library import Library, real_path
from provena_desktop.model.errors import Cancelled, Refusal
from provena_desktop.model.files import File
from provena_desktop.model.history import Batch, Move, MoveState
from provena_desktop.model.messages import Message
from provena_desktop.model.rules.plan import Drop, Hold, Plan


class Applied(NamedTuple):
    """What applying did: the files that moved, those that were held, and the space freed."""

    moved: list[Move]
    held: list[Drop]
    freed_bytes: int
    was_cancelled: bool = False
    already_gone: Sequence[File] = ()
    """Files of the plan that had left before this batch began, as when another apply has just moved them."""
    renamed: Sequence[Move] = ()
    """The keepers that were to take a dropped file's name. One that did not has the cause as its note."""


def apply(
    library: Library,
    job: Job,
    planned: Plan,
    quarantine: Path | None = None,
    renamings: Renamings | None = None,
    released: Released = nullcontext,
) -> Applied:
    """Moves what the plan showed, if it is still safe. Without `quarantine`, to the trash where there is one."""
    if quarantine and is_unplugged(library, real_path(quarantine) / QUARANTINE):
        raise Refusal("{0} cannot be written: its drive is offline.", quarantine)
    with library.lock("apply", job):
        with library.database.write() as transaction:
            marked = marks.load(transaction, (drop.file.id for drop in planned.drops))
            gone = {
                drop.file.id: drop.file
                for drop in planned.drops
                if drop.file.id not in marked and not os.path.lexists(drop.file.path)
            }
            planned = Plan([drop for drop in planned.drops if drop.file.id not in gone])
            files.remove(transaction, (drop.file.id for drop in planned.held if drop.hold is Hold.CHANGED))
            if not planned.moving:
                return Applied([], planned.held, 0, already_gone=list(gone.values()))
            batch = journal.begin(transaction, time.time(), quarantine and real_path(quarantine), planned.moving)
            waiting = list(zip(batch.moves, planned.moving, strict=True))
            for move, drop in waiting:
                if renaming := (renamings or {}).get(drop.file.id):
                    journal.add_rename(transaction, move, renaming.keeper, renaming.target)
        applied = _run(library, job, batch.id, waiting, {drop.file.id for drop in planned.held}, released)
    return applied._replace(held=planned.held + applied.held, already_gone=list(gone.values()))


def finish(library: Library, job: Job, batch: Batch) -> Applied:
    """Carries on with a batch that was interrupted."""
    with library.lock("apply", job):
        batch, waiting, keepers = resolve_interrupted(library, batch), [], set[int]()
        for move in batch.having(MoveState.PLANNED):
            file = library.find_file(move.source)
            if file and file.content == move.content:
                waiting.append((move, Drop(file, by_hand=move.by_hand)))
                keepers |= {keeper.id for keeper in map(library.find_file, move.kept) if keeper}
            else:
                save_move(library, move._replace(state=MoveState.HELD, note=Message("it has changed or gone")))
        return _run(library, job, batch.id, waiting, keepers, nullcontext)


def _run(
    library: Library,
    job: Job,
    number: int,
    waiting: Sequence[tuple[Move, Drop]],
    held: Collection[int],
    released: Released,
) -> Applied:
    batch, applied, renamed = load_batch(library, number), Applied([], [], 0), list[Move]()
    unfinished = {each.companion_of or each.id for each in batch.renames if each.state is MoveState.PLANNED}
    renames = [each for each in batch.renames if each.id in unfinished]
    meter = Meter(job, [move.size for move, _ in waiting])
    try:
        with Workers(library.settings().workers, meter) as workers:
            mover = Mover(library, workers, meter, batch, waiting, held, released)
            for place, (move, planned) in enumerate(waiting):
                meter.turn_to(place, planned.file.name)
                if isinstance(outcome := mover.carry_out(move, planned), Move):
                    applied.moved.append(outcome)
                    applied = applied._replace(freed_bytes=applied.freed_bytes + planned.file.freed_bytes)
                else:
                    applied.held.append(outcome)
        # Renaming has a meter of its own, since only a keeper that goes to another drive takes any time.
        batch, meter = load_batch(library, number), Meter(job, [rename.size for rename in renames])
        namer = Namer(library, meter)
        for place, rename in enumerate(renames):
            meter.turn_to(place, str(rename.source))
            renamed.append(give_name(library, meter, namer, batch, rename, released))
    except Cancelled:
        _hold_the_rest(library, load_batch(library, number))
        applied = applied._replace(was_cancelled=True)
    return applied._replace(renamed=renamed)


def _hold_the_rest(library: Library, batch: Batch) -> None:
    """A move that was cancelled under way has left its file in place. A renamed keeper's companions still follow."""
    left = batch.having(MoveState.PLANNED, MoveState.MOVING)
    left = [move._replace(target=None, in_trash=False) for move in left]
    unmoved = {each.id for each in batch.renames if each.state is MoveState.PLANNED}
    left += [each for each in batch.renames if (each.companion_of or each.id) in unmoved]
    save_moves(library, (move._replace(state=MoveState.HELD, note=Message("you cancelled")) for move in left))
