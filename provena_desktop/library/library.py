"""A library: one SQLite file and the folders that it follows."""

import os
import secrets
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import appdirs
from filelock import FileLock, Timeout

from provena_desktop.catalog import contents, evidence, files, folders, journal, judgements, marks, matches, settings
from provena_desktop.catalog.database import Database, Transaction
from provena_desktop.files.volumes import is_on_network
from provena_desktop.files.walk import is_online
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.model.content import Content
from provena_desktop.model.errors import Refusal
from provena_desktop.model.files import Decision, File, Folder, Mark
from provena_desktop.model.groups import Group, find_groups, list_entries
from provena_desktop.model.history import Batch
from provena_desktop.model.inventory import ContentPair, Inventory
from provena_desktop.model.rules.ranking import Ranking
from provena_desktop.model.settings import Settings
from provena_desktop.system.names import resolved

APPLICATION = "provena-desktop"


def default_path() -> Path:
    return Path(os.environ.get("PROVENA_LIBRARY") or Path(appdirs.user_data_dir(APPLICATION, False), "library.sqlite"))


def real_path(path: Path | str) -> Path:
    """The name under which the library knows a file or folder."""
    return resolved(os.path.expanduser(path))  # noqa: PTH111 (pathlib raises on loops and odd users)


@dataclass(frozen=True)
class Review:
    """A snapshot of the library for reviewing: what matches, how files rank, the groups and the marks."""

    inventory: Inventory
    ranking: Ranking
    groups: list[Group]
    marks: dict[int, Mark]
    known_entries: list[Group] | None = None
    is_whole: bool = True
    """False for the head of a list that is still loading: the first entries and their connected sets, and no groups."""

    @cached_property
    def entries(self) -> list[Group]:
        """What the window lists. Unless they are known, the first call takes as long as finding the groups did."""
        if self.known_entries is not None:
            return self.known_entries
        return list_entries(self.inventory, self.ranking, self.groups)


