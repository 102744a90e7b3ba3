"""The part of a scan that turns new fingerprints into matches."""

import logging
from collections import deque
from functools import partial

from provena_desktop.catalog import candidates, contents, crowds, matches
from provena_desktop.catalog.contents import load_fingerprinted
from provena_desktop.index import crowd
from provena_desktop.index.crowd import Choice
from provena_desktop.jobs.cluster import Cluster
from provena_desktop.jobs.job import Job
from provena_desktop.jobs.workers import Task, count_cores
from provena_desktop.library.library import Library
from provena_desktop.library.scan.comparing import compare_chosen
from provena_desktop.library.scan.crowds import settle_crowds
from provena_desktop.library.scan.indexing import Index
from provena_desktop.library.scan.sound.indexing import SoundIndex
from provena_desktop.model.errors import DamagedFingerprint, Refusal
from provena_desktop.model.inventory import CROWD
from provena_desktop.model.match import Match
from provena_desktop.model.settings import Settings

# Contents whose candidates are loaded together, and the cost at which a task is full, in pairs of imported contents.
# More means fewer transactions, but more memory and coarser progress.
_AT_ONCE = 1000
# The cost of comparing a decoded pair, in imported pairs. Higher puts fewer decoded pairs in a task.
_DECODED_COST = 100
# Multiple of a worker's usual time limit, since two long contents are compared without a sign of progress. Lower values
# take a slow comparison for a hang.
COMPARING_SLOWNESS = 30

_log = logging.getLogger(__name__)


class Pairing:
    """Hands out the tasks that compare the candidate pairs, and stores the matches that they find."""

    def __init__(
        self, library: Library, job: Job, settings: Settings, exhaustive: bool = False, cluster: Cluster | None = None
    ) -> None:
        self._library, self._database, self._job, self._thresholds = library, library.database, job, settings.thresholds
        self._index, self._exhaustive = Index(library, settings.workers or count_cores(), cluster), exhaustive
        self._sounds = SoundIndex(library)
        self._waiting: deque[tuple[int, Choice, int]] = deque()
        self._taken: set[int] = set()
        self._representatives: set[int] = set()
        self._may_have_more = True
        self.failed: set[int] = set()
        self.done = self.total = self.found = 0

    def propose(self, is_quiet: bool) -> None:
        """Indexes the new contents, which adds their candidates to the work. With `is_quiet`, reports no progress."""
        added = self._index.add_new_contents(self._job, is_quiet, self._exhaustive)
        if added + self._sounds.add_new_sounds(self._job, is_quiet) or not self.total:
            self._may_have_more = True
            with self._database.read() as transaction:
                self.total = self.done + candidates.count(transaction)

    def next_task(self) -> Task | None:
        if not self._waiting and self._may_have_more:
            self._load()
        choices: dict[int, Choice] = {}
        cost = 0
        while self._waiting and cost < _AT_ONCE:
            query, choice, own_cost = self._waiting.popleft()
            choices[query] = choice
            cost += own_cost
        if not choices:
            return None
        with self._database.read() as transaction:
            targets = (target for choice in choices.values() for part in choice for target in part)
            stored = load_fingerprinted(transaction, {*choices, *targets})
        # A content that has been decoded anew since may have lost its fingerprint.
        choices = {
            query: Choice(*([target for target in part if target in stored and query in stored] for part in choice))
            for query, choice in choices.items()
        }
        work = partial(
            compare_chosen, {query: choices[query] for query in choices.keys() & stored}, stored, self._thresholds
        )
        return Task(
            work, partial(self._store, set(choices)), partial(self._give_up, set(choices)), slowness=COMPARING_SLOWNESS
        )

    def prune_crowds(self) -> None:
        """Matches each crowd with its leaders, and removes what its first hundred made needlessly with each other."""
        for representative in sorted(self._representatives):
            with self._database.write() as transaction:
                own = matches.load_of(transaction, [representative])
                members = {side.content for match in own for side in (match.a, match.b)}
                leaders = {leader for known in crowds.load(transaction) for leader in known.leaders} - {representative}
                among = matches.load_among(transaction, members - leaders)
                matches.remove(transaction, crowd.needless(representative, among))
        self.found += settle_crowds(self._library, self._job)

    def _load(self) -> None:
        with self._database.read() as transaction:
            proposals = candidates.load(transaction, _AT_ONCE, self._taken)
            queries = contents.load(transaction, (proposal.query for proposal in proposals))
            orphans = contents.orphans(transaction)
        self._may_have_more = bool(proposals)
        for query, targets in proposals:
            # A content whose file has gone cannot stand for others, but is matched in case it comes back.
            present = {target: slices for target, slices in targets.items() if target not in orphans}
            choice = crowd.choose(present, queries[query].facts.seconds)
            choice.particular.extend(sorted(targets.keys() & orphans)[:CROWD])
            self._representatives.update(choice.representatives)
            self._taken.add(query)
            cost = sum(map(len, choice)) * (1 if queries[query].is_imported else _DECODED_COST)
            self._waiting.append((query, choice, cost))

    def _store(self, queries: set[int], found: list[Match]) -> None:
        with self._database.write() as transaction:
            wanted = candidates.take(transaction, queries)
            found = [match for match in found if (match.b.content, match.a.content) in wanted]
            matches.add(transaction, found)
            crowds.unsettle(transaction, queries)
        self._taken -= queries
        self.done += len(queries)
        self.found += len(found)

    def _give_up(self, queries: set[int], problem: Refusal) -> None:
        if isinstance(problem, DamagedFingerprint):
            raise problem
        _log.error("Contents %s could not be compared: %s", sorted(queries), problem)
        self.failed |= queries
        self.done += len(queries)
