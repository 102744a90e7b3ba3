"""What reading two matched files has shown about dropping one of them for the other."""

from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from provena_desktop.model.match import Change, Difference, Match
from provena_desktop.model.spans import Span

PROOF_VERSION = 2
"""Raise it when a medium proves or verifies more strictly. Stored proofs and frame checks are then made again."""


class Later(StrEnum):
    """Which file is evidently the later or worse generation."""

    DROPPED = "dropped"
    KEPT = "kept"
    NEITHER = "neither"
    """The files show no direction."""


class SameStreams(NamedTuple):
    """Which of the dropped file's streams lie in the kept one byte for byte, as after a remux or a lossless cut."""

    pictures: bool = False
    sound: bool = False
    """Every sound track, in the same sync. True for a file that has none."""


class SoundLoss(NamedTuple):
    """Sound of the dropped file that the kept one does not hold."""

    why: str
    """A `Message` that names what is missing, such as "sound that the other file does not have"."""
    span: Span
    """In the dropped file's seconds. It may lie before its first picture, or after its last."""


class SoundFinding(NamedTuple):
    """How the sound of a dropped file compares with that of the kept one."""

    losses: tuple[SoundLoss, ...] = ()
    later: Later = Later.NEITHER


class Proof(NamedTuple):
    """The costly evidence on one pair, in one direction. It is gathered when it is first needed, and stored."""

    same: SameStreams = SameStreams()
    later: Later = Later.NEITHER
    """By the pictures."""
    sound: SoundFinding = SoundFinding()
    differences: tuple[Difference, ...] | None = None
    """Where the pictures differ, if they were compared in full. Otherwise that is done before the move."""

    @property
    def has_same_streams(self) -> bool:
        """Whether nothing tells the two apart. A lossless file that was made from a lossy one has only its pixels."""
        return all(self.same) and self.later is Later.NEITHER

    @property
    def generation(self) -> Later:
        """Which file is the later, by pictures and sound together. A worse sound in the kept file outweighs all."""
        is_by_sound = self.sound.later is Later.KEPT or (self.same.pictures and self.later is Later.NEITHER)
        return self.sound.later if is_by_sound else self.later


def with_direction(match: Match, later: Later) -> Match:
    """A match, seen from the dropped file, with its resizing and re-encoding put down to the later side."""
    if later is not Later.DROPPED:
        return match if later is Later.NEITHER else with_direction(match.swapped, Later.DROPPED).swapped
    made = {Change.RE_ENCODED, *match.changes & {Change.RESIZED}}
    return replace(
        match, a=replace(match.a, edits=match.a.edits | made), b=replace(match.b, edits=match.b.edits - made)
    )
