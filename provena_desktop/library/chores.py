"""What worker processes do with files. PyAV is imported only there."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from provena_desktop.files.identity import sha256_of
from provena_desktop.library.workers import beat
from provena_desktop.model.match import Difference, Match
from provena_desktop.model.settings import Settings

if TYPE_CHECKING:
    from provena_desktop.fingerprint.take import Reading


def hash_file(path: Path) -> str:
    return sha256_of(path, lambda size: beat())


def decode_file(path: Path, settings: Settings, threads: int) -> "Reading":
    from provena_desktop.fingerprint.take import take_fingerprint

    return take_fingerprint(path, settings.rate, beat, threads, settings.hardware_decoding)


def inspect_files(dropped: Path, kept: Path, matches: Sequence[Match]) -> list[Difference]:
    from provena_desktop.matching.inspection import find_differences

    return [difference for match in matches for difference in find_differences(dropped, kept, match, beat)]
