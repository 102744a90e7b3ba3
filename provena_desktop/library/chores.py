"""What worker processes do with files. PyAV is imported only there."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from provena_desktop.files.identity import sha256_of
from provena_desktop.fingerprint.fingerprint import Fingerprint, Packed
from provena_desktop.library.workers import beat
from provena_desktop.model.match import Difference, Match
from provena_desktop.model.settings import Settings
from provena_desktop.model.video import Facts

if TYPE_CHECKING:
    from provena_desktop.fingerprint.take import Reading

_STILL_BOX = 512, 512


def hash_file(path: Path) -> str:
    return sha256_of(path, lambda size: beat())


def decode_file(path: Path, settings: Settings, threads: int) -> "Reading":
    from provena_desktop.fingerprint.take import take_fingerprint

    return take_fingerprint(path, settings.rate, beat, threads, settings.hardware_decoding)


def inspect_files(dropped: Path, kept: Path, matches: Sequence[Match]) -> list[Difference]:
    from provena_desktop.matching.inspection import find_differences

    return [difference for match in matches for difference in find_differences(dropped, kept, match, beat)]


def embed_file(path: Path, facts: Facts, packed: Packed, weights: Path) -> list[tuple[float, bytes, bytes]]:
    from provena_desktop.embedding.shots import choose_frames, embed_shots

    return embed_shots(path, facts.seekable, list(choose_frames(Fingerprint.unpack(packed))), weights, beat)


def take_stills(path: Path, facts: Facts, times: Sequence[float]) -> list[bytes]:
    """As JPEG."""
    from provena_desktop.media.seeker import Seeker

    with closing(Seeker(path, facts.seekable)) as seeker:
        return [seeker.picture_at(time).jpeg(*_STILL_BOX) for time in times]
