"""Keeping the index of sounds in step with the library, and asking it for candidates."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from provena_desktop.catalog.database import Database
from provena_desktop.catalog.matching import candidates, sounds
from provena_desktop.catalog.matching.sounds import Sound
from provena_desktop.index.sounds.landmarks import Landmarks
from provena_desktop.index.sounds.table import ROWS_A_SECOND, Table
from provena_desktop.index.sounds.voting import propose
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.kinds.sound import landmarks_of
from provena_desktop.library.library import Library
from provena_desktop.library.scan.shelf import LAST_SERIAL, Entry, Shelf, batches_of
from provena_desktop.model.content import Packed

SEGMENT_ROWS = 16_000_000
"""Rows at which a segment of the index is full. More means fewer segments to search, and more memory to merge."""

# Seconds of sound that are indexed together. More make fewer merges, and take more memory.
_BATCH_SECONDS = SEGMENT_ROWS / ROWS_A_SECOND / 4
_AT_ONCE = 64  # fingerprints that are loaded together


class SoundIndex:
    """A library's index of recordings and soundtracks."""

    def __init__(self, library: Library) -> None:
        self._database = library.database
        self._shelf = _SoundShelf(library.database, library.beside("sounds"), "sound_segments")

    @property
    def is_empty(self) -> bool:
        return not self._shelf.entries()

    def add_new_sounds(self, job: Job, is_quiet: bool = False) -> int:
        """Indexes the new sounds, stores their candidates, and counts those sounds. Needs the scan's lock."""
        with self._database.read() as transaction:
            waiting = sounds.unindexed(transaction)
        done = 0
        for batch in batches_of(waiting, _BATCH_SECONDS):
            if not is_quiet:
                job.report(Stage.INDEXING, done, len(waiting))
            self._add(batch, job)
            done += len(batch)
        return done

    def search(self, packed: Packed) -> list[Sound]:
        """The sounds that may share some of this one."""
        found = propose([(LAST_SERIAL, landmarks_of(packed))], list(map(self._shelf.open, self._shelf.entries())))
        with self._database.read() as transaction:
            return list(sounds.by_serial(transaction, (each.target for each in found)).values())

    def _add(self, batch: Sequence[int], job: Job) -> None:
        entries = self._shelf.entries()
        first = entries[-1].end if entries else 1
        serials = dict(enumerate(batch, first))
        queries = _landmarks(self._database, serials)
        new = Table.of(queries)
        found = propose(queries, [*map(self._shelf.open, entries), new], job.check)
        entries = self._shelf.add(new, range(first, first + len(batch)), SEGMENT_ROWS)
        with self._database.write() as transaction:
            sounds.set_serials(transaction, serials.items())
            known = sounds.by_serial(transaction, {serial for each in found for serial in (each.query, each.target)})
            of_recordings, of_videos = [], []
            for query, target, votes, slices in found:
                if query not in known or target not in known:
                    continue
                a, b = known[query], known[target]
                if a.is_soundtrack or b.is_soundtrack:
                    # A song may be in a thousand videos, but a video has few songs, so the video is the query.
                    a, b = sorted((a, b), key=lambda each: (not each.is_soundtrack, each.seconds, each.sha256))
                    of_videos.append((a.content, b.content, votes))
                else:
                    of_recordings.append((a.content, b.content, slices))
            candidates.add(transaction, of_recordings)
            sounds.add_candidates(transaction, of_videos)
            self._shelf.record(transaction, entries)
        self._shelf.sweep()


class _SoundShelf(Shelf[Table]):
    def _load(self, path: Path, queries: int) -> Table:
        return Table.load(path)

    def _write(self, segment: Table, path: Path) -> None:
        segment.save(path)

    def _rebuilt(self, entry: Entry) -> Table:
        return Table.of(_landmarks(self._database, self._contents_of(entry)))

    def _still_in_use(self, entry: Entry) -> Table:
        in_use, table = self._contents_of(entry), self.open(entry)
        return table if len(in_use) == entry.end - entry.first else Table.merged([table], list(in_use))

    def _joined(self, parts: Sequence[Table]) -> Table:
        return Table.merged(parts, None)

    def _rows(self, segment: Table) -> int:
        return len(segment)

    def _contents_of(self, entry: Entry) -> dict[int, int]:
        with self._database.read() as transaction:
            known = sounds.by_serial(transaction, range(entry.first, entry.end))
        return {serial: sound.content for serial, sound in known.items()}


def _landmarks(database: Database, contents: Mapping[int, int]) -> list[tuple[int, Landmarks]]:
    """Of these contents, each with its serial."""
    found, every = [], list(contents.items())
    for first in range(0, len(every), _AT_ONCE):
        some = every[first : first + _AT_ONCE]
        with database.read() as transaction:
            stored = sounds.load(transaction, (content for _, content in some))
        found += [(serial, landmarks_of(stored[content].packed)) for serial, content in some if content in stored]
    return found
