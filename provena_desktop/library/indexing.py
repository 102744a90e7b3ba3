"""Keeping the index in step with the library, and asking it for candidates."""

import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import NamedTuple

import numpy as np

from provena_desktop.catalog import candidates, settings, videos
from provena_desktop.fingerprint.fingerprint import Fingerprint, Packed
from provena_desktop.library.job import Job, Stage
from provena_desktop.library.library import Library
from provena_desktop.matching import index
from provena_desktop.matching.index import Segment
from provena_desktop.matching.native import KEYS, Rows
from provena_desktop.model.errors import Refusal

SEGMENT_ROWS = 4_000_000
"""This bounds the memory that matching takes."""

_ROWS_A_SECOND = {True: 4, False: 16}  # for an imported video, and for one with all its views
_LAST_SERIAL = 2**32 - 1


class _Entry(NamedTuple):
    """The library lists its segments, so that a file from another time or another library is never taken for one."""

    name: str
    first: int
    end: int
    rows: int


class Index:
    def __init__(self, library: Library, threads: int) -> None:
        self._database, self._folder, self._threads = library.database, library.beside("index"), threads

    def add_new_videos(self, job: Job, is_quiet: bool = False, exhaustive: bool = False) -> int:
        """Stores their candidates, and returns how many videos there were. Needs the scan's lock."""
        with self._database.read() as transaction:
            waiting = candidates.unindexed(transaction)
        batches, older, steps = list(_batches(waiting)), len(self._entries()), count(1)
        joins = sum((older + place) * (2 - is_imported) for place, (is_imported, _) in enumerate(batches, 1))
        done = 0

        def on_step() -> None:
            if is_quiet:
                job.check()
            else:
                job.report(Stage.INDEXING, done, len(waiting), min(next(steps) / KEYS / joins, 1.0))

        for is_imported, batch in batches:
            self._add(batch, not is_imported, job, on_step, exhaustive)
            done += len(batch)
        return done

    def search(self, fingerprint: Fingerprint) -> dict[int, int]:
        """The videos that share a hash with a clip, each with the clip's slices in which they do."""
        asking = index.sorted_segment(index.index_rows([(_LAST_SERIAL, fingerprint)]), 1)
        found = index.find_candidates(asking, map(self._open, self._entries()), True, self._threads, lambda: None)
        with self._database.read() as transaction:
            video_of = candidates.videos_by_serial(transaction, found["target"].tolist())
        return {video_of[target]: slices for _, target, slices in found.tolist() if target in video_of}

    def _add(self, batch: list[int], may_turn: bool, job: Job, on_step: Callable[[], None], exhaustive: bool) -> None:
        entries = self._entries()
        first = entries[-1].end if entries else 1
        with self._database.read() as transaction:
            packed = (packed for _, packed in videos.load_fingerprints(transaction, batch))
            new = index.sorted_segment(_rows(enumerate(packed, first), job), self._threads)
        targets = (self._open(entry) if entry else new for entry in [*entries, None])
        found = index.find_candidates(new, targets, may_turn, self._threads, on_step, exhaustive)
        entries = self._merge(entries, new, first, first + len(batch))
        with self._database.write() as transaction:
            candidates.set_serials(transaction, batch, first)
            video_of = candidates.videos_by_serial(transaction, np.union1d(found["query"], found["target"]).tolist())
            pairs = found.tolist()
            candidates.add(transaction, ((video_of[a], video_of[b], bits) for a, b, bits in pairs if b in video_of))
            settings.put(transaction, "segments", entries)
        for path in self._folder.iterdir():
            if path.name not in {entry.name for entry in entries}:
                with suppress(OSError):  # on Windows, while another process has it mapped
                    path.unlink()

    def _merge(self, entries: list[_Entry], new: Segment, first: int, end: int) -> list[_Entry]:
        """Each segment stays twice as large as the next, so that there are few. Merging sheds forgotten videos."""
        entries, parts, rows = list(entries), [new.rows], len(new.rows)
        while entries and entries[-1].rows <= 2 * rows + 10_000 and entries[-1].rows + rows <= SEGMENT_ROWS:
            last = entries.pop()
            with self._database.read() as transaction:
                in_use = candidates.serials_between(transaction, last.first, last.end)
            older = self._open(last).rows
            parts.insert(0, older[np.isin(older.owners, in_use)])
            first, rows = last.first, rows + len(parts[0])
        entry = _Entry(f"{secrets.token_hex(8)}.npy", first, end, rows)
        self._save(Segment(index.concatenated(parts)) if len(parts) > 1 else new, entry)
        return [*entries, entry]

    def _entries(self) -> list[_Entry]:
        with self._database.read() as transaction:
            return [_Entry(*entry) for entry in settings.get(transaction, "segments", [])]

    def _open(self, entry: _Entry) -> Segment:
        with suppress(OSError, ValueError):
            return index.load(self._folder / entry.name)
        with self._database.read() as transaction:
            rebuilt = Segment(_rows(candidates.fingerprints_between(transaction, entry.first, entry.end), Job()))
        self._save(rebuilt, entry)
        return index.load(self._folder / entry.name)

    def _save(self, segment: Segment, entry: _Entry) -> None:
        try:
            index.save(segment, self._folder / entry.name)
        except OSError as error:
            raise Refusal(f"The index in {self._folder} cannot be written: {error.strerror}.") from error


def _batches(waiting: Sequence[tuple[int, float, bool]]) -> Iterator[tuple[bool, list[int]]]:
    """Imported videos go apart, since they are not looked for in a quarter turn."""
    for kind, rate in _ROWS_A_SECOND.items():
        batch: list[int] = []
        rows = 0.0
        for video, seconds, is_imported in waiting:
            if is_imported == kind:
                batch.append(video)
                rows += seconds * rate
                if rows >= SEGMENT_ROWS:
                    yield kind, batch
                    batch, rows = [], 0.0
        if batch:
            yield kind, batch


def _rows(fingerprints: Iterable[tuple[int, Packed]], job: Job) -> Rows:
    """Unpacks a few at a time, since sketches are large."""
    parts: list[Rows] = []
    some: list[tuple[int, Fingerprint]] = []
    size = 0
    for serial, packed in fingerprints:
        some.append((serial, Fingerprint.unpack(packed)))
        size += len(packed.quality)
        if size > 50_000:
            job.check()
            parts.append(index.index_rows(some))
            some, size = [], 0
    return index.concatenated([*parts, index.index_rows(some)] if some else parts)
