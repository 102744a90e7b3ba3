"""Waiting for files that are still being written."""

import time
from collections.abc import Sequence

from provena_desktop.catalog.files import Unread

QUIET_SECONDS = 2.0
"""A file is read once it has not changed for this long."""
GRACE_SECONDS = 60.0
"""A copy that stalls leaves half a file, which is not called failed until it has lain this long."""


class GrowingFiles:
    """A file that changes gets a new ID, so the age of an ID is the time since the last change that was seen."""

    def __init__(self) -> None:
        self._changed_at: dict[int, float] = {}
        self._forgiven: set[int] = set()
        self._waiting: set[int] = set()
        self._given_up: set[int] = set()

    def choose(self, unread: Sequence[Unread]) -> list[Unread]:
        """The files that can be read now."""
        now, unread = time.monotonic(), [file for file in unread if file.id not in self._given_up]
        self._changed_at = {file.id: self._changed_at.get(file.id, now - _age_by_stamp(file)) for file in unread}
        self._forgiven &= self._changed_at.keys()
        self._waiting = {file.id for file in unread if self._due(file.id) > now}
        return [file for file in unread if file.id not in self._waiting]

    def give_up(self, file: Unread) -> None:
        """Passes a file over until it changes or watching starts anew, since the program would fail on it again."""
        self._given_up.add(file.id)

    def forgives(self, file: Unread) -> bool:
        """Whether a file that failed is young enough to be tried again later."""
        is_young = time.monotonic() < self._changed_at[file.id] + GRACE_SECONDS
        if is_young:
            self._forgiven.add(file.id)
            self._waiting.add(file.id)
        return is_young

    @property
    def next_due(self) -> float | None:
        """On the monotonic clock."""
        return min(map(self._due, self._waiting), default=None)

    def _due(self, file: int) -> float:
        return self._changed_at[file] + (GRACE_SECONDS if file in self._forgiven else QUIET_SECONDS)


def _age_by_stamp(file: Unread) -> float:
    """Some copiers set the old time on a file as they write it, which its change time gives away."""
    try:
        return max(time.time() - file.path.lstat().st_ctime, 0.0)
    except OSError:
        return 0.0
