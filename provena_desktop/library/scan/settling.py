"""The part of a scan that settles near misses, by decoding a little of both files.

A match's rule says whether it has been settled, so a scan that was stopped goes on with the rest.
"""

import logging
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from provena_desktop.catalog import contents, files, matches
from provena_desktop.files.identity import is_unchanged
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.jobs.workers import Task, Workers
from provena_desktop.kinds import steps
from provena_desktop.library.library import Library
from provena_desktop.library.scan.pairing import COMPARING_SLOWNESS
from provena_desktop.model.content import Fingerprinted
from provena_desktop.model.errors import DamagedFingerprint, Fault, Refusal, Unreadable
from provena_desktop.model.files import File
from provena_desktop.model.inventory import ContentPair, pair_of
from provena_desktop.model.match import Kind, Match, in_time_order
from provena_desktop.model.near_misses import REFUTED, SETTLED, Shortlists, given_up, is_near_miss, promise

_log = logging.getLogger(__name__)


def settle_near_misses(library: Library, workers: Workers, job: Job) -> None:
    """Decodes the likeliest near misses of each content. One whose file is offline waits for a later scan."""
    settling = _Settling(library)
    while settling.waiting or workers.is_busy:
        while settling.waiting and workers.has_room:
            if task := settling.next_task():
                workers.submit(task)
        if workers.is_busy:
            job.report(Stage.COMPARING, settling.done, settling.done + len(settling.waiting) + 1)
            workers.collect()


def settled_for_now(
    library: Library,
    workers: Workers,
    sides: tuple[Fingerprinted, Fingerprinted],
    paths: Iterable[Path | None],
    found: list[Match],
) -> list[Match]:
    """What a scan has made or would make of two contents' matches. Nothing is stored."""
    if not any(map(is_near_miss, found)):
        return found
    settings, (a, b), (a_path, b_path) = library.settings(), sides, paths
    if settings.near_misses and a_path and b_path:
        try:
            return workers.call(partial(steps.settle, sides, (a_path, b_path), settings.thresholds))
        except Unreadable:
            return given_up(found)
    stored = [match.seen_from(a.content) for match in _stored(library, (a.content, b.content))]
    return in_time_order(stored) if any(match.rule in SETTLED for match in stored) else found


def readable_file(library: Library, content: int) -> File | None:
    """A file that holds a content, is at hand, and is as it was when it was read."""
    followed = library.folders()
    with library.database.read() as transaction:
        holders = files.load_of_contents(transaction, followed, [content])
    return next((file for file in holders if file.is_at_hand and is_unchanged(file.path, file.stamp)), None)


def _stored(library: Library, pair: ContentPair) -> list[Match]:
    with library.database.read() as transaction:
        return [match for match in matches.load_among(transaction, pair).values() if match.kind is not Kind.SOUND]


class _Settling:
    """The pairs that are still to be decoded. More have their turn as others turn out copies."""

    def __init__(self, library: Library) -> None:
        self._library, self._settings = library, library.settings()
        with library.database.read() as transaction:
            near = matches.load_near_misses(transaction) if self._settings.near_misses else []
            near = [match for match in near if is_near_miss(match) or match.rule in REFUTED]
            self._in_doubt = {_pair(match) for match in near if is_near_miss(match)}
            ids = {content for match in near for content in _pair(match)} if self._in_doubt else set()
            known = contents.load(transaction, ids - contents.orphans(transaction)) if ids else {}

        def rank(match: Match) -> tuple[float, list[str]]:  # IDs depend on the order of reading, so they break no tie
            return -promise(match), sorted(known[content].sha256 or "" for content in _pair(match))

        ranked = sorted((match for match in near if known.keys() >= set(_pair(match))), key=rank)
        self._shortlists = Shortlists(list(dict.fromkeys(map(_pair, ranked))), self._settings.near_misses)
        self.waiting: list[ContentPair] = []
        self.done = 0
        self._call_up(known)

    def next_task(self) -> Task | None:
        pair = self.waiting.pop()
        one, other = (readable_file(self._library, content) for content in pair)
        with self._library.database.read() as transaction:
            stored = contents.load_fingerprinted(transaction, pair)
        if not one or not other or len(stored) < 2:
            return None
        sides, paths = (stored[pair[0]], stored[pair[1]]), (one.path, other.path)
        return Task(
            partial(steps.settle, sides, paths, self._settings.thresholds),
            partial(self._store, pair, (one, other)),
            partial(self._give_up, pair, (one, other)),
            slowness=COMPARING_SLOWNESS,
        )

    def _call_up(self, ids: Iterable[int]) -> None:
        due = [pair for pair in self._shortlists.of(ids) if pair in self._in_doubt]
        self._in_doubt.difference_update(due)
        self.waiting += due

    def _store(self, pair: ContentPair, read: tuple[File, File], found: list[Match]) -> None:
        self.done += 1
        if not all(is_unchanged(file.path, file.stamp) for file in read):
            return
        found = given_up(found)
        with self._library.database.write() as transaction:
            matches.replace_between(transaction, pair, found)
        if not any(match.rule in REFUTED for match in found):
            self._shortlists.remove(pair)
            self._call_up(pair)

    def _give_up(self, pair: ContentPair, read: tuple[File, File], problem: Refusal) -> None:
        if isinstance(problem, DamagedFingerprint):
            raise problem
        _log.warning("%r and %r could not be decoded side by side: %s", read[0].name, read[1].name, problem)
        if not isinstance(problem, Fault):  # which a later release may not have, so the pair stays in doubt
            self._store(pair, read, _stored(self._library, pair))


def _pair(match: Match) -> ContentPair:
    return pair_of(match.a.content, match.b.content)
