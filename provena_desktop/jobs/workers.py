"""Worker processes, so that a decoder that hangs or crashes costs one file."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from ctypes import Structure, c_bool, c_double, c_uint64
from multiprocessing.connection import Connection, wait
from typing import Any, NamedTuple, Self, TypeVar

from provena_desktop.jobs.job import Job, Stage
from provena_desktop.model.errors import Fault, Refusal, Unreadable
from provena_desktop.model.messages import Message

PATIENCE = 60.0
"""Seconds without a sign of progress after which a worker is replaced. Lower values give up on slow files."""

# Seconds of each wait for a result or for a pause to end. Higher values notice a pause or a cancellation later.
_TICK = 0.1
# Multiple of the patience for a worker of low priority. With less, one that other work crowds out passes for hung.
_BACKGROUND_SLOWNESS = 10.0
_MOST_WORKERS = 60 if os.name == "nt" else 1024  # Windows waits for at most 63 pipes
# What the libraries under NumPy read as they load. Their own threads would only get in the other workers' way.
_THREAD_LIMITS = "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"
_Result = TypeVar("_Result")
_log = logging.getLogger(__name__)
_spawning = multiprocessing.get_context("spawn")  # a fork would copy the window's threads and locks


class _Pulse(Structure):
    _fields_ = (("beats", c_uint64), ("share", c_double), ("is_paused", c_bool), ("has_started", c_bool))


_pulse = _Pulse()


def beat(share: float | None = None) -> None:
    """Tells the parent process that work is advancing, and by what share if known. It waits out a pause."""
    _pulse.beats += 1
    if share is not None:
        _pulse.share = share
    while _pulse.is_paused:
        time.sleep(_TICK)


def count_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Task(NamedTuple):
    """Work for a worker process, with the callbacks that take its result or its failure."""

    work: Callable[[], Any]
    """A module's function, or a `partial` of one."""
    done: Callable[[Any], object]
    failed: Callable[[Refusal], object]
    weight: float = 0.0
    """What it adds to a stage's progress."""
    slowness: float = 1.0
    """How many times the usual patience it is given."""
    is_background: bool = False
    """Whether it yields processor and disk to all other work. Its worker does so from then on."""

    def deliver(self, outcome: object) -> None:
        if isinstance(outcome, Refusal):
            self.failed(outcome)
        else:
            self.done(outcome)


class Workers:
    """A pool of processes on this machine, started as needed. Results arrive on the thread that calls `collect`."""

    def __init__(self, count: int, job: Job) -> None:
        self.count, self._job = min(count or count_cores(), _MOST_WORKERS), job
        self._idle: list[_Worker] = []
        self._busy: dict[_Worker, Task] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        for worker in [*self._idle, *self._busy]:
            worker.stop()
        self._idle, self._busy = [], {}

    @property
    def has_room(self) -> bool:
        return len(self._busy) < self.count

    @property
    def is_busy(self) -> bool:
        return bool(self._busy)

    @property
    def weight_done(self) -> float:
        """How much of the running tasks' weight is done so far."""
        return float(sum(task.weight * worker.pulse.share for worker, task in self._busy.items()))

    def beats_of(self, work: Callable[[], Any]) -> int:
        """How many signs of progress this work has given, while it is running."""
        return sum(each.pulse.beats - each.beats_before for each, task in self._busy.items() if task.work is work)

    def warm_up(self) -> None:
        """Starts every worker now, so that they load while the caller does something else."""
        self._idle += [_Worker() for _ in range(self.count - len(self._idle) - len(self._busy))]

    def submit(self, task: Task) -> None:
        worker = self._idle.pop() if self._idle else _Worker()
        if not worker.process.is_alive():
            worker.stop()
            worker = _Worker()
        self._busy[worker] = task
        if task.is_background and worker.slowness == 1:
            worker.lower_priority()
        worker.begin(task.work)

    def run(self, tasks: Sequence[Task], stage: Stage) -> None:
        """Runs tasks side by side, and returns when all have been delivered."""
        waiting = deque(tasks)
        while waiting or self.is_busy:
            while waiting and self.has_room:
                self.submit(waiting.popleft())
            self._job.report(stage, max(len(tasks) - len(waiting) - len(self._busy), 0), len(tasks))
            self.collect()

    def call(self, work: Callable[[], _Result]) -> _Result:
        """Waits for one result. Raises `Unreadable` if the worker hangs or crashes."""
        outcomes: list[Any] = []
        self.submit(Task(work, outcomes.append, outcomes.append))
        while not outcomes:
            self.collect()
        if isinstance(outcomes[0], Refusal):
            raise outcomes[0]
        result: _Result = outcomes[0]
        return result

    def collect(self) -> None:
        """Waits a moment for tasks to end."""
        self._heed_pause()
        ready = wait([worker.pipe for worker in self._busy], _TICK)
        for worker, task in list(self._busy.items()):
            if worker.pipe in ready:
                self._receive(worker, task)
            elif worker.count_silence(0.0 if ready else _TICK) > PATIENCE * task.slowness * worker.slowness:
                self._replace(worker, task, Message("reading it made no progress, and was stopped"))

    def _heed_pause(self) -> None:
        for is_paused in self._job.is_paused, False:
            for worker in self._busy:
                worker.pulse.is_paused = is_paused
            self._job.check()

    def _receive(self, worker: "_Worker", task: Task) -> None:
        try:
            outcome, trace = worker.pipe.recv()
        except (EOFError, OSError):
            self._replace(worker, task, Message("the decoder crashed"))
            return
        del self._busy[worker]
        self._idle.append(worker)
        if trace:
            _log.error("A worker failed:\n%s", trace)
        task.deliver(outcome)

    def _replace(self, worker: "_Worker", task: Task, cause: str) -> None:
        del self._busy[worker]
        worker.stop()
        has_started = worker.pulse.has_started
        task.failed(Unreadable(cause) if has_started else Fault("a worker process of Provena Desktop could not start"))


