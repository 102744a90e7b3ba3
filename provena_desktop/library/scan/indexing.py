"""Keeping the index in step with the library, and asking it for candidates."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, count, groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from provena_desktop.catalog.matching import candidates
from provena_desktop.index import segments
from provena_desktop.index.native import KEYS, Rows
from provena_desktop.index.segments import Segment
from provena_desktop.jobs.ahead import map_ahead
from provena_desktop.jobs.cluster import Cluster
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.kinds import medium_of
from provena_desktop.library.library import Library
from provena_desktop.library.scan.shelf import LAST_SERIAL, Entry, Shelf, batches_of
from provena_desktop.model.content import Packed

SEGMENT_ROWS = 8_000_000
"""Hashes at which a segment of the index is full. More means fewer segments to search, and more memory to match."""

# Estimated hashes for each second of a content, by whether it is imported. Higher values make smaller batches.
_ROWS_A_SECOND = {True: 4, False: 16}
_ROWS_OF_A_STILL = 64
_SAMPLES_AT_ONCE = 50_000  # unpacked together; more would be quicker, and take more memory


class _Batch(NamedTuple):
    """The contents of one new segment, whose serials count from `first`."""

    contents: list[int]
    first: int
    has_views: bool


class Index:
    """A library's index of hashes."""

    def __init__(self, library: Library, threads: int, cluster: Cluster | None = None) -> None:
        self._database = library.database
        self._shelf = _HashShelf(library.database, library.beside("index"), "segments")
        self._threads, self._cluster = threads, cluster
        self._mapped: dict[Entry, Segment] = {}

    def add_new_contents(self, job: Job, is_quiet: bool = False, exhaustive: bool = False) -> int:
        """Indexes the new contents, stores their candidates, and counts those contents. Needs the scan's lock."""
        with self._database.read() as transaction:
            waiting = candidates.unindexed(transaction)
        entries, total, steps = self._shelf.entries(), len(waiting), count(1)
        batches = list(_batches(waiting, entries[-1].end if entries else 1))
        del waiting  # of a million contents, it takes over 100 MB
        joins = sum(place * (1 + batch.has_views) for place, batch in enumerate(batches, len(entries) + 1))
        done = 0

        def on_step() -> None:
            if is_quiet:
                job.check()
            else:
                job.report(Stage.INDEXING, done, total, min(next(steps) / KEYS / joins, 1.0))

        def read(batch: _Batch) -> list[Rows]:
            with self._database.read() as transaction:
                return _parts(enumerate(candidates.fingerprints_of(transaction, batch.contents), batch.first), job)

        with closing(map_ahead(read, batches)) as prepared:
            for batch in batches:
                self._add(batch, segments.concatenated(next(prepared)), on_step, exhaustive)
                done += len(batch.contents)
        return done

    def search(self, packed: Packed) -> set[int]:
        """The IDs of the contents that have a hash close to one of a fingerprint's. Segments stay mapped.

        They are of its own medium, unless it is timeless and so may be a frame of another.
        """
        self._mapped = {entry: self._mapped.get(entry) or self._shelf.open(entry) for entry in self._shelf.entries()}
        medium, serials = medium_of(packed), []
        for has_views in {entry.has_views or medium.is_timeless for entry in self._mapped}:  # what is imported moves
            asking = medium.index_rows([(LAST_SERIAL, packed if has_views else packed._replace(features=None))])
            targets = [segment for entry, segment in self._mapped.items() if entry.has_views == has_views]
            serials += segments.search(asking, targets, has_views, self._threads)
        with self._database.read() as transaction:
            found = candidates.media_by_serial(transaction, serials).values()
        return {content for content, name in found if name == medium.name or medium.is_timeless}

    def segments(self) -> Iterator[Segment]:
        """The library's segments, opened one by one."""
        return map(self._shelf.open, self._shelf.entries())

    def _add(self, batch: _Batch, rows: Rows, on_step: Callable[[], None], exhaustive: bool) -> None:
        entries, (contents, first, has_views) = self._shelf.entries(), batch
        new = segments.sorted_segment(rows, self._threads)
        older = ((self._shelf.open(entry, len(rows)), has_views and entry.has_views) for entry in entries)
        targets = chain(older, [(new, has_views)])
        found = segments.merged(list(self._joins(new, targets, on_step, exhaustive)))
        entries = self._shelf.add(new, range(first, first + len(contents)), SEGMENT_ROWS, has_views)
        with self._database.write() as transaction:
            candidates.set_serials(transaction, contents, first)
            known = candidates.media_by_serial(transaction, np.union1d(found["query"], found["target"]).tolist())
            pairs = ((known[a], known[b], bits) for a, b, bits in found.tolist() if b in known)
            candidates.add(transaction, ((a, b, bits) for (a, own), (b, other), bits in pairs if own == other))
            self._shelf.record(transaction, entries)
        self._shelf.sweep()

    def _joins(
        self, new: Segment, targets: Iterable[tuple[Segment, bool]], on_step: Callable[[], None], exhaustive: bool
    ) -> Iterator[NDArray[Any]]:
        """The candidates between `new` and each target, which comes with whether to look for a quarter turn in it."""
        if self._cluster is None:
            for target, may_turn in targets:
                yield segments.find_candidates(new, target, may_turn, self._threads, on_step, exhaustive)
                del target  # before the next is loaded
            return
        works = (partial(segments.join_rows, new.rows, target.rows, may_turn) for target, may_turn in targets)
        for found in self._cluster.map(works):
            for _ in range(KEYS):
                on_step()
            yield found


