"""Applying the marks: each dropped file is checked, journalled, and moved to the trash or a quarantine."""

import logging
import os
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from provena_desktop.catalog import files, folders, journal, marks
from provena_desktop.files import moving, trash
from provena_desktop.files.identity import sha256_of, stamp_of
from provena_desktop.files.quarantine import free_place
from provena_desktop.files.walk import QUARANTINE
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.jobs.workers import Workers
from provena_desktop.library.apply.checking import Checker
from provena_desktop.library.apply.planning import looks_intact
from provena_desktop.library.apply.restoring import is_unplugged, put_back, resolve_interrupted, save_move
from provena_desktop.library.following import holder_of
from provena_desktop.library.gathering import Gatherer
from provena_desktop.library.library import Library, real_path
from provena_desktop.library.scan.crowds import settle_crowds
from provena_desktop.library.scan.scanning import renew_old_matches
from provena_desktop.model.errors import Cancelled, Refusal, Unreadable
from provena_desktop.model.files import Decision, File
from provena_desktop.model.history import Batch, Move, MoveState
from provena_desktop.model.messages import Message, text_of
from provena_desktop.model.rules.plan import Drop, Hold, Plan

_log = logging.getLogger(__name__)


class Applied(NamedTuple):
    """What applying did: the files that moved, those that were held, and the space freed."""

    moved: list[Move]
    held: list[Drop]
    freed_bytes: int
    was_cancelled: bool = False
    already_gone: Sequence[File] = ()
    """Files of the plan that had left before this batch began, as when another apply has just moved them."""


def apply(library: Library, job: Job, planned: Plan, quarantine: Path | None = None) -> Applied:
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
        applied = _Mover(library, job, batch).run(list(zip(batch.moves, planned.moving, strict=True)))
    with suppress(Cancelled):  # the next scan does it too
        settle_crowds(library, job)
    return applied._replace(held=planned.held + applied.held, already_gone=list(gone.values()))


def finish(library: Library, job: Job, batch: Batch) -> Applied:
    """Carries on with a batch that was interrupted."""
    renew_old_matches(library, job)
    with library.lock("apply", job):
        batch, waiting = resolve_interrupted(library, batch), []
        for move in batch.having(MoveState.PLANNED):
            file = library.find_file(move.source)
            if file and file.content == move.content:
                waiting.append((move, Drop(file, by_hand=move.by_hand)))
            else:
                save_move(library, move._replace(state=MoveState.HELD, note=Message("it has changed or gone")))
        return _Mover(library, job, batch).run(waiting)


class _Mover:
    """Checks and moves the files of one batch, journalling each step."""

    def __init__(self, library: Library, job: Job, batch: Batch) -> None:
        self._library, self._job, self._batch = library, job, batch

    def run(self, waiting: Sequence[tuple[Move, Drop]]) -> Applied:
        applied = Applied([], [], 0)
        leaving = {drop.file.id for _, drop in waiting}
        with Workers(self._library.settings().workers, self._job) as workers:
            checker = Checker(
                self._library,
                Gatherer(self._library, self._library.inventory()),
                workers,
                (drop for _, drop in waiting),
            )
            for place, (move, planned) in enumerate(waiting):
                try:
                    self._job.report(Stage.MOVING, place, len(waiting), name=planned.file.name)
                    drop = self._refused(planned.file) or checker.judge(planned, move.confirmed, leaving)
                    outcome = drop if drop.hold else self._refused(drop.file) or self._move(move, drop)
                except Cancelled:
                    with self._library.database.write() as transaction:
                        for left, _ in waiting[place:]:
                            journal.save(
                                transaction, left._replace(state=MoveState.HELD, note=Message("you cancelled"))
                            )
                    return applied._replace(was_cancelled=True)
                if isinstance(outcome, Move):
                    applied.moved.append(outcome)
                    applied = applied._replace(freed_bytes=applied.freed_bytes + drop.file.freed_bytes)
                else:
                    leaving.discard(drop.file.id)
                    applied.held.append(outcome)
                    self._hold(move, outcome)
        return applied

    def _refused(self, file: File) -> Drop | None:
        """A held drop if the file is now protected or no longer marked, as another process can make it at any time."""
        with self._library.database.read() as transaction:
            mark = marks.load(transaction, [file.id]).get(file.id)
            names = files.load_with_links(transaction, folders.load(transaction), [file.id])
        if any(name.protected for name in names):
            return Drop(file, hold=Hold.PROTECTED)
        return None if mark and mark.decision is Decision.DROP else Drop(file, hold=Hold.UNMARKED)

    def _hold(self, move: Move, drop: Drop) -> None:
        _log.info("Held %r: %s", drop.file.name, drop.why_held)
        with self._library.database.write() as transaction:
            journal.save(transaction, move._replace(state=MoveState.HELD, note=drop.why_held))
            if drop.hold is Hold.CHANGED:
                files.remove(transaction, [drop.file.id])

    def _move(self, move: Move, drop: Drop) -> Move | Drop:
        try:
            move = self._to_trash(move) or self._to_quarantine(move, self._job)
        except OSError as error:
            return replace(drop, hold=Hold.FAILED, cause=text_of(error.strerror))
        with self._library.database.write() as transaction:
            journal.save(transaction, move)
            files.remove(transaction, [drop.file.id])
        # One share that is mounted twice shows each file under two names that nothing else tells apart.
        if not all(looks_intact(kept) for kept, _ in drop.kept):
            move = put_back(self._library, Job(), move)
            if move.state is MoveState.RESTORED:
                return replace(
                    drop, hold=Hold.FAILED, cause=Message("the file that was to stay went with it, so it is back")
                )
        _log.info("Moved %r to %r", drop.file.name, str(move.target))
        self._move_companions(move, drop)
        return move

    def _move_companions(self, clip: Move, drop: Drop) -> None:
        """One that has changed, or cannot be moved, stays where it is."""
        for companion in drop.companions:
            with suppress(Unreadable):
                if (stamp := stamp_of(companion.path)) is None or sha256_of(companion.path) != companion.sha256:
                    continue
                with self._library.database.write() as transaction:
                    move = journal.add_companion(transaction, clip, companion.path, stamp.size)
                try:
                    move = self._to_trash(move) or self._to_quarantine(move, Job())
                except OSError as error:
                    move = move._replace(state=MoveState.HELD, note=text_of(error.strerror))
                save_move(self._library, move)

    def _to_trash(self, move: Move) -> Move | None:
        if self._batch.quarantine:
            return None
        move = save_move(self._library, move._replace(state=MoveState.MOVING, in_trash=True))
        place = trash.move_to_trash(move.source)
        return move._replace(state=MoveState.MOVED, target=place) if place else None

    def _to_quarantine(self, move: Move, job: Job) -> Move:
        target = self._free_name(move.source)
        move = save_move(self._library, move._replace(state=MoveState.MOVING, target=target))
        moving.move(move.source, target, job.check)
        return move._replace(state=MoveState.MOVED)

    def _free_name(self, source: Path) -> Path:
        with self._library.database.read() as transaction:
            holder = holder_of(source, folders.load(transaction))
        label = f"{time.strftime('%Y-%m-%d', time.localtime(self._batch.time))}-{self._batch.id}"
        return free_place(source, holder.path if holder else source.parent, self._batch.quarantine, label)
