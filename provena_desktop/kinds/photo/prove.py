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
    if _is_same_picture(pair) and (not pair.kept.photo.is_lossless or _share_bytes(dropped, kept)):
        return Proof(SameStreams(True, True), differences=())
    differences = tuple(_differences(pair))
    on_progress()
    return Proof(SameStreams(False, True), later_of(pair), differences=differences)


def verify(dropped: Path, kept: Path, match: Match, on_progress: Callable[[], None]) -> list[Difference]:
    return _differences(FullSize(dropped, kept, match, on_progress))


def _differences(pair: FullSize) -> list[Difference]:
    return [Difference(Span(0.0, 0.0), area) for area in differing_areas(pair)]


def _is_same_picture(pair: FullSize) -> bool:
    """Pixels are compared at 8 bits. The lower bits of a lossless picture are a part of their own."""
    a, b = (
        (each.codec, each.is_lossless, each.depth, each.hdr, each.damaged)
        for each in (pair.dropped.photo, pair.kept.photo)
    )
    return pair.has_same_pixels and a == b and not (pair.dropped.photo.is_raw or pair.kept.photo.is_raw)


def _share_bytes(*paths: Path) -> bool:
    """Whether the same pixels were also coded in the same way, so that only the tags can have been changed."""
    small, large = sorted((path.read_bytes() for path in paths), key=len)
    return any(small[at : at + len(small) // 20] in large for at in (len(small) // 2, len(small) * 9 // 10))