class _Worker:
    def __init__(self) -> None:
        try:
            self.pulse = _spawning.RawValue(_Pulse)
            self.pipe, far_end = _spawning.Pipe()
            self.process = _spawning.Process(target=_serve, args=(far_end, self.pulse), daemon=True)
            self.process.start()
        except OSError as error:
            raise Fault("A worker process of Provena Desktop could not start: {0}.", error.strerror) from error
        far_end.close()
        self._beats, self._silence, self.beats_before = 0, 0.0, 0
        self.slowness = 1.0

    def lower_priority(self) -> None:
        import psutil

        self.slowness = _BACKGROUND_SLOWNESS
        with suppress(psutil.Error, OSError):  # it then only runs as before
            process = psutil.Process(self.process.pid)
            process.nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))
            if sys.platform == "linux":
                process.ionice(psutil.IOPRIO_CLASS_BE, 7)  # the idle class could starve it, and so pass for a hang
            elif sys.platform == "win32":
                process.ionice(psutil.IOPRIO_LOW)

    def begin(self, work: Callable[[], Any]) -> None:
        self._silence = self.pulse.share = 0.0
        self.beats_before = self.pulse.beats
        try:
            self.pipe.send(work)
        except OSError:
            self.process.kill()  # `collect` reports it

    def count_silence(self, seconds: float) -> float:
        """Adds a wait, and returns the seconds waited since the last beat. A clock would run on in a laptop's sleep."""
        self._silence = self._silence + seconds if self.pulse.beats == self._beats else 0.0
        self._beats = self.pulse.beats
        return self._silence

    def stop(self) -> None:
        self.process.kill()
        self.process.join(1)  # one that is stuck on a dead share cannot be waited for
        self.pipe.close()


def _serve(pipe: Connection, pulse: _Pulse) -> None:
    global _pulse
    _pulse = pulse
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(5)  # background work yields to the viewer
    os.environ.update(dict.fromkeys(_THREAD_LIMITS, "1"))
    if "numpy" in sys.modules:  # the caller's own script has loaded it
        from threadpoolctl import threadpool_limits

        threadpool_limits(1)
    bytes(30 << 20)  # once glibc has freed a block so large, it reuses smaller ones, and spares their page faults
    pulse.has_started = True
    try:
        while True:
            pipe.send(attempt(pipe.recv()))
    except (EOFError, OSError):
        return


def attempt(work: Callable[[], Any]) -> tuple[Any, str]:
    """The result or a `Refusal`, and the traceback of an unexpected error."""
    try:
        return work(), ""
    except Refusal as refusal:
        return refusal, ""
    except Exception as error:
        return Fault("a fault in Provena Desktop, not in the file: {0}", repr(error)), traceback.format_exc()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
