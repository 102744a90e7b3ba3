"""The part of a scan that hashes each new file and decodes each new video."""

import errno
import logging
import os
from collections import deque
from functools import partial
from typing import TYPE_CHECKING

from provena_desktop.catalog import files, videos
from provena_desktop.catalog.files import Unread
from provena_desktop.files.identity import is_unchanged
from provena_desktop.fingerprint.fingerprint import METHOD
from provena_desktop.library import chores
from provena_desktop.library.library import Library
from provena_desktop.library.settling import Settling
from provena_desktop.library.workers import Task, count_cores
from provena_desktop.model.errors import Fault, Refusal
from provena_desktop.model.settings import Settings

if TYPE_CHECKING:
    from provena_desktop.fingerprint.take import Reading

_MOST_THREADS = 16

_log = logging.getLogger(__name__)


class FileReading:
    """A file is decoded right after it is hashed, while the system still has its bytes in memory."""

    def __init__(self, library: Library, settings: Settings, settling: Settling | None) -> None:
        self._database, self._settings, self._rate, self._settling = library.database, settings, settings.rate, settling
        online = [folder.id for folder in library.folders() if folder.online]
        with self._database.read() as transaction:
            unread = list(filter(_is_worth_trying, files.unread(transaction, online, METHOD, self._rate)))
        self._waiting = deque(settling.choose(unread) if settling else unread)
        self._twins: dict[int, list[Unread]] = {}
        """For each video that is being decoded, its other files, which step in if that file changes."""
        self.total, self.total_bytes = len(self._waiting), sum(file.stamp.size for file in self._waiting)
        self.done = self.done_bytes = self.decoded = 0
        self.name = ""
        self.faults: list[tuple[str, str]] = []
        """Each file that the program failed on, with the cause. It stays pending."""

    def next_task(self) -> Task | None:
        while self._waiting:
            file = self._waiting.popleft()
            self.name = str(file.path)
            if file.video is None:
                work = partial(chores.hash_file, file.path)
                return Task(work, partial(self._store_hash, file), partial(self._store_problem, file))
            if file.video in self._twins:
                self._twins[file.video].append(file)
            elif self._is_decoded(file.video):
                self._count(file)
            else:
                self._twins[file.video] = []
                decode = partial(chores.decode_file, file.path, self._settings, self._threads_for(file))
                done, failed = partial(self._store_reading, file), partial(self._store_problem, file)
                return Task(decode, done, failed, file.stamp.size)
        return None

    def _threads_for(self, file: Unread) -> int:
        """A file that is most of what is left gets several, so that no core idles at the end."""
        cores = self._settings.workers or count_cores()
        its_cores = cores * file.stamp.size / max(self.total_bytes - self.done_bytes, 1)
        return min(round(its_cores) + 1, _MOST_THREADS) if cores > 1 and its_cores > 1 else 1

    def _is_decoded(self, video: int) -> bool:
        with self._database.read() as transaction:
            return videos.is_decoded(transaction, video, METHOD, self._rate)

    def _store_hash(self, file: Unread, sha256: str) -> None:
        if not is_unchanged(file.path, file.stamp):
            self._count(file)
            return
        with self._database.write() as transaction:
            video = videos.identify(transaction, sha256)
            files.set_content(transaction, file.id, video)
        self._waiting.appendleft(file._replace(video=video))

    def _store_reading(self, file: Unread, reading: "Reading") -> None:
        if file.video and is_unchanged(file.path, file.stamp):
            with self._database.write() as transaction:
                videos.store_reading(transaction, file.video, METHOD, self._rate, *reading)
            self.decoded += 1
        self._finish(file)

    def _store_problem(self, file: Unread, problem: Refusal) -> None:
        """A file that has changed, gone or may still be growing stays pending."""
        if isinstance(problem, Fault):
            self.faults.append((str(file.path), str(problem)))
            if self._settling:
                self._settling.give_up(file)
            self._finish(file)
            return
        has_changed = not is_unchanged(file.path, file.stamp) if file.stamp.size else not os.path.lexists(file.path)
        if not has_changed and not (self._settling and self._settling.forgives(file)):
            _log.warning("%r cannot be read: %s", str(file.path), problem)
            with self._database.write() as transaction:
                if file.video and os.access(file.path, os.R_OK):
                    videos.store_problem(transaction, file.video, METHOD, self._rate, str(problem))
                else:
                    files.set_content(transaction, file.id, None, str(problem))
        self._finish(file)

    def _finish(self, file: Unread) -> None:
        self._waiting.extendleft(self._twins.pop(file.video or 0, ()))
        self._count(file)

    def _count(self, file: Unread) -> None:
        self.done += 1
        self.done_bytes += file.stamp.size


def _is_worth_trying(file: Unread) -> bool:
    """A failed file waits until it changes. Being given permission counts as a change."""
    return file.problem is None or (file.problem == os.strerror(errno.EACCES) and os.access(file.path, os.R_OK))
