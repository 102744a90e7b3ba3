"""Safety rules 3 and 4: judging a drop on the disk as it is now, by the files' own bytes and pictures."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import monotonic

from provena_desktop.catalog import files
from provena_desktop.catalog import matches as match_queries
from provena_desktop.files.identity import is_unchanged, stamp_of
from provena_desktop.files.vouching import Version, version_of
from provena_desktop.files.walk import is_skipped
from provena_desktop.jobs.workers import Task, Workers
from provena_desktop.kinds import steps
from provena_desktop.library.apply.metering import Meter
from provena_desktop.library.clearing.hashing import Hasher
from provena_desktop.library.gathering import Gatherer, contents_of
from provena_desktop.library.library import Library
from provena_desktop.model.errors import Fault, Refusal, Unreadable
from provena_desktop.model.files import File
from provena_desktop.model.inventory import Inventory
from provena_desktop.model.match import Difference, Kind, Match
from provena_desktop.model.messages import Message, text_of
from provena_desktop.model.rules.dossier import Pair
from provena_desktop.model.rules.losses import Loss
from provena_desktop.model.rules.plan import Drop, Hold, judge_drop
from provena_desktop.system.status import why_out_of_reach

# For how many seconds a look at a folder serves. Less would list a large folder again for each file that leaves it.
_FRESH_SECONDS = 1.0
# Multiple of the time that the look took for which it serves at least, so that a huge folder is not listed without end.
_FRESH_PER_LOOK = 10
# The portions of a file's remaining progress that each step counts for. Decoding takes far longer than hashing.
_HASHING_ALONE, _HASHING_BEFORE_DECODING, _DECODING = 0.4, 0.05, 0.9


def fresh_until(began: float) -> float:
    """Until when a look at the disk serves that began then, and has just ended."""
    return monotonic() + max(_FRESH_SECONDS, _FRESH_PER_LOOK * (monotonic() - began))


def needs_verifying(gatherer: Gatherer, pair: Pair) -> bool:
    """Whether the frames of a pair are still to be compared. Pictures with the same bytes need not be."""
    if pair.matches[0].kind is Kind.EXACT or contents_of(pair) in gatherer.inventory.differences:
        return False
    proof = gatherer.proof(pair)
    is_timeless = gatherer.inventory.content_of(pair.dropped).facts.is_timeless
    return not (proof and (proof.same.pictures or (is_timeless and proof.differences is not None)))


def count_frames(inventory: Inventory, pair: Pair) -> float:
    """About how many frames are decoded to verify a pair."""
    rates = sum(inventory.content_of(file).facts.frame_rate for file in (pair.dropped, pair.kept))
    return rates * sum(match.a.span.seconds for match in pair.matches) + 1


def verifying(inventory: Inventory, pair: Pair) -> Callable[[], list[Difference]]:
    """The work of comparing a pair's frames, for a worker."""
    method = inventory.content_of(pair.dropped).method
    return partial(steps.verify_files, pair.dropped.path, pair.kept.path, pair.matches, method)


class _Inspector:
    """Has workers verify dropped files against their keepers, with idle cores starting on the next drops."""

    def __init__(self, inventory: Inventory, workers: Workers, expected: Iterable[Pair]) -> None:
        self._inventory, self._workers, self._expected = inventory, workers, deque(expected)
        self._outcomes: dict[tuple[Version, Version], list[list[Difference] | Refusal]] = {}
        self._works: dict[tuple[Path, Path], Callable[[], object]] = {}

    def frames_seen(self, dropped: File, kept: File) -> int:
        work = self._works.get((dropped.path, kept.path))
        return self._workers.beats_of(work) if work else 0

    def inspect(self, dropped: File, kept: File, matches: Sequence[Match]) -> list[Difference]:
        outcome = self._start(dropped, kept, matches)
        while not outcome:
            while self._expected and self._workers.has_room:
                with suppress(Unreadable):  # it is met again in its turn
                    self._start(*self._expected.popleft())
            self._workers.collect()
        if isinstance(outcome[0], Refusal):
            raise outcome[0]
        return outcome[0]

    def _start(self, dropped: File, kept: File, matches: Sequence[Match]) -> list[list[Difference] | Refusal]:
        key = version_of(dropped.path), version_of(kept.path)
        if key not in self._outcomes:
            outcome = self._outcomes[key] = []
            work = self._works[dropped.path, kept.path] = verifying(self._inventory, Pair(dropped, kept, matches))
            self._workers.submit(Task(work, outcome.append, outcome.append))
        return self._outcomes[key]


