"""A scan: list the files, then find the identical ones, the likely copies, and all the rest."""

import logging
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from provena_desktop.catalog import candidates, contents, settings
from provena_desktop.jobs.cluster import Cluster, WorkerPool, start_pool
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.jobs.workers import Workers
from provena_desktop.library.library import Library
from provena_desktop.library.projects.using import note_projects
from provena_desktop.library.scan.backlog import Backlog
from provena_desktop.library.scan.drift import Drift, note_batch
from provena_desktop.library.scan.exact import find_identical
from provena_desktop.library.scan.growing import GrowingFiles
from provena_desktop.library.scan.headers import read_headers
from provena_desktop.library.scan.repairing import with_repair
from provena_desktop.library.scan.retrying import retry_after_upgrade
from provena_desktop.library.scan.survey import survey
from provena_desktop.model.errors import Fault, Refusal
from provena_desktop.model.stages import ScanStage
from provena_desktop.model.thresholds import Thresholds

if TYPE_CHECKING:  # it loads NumPy, which the exact stage does without
    from provena_desktop.library.scan.pairing import Pairing

MATCHING_VERSION = 4
"""The version of the way of matching. Raise it when that changes: the next scan matches its fingerprints again."""

# How long a deleted file's fingerprint is kept. Longer saves decoding a file that comes back, and takes more space.
_ORPHAN_SECONDS = 30 * 86_400
# Least seconds, and multiple of the listing's time, that the full stage runs before it gives way to a new scan. Lower
# values show new files sooner, and leave it less of the time.
_LEAST_RUN, _RUN_PER_SURVEY = 10.0, 10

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


class _Matched(NamedTuple):
    matches: int = 0
    uncompared: int = 0
    warnings: tuple[Drift, ...] = ()


def scan(
    library: Library,
    job: Job,
    growing: GrowingFiles | None = None,
    exhaustive: bool = False,
    until: ScanStage = ScanStage.FULL,
    is_outdated: Callable[[], bool] = lambda: False,
    hears_videos: bool = True,
) -> Scanned:
    """Brings the library up to date with its folders. It commits as it goes, so a cancelled or killed scan resumes.

    With `growing`, files that are still being written stay pending. `exhaustive` matches all again without the index.
    If `is_outdated` says that the folders have changed, the full stage ends early, for a new scan to go first.
    Without `hears_videos` it takes no soundtracks, which serve only matches of kind `sound`.
    """
    job.begin(None)
    with library.lock("scan", job), Workers((chosen := library.settings()).workers, job) as hashers:
        began = time.monotonic()
        if until is ScanStage.EXACT:  # their start would be much of its time
            hashers.warm_up()
        with library.lock("listing", job):  # no keeper is renamed meanwhile
            changes = survey(library, job)
        note_projects(library, job)
        if until is not ScanStage.EXACT:
            retry_after_upgrade(library)
        _note_orphans(library)
        backlog, matched = Backlog(library, chosen, growing), _Matched()
        least_run = max(_LEAST_RUN, _RUN_PER_SURVEY * (time.monotonic() - began))
        job.begin(ScanStage.EXACT)
        find_identical(backlog, hashers, job)
        hashers.stop()
        backlog.note_ended(ScanStage.EXACT)
        if until is not ScanStage.EXACT:
            matched = _decode(
                backlog, job, exhaustive, until, hears_videos, lambda run: run > least_run and is_outdated()
            )
    counts = len(backlog.read), backlog.decoded, len(changes.moved), len(changes.gone)
    scanned = Scanned(*counts, *matched, tuple(backlog.faults.values()))
    if any(scanned):
        _log.info("%s", scanned)
    return scanned


def match_new_contents(library: Library, job: Job, scheduler: str | None = None) -> int:
    """Matches the stored fingerprints that are still waiting, without walking the folders. Counts the new matches."""
    from provena_desktop.library.scan.pairing import Pairing

    with library.lock("scan", job):
        chosen = library.settings()
        _prepare(library, chosen.thresholds, exhaustive=False)
        _note_orphans(library)
        with start_pool(chosen.workers, job, scheduler) as pool:
            pairing = Pairing(library, job, chosen, cluster=pool if isinstance(pool, Cluster) else None)
            _match(pool, pairing, job)
            pairing.prune_crowds()
            matched = _match_soundtracks(library, pool, pairing, job)
    if matched.uncompared:
        raise Refusal(
            "{0} videos could not be compared. The log says why; a scan tries again.", f"{matched.uncompared:,}"
        )
    return matched.matches


