"""Handing out work so that separate drives are read side by side."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, Generic, TypeVar

from provena_desktop.jobs.workers import Task

_Item = TypeVar("_Item")


class DriveQueue(Generic[_Item]):
    """A queue for each drive. The next task is for the drive that has the fewest running."""

    def __init__(self, task_for: Callable[[_Item], Task | None]) -> None:
        """`task_for` is asked when an item's turn comes, and gives None if it needs no work after all."""
        self._task_for = task_for
        self._waiting: defaultdict[Hashable, deque[_Item]] = defaultdict(deque)
        self._running: Counter[Hashable] = Counter()
        self._exclusive: set[Hashable] = set()

    def __bool__(self) -> bool:
        """Whether anything is waiting or running."""
        return any(self._waiting.values()) or any(self._running.values())

    def add(self, drive: Hashable, item: _Item, is_exclusive: bool = False, goes_first: bool = False) -> None:
        """An exclusive drive runs one task at a time."""
        self._waiting[drive].insert(0 if goes_first else len(self._waiting[drive]), item)
        if is_exclusive:
            self._exclusive.add(drive)

    def clear(self) -> None:
        self._waiting.clear()

    def next_task(self) -> Task | None:
        while free := [drive for drive, items in self._waiting.items() if items and not self._is_taken(drive)]:
            drive = min(free, key=self._running.__getitem__)
            if task := self._task_for(self._waiting[drive].popleft()):
                self._running[drive] += 1
                done, failed = (partial(self._end, drive, then) for then in (task.done, task.failed))
                return task._replace(done=done, failed=failed)
        return None

    def _is_taken(self, drive: Hashable) -> bool:
        return drive in self._exclusive and self._running[drive] > 0

    def _end(self, drive: Hashable, then: Callable[[Any], object], outcome: object) -> None:
        self._running[drive] -= 1
        then(outcome)
