"""A scan: list the files, read the new ones, and match them."""

import logging
import time
from typing import NamedTuple

from provena_desktop.catalog import candidates, matches, settings, videos
from provena_desktop.library.drift import Drift, note_batch
from provena_desktop.library.job import Job, Stage
from provena_desktop.library.library import Library
from provena_desktop.library.pairing import Pairing
from provena_desktop.library.reading import FileReading
from provena_desktop.library.settling import Settling
from provena_desktop.library.survey import survey
from provena_desktop.library.workers import Workers
from provena_desktop.model.groups import CROWD
from provena_desktop.model.thresholds import Thresholds

MATCHING = 1
"""Raise this when the way of matching changes. The next scan then matches again without decoding."""

_ORPHAN_SECONDS = 30 * 86_400  # for which a deleted file's fingerprint is kept, in case it comes back
_BETWEEN_MATCHINGS = 2.0  # seconds, so that groups appear while files are still being read

_log = logging.getLogger(__name__)


class Scanned(NamedTuple):
    read: int = 0
    """Files that were hashed."""
    decoded: int = 0
    moved: int = 0
    gone: int = 0
    matches: int = 0
    """New ones, exact copies aside."""
    uncompared: int = 0
    """Videos whose comparison failed. The log says why, and the next scan tries again."""
    warnings: tuple[Drift, ...] = ()


def scan(library: Library, job: Job, settling: Settling | None = None, exhaustive: bool = False) -> Scanned:
    """Commits as it goes, so a scan that is cancelled or killed resumes.

    With `settling`, files that are still being written stay pending. `exhaustive` matches all again without the index.
    """
    with library.lock("scan", job):
        chosen = library.settings()
        changes = survey(library, job)
        _prepare(library, chosen.thresholds, exhaustive)
        reading, pairing = FileReading(library, chosen.rate, settling), Pairing(library, job, chosen, exhaustive)
        with Workers(chosen.workers, job) as workers:
            _work(workers, reading, pairing, job)
        pairing.prune_crowds()
        warnings = note_batch(library)
    counts = reading.done, reading.decoded, len(changes.moved), len(changes.gone), pairing.found, len(pairing.failed)
    scanned = Scanned(*counts, warnings)
    if any(scanned):
        _log.info("%s", scanned)
    return scanned


def _work(workers: Workers, reading: FileReading, pairing: Pairing, job: Job) -> None:
    next_matching = 0.0
    while True:
        is_read = reading.done == reading.total
        if (now := time.monotonic()) >= next_matching or (is_read and not workers.is_busy):
            pairing.propose(is_quiet=not is_read)
            next_matching = now + max(_BETWEEN_MATCHINGS, 10 * (time.monotonic() - now))
        while workers.has_room and (task := pairing.next_task() or reading.next_task()):
            workers.submit(task)
        if is_read and not workers.is_busy:
            return
        if is_read:
            job.report(Stage.COMPARING, pairing.done, pairing.total)
        else:
            share = (reading.done_bytes + workers.weight_done) / max(reading.total_bytes, 1)
            job.report(Stage.READING, reading.done, reading.total, share, reading.name)
        if workers.is_busy:
            workers.collect()


def _prepare(library: Library, thresholds: Thresholds, exhaustive: bool) -> None:
    """Forgets the matches that no longer hold."""
    now, basis = time.time(), [MATCHING, thresholds.distance, thresholds.votes, thresholds.motion]
    with library.database.write() as transaction:
        if exhaustive or settings.get(transaction, "matched_with") != basis:
            candidates.start_over(transaction)
            settings.put(transaction, "segments", [])
            settings.put(transaction, "matched_with", basis)
        for orphan in videos.note_orphans(transaction, now):
            # A crowd that has lost its representative needs another.
            if len(own := matches.load_of(transaction, [orphan])) >= CROWD:
                videos.unmatch(transaction, {side.video for match in own for side in (match.a, match.b)} - {orphan})
        videos.forget_orphans(transaction, now - _ORPHAN_SECONDS)
