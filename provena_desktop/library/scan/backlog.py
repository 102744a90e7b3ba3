"""The files that one scan has to read, which its stages share."""

import errno
import logging
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from provena_desktop.catalog import arrivals, backlog, contents, files
from provena_desktop.catalog.backlog import Unread
from provena_desktop.catalog.database import Transaction
from provena_desktop.files.identity import is_unchanged
from provena_desktop.files.volumes import Drive, drive_of
from provena_desktop.kinds import METHODS, medium_by_name, medium_for
from provena_desktop.library.library import Library
from provena_desktop.library.scan.growing import GrowingFiles
from provena_desktop.model.errors import Fault, Refusal
from provena_desktop.model.files import IN_CLOUD
from provena_desktop.model.messages import text_of
from provena_desktop.model.settings import Settings
from provena_desktop.model.stages import ScanStage
from provena_desktop.system.status import is_there

_log = logging.getLogger(__name__)


class Backlog:
    """The unread files that can be read now, the drives that they lie on, and what has become of them."""

    def __init__(self, library: Library, settings: Settings, growing: GrowingFiles | None) -> None:
        self.library, self.settings, self._growing = library, settings, growing
        self._media = {folder.id: folder.media for folder in library.folders() if folder.online}
        self.online = set(self._media)
        with library.database.read() as transaction:
            self._last_file = arrivals.last_file(transaction)
            unread = list(filter(_is_worth_trying, backlog.unread(transaction, self.online, METHODS, settings.rate)))
        self.files = {file.id: file for file in (growing.choose(unread) if growing else unread)}
        """By ID. A file leaves once this scan has no more to do with it."""
        self.read: set[int] = set()
        """The files that were hashed, or failed."""
        self.decoded = 0
        self.faults: dict[int, tuple[str, str]] = {}
        """By ID, the path of each file that the program failed on, and the cause. It stays pending."""
        self._had_files = bool(self.files)
        self._drives: dict[tuple[int, str], Drive] = {}
        self._turns: dict[Drive, Path] = {}

    def media_of(self, file: Unread) -> tuple[str, ...]:
        return self._media[file.folder]

    def is_timeless(self, file: Unread) -> bool:
        """By its name alone."""
        medium = medium_by_name(file.name)
        return medium is not None and medium.is_timeless

    def drive_of(self, file: Unread) -> Drive:
        key = file.folder, file.identity.partition(":")[0]
        if key not in self._drives:
            self._drives[key] = drive_of(file.path)
        return self._drives[key]

    def turns_at(self, drive: Drive) -> Path | None:
        """The lock by which workers take turns at a slow drive."""
        if not drive.is_slow:
            return None
        return self._turns.setdefault(drive, self.library.beside(f"drive{len(self._turns) + 1}.lock"))

    def in_reading_order(self, chosen: Iterable[Unread]) -> list[Unread]:
        """Identical files go first, since they are under review. Then a slow drive's go by path, to spare it seeks.

        Elsewhere the largest go first, which keeps every core busy and shows the biggest savings soonest.
        """

        def place(file: Unread) -> tuple[bool, int, bytes]:
            return file.content is None, 0 if self.drive_of(file).is_slow else -file.size, file.name

        return sorted(chosen, key=place)

    def store_hashes(self, transaction: Transaction, hashed: Sequence[tuple[Unread, str]]) -> list[Unread]:
        """Gives files the contents with these hashes, and returns them so."""
        ids = contents.identify(transaction, {sha256: file.size for file, sha256 in hashed})
        known = [file._replace(content=ids[sha256]) for file, sha256 in hashed]
        backlog.store_contents(transaction, known)
        self.files.update((file.id, file) for file in known)
        self.read.update(file.id for file in known)
        return known

    def store_problem(self, file: Unread, problem: Refusal) -> None:
        """Records why a file cannot be read. One that has changed, gone or may still be growing stays pending."""
        self.files.pop(file.id, None)
        self.read.add(file.id)
        if isinstance(problem, Fault):
            self.faults[file.id] = str(file.path), text_of(problem)
            if self._growing:
                self._growing.give_up(file)
            return
        if text_of(problem) == IN_CLOUD:  # since it was listed, so the next scan says so
            return
        has_changed = not is_unchanged(file.path, file.stamp) if file.size else not is_there(file.path)
        if has_changed or (self._growing and self._growing.may_retry(file)):
            return
        _log.warning("%r cannot be read: %s", str(file.path), problem)
        with self.library.database.write() as transaction:
            # On Windows, a file that another program has open is refused though its permissions allow it.
            if file.content and os.access(file.path, os.R_OK) and text_of(problem) != os.strerror(errno.EACCES):
                method = medium_for(file.path, self.media_of(file)).method
                contents.store_problem(transaction, file.content, method, self.settings.rate, text_of(problem))
                backlog.forget_glimpses(transaction, [file.content])
            else:
                for name in file.ids:
                    files.set_content(transaction, name, None, text_of(problem))

    def note_ended(self, stage: ScanStage) -> None:
        if self._had_files and not self.faults:  # an idle scan writes nothing, so that no window reloads
            with self.library.database.write() as transaction:
                backlog.note_ended(transaction, stage, self.online, self._last_file)


def _is_worth_trying(file: Unread) -> bool:
    """Whether to read a file now. A failed one waits until it changes, or until permission to read it is given."""
    return file.problem is None or (file.problem == os.strerror(errno.EACCES) and os.access(file.path, os.R_OK))