class Library:
    """An open library. Any thread may use it, and other processes may have the same file open."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = real_path(path or default_path())
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.database = Database(self.path)
        except OSError as error:
            raise Refusal("The library {0} cannot be opened: {1}.", self.path, error.strerror) from error
        with self.database.read() as transaction:
            are_current = evidence.are_proofs_current(transaction)
        if not are_current:
            with self.database.write() as transaction:
                evidence.forget_proofs(transaction)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def version(self) -> int:
        """A number that changes whenever any process has written."""
        return self.database.version()

    @property
    def is_on_network(self) -> bool:
        """Whether it lies on a share, where SQLite cannot guard it from a second machine or a lost connection."""
        return is_on_network(self.path)

    def beside(self, suffix: str) -> Path:
        """The path of a companion to the library's file, such as its index or a lock."""
        return self.path.with_name(f"{self.path.name}.{suffix}")

    @contextmanager
    def lock(self, work: str, job: Job) -> Iterator[None]:
        """Holds the lock for one kind of work, such as `scan`, once no other process or thread has it."""
        lock = FileLock(self.beside(f"{work}.lock"))
        while not lock.is_locked:
            try:
                lock.acquire(timeout=0.2)
            except Timeout:
                job.report(Stage.WAITING)
            except OSError as error:
                raise Refusal("The library {0} cannot be locked: {1}.", self.path, error.strerror) from error
        try:
            yield
        finally:
            lock.release()

    def _is_locked(self, work: str) -> bool:
        try:
            with FileLock(self.beside(f"{work}.lock"), blocking=False):
                return False
        except Timeout:
            return True

    def settings(self) -> Settings:
        with self.database.read() as transaction:
            return _settings(transaction)

    def change_settings(self, **values: object) -> Settings:
        """Stores new values. The next scan matches again if thresholds changed, and decodes again if the rate did."""
        with self.database.write() as transaction:
            changed = _settings(transaction).changed(**values)
            settings.put(transaction, "settings", changed.flat())
        return changed

    def secret(self) -> bytes:
        """A random key that stays the same for this library's whole life. Exported IDs are derived from it."""
        with self.database.write() as transaction:
            secret = settings.get(transaction, "secret") or secrets.token_hex(32)
            settings.put(transaction, "secret", secret)
        return bytes.fromhex(secret)

    def folders(self) -> list[Folder]:
        """The followed folders. It looks at the disk, to tell which are online."""
        with self.database.read() as transaction:
            stored, returned = folders.load(transaction), settings.get(transaction, "returned", {})

        def as_found(folder: Folder) -> Folder:
            is_away = bool(returned) and any(str(each) in returned for each in (folder.path, *folder.path.parents))
            place = returned.get(str(folder.path))
            return folder._replace(
                online=not is_away and is_online(folder.path), back_at=Path(place) if place else None
            )

        return list(map(as_found, stored))

    def count_files(self) -> int:
        with self.database.read() as transaction:
            return files.count(transaction)

    def count_in_cloud(self) -> int:
        """The files and folders that are only placeholders here."""
        with self.database.read() as transaction:
            return len(files.in_cloud(transaction))

    def passed_over(self) -> Counter[str]:
        """How many files of each extension the last scan did not take for any medium."""
        with self.database.read() as transaction:
            return Counter(settings.get(transaction, "passed_over", {}))

    def passed_over_in(self) -> Counter[str]:
        """The same files, by their folder."""
        with self.database.read() as transaction:
            return Counter(settings.get(transaction, "passed_over_in", {}))

    def other_media(self) -> Counter[str]:
        """Those of the same files that are of a medium which their folder is not read for, by its name."""
        with self.database.read() as transaction:
            return Counter(settings.get(transaction, "other_media", {}))

    def files(self) -> list[File]:
        followed = self.folders()
        with self.database.read() as transaction:
            return files.load_all(transaction, followed)

    def failed_files(self) -> list[File]:
        followed = self.folders()
        with self.database.read() as transaction:
            return files.load_failed(transaction, followed)

    def find_file(self, name: Path | str) -> File | None:
        """The file at this path, or the imported one of this name, or None."""
        followed = self.folders()
        with self.database.read() as transaction:
            found = files.find(transaction, real_path(name)) or files.find_imported(transaction, str(name))
            return files.load_one(transaction, followed, found) if found else None

    def file(self, name: Path | str) -> File:
        """As `find_file`, but raises `Refusal` if there is none."""
        if file := self.find_file(name):
            return file
        raise Refusal("{0} is not in the library. Scan its folder first.", name)

    def contents(self, ids: Iterable[int]) -> dict[int, Content]:
        with self.database.read() as transaction:
            return contents.load(transaction, ids)

    def thumbnail(self, content: int) -> bytes | None:
        with self.database.read() as transaction:
            return contents.load_thumbnail(transaction, content)

    def retry(self, failed: Iterable[File]) -> None:
        """Has the next scan read these files again."""
        with self.database.write() as transaction:
            for file in failed:
                files.set_content(transaction, file.id, file.content)
                contents.retry(transaction, [file.content or 0])

    def inventory(self) -> Inventory:
        """Loads every file that has a match, an exact copy or a mark, with its content and matches."""
        followed = self.folders()
        with self.database.read() as transaction:
            return Inventory(
                contents.load_to_review(transaction).values(),
                files.load_to_review(transaction, followed),
                matches.load_all(transaction),
                matches.load_dismissals(transaction),
                matches.load_differences(transaction),
            )

    def ranking(self, inventory: Inventory) -> Ranking:
        return Ranking(inventory, self.settings().keeper_order)

    def review(self) -> Review:
        inventory = self.inventory()
        ranking = self.ranking(inventory)
        groups = find_groups(inventory, ranking, self.settings().thresholds.coverage)
        return Review(inventory, ranking, groups, self.marks())

    def marks(self) -> dict[int, Mark]:
        with self.database.read() as transaction:
            return marks.load(transaction)

    def set_marks(self, changes: Mapping[int, Mark | None]) -> None:
        """Stores marks by file ID; None clears one. Refuses them all if one would drop a protected file."""
        dropped = [file for file, mark in changes.items() if mark and mark.decision is Decision.DROP]
        with self.database.write() as transaction:
            for file in files.load_with_links(transaction, folders.load(transaction), dropped):
                if file.protected:
                    raise Refusal("{0} is in a protected folder, so it cannot be dropped.", file.name)
            marks.store(transaction, changes)

    def dismissals(self) -> list[ContentPair]:
        """The pairs of contents that the user has said are not duplicates."""
        with self.database.read() as transaction:
            return matches.load_dismissals(transaction)

    def set_dismissed(self, pairs: Collection[ContentPair], is_dismissed: bool) -> None:
        with self.database.write() as transaction:
            matches.set_dismissed(transaction, pairs, is_dismissed)
            if not is_dismissed:
                judgements.forget_rejections(transaction, pairs)

    def batches(self) -> list[Batch]:
        """The journal's batches of moves, the newest first."""
        with self.database.read() as transaction:
            return journal.load(transaction)

    def interrupted(self) -> list[Batch]:
        """Batches that a crash left unfinished, for `applying.finish` or `history.undo`."""
        with self.database.read() as transaction:
            batches = [journal.load(transaction, batch)[0] for batch in journal.interrupted(transaction)]
        return [] if batches and self._is_locked("apply") else batches


def _settings(transaction: Transaction) -> Settings:
    return Settings().changed(**settings.get(transaction, "settings", {}))
