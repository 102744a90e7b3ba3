"""The part of a scan that hashes each new file and fingerprints each new content."""

import errno
import logging
import os
from collections import deque
from functools import partial

from provena_desktop.catalog import contents, files
from provena_desktop.catalog.files import Unread
from provena_desktop.files.identity import is_unchanged, sha256_of
from provena_desktop.jobs.workers import Task, count_cores
from provena_desktop.kinds import METHODS, medium_for, steps
from provena_desktop.library.library import Library
from provena_desktop.library.scan.growing import GrowingFiles
from provena_desktop.model.content import Reading
from provena_desktop.model.errors import Fault, Refusal
from provena_desktop.model.messages import text_of
from provena_desktop.model.settings import Settings

# Most threads that decode one file. More can finish a last large file sooner, and takes more memory.
_MOST_THREADS = 16

_log = logging.getLogger(__name__)


class FileReading:
    """Hands out the tasks that hash and fingerprint the unread files, and stores their results.

    A file is decoded right after it is hashed, while the system still has its bytes in memory.
    """

    def __init__(self, library: Library, settings: Settings, growing: GrowingFiles | None) -> None:
        self._database, self._settings, self._rate, self._growing = library.database, settings, settings.rate, growing
        online = [folder.id for folder in library.folders() if folder.online]
        with self._database.read() as transaction:
            unread = list(filter(_is_worth_trying, files.unread(transaction, online, METHODS, self._rate)))
        self._waiting = deque(growing.choose(unread) if growing else unread)
        self._same_content: dict[int, list[Unread]] = {}
        """For each content that is being decoded, its other files, which step in if that file changes."""
        self.total, self.total_bytes = len(self._waiting), sum(file.stamp.size for file in self._waiting)
        self.done = self.done_bytes = self.decoded = 0
        self.name = ""
        self.faults: list[tuple[str, str]] = []
        """Each file that the program failed on, with the cause. It stays pending."""

    def next_task(self) -> Task | None:
        while self._waiting:
            file = self._waiting.popleft()
            self.name = str(file.path)
            if file.content is None:
                work = partial(sha256_of, file.path)
                return Task(work, partial(self._store_hash, file), partial(self._store_problem, file))
            if file.content in self._same_content:
                self._same_content[file.content].append(file)
            elif self._is_decoded(file.content):
                self._count(file)
            else:
                self._same_content[file.content] = []
                decode = partial(steps.fingerprint_file, file.path, self._settings, self._threads_for(file))
                done, failed = partial(self._store_reading, file), partial(self._store_problem, file)
                return Task(decode, done, failed, file.stamp.size)
        return None

    def _threads_for(self, file: Unread) -> int:
        """Threads to decode a file with. One that is most of what is left gets several, so that no core idles."""
        cores = self._settings.workers or count_cores()
        its_cores = cores * file.stamp.size / max(self.total_bytes - self.done_bytes, 1)
        return min(round(its_cores) + 1, _MOST_THREADS) if cores > 1 and its_cores > 1 else 1

    def _is_decoded(self, content: int) -> bool:
        with self._database.read() as transaction:
            return contents.is_decoded(transaction, content, METHODS, self._rate)

    def _store_hash(self, file: Unread, sha256: str) -> None:
        if not is_unchanged(file.path, file.stamp):
            self._count(file)
            return
        with self._database.write() as transaction:
            content = contents.identify(transaction, sha256)
            files.set_content(transaction, file.id, content)
        self._waiting.appendleft(file._replace(content=content))

    def _store_reading(self, file: Unread, reading: Reading) -> None:
        if file.content and is_unchanged(file.path, file.stamp):
            with self._database.write() as transaction:
                contents.store_reading(transaction, file.content, self._rate, *reading)
            self.decoded += 1
        self._finish(file)

    def _store_problem(self, file: Unread, problem: Refusal) -> None:
        """Records why a file cannot be read. One that has changed, gone or may still be growing stays pending."""
        if isinstance(problem, Fault):
            self.faults.append((str(file.path), text_of(problem)))
            if self._growing:
                self._growing.give_up(file)
            self._finish(file)
            return
        has_changed = not is_unchanged(file.path, file.stamp) if file.stamp.size else not os.path.lexists(file.path)
        if not has_changed and not (self._growing and self._growing.may_retry(file)):
            _log.warning("%r cannot be read: %s", str(file.path), problem)
            with self._database.write() as transaction:
                if file.content and os.access(file.path, os.R_OK):
                    contents.store_problem(
                        transaction, file.content, medium_for(file.path).method, self._rate, text_of(problem)
                    )
                else:
                    files.set_content(transaction, file.id, None, text_of(problem))
        self._finish(file)

    def _finish(self, file: Unread) -> None:
        self._waiting.extendleft(self._same_content.pop(file.content or 0, ()))
        self._count(file)

    def _count(self, file: Unread) -> None:
        self.done += 1
        self.done_bytes += file.stamp.size


def _is_worth_trying(file: Unread) -> bool:
    """Whether to read a file now. A failed one waits until it changes, or until permission to read it is given."""
    return file.problem is None or (file.problem == os.strerror(errno.EACCES) and os.access(file.path, os.R_OK))
