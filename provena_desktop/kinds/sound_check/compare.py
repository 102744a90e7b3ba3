"""Whether a kept file holds all of a dropped file's sound."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import inf
from pathlib import Path

from provena_desktop.kinds.sound_check.lines import Line, lines_of
from provena_desktop.kinds.sound_check.stretch import Outcome, compare_along
from provena_desktop.media.channels import Track, sound_tracks
from provena_desktop.model.match import Match
from provena_desktop.model.proof import Later, SoundFinding, SoundLoss
from provena_desktop.model.spans import Span, merge, subtract, total

# Losses of one kind that are fewer seconds apart than this are shown as one. Lower values give longer lists.
_PAUSE = 0.5

_UNMATCHED = Line(Span(0, 0), Span(-inf, inf), 0, 1)

Along = Callable[[Line, Track, Sequence[Track]], Outcome]


def compare_sound(dropped: Path, kept: Path, matches: Sequence[Match], on_progress: Callable[[], None]) -> SoundFinding:
    """Every stretch of the dropped file's sound that the kept one does not hold, and which is the later generation.

    Side `a` of each match is the dropped file. Tracks with no decoder are left out. Raises `Unreadable`.
    """
    along = partial(compare_along, on_progress=on_progress)
    return compare_tracks(sound_tracks(dropped), sound_tracks(kept), lines_of(matches), along)


def compare_tracks(ours: list[Track], theirs: list[Track], lines: list[Line], along: Along) -> SoundFinding:
    """As `compare_sound`, with a way of comparing one track along one line."""
    losses: list[SoundLoss] = []
    outcomes: list[Outcome] = []
    for number, track in enumerate(ours):
        sources = _sources(theirs if lines else [], number)
        found = [(line, _best(line, track, sources, along)) for line in lines or [_UNMATCHED]]
        losses += _held_by_none(found)
        outcomes += [outcome for _, outcome in found]
    directions = {outcome.later for outcome in outcomes if outcome.is_audible}
    if not directions and not losses:
        has_sound = any(along(_UNMATCHED, track, []).is_audible for track in theirs)
        return SoundFinding((), Later.DROPPED if has_sound else Later.NEITHER)
    if losses:  # what has something of its own was not merely made from the other
        directions.discard(Later.DROPPED)
    directions.discard(Later.NEITHER)
    return SoundFinding(_joined(losses), directions.pop() if len(directions) == 1 else Later.NEITHER)


def _sources(tracks: list[Track], number: int) -> list[list[Track]]:
    """What a dropped track may have been made from, the likeliest first: any one kept track, or all of them mixed."""
    singly = [[track] for track in tracks[number:] + tracks[:number]]
    return singly if len(tracks) == 1 else [*singly, tracks]


def _best(line: Line, track: Track, sources: list[list[Track]], along: Along) -> Outcome:
    outcomes = []
    for source in sources:
        outcomes.append(along(line, track, source))
        if not outcomes[-1].losses:
            break
    return min(outcomes, key=lambda each: (bool(each.losses), total(loss.span for loss in each.losses)))


def _held_by_none(found: list[tuple[Line, Outcome]]) -> list[SoundLoss]:
    """Where lines overlap, sound is lost only if it is lost along each of them."""
    held = merge(
        span for line, outcome in found for span in subtract([line.reach], (loss.span for loss in outcome.losses))
    )
    losses = [loss for _, outcome in found for loss in outcome.losses]
    return [
        SoundLoss(why, span)
        for why in dict.fromkeys(loss.why for loss in losses)
        for span in subtract((loss.span for loss in losses if loss.why == why), held)
    ]


def _joined(losses: Iterable[SoundLoss]) -> tuple[SoundLoss, ...]:
    by_reason: dict[str, list[Span]] = {}
    for why, span in losses:
        by_reason.setdefault(why, []).append(span.widened(_PAUSE / 2))
    joined = [
        SoundLoss(why, Span(*(round(time, 3) for time in span.widened(-_PAUSE / 2))))
        for why, spans in by_reason.items()
        for span in merge(spans)
    ]
    return tuple(sorted(joined, key=lambda loss: (loss.span, loss.why)))
