"""What a worker process does with a file that is to be read in full."""

from collections.abc import Collection
from pathlib import Path
from typing import IO, cast

from provena_desktop.files.hashing_reader import HashingReader
from provena_desktop.jobs.workers import beat
from provena_desktop.kinds import medium_for
from provena_desktop.model.content import Reading
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.settings import Settings


def hash_and_fingerprint(
    path: Path, media: Collection[str], settings: Settings, threads: int, turns: Path | None
) -> tuple[str, Reading]:
    """A file's SHA-256 and its reading, both of the very same bytes. Raises `Unreadable` with the cause."""
    try:
        with HashingReader(path, turns) as file:
            reading = medium_for(path, media).fingerprint(cast(IO[bytes], file), settings, threads, beat)
            return file.sha256(), reading
    except OSError as error:
        raise Unreadable(str(error.strerror)) from error
