"""Reading files in full: each is hashed and fingerprinted in one pass, while earlier ones are matched."""

import time
from collections.abc import Callable, Iterable
from functools import partial

from provena_desktop.catalog import backlog as stored
from provena_desktop.catalog import contents, files
from provena_desktop.catalog.backlog import Unread
from provena_desktop.files.identity import is_unchanged, sha256_of
from provena_desktop.jobs.drive_queue import DriveQueue
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.jobs.workers import Task, Workers, count_cores
from provena_desktop.kinds import METHODS
from provena_desktop.library.scan.backlog import Backlog
from provena_desktop.library.scan.one_pass import hash_and_fingerprint
from provena_desktop.library.scan.pairing import Pairing
from provena_desktop.model.content import Reading
from provena_desktop.model.errors import Fault, Refusal

# Most threads that decode one file. More can finish a last large file sooner, and takes more memory.
_MOST_THREADS = 16
# Least seconds between index updates while files are being read. Fewer shows groups sooner, and slows the reading.
_BETWEEN_MATCHINGS = 2.0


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
        for file in backlog.in_reading_order(chosen):
            if file.content in self._stand_ins:
                self._stand_ins[file.content].append(file)
            else:
                self._stand_ins |= {file.content: []} if file.content else {}
                self._add(file)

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

    def _add(self, file: Unread, goes_first: bool = False) -> None:
        self._total += 1
        self._total_bytes += file.size
        self._queue.add(self._backlog.drive_of(file), file, goes_first=goes_first)

    def _task(self, file: Unread) -> Task | None:
        self._name = str(file.path)
        self._backlog.faults.pop(file.id, None)  # of its glimpse
        if file.id in self._failures:
            return Task(partial(sha256_of, file.path), partial(self._store_failure, file), partial(self._fail, file))
        with self._database.read() as transaction:
            if file.content and contents.is_decoded(transaction, file.content, METHODS, self._rate):
                self._finish(file)
                return None
        media, turns = self._backlog.media_of(file), self._backlog.turns_at(self._backlog.drive_of(file))
        work = partial(hash_and_fingerprint, file.path, media, self._backlog.settings, self._threads_for(file), turns)
        return Task(work, partial(self._store, file), partial(self._fail, file), file.size)

    def _threads_for(self, file: Unread) -> int:
        """Threads to decode a file with. One that is most of what is left gets several, so that no core idles."""
        cores = self._backlog.settings.workers or count_cores()
        its_cores = cores * file.size / max(self._total_bytes - self._read_bytes, 1)
        return min(round(its_cores) + 1, _MOST_THREADS) if cores > 1 and its_cores > 1 else 1

    def _store(self, file: Unread, outcome: tuple[str, Reading]) -> None:
        sha256, reading = outcome
        if is_unchanged(file.path, file.stamp):
            with self._database.write() as transaction:
                if file.content and file.content != contents.find(transaction, sha256):
                    files.note_rotted(transaction, file.id)
                else:
                    content = self._backlog.store_hashes(transaction, [(file, sha256)])[0].content or 0
                    stored.forget_glimpses(transaction, content)
                    if not contents.is_decoded(transaction, content, METHODS, self._rate):
                        contents.store_reading(transaction, content, self._rate, *reading)
                        self._backlog.decoded += 1
        self._finish(file)

    def _fail(self, file: Unread, problem: Refusal) -> None:
        """A file that cannot be decoded is still hashed, so that an identical one finds it."""
        if file.content is None and file.id not in self._failures and not isinstance(problem, Fault):
            self._failures[file.id] = problem
            self._queue.add(self._backlog.drive_of(file), file, goes_first=True)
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
        with self._database.read() as transaction:
            is_decoded = contents.is_decoded(transaction, file.content or 0, METHODS, self._rate)
        if not is_decoded:
            self._add(stand_ins.pop(0), goes_first=True)
        while is_decoded and stand_ins:
            self._backlog.files.pop(stand_ins.pop().id, None)