class Checker:
    """Judges whether drops are still safe, by hashing the files again and verifying each against its keepers."""

    def __init__(
        self,
        library: Library,
        gatherer: Gatherer,
        workers: Workers,
        meter: Meter,
        planned: Iterable[Drop] = (),
    ) -> None:
        self._meter, self._hashing = meter, _HASHING_ALONE
        self._database, self._gatherer, self._workers = library.database, gatherer, workers
        self._inventory, self._fresh_until = gatherer.inventory, monotonic() + _FRESH_SECONDS
        self._hasher, self._needs_verifying = Hasher(self._meter), partial(needs_verifying, gatherer)
        self._rotted: set[int] = set()
        pairs = (Pair(drop.file, *copy) for drop in planned for copy in drop.kept)
        self._inspector = _Inspector(self._inventory, workers, filter(self._needs_verifying, pairs))

    def judge(self, marked: Drop, confirmed: Sequence[Loss], leaving: set[int]) -> Drop:
        """The drop of one file as things stand, with a hold if it is unsafe. Files in `leaving` cannot be keepers."""
        file = marked.file
        if (stamp := stamp_of(file.path)) is None:
            return Drop(file, hold=Hold.OFFLINE, cause=why_out_of_reach(file.path))
        unfit: list[File] = []
        will_decode = any(self._needs_verifying(Pair(file, *copy)) for copy in marked.kept)
        self._hashing = _HASHING_BEFORE_DECODING if will_decode else _HASHING_ALONE

        def can_stay(other: File) -> bool:
            own = stamp_of(other.path)
            is_apart = own and not (own.identity and own.identity == stamp.identity)
            if is_apart and not is_skipped(other.path.resolve()) and self._is_readable_and_intact(other):
                return True
            unfit.append(other)
            return False

        try:
            for each in file, *(keeper for keeper, _ in marked.kept):
                with suppress(Unreadable):  # it is met again in its turn
                    if each.content and is_unchanged(each.path, each.stamp):
                        self._hasher.start(each.path)
            if not self._is_intact(file):
                return Drop(file, hold=Hold.CHANGED)
            is_first = True
            while True:
                if monotonic() > self._fresh_until:
                    self._look_again([file, *(keeper for keeper, _ in marked.kept)])
                question = partial(judge_drop, marked=marked, confirmed=confirmed, leaving=leaving, is_intact=can_stay)
                drop = self._gatherer.answer_with(self._workers, question)
                unseen = [copy for copy in drop.kept if self._needs_verifying(Pair(file, *copy))]
                if drop.hold or not (unseen or is_first):
                    break
                if unseen:
                    self._inspect(file, *unseen[0])
                elif monotonic() <= self._fresh_until:
                    break
                is_first = False  # hashing a keeper takes time, in which a project may have been saved
            # Inspecting takes time, in which a file may have been saved over.
            if not self._is_intact(file):
                return Drop(file, hold=Hold.CHANGED)
        except (Unreadable, Fault) as error:
            return Drop(file, hold=Hold.UNCHECKED, cause=text_of(error))
        finally:
            self._hasher.stop()
        if drop.losses and (rotted := [other for other in unfit if other.id in self._rotted]):
            return Drop(file, hold=Hold.ROTTED_KEEPER, cause=rotted[0].name)
        if drop.hold and unfit:
            return replace(drop, cause=Message("{0} is missing or has changed", unfit[0].name))
        return drop

    def _look_again(self, around: Sequence[File]) -> None:
        began = monotonic()
        self._gatherer.look_again()
        for file in around:
            self._gatherer.around(file)
        self._fresh_until = fresh_until(began)

    def _is_readable_and_intact(self, file: File) -> bool:
        """Whether a keeper still has its bytes. A change under the same size and date is recorded as rot."""
        try:
            if self._is_intact(file):
                return True
        except Unreadable:
            return False
        if file.id not in self._rotted and is_unchanged(file.path, file.stamp):
            self._rotted.add(file.id)
            with self._database.write() as transaction:
                files.note_rotted(transaction, file.id)
        return False

    def _is_intact(self, file: File) -> bool:
        """Whether a file still has the bytes that were scanned. Hashes it once per change. Raises `Unreadable`."""
        version_of(file.path)  # raises for a file that has gone
        if not is_unchanged(file.path, file.stamp):
            return False
        if file.content is None:
            return True
        version = self._hasher.start(file.path)
        if not self._hasher.is_done(version):
            with self._meter.step(self._hashing, lambda: self._hasher.bytes_read(version) / (file.stamp.size + 1)):
                self._hasher.wait_for(version)
        return self._hasher.wait_for(version) == self._inventory.content_of(file).sha256

    def _inspect(self, dropped: File, kept: File, matches: Sequence[Match]) -> None:
        """Verifies a file against a keeper, and stores the differences, for the user to see and confirm as lost."""
        frames = count_frames(self._inventory, Pair(dropped, kept, matches))
        # Some frames are decoded twice, so this nears the end without ever stopping there.
        with self._meter.step(_DECODING, lambda: math.tanh(self._inspector.frames_seen(dropped, kept) / frames)):
            found = self._inspector.inspect(dropped, kept, matches)
        pair = matches[0].a.content, matches[0].b.content
        if not (self._is_intact(dropped) and self._is_intact(kept)):
            raise Unreadable("a file changed while it was being compared")
        self._inventory.differences[pair] = found
        with self._database.write() as transaction:
            match_queries.store_differences(transaction, *pair, found)
