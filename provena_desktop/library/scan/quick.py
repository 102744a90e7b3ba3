"""The quick stage: light files are read in full, and heavy ones only if a glimpse of them finds a candidate."""

from functools import partial
from itertools import filterfalse

from provena_desktop.catalog import backlog as stored
from provena_desktop.catalog import contents
from provena_desktop.catalog.backlog import Unread
from provena_desktop.catalog.matching import candidates
from provena_desktop.files.identity import is_unchanged
from provena_desktop.index.glimpses import Glimpses
from provena_desktop.jobs.drive_queue import DriveQueue
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.jobs.workers import Task, Workers, count_cores
from provena_desktop.kinds import MEDIA, steps
from provena_desktop.library.scan.backlog import Backlog
from provena_desktop.library.scan.indexing import Index
from provena_desktop.library.scan.pairing import Pairing
from provena_desktop.library.scan.reading import FileReading
from provena_desktop.model.content import Glimpse
from provena_desktop.model.errors import Fault, Refusal
from provena_desktop.model.messages import text_of

# Decoding costs about as much as a file weighs. Higher values of these three find more copies in this stage, slowly.
# Bytes up to which a file is light whatever it holds, since a glimpse would save little.
SMALL_BYTES = 12_000_000
# A larger one is light if it has fewer bits a second than cameras write, up to this many bytes.
LIGHT_BIT_RATE, LIGHT_BYTES = 6_000_000, 250_000_000
_GLIMPSED = {medium.name for medium in MEDIA if not medium.is_timeless}


def find_likely(backlog: Backlog, workers: Workers, pairing: Pairing, job: Job) -> None:
    """Reads the light files, and the heavy ones that have a candidate, until no more have."""
    holders: dict[int, list[Unread]] = {}
    """The files of each content, or of each file that has none yet."""
    for file in backlog.files.values():
        holders.setdefault(file.content or -file.id, []).append(file)
    heavy = _Glimpsing(backlog).run(workers, job, holders)
    chosen = holders.keys() - heavy.keys()
    while True:
        if heavy:
            pairing.propose(is_quiet=False)
            chosen |= _with_candidates(backlog, heavy, job)
        if not chosen:
            return
        FileReading(backlog, (file for key in chosen for file in holders[key])).run(workers, pairing, job)
        heavy, chosen = {key: glimpse for key, glimpse in heavy.items() if key not in chosen}, set()


def _with_candidates(backlog: Backlog, heavy: dict[int, Glimpse], job: Job) -> set[int]:
    """The keys of the glimpses that resemble each other, or a content that has been read in full."""
    threads, keys = backlog.settings.workers or count_cores(), list(heavy)
    glimpses = Glimpses(list(heavy.values()), threads, job.check)
    hits = [hit for segment in Index(backlog.library, threads).segments() for hit in glimpses.hits_in(segment)]
    with backlog.library.database.read() as transaction:
        known = candidates.media_by_serial(transaction, (serial for _, serial in hits))
        gone = contents.orphans(transaction)
    present = {serial for serial, (content, medium) in known.items() if content not in gone and medium in _GLIMPSED}
    places = {place for place, serial in hits if serial in present}
    return {keys[place] for place in places | glimpses.alike()}


class _Glimpsing:
    """Has workers glimpse the heavy files, one at a time on a slow drive."""

    def __init__(self, backlog: Backlog) -> None:
        self._backlog, self._database = backlog, backlog.library.database
        self._glimpses: dict[int, Glimpse] = {}
        self._done = 0

    def run(self, workers: Workers, job: Job, holders: dict[int, list[Unread]]) -> dict[int, Glimpse]:
        """The glimpse of each key whose files are heavy. One that cannot be opened has an empty one."""
        with self._database.read() as transaction:
            known = stored.load_glimpses(transaction)
        self._glimpses = {key: known[file.id] for key, own in holders.items() for file in own if file.id in known}
        large = (own[0] for key, own in holders.items() if key not in self._glimpses and own[0].size > SMALL_BYTES)
        queue, waiting = (
            DriveQueue(self._task),
            self._backlog.in_reading_order(filterfalse(self._backlog.is_timeless, large)),
        )
        for file in waiting:
            drive = self._backlog.drive_of(file)
            queue.add(drive, file, drive.is_slow)
        while queue:
            while workers.has_room and (task := queue.next_task()):
                workers.submit(task)
            job.report(Stage.GLIMPSING, self._done, len(waiting))
            workers.collect()
        return self._glimpses

    def _task(self, file: Unread) -> Task:
        least_bit_rate = LIGHT_BIT_RATE if file.size <= LIGHT_BYTES else 0
        work = partial(steps.glimpse_file, file.path, least_bit_rate, self._backlog.media_of(file))
        return Task(work, partial(self._store, file), partial(self._fail, file))

    def _store(self, file: Unread, glimpse: Glimpse | None) -> None:
        self._done += 1
        if glimpse is None:
            return
        self._glimpses[file.content or -file.id] = Glimpse(glimpse.hashes, glimpse.tokens)
        if is_unchanged(file.path, file.stamp):
            with self._database.write() as transaction:
                stored.store_glimpse(transaction, file, glimpse)
                if file.content and glimpse.facts:
                    contents.store_stated(transaction, file.content, glimpse.facts, glimpse.thumbnail)

    def _fail(self, file: Unread, problem: Refusal) -> None:
        """The full stage may yet read it, or will say what is wrong. Nothing is stored, since the cause may pass."""
        self._done += 1
        self._glimpses[file.content or -file.id] = Glimpse()
        if isinstance(problem, Fault):
            self._backlog.faults[file.id] = str(file.path), text_of(problem)
