"""Comparing videos' soundtracks with the sounds that the index proposes, for matches of kind `sound`."""

import logging
from collections import defaultdict, deque
from collections.abc import Sequence
from functools import partial

from provena_desktop.catalog import matches
from provena_desktop.catalog.matching import crowds, sounds
from provena_desktop.jobs.cluster import WorkerPool
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.jobs.workers import Task, beat
from provena_desktop.kinds.sound import by_sound_alone
from provena_desktop.kinds.steps import compare
from provena_desktop.library.library import Library
from provena_desktop.library.scan.pairing import COMPARING_SLOWNESS
from provena_desktop.library.scan.sound.indexing import SoundIndex
from provena_desktop.model.content import Fingerprinted
from provena_desktop.model.errors import DamagedFingerprint, Refusal
from provena_desktop.model.match import Kind, Match
from provena_desktop.model.thresholds import Thresholds

# The most recordings, and the most longer videos, that one soundtrack is compared with. Higher values list more pairs
# where very many share one sound, and each costs a comparison.
_MOST_RECORDINGS, _MOST_VIDEOS = 100, 16

_log = logging.getLogger(__name__)


class SoundPairing:
    """Has workers compare each soundtrack that has candidates. Run it once the pictures have been matched."""

    def __init__(self, library: Library) -> None:
        self._index = SoundIndex(library)
        self._database, self._thresholds = library.database, library.settings().thresholds
        self._crowds_of: dict[int, set[int]] = defaultdict(set)
        self.failed: set[int] = set()
        self.found = 0

    def run(self, workers: WorkerPool, job: Job) -> None:
        self._index.add_new_sounds(job)
        with self._database.read() as transaction:
            waiting = deque(sounds.waiting_videos(transaction))
            for number, crowd in enumerate(crowds.load(transaction) if waiting else ()):
                for member in crowd.members:
                    self._crowds_of[member].add(number)
        total = len(waiting)
        while waiting or workers.is_busy:
            while waiting and workers.has_room:
                workers.submit(self._task(waiting.popleft()))
            job.report(Stage.COMPARING, total - len(waiting), total)
            workers.collect()

    def _task(self, video: int) -> Task:
        with self._database.read() as transaction:
            proposed, own = sounds.load_candidates(transaction, video), matches.load_of(transaction, [video])
            copies = {match.seen_from(video).b.content for match in own if match.kind is Kind.COPY}
            # A crowd's members share pictures, though most pairs of them have no match to say so.
            others = [
                other
                for other in proposed[True]
                if other not in copies and self._crowds_of[video].isdisjoint(self._crowds_of[other])
            ]
            stored = sounds.load(transaction, [video, *proposed[False][:_MOST_RECORDINGS], *others[:_MOST_VIDEOS]])
        work = partial(_compare, stored.pop(video, None), list(stored.values()), self._thresholds)
        return Task(work, partial(self._store, video), partial(self._give_up, video), slowness=COMPARING_SLOWNESS)

    def _store(self, video: int, found: list[Match]) -> None:
        with self._database.write() as transaction:
            wanted = sounds.take_candidates(transaction, video)
            found = [match for match in found if match.a.content in wanted]
            matches.add(transaction, found)
        self.found += len(found)

    def _give_up(self, video: int, problem: Refusal) -> None:
        if isinstance(problem, DamagedFingerprint):
            raise problem
        _log.error("The sound of content %d could not be compared: %s", video, problem)
        self.failed.add(video)


def _compare(soundtrack: Fingerprinted | None, others: Sequence[Fingerprinted], thresholds: Thresholds) -> list[Match]:
    found: list[Match] = []
    for other in others:
        beat()
        found += compare(other, soundtrack, thresholds) if soundtrack else ()
    return by_sound_alone(found)
