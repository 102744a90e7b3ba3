"""Why two contents did or did not match."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from provena_desktop.model.match import Kind, Match, Rule
from provena_desktop.model.thresholds import Thresholds


class Stage(StrEnum):
    """The stages of a comparison, in order. Each is named for what it checks."""

    SAMPLES = "samples"
    HASHES = "hashes"
    PICTURES = "pictures"
    VOTES = "votes"
    STILLNESS = "stillness"
    MOTION = "motion"
    MATCHED = "matched"


_REASONS = {
    Stage.SAMPLES: "A video has no usable samples: its pictures are black, blank or too plain to hash.",
    Stage.HASHES: "No picture of one video is close to any picture of the other.",
    Stage.PICTURES: "Some hashes are close, but the pictures differ when they are laid over each other.",
    Stage.VOTES: "Some pictures agree, but too few in a row to make a match.",
    Stage.STILLNESS: "The videos share only a still picture, such as a title card or colour bars.",
}
_REASONS_FOR_STILLS = _REASONS | {
    Stage.SAMPLES: "A picture is black, blank or too plain to hash.",
    Stage.HASHES: "No part of one picture is close to any part of the other.",
}
_REASONS_FOR_SOUND = {
    Stage.SAMPLES: "A recording has no landmarks: it is silent, or one steady tone.",
    Stage.HASHES: "No group of landmarks in one recording is like any in the other.",
    Stage.PICTURES: "Some landmarks are alike, but the sounds differ when they are laid over each other.",
    Stage.VOTES: "Some of the sound agrees, but too little in a row to make a match.",
    Stage.STILLNESS: "The recordings share only a plain signal, such as a test tone or clicks.",
}


class Curve(NamedTuple):
    """Points to plot, in rising order of `x`."""

    x: tuple[float, ...] = ()
    y: tuple[float, ...] = ()


@dataclass(frozen=True, slots=True)
class Explanation:
    """How far the comparison of two contents got, and the figures behind its result."""

    stage: Stage
    """Where the comparison stopped."""
    matches: tuple[Match, ...]
    samples: tuple[int, int]
    """The number of samples in `a` and in `b`."""
    usable: tuple[int, int]
    """The samples that are good enough to take part."""
    thresholds: Thresholds
    method: int
    """The version of the fingerprinting method."""
    radius: int
    """Bits of 256 within which two pictures agree: the line to draw across `distances`."""
    closest: int | None = None
    """Bits of 256 between the two closest hashes."""
    shift: float | None = None
    """The best shift: seconds in `b`, less seconds in `a`."""
    votes: int = 0
    """Samples that agree at that shift."""
    motion: float | None = None
    """The correlation of what moves at that shift, if anything does."""
    rule: Rule | None = None
    """What decided the best match, if there is one."""
    votes_by_shift: Curve = Curve()  # noqa: RUF009 (a tuple)
    distances: tuple[Curve, ...] = ()
    """Bits over the seconds of `a`: a curve for each of `matches`, or else one for the best alignment that failed."""
    is_timeless: bool = False
    is_sound: bool = False
    """Whether sounds were compared. Their samples are landmarks, and they have no distances or motion."""

    def with_matches(self, matches: Sequence[Match]) -> "Explanation":
        """This evidence, with the figures of the best of some matches."""
        best = max(matches, key=lambda match: (match.kind is Kind.COPY, match.votes))
        return replace(
            self,
            stage=Stage.MATCHED if best.kind is Kind.COPY else Stage.MOTION,
            matches=tuple(matches),
            shift=round(best.shift, 3),
            votes=best.votes,
            motion=best.motion,
            rule=best.rule,
        )

    @property
    def sentence(self) -> str:
        reasons = _REASONS_FOR_SOUND if self.is_sound else _REASONS_FOR_STILLS if self.is_timeless else _REASONS
        return self.rule.sentence if self.rule else reasons[self.stage]
