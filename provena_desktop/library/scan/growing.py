"""Waiting for files that are still being written."""

import time
from collections.abc import Sequence

from provena_desktop.catalog.backlog import Unread
from provena_desktop.system.status import changed_ns

QUIET_SECONDS = 2.0
"""How long a file must be unchanged before it is read. Less finds it sooner, and reads more half-written files."""
GRACE_SECONDS = 60.0
"""How long an unreadable file must be unchanged to count as failed. Less mistakes a stalled copy for damage."""


class GrowingFiles:
    """Holds back the files that may still be being written, from one scan to the next.

    A file that changes gets a new ID, so the age of an ID is the time since the last change that was seen.
    """

    def __init__(self) -> None:
        self._changed_at: dict[int, float] = {}
        self._retrying: set[int] = set()
        self._waiting: set[int] = set()
        self._given_up: set[int] = set()

    def choose(self, unread: Sequence[Unread]) -> list[Unread]:
        """The files that can be read now."""
        now, unread = time.monotonic(), [file for file in unread if file.id not in self._given_up]
        self._changed_at = {file.id: self._changed_at.get(file.id, now - _age_by_stamp(file)) for file in unread}
        self._retrying &= self._changed_at.keys()
        self._waiting = {file.id for file in unread if self._due(file.id) > now}
        return [file for file in unread if file.id not in self._waiting]

    def give_up(self, file: Unread) -> None:
        """Passes a file over until it changes or watching starts anew, since the program would fail on it again."""
        self._given_up.add(file.id)

    def may_retry(self, file: Unread) -> bool:
        """Whether a file that failed is young enough to be tried again later."""
        is_young = time.monotonic() < self._changed_at[file.id] + GRACE_SECONDS
        if is_young:
            self._retrying.add(file.id)
            self._waiting.add(file.id)
        return is_young

    @property
    def next_due(self) -> float | None:
        """When the next waiting file can be read, on the monotonic clock, or None if none waits."""
        return min(map(self._due, self._waiting), default=None)

    def _due(self, file: int) -> float:
        return self._changed_at[file] + (GRACE_SECONDS if file in self._retrying else QUIET_SECONDS)


def _age_by_stamp(file: Unread) -> float:
    """Seconds since a file's change time, since some copiers set an old modification time as they write."""
    try:
        return max(time.time() - changed_ns(file.name, file.path.lstat()) / 1e9, 0.0)
    except OSError:
        return 0.0
