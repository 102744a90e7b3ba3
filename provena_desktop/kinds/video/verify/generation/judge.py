"""The verdict on which file's pictures are the later or worse generation."""

from collections.abc import Callable, Sequence
from pathlib import Path

from provena_desktop.kinds.video.verify.generation.pairing import is_padded, pair_pictures, share_pictures
from provena_desktop.kinds.video.verify.generation.runs import Run, read_runs
from provena_desktop.kinds.video.verify.generation.signs import read_signs
from provena_desktop.kinds.video.verify.generation.weighing import (
    REFRAMINGS,
    detail_points,
    later_side,
    reframing_points,
)
from provena_desktop.model import spans
from provena_desktop.model.content import Facts
from provena_desktop.model.match import Change, Match
from provena_desktop.model.proof import Later
from provena_desktop.model.spans import Span

# The fewest aligned pictures that count as evidence. Lower values judge shorter clips, with more left to chance.
_LEAST_PICTURES = 8
# Seconds of a match from which its middle is read as well as its start, which may be only titles. Lower values are
# steadier, and slower.
_LONG_MATCH = 15.0
# Ratio of frame rates from which a side has more pictures. Lower values take an uneven clock for more.
_DENSER = 1.08

_MARKING_EDITS = REFRAMINGS | {Change.OVERLAY}
_OPPOSITE = {Later.DROPPED: Later.KEPT, Later.KEPT: Later.DROPPED, Later.NEITHER: Later.NEITHER}


def judge_generation(
    dropped: Path,
    kept: Path,
    matches: Sequence[Match],
    dropped_facts: Facts,
    kept_facts: Facts,
    on_progress: Callable[[], None],
) -> Later:
    """Which file is evidently the later or worse generation. Side `a` of the matches is `dropped`.

    Raises `Unreadable`. Swapping the files swaps the answer.
    """
    if (dropped_facts, dropped) > (kept_facts, kept):
        swapped = [match.swapped for match in matches]
        return _OPPOSITE[judge_generation(kept, dropped, swapped, kept_facts, dropped_facts, on_progress)]
    if not matches or not (suspects := _suspects(matches, dropped_facts, kept_facts)):
        return Later.NEITHER
    match = max(matches, key=lambda each: (each.a.span.seconds, each.a.span, each.b.span))
    if min(match.a.span.seconds, match.b.span.seconds) <= 0:
        return Later.NEITHER
    rates = dropped_facts.frame_rate, kept_facts.frame_rate
    density = max(rates[1], 0.001) / match.speed / max(rates[0], 0.001)
    verdict = _beyond_doubt(match, dropped_facts, kept_facts, density)
    if verdict is Later.NEITHER:
        starts = _starts(match, dropped_facts, kept_facts)
        runs = (read_runs((dropped, kept), match, start, rates, on_progress) for start in starts)
        verdict = _by_pictures(match, [pair for pair in runs if pair], density)
    return verdict if verdict in suspects else Later.NEITHER


def _suspects(matches: Sequence[Match], a: Facts, b: Facts) -> set[Later]:
    """The sides that may be the later one. The source of a crop or an overlay is not, nor a larger and finer side."""
    suspects = {Later.DROPPED, Later.KEPT}
    for match in matches:
        if Change.OVERLAY in match.changes - match.a.edits - match.b.edits:
            return set()
        is_b_larger = b.width * b.height * match.framing.b.area > a.width * a.height * match.framing.a.area
        finer = detail_points(match) if Change.RESIZED in match.changes else 0
        if match.a.edits & _MARKING_EDITS or (finer > 0 and is_b_larger):
            suspects.discard(Later.KEPT)
        if match.b.edits & _MARKING_EDITS or (finer < 0 and not is_b_larger):
            suspects.discard(Later.DROPPED)
    return suspects


def _beyond_doubt(match: Match, a: Facts, b: Facts, density: float) -> Later:
    """The side that is reframed, and also has less detail, fewer bits and no more pictures."""
    signs = reframing_points(match), detail_points(match), b.bit_rate - a.bit_rate
    if min(signs) > 0 and density > 1 / _DENSER:
        return Later.DROPPED
    return Later.KEPT if max(signs) < 0 and density < _DENSER else Later.NEITHER


def _starts(match: Match, a: Facts, b: Facts) -> list[float]:
    """Where runs begin, in `a`'s seconds: at the first footage, which needs no seek, and in a long match's middle."""
    footage = spans.subtract([match.a.span], a.blank)
    footage = [span for span in footage if span.seconds >= 1] or [match.a.span]
    starts = [footage[0].start]
    if spans.total(footage) > _LONG_MATCH and a.seekable and b.seekable:
        longest: Span = max(footage, key=lambda span: span.seconds)
        starts.append(longest.middle)
    return starts


def _by_pictures(match: Match, runs: list[tuple[Run, Run]], density: float) -> Later:
    is_graded = Change.RECOLOURED in match.changes
    paired = [(a, b, pair_pictures(a, b)) for a, b in runs]
    if any(share_pictures(*each) for each in paired):
        return Later.NEITHER
    side = later_side(match, [read_signs(*each, is_graded) for each in paired if len(each[2].a) >= _LEAST_PICTURES])
    if side is None:
        return Later.NEITHER
    # A file with moments of its own was not made from the other, and is not simply worse.
    surplus = density if side else 1 / density
    if surplus > _DENSER and not all(is_padded(pair[side], 1 - 1 / surplus) for pair in runs):
        return Later.NEITHER
    return Later.KEPT if side else Later.DROPPED
