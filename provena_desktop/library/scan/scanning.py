"""A scan: list the files, read the new ones, and match them."""

import logging
import time
from typing import NamedTuple

from provena_desktop.catalog import candidates, contents, settings
from provena_desktop.jobs.cluster import Cluster, WorkerPool, start_pool
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.jobs.workers import Workers
from provena_desktop.library.library import Library
from provena_desktop.library.scan.drift import Drift, note_batch
from provena_desktop.library.scan.growing import GrowingFiles
from provena_desktop.library.scan.headers import read_headers
from provena_desktop.library.scan.pairing import Pairing
from provena_desktop.library.scan.reading import FileReading
from provena_desktop.library.scan.repairing import with_repair
from provena_desktop.library.scan.retrying import retry_after_upgrade
from provena_desktop.library.scan.survey import survey
from provena_desktop.model.errors import Fault, Refusal
from provena_desktop.model.thresholds import Thresholds

MATCHING_VERSION = 3
"""The version of the way of matching. Raise it when that changes: the next scan matches again without decoding."""

# How long a deleted file's fingerprint is kept. Longer saves decoding a file that comes back, and takes more space.
_ORPHAN_SECONDS = 30 * 86_400
# Least seconds between index updates while files are being read. Fewer shows groups sooner, and slows the reading.
_BETWEEN_MATCHINGS = 2.0

_log = logging.getLogger(__name__)


class Scanned(NamedTuple):
    """What one scan did, and what it could not do."""

    read: int = 0
    """Files that were hashed."""
    decoded: int = 0
    moved: int = 0
    gone: int = 0
    matches: int = 0
    """New matches, exact copies aside."""
    uncompared: int = 0
    """Contents whose comparison failed. The log says why, and the next scan tries again."""
    warnings: tuple[Drift, ...] = ()
    faults: tuple[tuple[str, str], ...] = ()
    """Each file that the program itself failed on, with the cause. The next scan tries again."""

    @property
    def incomplete(self) -> Refusal | None:
        """Why the library is not up to date, if the program is to blame."""
        if self.faults:
            count, (name, cause) = len(self.faults), self.faults[0]
            return Fault(
                "The scan is incomplete. Files left unread: {0}, such as {1}, by {2}.", f"{count:,}", name, cause
            )
        return Refusal("The scan is incomplete: some videos could not be compared.") if self.uncompared else None


def scan(library: Library, job: Job, growing: GrowingFiles | None = None, exhaustive: bool = False) -> Scanned:
    """Brings the library up to date with its folders. It commits as it goes, so a cancelled or killed scan resumes.

    With `growing`, files that are still being written stay pending. `exhaustive` matches all again without the index.
    """

    def read_and_match() -> tuple[FileReading, Pairing]:
        reading, pairing = FileReading(library, chosen, growing), Pairing(library, job, chosen, exhaustive)
        with Workers(chosen.workers, job) as workers:
            _read(workers, reading, pairing, job)
            _match(workers, pairing, job)
            read_headers(library, workers)
        return reading, pairing

    with library.lock("scan", job):
        chosen = library.settings()
        with library.lock("listing", job):  # no keeper is renamed meanwhile
            changes = survey(library, job)
        retry_after_upgrade(library)
        _prepare(library, chosen.thresholds, exhaustive)
        reading, pairing = with_repair(library, job, read_and_match)
        pairing.prune_crowds()
        warnings = note_batch(library)
    counts = reading.done, reading.decoded, len(changes.moved), len(changes.gone), pairing.found, len(pairing.failed)
    scanned = Scanned(*counts, warnings, tuple(reading.faults))
    if any(scanned):
        _log.info("%s", scanned)
    return scanned


def match_new_contents(library: Library, job: Job, scheduler: str | None = None) -> int:
    """Matches the stored fingerprints that are still waiting, without walking the folders. Counts the new matches."""
    with library.lock("scan", job):
        chosen = library.settings()
        _prepare(library, chosen.thresholds, exhaustive=False)
        with start_pool(chosen.workers, job, scheduler) as pool:
            pairing = Pairing(library, job, chosen, cluster=pool if isinstance(pool, Cluster) else None)
            _match(pool, pairing, job)
        pairing.prune_crowds()
    if pairing.failed:
        raise Refusal(
            "{0} videos could not be compared. The log says why; a scan tries again.", f"{len(pairing.failed):,}"
        )
    return pairing.found


def renew_old_matches(library: Library, job: Job) -> None:
    """Matches again if an earlier release made the matches, since no drop may rest on those. It decodes nothing."""
    with library.database.read() as transaction:
        version, *_ = settings.get(transaction, "matched_with", [MATCHING_VERSION])
    if version != MATCHING_VERSION:
        match_new_contents(library, job)


def _read(workers: Workers, reading: FileReading, pairing: Pairing, job: Job) -> None:
    next_matching = 0.0
    while reading.done < reading.total:
        if (now := time.monotonic()) >= next_matching:
            pairing.propose(is_quiet=True)
            next_matching = now + max(_BETWEEN_MATCHINGS, 10 * (time.monotonic() - now))
        while workers.has_room and (task := pairing.next_task() or reading.next_task()):
            workers.submit(task)
        share = (reading.done_bytes + workers.weight_done) / max(reading.total_bytes, 1)
        job.report(Stage.READING, reading.done, reading.total, share, reading.name)
        if workers.is_busy:
            workers.collect()


def _match(pool: WorkerPool, pairing: Pairing, job: Job) -> None:
    pairing.propose(is_quiet=False)
    while True:
        while pool.has_room and (task := pairing.next_task()):
            pool.submit(task)
        if not pool.is_busy:
            return
        job.report(Stage.COMPARING, pairing.done, pairing.total)
        pool.collect()


def _prepare(library: Library, thresholds: Thresholds, exhaustive: bool) -> None:
    """Forgets the matches that no longer hold, and the contents that have long had no file."""
    now, basis = time.time(), [MATCHING_VERSION, thresholds.distance, thresholds.votes, thresholds.motion]
    with library.database.write() as transaction:
        if exhaustive or settings.get(transaction, "matched_with") != basis:
            candidates.start_over(transaction)
            settings.put(transaction, "segments", [])
            settings.put(transaction, "matched_with", basis)
        contents.note_orphans(transaction, now)
        contents.forget_orphans(transaction, now - _ORPHAN_SECONDS)