def renew_old_matches(library: Library, job: Job) -> None:
    """Matches again if an earlier release made the matches, since no drop may rest on those. It decodes nothing."""
    with library.database.read() as transaction:
        version, *_ = settings.get(transaction, "matched_with", [MATCHING_VERSION])
    if version != MATCHING_VERSION:
        match_new_contents(library, job)


def _decode(
    backlog: Backlog,
    job: Job,
    exhaustive: bool,
    until: ScanStage,
    hears_videos: bool,
    gives_way: Callable[[float], bool],
) -> _Matched:
    """Runs the stages that decode. `gives_way` is asked with the seconds that the full stage has run."""
    from provena_desktop.library.scan.pairing import Pairing
    from provena_desktop.library.scan.quick import find_likely
    from provena_desktop.library.scan.reading import FileReading
    from provena_desktop.library.scan.settling import settle_near_misses
    from provena_desktop.library.scan.sound.listening import take_soundtracks

    library = backlog.library

    def read_and_match() -> _Matched:
        pairing = Pairing(library, job, backlog.settings, exhaustive)
        with Workers(backlog.settings.workers, job) as workers:
            job.begin(ScanStage.QUICK)
            find_likely(backlog, workers, pairing, job)
            _match(workers, pairing, job)
            read_headers(library, workers)
            settle_near_misses(library, workers, job)
            backlog.note_ended(ScanStage.QUICK)
            began = time.monotonic()
            if until is ScanStage.FULL and backlog.files:
                job.begin(ScanStage.FULL)
                reading = FileReading(backlog, backlog.files.values(), is_background=True)
                reading.run(workers, pairing, job, lambda: gives_way(time.monotonic() - began))
                _match(workers, pairing, job)
                read_headers(library, workers)
                settle_near_misses(library, workers, job)
            pairing.prune_crowds()
            settle_near_misses(library, workers, job)  # those that crowds have gained
            if hears_videos and until is ScanStage.FULL and not backlog.files:
                take_soundtracks(backlog, workers, job, lambda: gives_way(time.monotonic() - began))
            return _match_soundtracks(library, workers, pairing, job)

    _prepare(library, backlog.settings.thresholds, exhaustive)
    matched = with_repair(library, job, read_and_match)
    return matched._replace(warnings=() if backlog.files else note_batch(library))


def _match(pool: WorkerPool, pairing: "Pairing", job: Job) -> None:
    pairing.propose(is_quiet=False)
    while True:
        while pool.has_room and (task := pairing.next_task()):
            pool.submit(task)
        if not pool.is_busy:
            return
        job.report(Stage.COMPARING, pairing.done, pairing.total)
        pool.collect()


def _match_soundtracks(library: Library, pool: WorkerPool, pairing: "Pairing", job: Job) -> _Matched:
    """The last of the matching, since videos whose pictures match need no match of sound. Sums up all of it."""
    from provena_desktop.library.scan.sound.pairing import SoundPairing

    by_sound = SoundPairing(library)
    by_sound.run(pool, job)
    return _Matched(pairing.found + by_sound.found, len(pairing.failed | by_sound.failed))


def _prepare(library: Library, thresholds: Thresholds, exhaustive: bool) -> None:
    """Forgets the matches that no longer hold."""
    basis = [MATCHING_VERSION, thresholds.distance, thresholds.votes, thresholds.motion]
    with library.database.write() as transaction:
        if exhaustive or settings.get(transaction, "matched_with") != basis:
            candidates.start_over(transaction)
            for index in "segments", "sound_segments":
                settings.put(transaction, index, [])
            settings.put(transaction, "matched_with", basis)


def _note_orphans(library: Library) -> None:
    """Notes the contents that have no file, and forgets those that have long had none."""
    with library.database.write() as transaction:
        contents.note_orphans(transaction, now := time.time())
        contents.forget_orphans(transaction, now - _ORPHAN_SECONDS)
