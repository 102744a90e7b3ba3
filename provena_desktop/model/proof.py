"""What reading two matched files has shown about dropping one of them for the other."""

from enum import StrEnum
from typing import NamedTuple

from provena_desktop.model.match import Difference
from provena_desktop.model.spans import Span

PROOF_VERSION = 1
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
        return all(self.same)

    @property
    def generation(self) -> Later:
        """Which file is the later, by pictures and sound together. A worse sound in the kept file outweighs all."""
        return self.sound.later if self.same.pictures or self.sound.later is Later.KEPT else self.later
