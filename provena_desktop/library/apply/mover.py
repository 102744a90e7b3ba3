"""Checking and moving the dropped files of one batch, while the user may go on marking."""

import logging
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from provena_desktop.catalog import files, folders, journal, marks, matches
from provena_desktop.files.identity import sha256_of, stamp_of
from provena_desktop.jobs.job import Job
from provena_desktop.jobs.workers import Workers
from provena_desktop.library.apply.checking import Checker
from provena_desktop.library.apply.metering import Meter
from provena_desktop.library.apply.planning import looks_intact
from provena_desktop.library.apply.removing import remove
from provena_desktop.library.apply.renaming import Released
from provena_desktop.library.apply.restoring import put_back, save_move
from provena_desktop.library.gathering import Gatherer
from provena_desktop.library.library import Library
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.files import Decision, File, is_kept_by_hand
from provena_desktop.model.history import Batch, Move, MoveState
from provena_desktop.model.inventory import pair_of
from provena_desktop.model.messages import Message, text_of
from provena_desktop.model.places.entries import decision_at
from provena_desktop.model.rules.plan import Drop, Hold
from provena_desktop.system.status import is_there

_log = logging.getLogger(__name__)


class Mover:
    """Checks and moves the dropped files of one batch, journalling each step."""

    def __init__(
        self,
        library: Library,
        workers: Workers,
        meter: Meter,
        batch: Batch,
        waiting: Sequence[tuple[Move, Drop]],
        held: Collection[int],
        released: Released,
    ) -> None:
        """`held` are the files that are known to stay though they are marked drop. No other such file is a keeper."""
        self._library, self._meter, self._batch, self._released = library, meter, batch, released
        self._inventory = library.inventory()
        gatherer = Gatherer(library, self._inventory, is_final=True)
        self._checker = Checker(library, gatherer, workers, meter, [drop for _, drop in waiting])
        self._waiting = {drop.file.id: (move, drop) for move, drop in waiting}
        self._leaving, self._held = set(self._waiting), set(held)

    def carry_out(self, move: Move, planned: Drop) -> Move | Drop:
        """The finished move, or the drop with its hold."""
        del self._waiting[planned.file.id]
        drop = self._refused(planned) or self._judge(move, planned)
        if staying := self._staying_mates(drop):
            self._leaving -= staying
            drop = self._judge(move, planned)
        if drop.hold:
            return self._hold(move, drop)
        if move.folder:  # any other came after the mark, or is needed where it is
            shown = {each.path for each in planned.companions}
            drop = replace(drop, companions=[each for each in drop.companions if each.path in shown])
        with self._released(drop.file.path):
            outcome = self._refused(drop) or self._move(move._replace(kept=[each.path for each, _ in drop.kept]), drop)
        return outcome if isinstance(outcome, Move) else self._hold(move, outcome)

    def _staying_mates(self, drop: Drop) -> set[int]:
        """The IDs of the rest of its set if any of them would be held. They are checked before the first one moves."""
        members, unseen = set[int](), list(drop.mates)
        while unseen:
            if (mate := unseen.pop().file.id) in self._waiting and mate not in members:
                members.add(mate)
                move, planned = self._waiting[mate]
                if (judged := self._refused(planned) or self._judge(move, planned)).hold:
                    return members
                unseen += judged.mates
        return set()

    def _judge(self, move: Move, planned: Drop) -> Drop:
        unfit = self._marked_drop([copy for copy, _ in self._inventory.copies_of(planned.file)])
        drop = self._checker.judge(planned, move.confirmed, self._leaving | {file.id for file in unfit})
        changed = [keeper for keeper, _ in planned.kept if keeper in unfit]
        return _for_want_of(drop.file, changed[0]) if drop.hold is Hold.LOSS and changed else drop

    def _marked_drop(self, among: Sequence[File]) -> list[File]:
        with self._library.database.read() as transaction:
            found = marks.load(transaction, (file.id for file in among if not file.protected))
            with_folders = marks.load_at(transaction, (file.path for file in among), with_files=False)
        dropped = {file for file, mark in found.items() if mark.decision is Decision.DROP} - self._held
        # A file in a dropped folder is no keeper even if it is held, or came later.
        unkept = (file for file in among if not (file.protected or is_kept_by_hand(found.get(file.id))))
        dropped |= {file.id for file in unkept if decision_at(file.path, with_folders) is Decision.DROP}
        return [file for file in among if file.id in dropped]

    def _refused(self, drop: Drop) -> Drop | None:
        """A held drop if the user has changed their mind, which they can do at any time, in any process."""
        file, keepers = drop.file, [keeper for keeper, _ in drop.kept]
        with self._library.database.read() as transaction:
            mark = marks.load(transaction, [file.id]).get(file.id)
            names = files.load_with_links(transaction, folders.load(transaction), [file.id])
            dismissed = set(matches.load_dismissals(transaction))
        if any(name.protected for name in names):
            return Drop(file, hold=Hold.PROTECTED)
        if not (mark and mark.decision is Decision.DROP):
            return Drop(file, hold=Hold.UNMARKED)
        if apart := [each for each in keepers if pair_of(file.content or 0, each.content or 0) in dismissed]:
            return Drop(file, hold=Hold.FAILED, cause=Message("you said that {0} is no duplicate", apart[0].path.name))
        unfit = [each for each in self._marked_drop(keepers) if each.id not in self._leaving]
        return _for_want_of(file, unfit[0]) if unfit else None

    def _hold(self, move: Move, drop: Drop) -> Drop:
        _log.info("Held %r: %s", drop.file.name, drop.why_held)
        self._leaving.discard(drop.file.id)
        self._held.add(drop.file.id)
        with self._library.database.write() as transaction:
            journal.save(transaction, move._replace(state=MoveState.HELD, note=drop.why_held))
            if drop.hold is Hold.CHANGED:
                files.remove(transaction, [drop.file.id])
                marks.forget_paths(transaction, [move.source])
        return drop

    def _move(self, move: Move, drop: Drop) -> Move | Drop:
        try:
            move = remove(self._library, self._batch, move, self._meter)
        except OSError as error:
            return replace(drop, hold=Hold.FAILED, cause=text_of(error.strerror))
        with self._library.database.write() as transaction:
            # A copy to another drive takes time, in which the user may have taken the mark back.
            mark = marks.load(transaction, [drop.file.id]).get(drop.file.id)
            is_listed = files.find(transaction, move.source) == drop.file.id
            is_wanted = is_listed and not (mark and mark.decision is Decision.DROP)
            journal.save(transaction, move)
            files.remove(transaction, [drop.file.id])
        # One share that is mounted twice shows each file under two names that nothing else tells apart.
        if is_wanted or not all(looks_intact(kept) for kept, _ in drop.kept):
            move = put_back(self._library, Job(), move)
            if move.state is MoveState.RESTORED and is_wanted:
                with self._library.database.write() as transaction:
                    marks.store(transaction, {files.find(transaction, move.source) or 0: mark})
                return Drop(drop.file, hold=Hold.UNMARKED)
            if move.state is MoveState.RESTORED:
                cause = Message("the file that was to stay went with it, so it is back")
                return replace(drop, hold=Hold.FAILED, cause=cause)
        _log.info("Moved %r to %r", drop.file.name, str(move.target))
        self._move_companions(move, drop)
        return move

    def _move_companions(self, clip: Move, drop: Drop) -> None:
        """One that has changed, or cannot be moved, stays where it is. That of a set goes with its last file."""
        for companion in (each for each in drop.companions if not any(map(is_there, each.sharers))):
            with suppress(Unreadable):
                if (stamp := stamp_of(companion.path)) is None or sha256_of(companion.path) != companion.sha256:
                    continue
                with self._library.database.write() as transaction:
                    if marks.load_at(transaction, [companion.path]).get(companion.path) is Decision.KEEP:
                        continue
                    move = journal.add_companion(transaction, clip, companion.path, stamp.size)
                try:
                    move = remove(self._library, self._batch, move, Meter(Job()))
                except OSError as error:
                    move = move._replace(state=MoveState.HELD, note=text_of(error.strerror))
                save_move(self._library, move)


def _for_want_of(file: File, keeper: File) -> Drop:
    return Drop(file, hold=Hold.FAILED, cause=Message("{0}, which was to stay, is marked drop now", keeper.path.name))
