"""A Dask cluster, in place of this machine's worker processes."""

import logging
import queue
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Self, TypeVar

from provena_desktop import __version__
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.jobs.workers import Task, Workers, attempt
from provena_desktop.model.errors import Refusal, Unreadable

# Seconds of each wait for the cluster. Higher values notice a pause or a cancellation later.
_TICK = 0.1
_CONNECTING_SECONDS = 15
# Seconds between counts of the cluster's threads, as workers come and go. Lower values ask the scheduler more often.
_BETWEEN_COUNTS = 5.0

_Result = TypeVar("_Result")
_log = logging.getLogger(__name__)


class Cluster:
    """Runs tasks on a Dask cluster, and is used as `Workers` is. Dask runs a lost worker's tasks again elsewhere."""

    def __init__(self, address: str, job: Job) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            raise Refusal("A scheduler needs Dask. Install the extra: pip install '.[cluster]'") from error
        try:
            self._client: Any = Client(address, timeout=_CONNECTING_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise Refusal("The scheduler at {0} cannot be reached: {1}", address, error) from error
        self._address, self._job = address, job
        self._busy: dict[Any, Task] = {}
        self._ended: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._threads, self._next_count = 0, 0.0

    def __enter__(self) -> Self:
        try:
            while not self._count_threads():
                self._job.report(Stage.WAITING)
                self._job.sleep(_TICK)
            self._check_versions()
        except BaseException:
            self._client.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    @property
    def has_room(self) -> bool:
        """Whether to submit another task. Each thread gets two, so that one is on its way while the other runs."""
        return len(self._busy) < 2 * max(self._count_threads(), 1)

    @property
    def is_busy(self) -> bool:
        return bool(self._busy)

    def submit(self, task: Task) -> None:
        future = self._client.submit(attempt, task.work, pure=False)
        self._busy[future] = task
        future.add_done_callback(self._ended.put)

    def collect(self) -> None:
        from distributed import KilledWorker

        self._job.check()
        try:
            future = self._ended.get(timeout=_TICK)
        except queue.Empty:
            return
        task = self._busy.pop(future)
        try:
            outcome, trace = future.result()
        except KilledWorker:
            outcome, trace = Unreadable("it crashed one worker after another"), ""
        except Exception as error:
            raise Refusal("The cluster at {0} failed: {1}. Run this again to resume.", self._address, error) from error
        if trace:
            _log.error("A worker failed:\n%s", trace)
        task.deliver(outcome)

    def map(self, works: Iterable[Callable[[], _Result]]) -> Iterator[_Result]:
        """The results, in any order. A work is taken only once there is room for it, since it may be large."""
        waiting, outcomes = iter(works), list[Any]()
        while True:
            while self.has_room and (work := next(waiting, None)):
                self.submit(Task(work, outcomes.append, outcomes.append))
            if not self.is_busy:
                return
            self.collect()
            while outcomes:
                if isinstance(outcome := outcomes.pop(), Refusal):
                    raise Refusal("The cluster at {0} failed: {1}. Run this again to resume.", self._address, outcome)
                yield outcome

    def _count_threads(self) -> int:
        if time.monotonic() >= self._next_count or not self._threads:
            try:
                self._threads = sum(self._client.nthreads().values())
            except (OSError, RuntimeError) as error:
                raise Refusal("The scheduler at {0} is lost. Run this again to resume.", self._address) from error
            self._next_count = time.monotonic() + _BETWEEN_COUNTS
        return self._threads

    def _check_versions(self) -> None:
        """Refuses a worker with another release, which might give other answers."""
        for worker, version in self._client.run(_version, on_error="return").items():
            if version != __version__ and not isinstance(version, OSError):
                raise Refusal("The worker {0} needs Provena Desktop {1}, not {2}.", worker, __version__, version)


def _version() -> str:
    return __version__


WorkerPool = Workers | Cluster


def start_pool(workers: int, job: Job, scheduler: str | None) -> WorkerPool:
    return Cluster(scheduler, job) if scheduler else Workers(workers, job)
