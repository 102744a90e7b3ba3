"""Running work off the window's thread."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from provena_desktop.model.errors import Cancelled, Refusal

_Result = TypeVar("_Result")
_log = logging.getLogger(__name__)


class Pool(QObject):
    """Runs work in its own threads. With one thread, work is done in the order given."""

    failed = Signal(object)
    """An error that the work's owner did not ask to handle."""
    _posted = Signal(object)

    def __init__(self, parent: QObject, name: str, threads: int = 1) -> None:
        super().__init__(parent)
        self._executor = ThreadPoolExecutor(threads, f"provena-{name}")
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)
        self._unfinished = 0
        self.is_closed = False

    @property
    def is_idle(self) -> bool:
        return self._unfinished == 0

    def run(
        self,
        work: Callable[[], _Result],
        done: Callable[[_Result], object] | None = None,
        failed: Callable[[Exception], object] | None = None,
        owner: QObject | None = None,
    ) -> None:
        """Hands the result to `done`, or the error to `failed`, on the window's thread, if `owner` still exists."""

        def finish(receiver: Callable[[Any], object] | None, outcome: object) -> None:
            self._unfinished -= 1
            if receiver is not None and (owner is None or isValid(owner)):
                receiver(outcome)

        def attempt() -> None:
            try:
                result = work()
            except Exception as error:
                if not isinstance(error, Refusal | Cancelled):
                    _log.exception("A task failed")
                self.post(finish, failed or self._report, error)
            else:
                self.post(finish, done, result)

        if not self.is_closed:
            self._unfinished += 1
            self._executor.submit(attempt)

    def post(self, call: Callable[..., object], *arguments: object) -> None:
        """Makes a call on the window's thread, from any thread."""
        self._posted.emit(lambda: call(*arguments))

    def close(self) -> None:
        """Waits for the work already given, so that no mark is lost. Long work must watch a stop flag."""
        self.is_closed = True
        self._executor.shutdown()

    def _call(self, call: Callable[[], object]) -> None:
        if not self.is_closed:
            call()

    def _report(self, error: Exception) -> None:
        if not isinstance(error, Cancelled):
            self.failed.emit(error)


class Latest:
    """For a question that is asked again and again, of which only the last answer matters."""

    def __init__(self, pool: Pool, owner: QObject) -> None:
        self._pool, self._owner = pool, owner
        self._newest = 0

    def forget(self) -> None:
        self._newest += 1

    def run(
        self,
        work: Callable[[], _Result],
        done: Callable[[_Result], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        self._newest = ticket = self._newest + 1

        def attempt() -> _Result:
            if ticket != self._newest:
                raise Cancelled
            return work()

        def deliver(receiver: Callable[[Any], object], outcome: object) -> None:
            if ticket == self._newest:
                receiver(outcome)

        self._pool.run(attempt, partial(deliver, done), partial(deliver, failed) if failed else None, self._owner)
