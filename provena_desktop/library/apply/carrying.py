"""Checking and moving the files of a batch that are judged by their bytes, and leaving the links."""

import logging
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from time import monotonic

from provena_desktop.catalog import files, folders, journal, marks
from provena_desktop.files.identity import is_unchanged
from provena_desktop.jobs.job import Job
from provena_desktop.library.apply.checking import fresh_until
from provena_desktop.library.apply.linking import leave_link
from provena_desktop.library.apply.metering import Meter
from provena_desktop.library.apply.removing import remove
from provena_desktop.library.apply.renaming import Released
from provena_desktop.library.apply.restoring import put_back, save_move
from provena_desktop.library.clearing.census import Census
from provena_desktop.library.clearing.judging import Judge, conclude
from provena_desktop.library.clearing.marking import is_protected
from provena_desktop.library.gathering import Gatherer
from provena_desktop.library.library import Library
from provena_desktop.model.errors import Cancelled, Unreadable
from provena_desktop.model.files import Decision
from provena_desktop.model.history import Batch, Move, MoveState
from provena_desktop.model.messages import Message, text_of
from provena_desktop.model.places.entries import decision_at
from provena_desktop.model.rules.plan import Drop, Hold
from provena_desktop.system.status import why_out_of_reach

_log = logging.getLogger(__name__)

Step = tuple[Move, Drop]


