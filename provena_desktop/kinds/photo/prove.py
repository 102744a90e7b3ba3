"""Reading two matched photos at full size, for what dropping one would lose."""

from collections.abc import Callable
from pathlib import Path

from provena_desktop.kinds.photo.verify.differences import differing_areas
from provena_desktop.kinds.photo.verify.full_size import FullSize
from provena_desktop.kinds.photo.verify.generation import later_of
from provena_desktop.model.match import Difference, Match
from provena_desktop.model.proof import Proof, SameStreams
from provena_desktop.model.spans import Span


def prove(dropped: Path, kept: Path, match: Match, on_progress: Callable[[], None]) -> Proof:
    """`match.a` is `dropped`. Raises `Unreadable` with the cause."""
    pair = FullSize(dropped, kept, match, on_progress)
    if _is_same_picture(pair):
        return Proof(SameStreams(True, True), differences=())
    differences = tuple(_differences(pair))
    on_progress()
    return Proof(SameStreams(False, True), later_of(pair), differences=differences)


def verify(dropped: Path, kept: Path, match: Match, on_progress: Callable[[], None]) -> list[Difference]:
    return _differences(FullSize(dropped, kept, match, on_progress))


def _differences(pair: FullSize) -> list[Difference]:
    return [Difference(Span(0.0, 0.0), area) for area in differing_areas(pair)]


def _is_same_picture(pair: FullSize) -> bool:
    """Pixels are compared at 8 bits, so deeper ones that are not coded by a quantiser may differ unseen."""
    a, b = pair.dropped.photo, pair.kept.photo
    if not pair.has_same_pixels or a.is_raw or b.is_raw or (a.depth, a.hdr, a.damaged) != (b.depth, b.hdr, b.damaged):
        return False
    return a.depth <= 8 if a.is_lossless and b.is_lossless else a.codec == b.codec and a.is_lossless == b.is_lossless