class _HashShelf(Shelf[Segment]):
    def _load(self, path: Path, queries: int) -> Segment:
        return segments.load(path, queries)

    def _write(self, segment: Segment, path: Path) -> None:
        segments.save(segment, path)

    def _rebuilt(self, entry: Entry) -> Segment:
        with self._database.read() as transaction:
            parts = _parts(candidates.fingerprints_between(transaction, entry.first, entry.end), Job())
        return Segment(segments.concatenated(parts))

    def _still_in_use(self, entry: Entry) -> Segment:
        with self._database.read() as transaction:
            in_use = candidates.serials_between(transaction, entry.first, entry.end)
        rows = self.open(entry).rows
        return Segment(rows[np.isin(rows.owners, in_use)])

    def _joined(self, parts: Sequence[Segment]) -> Segment:
        return Segment(segments.concatenated([part.rows for part in parts]))

    def _rows(self, segment: Segment) -> int:
        return len(segment.rows)


def _batches(waiting: Sequence[tuple[int, float, bool]], first: int) -> Iterator[_Batch]:
    """Splits contents into batches of a segment each. Imported ones, not sought in a quarter turn, go apart."""
    for kind, rate in _ROWS_A_SECOND.items():
        of_kind = ((content, seconds) for content, seconds, is_imported in waiting if is_imported == kind)
        rows = ((content, max(seconds, 1) * rate if seconds else _ROWS_OF_A_STILL) for content, seconds in of_kind)
        for batch in batches_of(rows, SEGMENT_ROWS):
            yield _Batch(batch, first, not kind)
            first += len(batch)


def _parts(fingerprints: Iterable[tuple[int, Packed]], job: Job) -> list[Rows]:
    """The index rows of these fingerprints. It unpacks a few at a time, since their features are large."""
    parts: list[Rows] = []
    for medium, run in groupby(fingerprints, lambda each: medium_of(each[1])):
        some: list[tuple[int, Packed]] = []
        size = 0
        for serial, packed in run:
            some.append((serial, packed))
            size += len(packed.quality)
            if size > _SAMPLES_AT_ONCE:
                job.check()
                parts.append(medium.index_rows(some))
                some, size = [], 0
        parts += [medium.index_rows(some)] if some else []
    return parts
