"""The exact stage: sizes first, then a peek at files of equal size, then SHA-256 for those that still agree."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from provena_desktop.catalog import backlog as stored
from provena_desktop.catalog.backlog import Unread
from provena_desktop.files.identity import LARGE, PEEK, hash_alike, peek_of, read_each, sha256_if_unchanged
from provena_desktop.files.volumes import Drive
from provena_desktop.jobs.drive_queue import DriveQueue
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.jobs.workers import Task, Workers
from provena_desktop.library.scan.backlog import Backlog
from provena_desktop.model.errors import Fault, Refusal
from provena_desktop.model.files import IN_CLOUD

# The most files and bytes in one task and one transaction. More is quicker, and shares out less evenly.
_LOT_FILES, _LOT_BYTES = 2000, 32 << 20
# The most files that are read side by side and compared. More hashes less, and leaves more to do again if one differs.
_MOST_ALIKE = 8
# The bytes that opening a file or peeking at it counts for.
_OPENING = 16 << 10


def find_identical(backlog: Backlog, workers: Workers, job: Job) -> None:
    """Hashes each new file that may be the same as another file, or as a content whose files have gone."""
    new = [file for file in backlog.files.values() if file.content is None]
    if not new:
        return
    sizes = Counter(file.size for file in new)
    with backlog.library.database.read() as transaction:
        rivals = stored.rivals(transaction, sizes, backlog.online)
        unseen = stored.orphans_sizes(transaction) | {0}  # the sizes of what cannot be peeked at
    at_hand = {file.id for file in rivals if file.folder in backlog.online and file.problem != IN_CLOUD}
    best_last = sorted(rivals, key=lambda file: (file.peek is not None, file.id in at_hand))
    rivals = list({file.content or -file.id: file for file in best_last}.values())
    sizes.update(file.size for file in rivals)
    unseen |= {size for size, count in sizes.items() if size <= PEEK and count > 1}
    unseen |= {file.size for file in rivals if file.peek is None and file.id not in at_hand}

    contested = [file for file in (*new, *rivals) if sizes[file.size] > 1 and file.size not in unseen]
    peeks = _peeks(backlog, workers, job, contested)
    unseen |= {file.size for file in contested if file.id not in peeks}
    alike = Counter((file.size, peeks.get(file.id)) for file in contested)
    doubtful = [file for file in new if file.size in unseen or alike[file.size, peeks.get(file.id)] > 1]

    def store(hashed: list[tuple[Unread, str]]) -> None:
        with backlog.library.database.write() as transaction:
            backlog.store_hashes(transaction, hashed)

    _Reads(backlog, store, backlog.store_problem, is_whole=True).run(workers, job, doubtful)


def _peeks(backlog: Backlog, workers: Workers, job: Job, files: Sequence[Unread]) -> dict[int, int]:
    """By file ID, the peek at each file that could be read."""
    peeks = {file.id: file.peek for file in files if file.peek is not None}

    def store(peeked: list[tuple[Unread, int]]) -> None:
        peeks.update((file.id, peek) for file, peek in peeked)
        if large := [each for each in peeked if each[0].size > LARGE]:  # another is as quick to take again
            with backlog.library.database.write() as transaction:
                stored.store_peeks(transaction, large)

    # What is wrong with a file is told when it is hashed.
    unknown = [file for file in files if file.peek is None]
    _Reads(backlog, store, lambda *_: None, is_whole=False).run(workers, job, unknown)
    return peeks


class _Reads:
    """Has workers read files in lots: one at a time on a slow drive, and separate drives side by side."""

    def __init__(
        self,
        backlog: Backlog,
        store: Callable[[list[tuple[Unread, Any]]], None],
        fail: Callable[[Unread, Refusal], None],
        is_whole: bool,
    ) -> None:
        """With `is_whole` the files are hashed, and otherwise peeked at."""
        self._backlog, self._store, self._fail, self._is_whole = backlog, store, fail, is_whole
        self._queue = DriveQueue(self._task)
        self._done = self._done_bytes = 0

    def run(self, workers: Workers, job: Job, files: Sequence[Unread]) -> None:
        by_drive = defaultdict[Drive, list[Unread]](list)
        for _, run in groupby(files, lambda file: (file.folder, file.identity.partition(":")[0])):
            together = list(run)
            by_drive[self._backlog.drive_of(together[0])] += together
        for drive, own in by_drive.items():
            for lot in self._lots(own, may_compare=self._is_whole and not drive.is_slow):
                self._queue.add(drive, lot, drive.is_slow)
        total = self._cost(files)
        while self._queue:
            while workers.has_room and (task := self._queue.next_task()):
                workers.submit(task)
            job.report(Stage.HASHING, self._done, len(files), (self._done_bytes + workers.weight_done) / total)
            workers.collect()

    def _cost(self, files: Sequence[Unread]) -> int:
        return _OPENING * len(files) + (sum(file.size for file in files) if self._is_whole else 0)

    def _lots(self, files: Sequence[Unread], may_compare: bool) -> Iterator[list[Unread]]:
        """With `may_compare`, large files of one size are a lot of their own, and go first."""
        large = sorted((file for file in files if may_compare and file.size > _LOT_BYTES), key=lambda file: -file.size)
        for _, same_size in groupby(large, lambda file: file.size):
            alike = list(same_size)
            yield from (alike[first : first + _MOST_ALIKE] for first in range(0, len(alike), _MOST_ALIKE))
        lot, size = list[Unread](), 0
        for file in (file for file in files if not (may_compare and file.size > _LOT_BYTES)):
            lot.append(file)
            size += file.size * self._is_whole
            if len(lot) >= _LOT_FILES or size >= _LOT_BYTES:
                yield lot
                lot, size = [], 0
        if lot:
            yield lot

    def _task(self, lot: list[Unread]) -> Task:
        if self._is_whole:
            stamped = [(file.name, file.size, file.modified_ns) for file in lot]
            are_alike = lot[0].size > _LOT_BYTES and len({file.size for file in lot}) == 1
            if are_alike and not self._backlog.drive_of(lot[0]).is_slow:
                return Task(
                    partial(hash_alike, stamped), partial(self._take, lot), partial(self._split, lot), self._cost(lot)
                )
            work = partial(read_each, sha256_if_unchanged, stamped)
            return Task(work, partial(self._take, lot), partial(self._split, lot), lot[-1].size)
        peek = partial(read_each, peek_of, [(file.name, file.size) for file in lot])
        return Task(peek, partial(self._take, lot), partial(self._split, lot))

    def _take(self, lot: list[Unread], outcomes: list[Any]) -> None:
        self._done += len(lot)
        self._done_bytes += self._cost(lot)
        found = []
        for file, outcome in zip(lot, outcomes, strict=True):
            if isinstance(outcome, Refusal):
                self._fail(file, outcome)
            elif outcome is not None:
                found.append((file, outcome))
        if found:
            self._store(found)

    def _split(self, lot: list[Unread], problem: Refusal) -> None:
        """A worker that hung does not say on which file, so the lot is tried again by halves."""
        if len(lot) == 1 or isinstance(problem, Fault):
            self._take(lot, [problem] * len(lot))
            return
        for half in lot[len(lot) // 2 :], lot[: len(lot) // 2]:
            self._queue.add(self._backlog.drive_of(lot[0]), half, goes_first=True)
