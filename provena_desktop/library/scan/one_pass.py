"""What a worker process does with the files that are to be read in full."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple, cast

from provena_desktop.files.hashing_reader import HashingReader
from provena_desktop.jobs.workers import beat
from provena_desktop.kinds import medium_for
from provena_desktop.model.content import Reading
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.parts import Parts
from provena_desktop.model.settings import Settings


class Read(NamedTuple):
    """A file's SHA-256 and its reading, both of the very same bytes."""

    sha256: str
    reading: Reading
    parts: Parts | None = None
    """By its headers. Those of a timeless file are listed at once, since a second visit would cost as much again."""


def read_files(
    files: Sequence[tuple[Path, Collection[str]]], settings: Settings, threads: int, turns: Path | None
) -> list[Read | Unreadable]:
    """Each file comes with its folder's media. One that cannot be read gives the cause."""
    found: list[Read | Unreadable] = []
    for path, media in files:
        try:
            found.append(_read(path, media, settings, threads, turns))
        except Unreadable as problem:
            found.append(problem)
        except OSError as error:
            found.append(Unreadable(str(error.strerror)))
        beat(len(found) / len(files))
    return found


def _read(path: Path, media: Collection[str], settings: Settings, threads: int, turns: Path | None) -> Read:
    with HashingReader(path, turns) as file:
        medium = medium_for(path, media)
        reading = medium.fingerprint(cast(IO[bytes], file), settings, threads, beat)
        found = Read(file.sha256(), reading)
    if medium.is_timeless:
        with suppress(Unreadable):  # it is tried again with the other media's files
            return found._replace(parts=medium.list_parts(path, False, beat))
    return found
