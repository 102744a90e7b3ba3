"""A medium's steps as plain functions, which can be sent to a worker process and tell it of their progress.

`method` is that of a content, and picks the medium that read it. With 0, the file itself decides.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import Any

from provena_desktop.jobs.workers import beat
from provena_desktop.kinds import medium_for, medium_of, medium_with
from provena_desktop.kinds.medium import Medium
from provena_desktop.model.content import Facts, Fingerprinted, Glimpse, Reading
from provena_desktop.model.groups.timeline import Cut, Lead
from provena_desktop.model.match import PLAIN_CHANGES, Difference, Kind, Match, Rule, in_time_order
from provena_desktop.model.parts import Parts
from provena_desktop.model.proof import Proof
from provena_desktop.model.rules.dossier import Pair
from provena_desktop.model.settings import Settings
from provena_desktop.model.spans import Span
from provena_desktop.model.thresholds import Thresholds


def fingerprint_file(path: Path, settings: Settings, threads: int, method: int = 0) -> Reading:
    """Reads a file with its medium, for its facts, fingerprint and thumbnail."""
    return _medium(path, method).fingerprint(path, settings, threads, beat)


def glimpse_file(path: Path, least_bit_rate: float, media: Collection[str]) -> Glimpse | None:
    return medium_for(path, media).glimpse(path, least_bit_rate, beat)


def compare(a: Fingerprinted, b: Fingerprinted, thresholds: Thresholds) -> list[Match]:
    """Every match between two contents. Contents of two media have none."""
    medium = medium_of(a.packed)
    return in_time_order(map(medium.describe, medium.align(a, b, thresholds))) if medium is medium_of(b.packed) else []


def settle(sides: tuple[Fingerprinted, Fingerprinted], paths: tuple[Path, Path], thresholds: Thresholds) -> list[Match]:
    """Every match between two contents that have a near miss, once a little of their files has been decoded."""
    medium = medium_of(sides[0].packed)
    return in_time_order(map(medium.describe, medium.settle(sides, paths, thresholds, beat)))


def find_as_frame(still: Fingerprinted, other: Fingerprinted, path: Path, settings: Settings) -> list[Match]:
    """The moment at which a content of another medium shows a timeless one, whose own medium judges that frame."""
    medium = medium_of(still.packed)
    frame = medium_of(other.packed).closest_frame(path, other, medium.sought_pictures(still), beat)
    if frame is None:
        return []
    facts, packed, _ = medium.fingerprint(BytesIO(frame.jpeg), settings, 1, beat)
    return [
        replace(
            match,
            b=replace(match.b, span=Span(frame.time, frame.time), edits=match.b.edits - PLAIN_CHANGES),
            rule=Rule.FRAME_OF if match.kind is Kind.COPY else match.rule,
        )
        for match in compare(still, Fingerprinted(other.content, facts, packed), settings.thresholds)
    ]


def list_parts(path: Path, in_full: bool, method: int = 0) -> Parts:
    return _medium(path, method).list_parts(path, in_full, beat)


def prove_pair(pair: Pair, facts: tuple[Facts, Facts], method: int) -> Proof:
    return medium_with(method).prove(pair, facts, beat)


def verify_files(dropped: Path, kept: Path, matches: Sequence[Match], method: int) -> list[Difference]:
    """Decodes both files, and lists what differs within these matches, beyond their known changes."""
    return [found for match in matches for found in medium_with(method).verify(dropped, kept, match, beat)]


def take_stills(path: Path, facts: Facts, times: Sequence[float], method: int) -> list[bytes]:
    """A small JPEG picture for each of `times`, in seconds."""
    return medium_with(method).stills(path, facts, times)


def find_cuts(path: Path, facts: Facts, leads: Sequence[Lead], method: int) -> list[Cut]:
    return medium_with(method).find_cuts(path, facts, leads, beat)


def _medium(path: Path, method: int) -> Medium[Any]:
    return medium_with(method) if method else medium_for(path)
