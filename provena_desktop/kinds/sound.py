"""Sound across media: a video's soundtrack is fingerprinted and compared as a recording is."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from provena_desktop.kinds import audio, medium_with
from provena_desktop.model.content import Packed
from provena_desktop.model.match import PLAIN_CHANGES, Kind, Match, Rule, Side

if TYPE_CHECKING:
    from provena_desktop.index.sounds.landmarks import Landmarks

SOUND = medium_with(audio.METHOD)
"""The medium of recordings, which also reads soundtracks."""


def is_sound(method: int) -> bool:
    """Whether a fingerprint of this method is a recording's or a soundtrack's."""
    return medium_with(method) is SOUND


def landmarks_of(packed: Packed) -> "Landmarks":
    """What the index of sounds holds of a fingerprint. Raises `DamagedFingerprint`."""
    from provena_desktop.kinds.audio.indexing import landmarks

    return landmarks(packed)


def by_sound_alone(matches: Iterable[Match]) -> list[Match]:
    """Matches of sounds, as they stand where one is a soundtrack: the same sound does not make a video a copy."""

    def side(own: Side) -> Side:
        return replace(own, edits=own.edits - PLAIN_CHANGES)

    return [
        replace(
            match,
            a=side(match.a),
            b=side(match.b),
            rule=Rule.SHARED_SOUND if match.kind is Kind.COPY else match.rule,
            changes=match.changes - PLAIN_CHANGES,
        )
        for match in matches
        if match.kind is not Kind.SIMILAR
    ]
