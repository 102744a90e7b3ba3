"""Hashing files on threads, side by side. A worker process would take longer to start than a clip takes to hash."""

import hashlib
import threading
from collections import defaultdict
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from provena_desktop.files.identity import BLOCK, open_file
from provena_desktop.files.volumes import drive_of
from provena_desktop.files.vouching import Version, version_of
from provena_desktop.jobs.job import Job
from provena_desktop.jobs.workers import PATIENCE
from provena_desktop.model.errors import Unreadable

# Seconds of each wait for a hash. Higher values report progress less often, and notice a cancellation later.
_TICK = 0.1


@dataclass
class _Hashing:
    outcome: Future[str] = field(default_factory=Future)
    bytes_read: int = 0
    is_wanted: bool = True


class Hasher:
    """The SHA-256 of files, each read once for each change to it. A slow drive has one reader at a time."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._known: dict[Version, _Hashing] = {}
        self._recent: list[Version] = []
        self._drive_of = cache(lambda folder: drive_of(folder.resolve() / "file"))
        self._turns: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
        self._blocks_read = 0

    def start(self, path: Path) -> Version:
        """Begins on a file as it is now, unless that has been done. Raises `Unreadable`."""
        if (version := version_of(path)) not in self._known:
            drive = self._drive_of(path.parent)
            turn = self._turns[drive.name] if drive.is_slow else threading.Lock()
            hashing = self._known[version] = _Hashing()
            self._recent.append(version)
            # One that is stuck on a dead share must not keep the program from ending.
            threading.Thread(target=self._read, args=(path, hashing, turn), daemon=True).start()
        return version

    def bytes_read(self, version: Version) -> int:
        return self._known[version].bytes_read

    def is_done(self, version: Version) -> bool:
        return self._known[version].outcome.done()

    def wait_for(self, version: Version) -> str:
        """Raises `Unreadable`."""
        outcome, silence, seen = self._known[version].outcome, 0.0, self._blocks_read
        while not wait([outcome], _TICK).done:
            self._job.check()
            silence, seen = silence + _TICK if seen == self._blocks_read else 0.0, self._blocks_read
            if silence > PATIENCE:
                raise Unreadable("reading it made no progress, and was stopped")
        return outcome.result()

    def stop(self) -> None:
        """Gives up whatever is unfinished or has failed, and lets go of those files."""
        recent, self._recent = self._recent, []
        left = [
            self._known.pop(each) for each in recent if not self.is_done(each) or self._known[each].outcome.exception()
        ]
        for hashing in left:
            hashing.is_wanted = False
        wait([hashing.outcome for hashing in left], 10 * _TICK)

    def _read(self, path: Path, hashing: _Hashing, turn: threading.Lock) -> None:
        digest, buffer = hashlib.sha256(), memoryview(bytearray(BLOCK))
        try:
            with turn, open_file(path)[0] as file:
                while hashing.is_wanted and (size := file.readinto(buffer)):
                    digest.update(buffer[:size])
                    hashing.bytes_read += size
                    self._blocks_read += 1
            hashing.outcome.set_result(digest.hexdigest())
        except OSError as error:
            hashing.outcome.set_exception(Unreadable(str(error.strerror)))
        except Exception as problem:
            hashing.outcome.set_exception(problem)
