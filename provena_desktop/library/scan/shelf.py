"""Keeping an index on disk as segments: files beside the library that never change, and are rebuilt if lost."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from provena_desktop.catalog import settings
from provena_desktop.catalog.database import Database, Transaction
from provena_desktop.model.errors import Refusal

LAST_SERIAL = 2**32 - 1
"""That of a look-up, which meets every content of an index."""

_Segment = TypeVar("_Segment")


def batches_of(weighed: Iterable[tuple[int, float]], full: float) -> Iterator[list[int]]:
    """Splits contents, each with its weight, into runs that end as they reach the weight `full`."""
    batch: list[int] = []
    total = 0.0
    for content, weight in weighed:
        batch.append(content)
        if (total := total + weight) >= full:
            yield batch
            batch, total = [], 0.0
    if batch:
        yield batch


class Entry(NamedTuple):
    """The library's record of a segment, so that a file from another time or library is never taken for one."""

    name: str
    first: int
    end: int
    rows: int
    has_views: bool = True
    """False if all its contents were imported. Only whole frames, as they stand, can match those."""


class Shelf(ABC, Generic[_Segment]):
    """The segments of one index. Each holds the contents of a run of serials."""

    def __init__(self, database: Database, folder: Path, setting: str) -> None:
        self._database, self._folder, self._setting = database, folder, setting

    def entries(self) -> list[Entry]:
        with self._database.read() as transaction:
            return [Entry(*entry) for entry in settings.get(transaction, self._setting, [])]

    def open(self, entry: Entry, queries: int = 0) -> _Segment:
        with suppress(OSError, ValueError):
            return self._load(self._folder / entry.name, queries)
        self._save(self._rebuilt(entry), entry)
        return self._load(self._folder / entry.name, 0)

    def add(self, new: _Segment, serials: range, full_rows: int, has_views: bool = True) -> list[Entry]:
        """Saves a new segment, merged with the latest small ones, and returns the entries to `record`.

        Each stays twice as large as the next, up to `full_rows`, so there are few. Merging sheds forgotten contents.
        """
        entries, parts = self.entries(), [new]
        entry = Entry(f"{secrets.token_hex(8)}.npy", serials.start, serials.stop, self._rows(new), has_views)
        while entries and entries[-1].rows <= min(2 * entry.rows + 10_000, full_rows - entry.rows):
            last = entries.pop()
            parts.insert(0, self._still_in_use(last))
            rows = entry.rows + self._rows(parts[0])
            entry = Entry(entry.name, last.first, entry.end, rows, entry.has_views or last.has_views)
        self._save(self._joined(parts) if len(parts) > 1 else new, entry)
        return [*entries, entry]

    def record(self, transaction: Transaction, entries: Sequence[Entry]) -> None:
        settings.put(transaction, self._setting, entries)

    def sweep(self) -> None:
        """Deletes the files that no entry names."""
        names = {entry.name for entry in self.entries()}
        for path in self._folder.glob("*"):
            if path.name not in names:
                with suppress(OSError):  # on Windows, while another process has it mapped
                    path.unlink()

    def _save(self, segment: _Segment, entry: Entry) -> None:
        try:
            self._folder.mkdir(exist_ok=True)
            self._write(segment, self._folder / entry.name)
        except OSError as error:
            raise Refusal("The index in {0} cannot be written: {1}.", self._folder, error.strerror) from error

    @abstractmethod
    def _load(self, path: Path, queries: int) -> _Segment:
        """Raises `OSError` or `ValueError` if the file is lost or cut short."""

    @abstractmethod
    def _write(self, segment: _Segment, path: Path) -> None: ...

    @abstractmethod
    def _rebuilt(self, entry: Entry) -> _Segment:
        """From the stored fingerprints."""

    @abstractmethod
    def _still_in_use(self, entry: Entry) -> _Segment:
        """Without the contents that have been forgotten."""

    @abstractmethod
    def _joined(self, parts: Sequence[_Segment]) -> _Segment: ...

    @abstractmethod
    def _rows(self, segment: _Segment) -> int: ...
