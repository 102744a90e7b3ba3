"""Reading two matched recordings for the evidence that a drop needs. Packets with the same bytes are not decoded."""

from collections.abc import Callable, Sequence
from pathlib import Path

from provena_desktop.kinds.audio.verify import reasons
from provena_desktop.kinds.audio.verify.tracks import Comparison, Recording
from provena_desktop.kinds.sound_check.reasons import CLEANER, WIDER
from provena_desktop.model import spans
from provena_desktop.model.content import Facts
from provena_desktop.model.inventory import SLACK
from provena_desktop.model.match import Difference, Match
from provena_desktop.model.proof import Later, Proof, SameStreams

# Seconds by which the same packets may play for longer, as not every container hides an encoder's padding.
_PADDING = 0.06


def prove(
    dropped: Path, kept: Path, matches: Sequence[Match], facts: tuple[Facts, Facts], on_progress: Callable[[], None]
) -> Proof:
    """Side `a` of each match is `dropped`. A recording has no pictures, so the kept one has them all."""
    ours, theirs = Recording(dropped, on_progress), Recording(kept, on_progress)
    if theirs.has_packets_of(ours) and facts[0].seconds <= facts[1].seconds + _PADDING:
        return Proof(SameStreams(True, True))
    compared = Comparison(ours, theirs, matches, on_progress)
    sound = compared.finding
    if compared.is_same and not sound.losses and sound.later is Later.NEITHER:
        is_excerpt = spans.total(facts[0].footage) + SLACK < spans.total(facts[1].footage)
        if is_excerpt or _is_reduced(ours, theirs, matches, on_progress):
            sound = sound._replace(later=Later.DROPPED)
    return Proof(SameStreams(pictures=True), sound=sound)


def verify(dropped: Path, kept: Path, match: Match, on_progress: Callable[[], None]) -> list[Difference]:
    compared = Comparison(Recording(dropped, on_progress), Recording(kept, on_progress), [match], on_progress)
    lost = spans.intersect((loss.span for loss in compared.finding.losses), [match.a.span])
    return list(map(Difference, lost))


def _is_reduced(dropped: Recording, kept: Recording, matches: Sequence[Match], on_progress: Callable[[], None]) -> bool:
    """Whether the kept file has a higher rate or more bits, and real sound in them, as a studio's master has."""
    ours, theirs = dropped.tracks[0], kept.tracks[0]
    if ours.rate == theirs.rate and (ours.is_deep or not theirs.is_deep):
        return False
    turned = Comparison(kept, dropped, [match.swapped for match in matches], on_progress)
    more = {loss.why for loss in turned.finding.losses}
    return (CLEANER if ours.rate == theirs.rate else WIDER) in more and more <= {CLEANER, WIDER, reasons.RATE}