class Carrier:
    """Files that are bound together are all checked before the first one moves, and come back if one cannot follow."""

    def __init__(
        self, library: Library, meter: Meter, batch: Batch, waiting: Sequence[Step], released: Released
    ) -> None:
        self._library, self._meter, self._batch, self._released = library, meter, batch, released
        self._waiting, self._left = waiting, {move.source for move, _ in waiting}
        self._census = Census(library, meter, {move.size for move, _ in waiting}, is_final=True)
        self._judge = Judge(self._census, Gatherer(library, library.inventory(), is_final=True))
        self._fresh_until = -math.inf
        self._stuck: set[int] = set()
        """The moves that could not be taken back. The journal must go on saying where their files are."""

    def carry_out(self, first_place: int) -> Iterator[tuple[Drop, Move | Drop]]:
        """Each drop of the plan with its finished move, or with its hold."""
        place = first_place
        for _, together in groupby(self._waiting, lambda step: step[0].together or step[0].source):
            steps = list(together)
            self._meter.turn_to(place, steps[0][1].file.name)
            self._left -= {move.source for move, _ in steps}
            judged = {drop.file.id: drop for drop in self._judged(steps)}
            now = [(move, judged[planned.file.id]) for move, planned in steps]
            yield from ((drop, self._hold(move, drop)) for move, drop in now if drop.hold)
            yield from self._move_all([step for step in now if not step[1].hold], place)
            place += len(steps)

    def _judged(self, steps: Sequence[Step]) -> list[Drop]:
        confirmed = {planned.file.id: move.confirmed for move, planned in steps}
        hashes = {planned.file.id: move.sha256 for move, planned in steps}
        self._look_again_if_due(steps[0][1])
        verdicts = self._judge.verdicts([planned for _, planned in steps])
        if self._look_again_if_due(steps[0][1]):  # reading took a while, and need not be done twice
            verdicts = self._judge.verdicts([planned for _, planned in steps])
        for place, (drop, ties) in enumerate(verdicts):
            is_other = drop.sha256 and drop.sha256 != hashes[drop.file.id]
            if is_other:
                verdicts[place] = replace(drop, hold=Hold.CHANGED, cause=""), ties
            elif (drop.hold or drop.losses or len(steps) > 1) and (refused := self._refused(drop)):
                verdicts[place] = refused, ties  # a lone file that passes is asked about at its move
        return conclude(verdicts, confirmed, self._left)

    def _look_again_if_due(self, around: Drop) -> bool:
        if is_due := (began := monotonic()) > self._fresh_until:
            self._judge.look_again(around)
            self._fresh_until = fresh_until(began)
        return is_due

    def _refused(self, drop: Drop) -> Drop | None:
        """A held drop if the user has changed their mind, which they can do at any time, in any process."""
        path, keepers = drop.file.path, [keeper.path for keeper, _ in drop.kept]
        with self._library.database.read() as transaction:
            decisions, followed = marks.load_at(transaction, [path, *keepers]), folders.load(transaction)
        if is_protected(path, followed):
            return Drop(drop.file, hold=Hold.PROTECTED)
        if decisions.get(path) is not Decision.DROP:
            return Drop(drop.file, hold=Hold.UNMARKED)
        for keeper in keepers:
            if decision_at(keeper, decisions) is Decision.DROP and not is_protected(keeper, followed):
                cause = Message("{0}, which was to stay, is marked drop now", keeper.name)
                return Drop(drop.file, hold=Hold.FAILED, cause=cause)
        return None

    def _move_all(self, steps: Sequence[Step], place: int) -> list[tuple[Drop, Move | Drop]]:
        done: list[Move] = []
        try:
            for move, drop in steps:
                self._meter.turn_to(place + len(done), drop.file.name)
                if held := self._move(move, drop, done):
                    self._bring_back(done)
                    cause = Message("{0}, which goes with it, stays", drop.file.path.name)
                    return [
                        (each, self._hold(own, held if each is drop else replace(each, hold=Hold.FAILED, cause=cause)))
                        for own, each in steps
                    ]
        except Cancelled:
            for move in self._bring_back(done):
                save_move(self._library, move._replace(state=MoveState.PLANNED, target=None, in_trash=False))
            raise
        with self._library.database.write() as transaction:
            marks.forget_paths(transaction, (move.source for move in done))
        return [(drop, move) for move, (_, drop) in zip(done, steps, strict=True)]

    def _move(self, move: Move, drop: Drop, done: list[Move]) -> Drop | None:
        """Adds the move to `done` once the file has left. Gives the drop with its hold if the file is to stay."""
        keepers = [keeper for keeper, _ in drop.kept]
        move = move._replace(kept=[keeper.path for keeper in keepers], link=drop.link)
        with self._released(drop.file.path):
            if held := self._unless_intact(drop) or self._refused(drop):
                return held
            try:
                if drop.link:
                    done.append(leave_link(self._library, self._meter, self._batch, move, keepers[0]))
                    _log.info("Left a %s link at %r", drop.link, drop.file.name)
                    return None
                done.append(move := remove(self._library, self._batch, move, self._meter))
            except OSError as error:
                return replace(drop, hold=Hold.NO_LINK if drop.link else Hold.FAILED, cause=text_of(error.strerror))
        with self._library.database.write() as transaction:
            journal.save(transaction, move)
            files.remove(transaction, filter(None, [files.find(transaction, move.source)]))
        _log.info("Moved %r to %r", drop.file.name, str(move.target))
        # One share that is mounted twice shows each file under two names that nothing else tells apart.
        if not all(is_unchanged(keeper.path, keeper.stamp) for keeper in keepers):
            return replace(
                drop, hold=Hold.FAILED, cause=Message("the file that was to stay went with it, so it is back")
            )
        return self._refused(drop)  # a copy to another drive takes time

    def _unless_intact(self, drop: Drop) -> Drop | None:
        """Nothing is read again unless it has been written to."""
        for file in drop.file, *(keeper for keeper, _ in drop.kept):
            with suppress(Unreadable):
                if is_unchanged(file.path, file.stamp) and self._census.sha256(file.path) == drop.sha256:
                    continue
            if file is drop.file and (cause := why_out_of_reach(file.path)):
                return replace(drop, hold=Hold.OFFLINE, cause=cause)
            if file is drop.file:
                return replace(drop, hold=Hold.CHANGED)
            return replace(drop, hold=Hold.FAILED, cause=Message("{0} is missing or has changed", file.name))
        return None

    def _bring_back(self, done: Sequence[Move]) -> list[Move]:
        ended = [put_back(self._library, Job(), move) for move in done]
        self._stuck |= {move.id for move in ended if move.state is not MoveState.RESTORED}
        return [move for move in ended if move.state is MoveState.RESTORED]

    def _hold(self, move: Move, drop: Drop) -> Drop:
        _log.info("Held %r: %s", drop.file.name, drop.why_held)
        with self._library.database.write() as transaction:
            if move.id not in self._stuck:
                journal.save(transaction, move._replace(state=MoveState.HELD, note=drop.why_held))
            if drop.hold is Hold.CHANGED:
                marks.store(transaction, {drop.file.id: None})
                marks.forget_paths(transaction, [move.source])
        return drop
