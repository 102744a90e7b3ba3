"""Making the frame checks of a plan ahead of time, so that the plan shows what they find, and applying only hashes."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from provena_desktop.catalog import matches as match_queries
from provena_desktop.files.vouching import only_if_vouched
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.jobs.workers import Task, Workers, count_cores
from provena_desktop.library.apply.checking import count_frames, needs_verifying, verifying
from provena_desktop.library.apply.planning import fresh_gatherer, looks_intact, plan_accepting
from provena_desktop.library.clearing.planning import Planner
from provena_desktop.library.gathering import Gatherer, contents_of, hashes_of
from provena_desktop.library.library import Library
from provena_desktop.model.errors import Refusal
from provena_desktop.model.files import Decision
from provena_desktop.model.inventory import ContentPair
from provena_desktop.model.match import Change, Difference, Kind, all_changes, without_insets
from provena_desktop.model.messages import text_of
from provena_desktop.model.places.links import Link
from provena_desktop.model.rules.dossier import Pair
from provena_desktop.model.rules.plan import Drop, Hold, Plan, make_plan

Outcome = list[Difference] | Refusal


def unverified(gatherer: Gatherer, drops: Sequence[Drop]) -> list[Pair]:
    """The drops and keepers whose frames are still to be compared, once for each pair of contents."""
    pairs = {contents_of(pair): pair for drop in drops for pair in _pairs_of(drop)}
    return [pair for pair in pairs.values() if needs_verifying(gatherer, pair)]


def prepare(
    library: Library, job: Job, gatherer: Gatherer, pairs: Sequence[Pair], note: Callable[[Pair, Outcome], object]
) -> None:
    """Makes and stores these frame checks in the background. `note` is told of each as it ends."""
    # Each check decodes on two threads.
    with Workers(math.ceil((library.settings().workers or count_cores()) / 2), job) as workers:
        _Preparation(library, gatherer, workers, note, is_background=True).run(job, pairs)


def plan_to_show(library: Library, job: Job, accepted: Sequence[str], link: Link | None = None) -> Plan:
    """As `plan_accepting`, once the frames of every file that would move have been compared."""
    if link:
        return plan_accepting(library, job, accepted, link=link)
    planned, outcomes = _prepared(library, job, accepted)
    return Plan([_held_if_failed(drop, outcomes) for drop in planned.drops])


def plan_to_apply(library: Library, job: Job, accepted: Sequence[str], link: Link | None = None) -> Plan:
    """As `plan_accepting`. Where the proofs that it waits for would leave cores idle, those compare the frames."""
    drops = sum(mark.decision is Decision.DROP for mark in library.marks().values())
    # An accepted loss must not take in differences that are found only now, and that nobody has seen.
    if link or accepted or drops >= (library.settings().workers or count_cores()):
        return plan_accepting(library, job, accepted, link=link)
    return _prepared(library, job, ())[0]


def _prepared(library: Library, job: Job, accepted: Sequence[str]) -> tuple[Plan, dict[ContentPair, Outcome]]:
    gatherer, outcomes = fresh_gatherer(library, job), dict[ContentPair, Outcome]()

    def note(pair: Pair, found: Outcome) -> None:
        outcomes[contents_of(pair)] = found

    with Workers(library.settings().workers, job) as workers:
        preparation = _Preparation(library, gatherer, workers, note)
        preparation.begin(_likely(library, gatherer)[: workers.count // 2])
        planner = Planner(library, job, gatherer)
        while True:
            planned = plan_accepting(library, job, accepted, gatherer, planner=planner)
            pairs = [pair for pair in unverified(gatherer, planned.moving) if contents_of(pair) not in outcomes]
            if not pairs:
                return planned, outcomes
            preparation.run(job, pairs)


def _pairs_of(drop: Drop) -> list[Pair]:
    return [Pair(drop.file, *copy) for copy in drop.kept if not drop.sha256]


def _likely(library: Library, gatherer: Gatherer) -> list[Pair]:
    """The pairs that await a proof, and whose pictures cannot be the same bytes. Their frames will be needed next."""
    make_plan(dossier := gatherer.dossier(), library.marks(), {}, looks_intact)
    timed = (pair for pair in dossier.wanted_proofs.values() if pair.matches[0].a.span.seconds)  # others prove in full
    edited = (pair for pair in timed if all_changes(pair.matches) - {Change.TRIMMED})
    return [pair for pair in edited if contents_of(pair) not in gatherer.inventory.differences]


def _held_if_failed(drop: Drop, outcomes: dict[ContentPair, Outcome]) -> Drop:
    for pair in () if drop.hold else _pairs_of(drop):
        if isinstance(found := outcomes.get(contents_of(pair)), Refusal):
            return replace(drop, hold=Hold.UNCHECKED, cause=text_of(found))
    return drop


class _Preparation:
    """Has workers make frame checks, and stores them."""

    def __init__(
        self,
        library: Library,
        gatherer: Gatherer,
        workers: Workers,
        note: Callable[[Pair, Outcome], object],
        is_background: bool = False,
    ) -> None:
        self._database, self._inventory, self._workers = library.database, gatherer.inventory, workers
        self._note, self._is_background = note, is_background
        self._running: dict[ContentPair, Task] = {}

    def begin(self, pairs: Sequence[Pair]) -> None:
        for pair in pairs:
            verify = verifying(self._inventory, pair)
            work = partial(only_if_vouched, verify, hashes_of(self._inventory, pair.dropped, pair.kept))
            end = partial(self._end, pair)
            task = Task(work, end, end, count_frames(self._inventory, pair), is_background=self._is_background)
            self._running[contents_of(pair)] = task
            self._workers.submit(task)

    def run(self, job: Job, pairs: Sequence[Pair]) -> None:
        """Returns when these have ended. Others that were begun may still be running."""
        wanted = {contents_of(pair): count_frames(self._inventory, pair) for pair in pairs}
        waiting, frames = deque(pair for pair in pairs if contents_of(pair) not in self._running), sum(wanted.values())
        unbegun = sum(wanted[contents_of(pair)] for pair in waiting)
        while waiting or not wanted.keys().isdisjoint(self._running):
            while waiting and self._workers.has_room:
                unbegun -= wanted[contents_of(waiting[0])]
                self.begin([waiting.popleft()])
            running = [task for key, task in self._running.items() if key in wanted]
            left = unbegun + sum(max(task.weight - self._workers.beats_of(task.work), 0) for task in running)
            job.report(Stage.CHECKING, len(pairs) - len(waiting) - len(running), len(pairs), 1 - left / frames)
            self._workers.collect()

    def _end(self, pair: Pair, found: Outcome) -> None:
        del self._running[key := contents_of(pair)]
        if not isinstance(found, Refusal):
            with self._database.write() as transaction:
                # A scan may have matched the two anew meanwhile, over seconds that were not compared.
                now = without_insets(match_queries.load_among(transaction, key).values())
                if {each.seen_from(key[0]) for each in now if each.kind is Kind.COPY} == set(pair.matches):
                    match_queries.store_differences(transaction, *key, found)
                    self._inventory.differences[key] = found
        self._note(pair, found)
