"""Reading files in full: each is hashed and fingerprinted in one pass, while earlier ones are matched."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from provena_desktop.catalog import backlog as stored
from provena_desktop.catalog import contents, evidence, files
from provena_desktop.catalog.backlog import Unread
from provena_desktop.catalog.database import Transaction
from provena_desktop.files.identity import is_unchanged, sha256_of
from provena_desktop.files.volumes import Drive
from provena_desktop.jobs.drive_queue import DriveQueue
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.jobs.workers import Task, Workers, count_cores
from provena_desktop.kinds import METHODS
from provena_desktop.library.scan.backlog import Backlog
from provena_desktop.library.scan.one_pass import Read, read_files
from provena_desktop.library.scan.pairing import Pairing
from provena_desktop.model.errors import Fault, Refusal

# Most threads that decode one file. More can finish a last large file sooner, and takes more memory.
_MOST_THREADS = 16
# Least seconds between index updates while files are being read. Fewer shows groups sooner, and slows the reading.
_BETWEEN_MATCHINGS = 2.0
# The most files and bytes in one task and one transaction, and the fewest tasks for each core. Larger lots are quicker,
# and share out less evenly.
_LOT_FILES, _LOT_BYTES, _LOTS_EACH = 32, 64 << 20, 8


class FileReading:
    """Hands out the tasks that read some of the backlog's files, and stores their results."""

    def __init__(self, backlog: Backlog, chosen: Iterable[Unread], is_background: bool = False) -> None:
        self._backlog, self._database, self._rate = backlog, backlog.library.database, backlog.settings.rate
        self._is_background = is_background
        self._queue = DriveQueue(self._task)
        self._stand_ins: dict[int, list[Unread]] = {}
        """For each content, its other files, of which one steps in if the one that is read changes."""
        self._failures: dict[int, Refusal] = {}
        """Why a file could not be decoded, by its ID, while it waits to be hashed."""
        self._total = self._total_bytes = self._done = self._done_bytes = 0
        self._read_bytes, self._name = 0.0, ""
        self._cores, distinct = backlog.settings.workers or count_cores(), []
        for file in backlog.in_reading_order(chosen):
            if file.content in self._stand_ins:
                self._stand_ins[file.content].append(file)
            else:
                self._stand_ins |= {file.content: []} if file.content else {}
                distinct.append(file)
        for lot in self._lots(distinct):
            self._add(lot)

    def run(self, workers: Workers, pairing: Pairing, job: Job, gives_way: Callable[[], bool] = lambda: False) -> None:
        """Reads them all. Once `gives_way` is true, it only finishes those that it has begun."""
        next_matching = 0.0
        while self._queue:
            if (now := time.monotonic()) >= next_matching:
                pairing.propose(is_quiet=True)
                next_matching = now + max(_BETWEEN_MATCHINGS, 10 * (time.monotonic() - now))
            if gives_way():
                self._queue.clear()
            self._read_bytes = self._done_bytes + workers.weight_done
            while workers.has_room and (task := pairing.next_task() or self._queue.next_task()):
                workers.submit(task._replace(is_background=self._is_background))
            share = self._read_bytes / max(self._total_bytes, 1)
            job.report(Stage.READING, self._done, self._total, min(share, 1.0), self._name)
            if workers.is_busy:
                workers.collect()

    def _add(self, lot: list[Unread], goes_first: bool = False) -> None:
        self._total += len(lot)
        self._total_bytes += sum(file.size for file in lot)
        self._queue.add(self._backlog.drive_of(lot[0]), lot, goes_first=goes_first)

    def _lots(self, chosen: Sequence[Unread]) -> Iterator[list[Unread]]:
        """Timeless files take little longer to read than to hand out and to store one by one, so they go together."""
        most = min(_LOT_FILES, len(chosen) // (_LOTS_EACH * self._cores) + 1)
        open_lots: dict[Drive, list[Unread]] = defaultdict(list)
        for file in chosen:
            if not self._backlog.is_timeless(file):
                yield [file]
                continue
            lot = open_lots[drive := self._backlog.drive_of(file)]
            lot.append(file)
            if len(lot) >= most or sum(each.size for each in lot) >= _LOT_BYTES:
                yield open_lots.pop(drive)
        yield from open_lots.values()

    def _task(self, lot: list[Unread]) -> Task | None:
        self._name = str((first := lot[0]).path)
        for file in lot:
            self._backlog.faults.pop(file.id, None)  # of its glimpse
        if first.id in self._failures:
            return Task(partial(sha256_of, first.path), partial(self._store_failure, first), partial(self._fail, first))
        if not (lot := [file for file in lot if not self._is_done(file)]):
            return None
        size, turns = sum(file.size for file in lot), self._backlog.turns_at(self._backlog.drive_of(first))
        named = [(file.path, self._backlog.media_of(file)) for file in lot]
        work = partial(read_files, named, self._backlog.settings, self._threads_for(size), turns)
        return Task(work, partial(self._store, lot), partial(self._split, lot), size)

    def _is_done(self, file: Unread) -> bool:
        """Finishes with a file whose content has been decoded since it was listed."""
        if is_done := self._is_decoded(file):
            self._finish(file)
        return is_done

    def _is_decoded(self, file: Unread) -> bool:
        if not file.content:
            return False
        with self._database.read() as transaction:
            return contents.is_decoded(transaction, file.content, METHODS, self._rate)

    def _threads_for(self, size: int) -> int:
        """Threads to decode a file with. One that is most of what is left gets several, so that no core idles."""
        its_cores = self._cores * size / max(self._total_bytes - self._read_bytes, 1)
        return min(round(its_cores) + 1, _MOST_THREADS) if self._cores > 1 and its_cores > 1 else 1

    def _store(self, lot: list[Unread], outcomes: list[Read | Refusal]) -> None:
        read = [(file, outcome) for file, outcome in zip(lot, outcomes, strict=True) if isinstance(outcome, Read)]
        if unchanged := [(file, outcome) for file, outcome in read if is_unchanged(file.path, file.stamp)]:
            with self._database.write() as transaction:
                self._store_readings(transaction, unchanged)
        for file, outcome in zip(lot, outcomes, strict=True):
            if isinstance(outcome, Refusal):
                self._fail(file, outcome)
            else:
                self._finish(file)

    def _store_readings(self, transaction: Transaction, read: Sequence[tuple[Unread, Read]]) -> None:
        sound = []
        for file, outcome in read:
            if file.content and file.content != contents.find(transaction, outcome.sha256):
                files.note_rotted(transaction, file.id)
            else:
                sound.append((file, outcome))
        hashed = self._backlog.store_hashes(transaction, [(file, outcome.sha256) for file, outcome in sound])
        by_content = {file.content or 0: outcome for file, (_, outcome) in zip(hashed, sound, strict=True)}
        stored.forget_glimpses(transaction, by_content)
        known = contents.decoded(transaction, by_content, METHODS, self._rate)
        new = {content: outcome for content, outcome in by_content.items() if content not in known}
        contents.store_readings(transaction, self._rate, {content: each.reading for content, each in new.items()})
        evidence.store_parts(transaction, {content: each.parts for content, each in new.items() if each.parts})
        self._backlog.decoded += len(new)

    def _split(self, lot: list[Unread], problem: Refusal) -> None:
        """A worker that crashed or hung does not say on which file, so each is tried again by itself."""
        if len(lot) == 1:
            self._fail(lot[0], problem)
            return
        for file in lot:
            self._queue.add(self._backlog.drive_of(file), [file], goes_first=True)

    def _fail(self, file: Unread, problem: Refusal) -> None:
        """A file that cannot be decoded is still hashed, so that an identical one finds it."""
        if file.content is None and file.id not in self._failures and not isinstance(problem, Fault):
            self._failures[file.id] = problem
            self._queue.add(self._backlog.drive_of(file), [file], goes_first=True)
        else:
            self._backlog.store_problem(file, problem)
            self._finish(file)

    def _store_failure(self, file: Unread, sha256: str) -> None:
        if is_unchanged(file.path, file.stamp):
            with self._database.write() as transaction:
                (file,) = self._backlog.store_hashes(transaction, [(file, sha256)])
                is_known = contents.is_decoded(transaction, file.content or 0, METHODS, self._rate)
            if not is_known:
                self._backlog.store_problem(file, self._failures[file.id])
        self._finish(file)

    def _finish(self, file: Unread) -> None:
        self._backlog.files.pop(file.id, None)
        self._done += 1
        self._done_bytes += file.size
        if not (stand_ins := self._stand_ins.get(file.content or 0)):
            return
        if not (is_decoded := self._is_decoded(file)):
            self._add([stand_ins.pop(0)], goes_first=True)
        while is_decoded and stand_ins:
            self._backlog.files.pop(stand_ins.pop().id, None)
