"""Applying the marks: each dropped file is checked, journalled, and moved to the trash or a quarantine."""

import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from provena_desktop.catalog import files, journal, marks
from provena_desktop.catalog.database import Transaction
from provena_desktop.files.identity import stamp_of
from provena_desktop.files.walk import QUARANTINE
from provena_desktop.jobs.job import Job
from provena_desktop.jobs.workers import Workers
from provena_desktop.library.apply import husks
from provena_desktop.library.apply.carrying import Carrier
from provena_desktop.library.apply.metering import Meter
from provena_desktop.library.apply.mover import Mover
from provena_desktop.library.apply.naming import Namer, Renamings
from provena_desktop.library.apply.renaming import Released, give_name
from provena_desktop.library.apply.restoring import (
    is_unplugged,
    load_batch,
    put_back,
    resolve_interrupted,
    save_move,
    save_moves,
)
from provena_desktop.library.library import Library, real_path
from provena_desktop.model.errors import Cancelled, Refusal
from provena_desktop.model.files import File
from provena_desktop.model.history import Batch, Move, MoveState
from provena_desktop.model.messages import Message
from provena_desktop.model.places.entries import Form
from provena_desktop.model.rules.plan import Drop, Hold, Plan
from provena_desktop.system.status import is_there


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
    removed_folders: Sequence[Path] = ()
    left_folders: Sequence[Path] = ()
    """The dropped folders that are still there, since something in them stays."""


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
        tops = husks.folders_to_clear(library, planned)
        folders = husks.describe(library, tops, planned)
        has_husk = not planned.moving and husks.find_husk(library, job, folders)
        with library.database.write() as transaction:
            marked = set(marks.load(transaction, (drop.file.id for drop in planned.drops)))
            marked |= {mark.id for mark in marks.load_paths(transaction).values()}
            gone = {
                drop.file.id: drop.file
                for drop in planned.drops
                if drop.file.id not in marked and not is_there(drop.file.path)
            }
            planned = Plan([drop for drop in planned.drops if drop.file.id not in gone])
            _unmark(transaction, [drop for drop in planned.held if drop.hold is Hold.CHANGED])
            begun = (planned.moving or has_husk) and _begin(transaction, planned, quarantine, renamings or {}, folders)
        held = {drop.file.id for drop in planned.held}
        applied = _run(library, job, *begun, held, released) if begun else Applied([], [], 0)
        husks.forget_spent_marks(
            library, tops | {drop.folder for drop in planned.drops if drop.folder}, set(applied.removed_folders)
        )
    left = sorted(top for top in tops if is_there(top))
    return applied._replace(held=planned.held + applied.held, already_gone=list(gone.values()), left_folders=left)


def _unmark(transaction: Transaction, changed: Sequence[Drop]) -> None:
    """A scan may have listed a folder's file anew since it changed, so that one is not forgotten."""
    files.remove(transaction, (drop.file.id for drop in changed if not drop.folder))
    marks.store(transaction, {drop.file.id: None for drop in changed if drop.folder})


def _begin(
    transaction: Transaction, planned: Plan, quarantine: Path | None, renamings: Renamings, folders: Sequence[Move]
) -> tuple[int, list[tuple[Move, Drop]]]:
    batch = journal.begin(transaction, time.time(), quarantine and real_path(quarantine), planned.moving)
    waiting = list(zip(batch.moves, planned.moving, strict=True))
    for move, drop in waiting:
        if renaming := renamings.get(drop.file.id):
            journal.add_rename(transaction, move, renaming.keeper, renaming.target)
    for folder in folders:
        journal.add(transaction, folder._replace(batch=batch.id))
    return batch.id, waiting


def finish(library: Library, job: Job, batch: Batch) -> Applied:
    """Carries on with a batch that was interrupted."""
    with library.lock("apply", job):
        batch, waiting, keepers = resolve_interrupted(library, batch), [], set[int]()
        for move in _still_to_do(library, job, batch):
            file = library.find_file(move.source)
            if move.sha256 and (stamp := stamp_of(move.source)):
                file = File(file.id if file else -move.id, str(move.source), move.content, stamp)
                kept = [(File(0, str(path), None, stamp), ()) for path in move.kept]
                waiting.append((move, Drop(file, kept, by_hand=move.by_hand, link=move.link, folder=move.folder)))
            elif file and file.content == move.content and move.form is Form.FILE and not move.sha256:
                waiting.append((move, Drop(file, by_hand=move.by_hand)))
                keepers |= {keeper.id for keeper in map(library.find_file, move.kept) if keeper}
            else:
                save_move(library, move._replace(state=MoveState.HELD, note=Message("it has changed or gone")))
        applied = _run(library, job, batch.id, waiting, keepers, nullcontext)
        tops = {move.folder for move in (*batch.moves, *batch.structure) if move.folder}
        husks.forget_spent_marks(library, tops, set(applied.removed_folders))
        return applied


def _still_to_do(library: Library, job: Job, batch: Batch) -> list[Move]:
    """Files that go as one, and that were cut off half way, are put back to be judged as one again."""
    parted = {move.together for move in batch.having(MoveState.PLANNED) if move.together}
    for move in batch.having(MoveState.MOVED):
        if move.together in parted and put_back(library, job, move).state is MoveState.RESTORED:
            save_move(library, move._replace(state=MoveState.PLANNED, target=None, in_trash=False))
    return load_batch(library, batch.id).having(MoveState.PLANNED)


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
    try:
        for planned, outcome in _outcomes(library, job, batch, waiting, held, released):
            if isinstance(outcome, Move):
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
        ended = husks.clear_husk(library, job, number) if batch.structure else []
        applied = applied._replace(removed_folders=[move.source for move in ended if move.state is MoveState.MOVED])
    except Cancelled:
        _hold_the_rest(library, load_batch(library, number))
        applied = applied._replace(was_cancelled=True)
    return applied._replace(renamed=renamed)


def _outcomes(
    library: Library,
    job: Job,
    batch: Batch,
    waiting: Sequence[tuple[Move, Drop]],
    held: Collection[int],
    released: Released,
) -> Iterator[tuple[Drop, Move | Drop]]:
    """Those that are judged by their bytes come last, since the others take companions along."""
    by_footage, by_bytes = ([step for step in waiting if bool(step[0].sha256) is has] for has in (False, True))
    meter = Meter(job, [move.size for move, _ in by_footage + by_bytes])
    if by_footage:
        with Workers(library.settings().workers, meter) as workers:
            mover = Mover(library, workers, meter, batch, by_footage, held, released)
            for place, (move, planned) in enumerate(by_footage):
                meter.turn_to(place, planned.file.name)
                yield planned, mover.carry_out(move, planned)
    if by_bytes:
        yield from Carrier(library, meter, batch, by_bytes, released).carry_out(len(by_footage))


def _hold_the_rest(library: Library, batch: Batch) -> None:
    """A move that was cancelled under way has left its file in place. A renamed keeper's companions still follow."""
    left = batch.having(MoveState.PLANNED, MoveState.MOVING)
    left = [move._replace(target=None, in_trash=False) for move in left]
    unmoved = {each.id for each in batch.renames if each.state is MoveState.PLANNED}
    left += [each for each in batch.renames if (each.companion_of or each.id) in unmoved]
    unsure = [move for move in batch.structure if move.state is MoveState.PLANNED]
    left += [move for move in unsure if is_there(move.source)]
    save_moves(library, (move._replace(state=MoveState.MOVED) for move in unsure if not is_there(move.source)))
    save_moves(library, (move._replace(state=MoveState.HELD, note=Message("you cancelled")) for move in left))
