"""Following, pausing and cancelling long work."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from enum import StrEnum
from typing import NamedTuple, TypeVar

from provena_desktop.model.errors import Cancelled
from provena_desktop.model.stages import ScanStage

_Result = TypeVar("_Result")
# Seconds between two reports of one stage, and between checks in `wait_for`. Lower values report more often.
_QUIET = 0.1


class Stage(StrEnum):
    """The step that a job has reached."""

    WAITING = "waiting"
    """For another process that holds the library's lock."""
    LISTING = "listing"
    HASHING = "hashing"
    GLIMPSING = "glimpsing"
    READING = "reading"
    LISTENING = "listening"
    IMPORTING = "importing"
    EXPORTING = "exporting"
    INDEXING = "indexing"
    COMPARING = "comparing"
    CHECKING = "checking"
    MOVING = "moving"
    COPYING = "copying"
    DOWNLOADING = "downloading"
    EMBEDDING = "embedding"
    ASKING = "asking"


class Progress(NamedTuple):
    """One report of how far a job has come in its stage."""

    stage: Stage
    done: int = 0
    total: int = 0
    """Files or videos; 0 while it is unknown."""
    share: float = 0.0
    """How much of the stage's work is done, from 0 to 1; a large file counts for more."""
    seconds_left: float | None = None
    name: str = ""
    """The file at hand."""
    size: int = 0
    """The bytes that `share` is of, if it counts bytes."""
    scan_stage: ScanStage | None = None


class Job:
    """Reports the progress of long work, and lets it be paused or cancelled.

    `pause`, `resume` and `cancel` may be called from any thread. `on_progress` is called on the working one.
    """

    def __init__(self, on_progress: Callable[[Progress], object] = lambda progress: None) -> None:
        self._on_progress = on_progress
        self._cancelled, self._running = threading.Event(), threading.Event()
        self._running.set()
        self._stage: Stage | None = None
        self._scan_stage: ScanStage | None = None
        self._began = self._reported = self._share_at_start = 0.0

    def begin(self, scan_stage: ScanStage | None) -> None:
        """Names the stage of a scan that the next reports belong to, and reckons the time left afresh."""
        self._scan_stage, self._stage = scan_stage, None

    @property
    def is_paused(self) -> bool:
        return not self._running.is_set()

    @property
    def is_cancelled(self) -> bool:
        return self._cancelled.is_set()

    def pause(self) -> None:
        if not self.is_cancelled:
            self._running.clear()

    def resume(self) -> None:
        self._running.set()

    def cancel(self) -> None:
        self._cancelled.set()
        self._running.set()

    def check(self) -> None:
        """Waits out a pause, and raises `Cancelled` once cancelled."""
        if self.is_paused:
            paused = time.monotonic()
            self._running.wait()
            self._began += time.monotonic() - paused
        if self.is_cancelled:
            raise Cancelled

    def sleep(self, seconds: float) -> None:
        self._cancelled.wait(seconds)
        self.check()

    def wait_for(self, work: Callable[[], _Result]) -> _Result:
        """Runs `work` on a thread and returns its result.

        It suits a call to a server, which cannot be interrupted: cancelling leaves the thread behind.
        """
        future: Future[_Result] = Future()

        def run() -> None:
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

        threading.Thread(target=run, daemon=True).start()
        while not wait([future], _QUIET).done:
            self.check()
        return future.result()

    def report(
        self, stage: Stage, done: int = 0, total: int = 0, share: float | None = None, name: str = "", size: int = 0
    ) -> None:
        self.check()
        now = time.monotonic()
        share = (done / total if total else 0.0) if share is None else share
        if stage is not self._stage or share < self._share_at_start:
            self._stage, self._began, self._share_at_start = stage, now, share
        elif now - self._reported < _QUIET and (done < total or not total):
            return
        self._reported = now
        gained, spent = share - self._share_at_start, now - self._began
        left = spent * (1 - share) / gained if gained > 0 and spent > 1 else None
        self._on_progress(Progress(stage, done, total, share, left, name, size, self._scan_stage))
