"""The videos of a dataset: folders and zip files, local or remote. No archive is unpacked to disk."""

import io
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import IO, NamedTuple

from provena_desktop.exchange.places import READING, Place, cause_of, refusing
from provena_desktop.model.errors import Refusal, Unreadable

# Bytes up to which a zip member is read into memory, since seeking in one starts it over. Higher values spend memory to
# read large members faster.
_HELD_BYTES = 256_000_000


class Clip(NamedTuple):
    """One video of a dataset: a file, or a member of a zip file."""

    place: Place
    member: str = ""
    """Its name in the zip file at `place`."""
    size: int = 0
    """The member's unpacked size, in bytes."""

    @property
    def name(self) -> str:
        return f"{self.place}/{self.member}" if self.member else str(self.place)


class Listing(NamedTuple):
    """The clips that were found in a dataset, and the parts of it that could not be listed."""

    clips: list[Clip]
    problems: dict[str, str]
    """The cause for each zip file or folder that could not be listed, by its address."""


def list_clips(source: Place, is_video: Callable[[str], bool], check: Callable[[], None]) -> Listing:
    """The clips in a video, a zip file, or a folder of either. `is_video` judges a path below `source`."""
    listing = Listing([], {})
    with refusing(source, READING):
        is_folder = source.is_local and Path(source.address).is_dir()
        is_one_file = not is_folder and (_is_zip(source) or is_video(source.name))
        if is_one_file and not _is_zip(source):
            source.open().close()
        elif not is_one_file:
            source.children()
        places = [source] if is_one_file else source.descendants(listing.problems)
    for place in places:
        check()
        below = place.name if is_one_file else str(place).removeprefix(str(source))
        if is_video(below):
            listing.clips.append(Clip(place))
        elif _is_zip(place) and is_video(f"{below}.mp4"):
            try:
                with _reading(), place.open() as file, zipfile.ZipFile(file) as archive:
                    members = {member.filename: member.file_size for member in archive.infolist()}
            except Unreadable as error:
                if is_one_file:
                    raise Refusal("{0} cannot be read: {1}.", place, error) from error
                listing.problems[str(place)] = str(error)
            else:
                listing.clips.extend(Clip(place, name, size) for name, size in members.items() if is_video(name))
    return listing


def _is_zip(place: Place) -> bool:
    return place.name.lower().endswith(".zip")


@contextmanager
def opened(clip: Clip) -> Iterator[Path | IO[bytes]]:
    """A clip as a local path or an open stream. Raises `Unreadable` with the cause."""
    with _reading():
        if clip.member:
            with _archive(clip.place).open(clip.member) as member:
                yield io.BytesIO(member.read()) if clip.size <= _HELD_BYTES else member
        elif not clip.place.is_local:
            with clip.place.open() as file:
                yield file
        elif Path(clip.place.address).is_file():
            yield Path(clip.place.address)
        else:
            raise Unreadable("a pipe, a device or a broken link, not a file")


@lru_cache(2)  # its table of contents can be larger than a clip
def _archive(place: Place) -> zipfile.ZipFile:
    return zipfile.ZipFile(place.open())


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # each store has its own
        raise Unreadable(cause_of(error)) from error
