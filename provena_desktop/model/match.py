"""A match: a span of one content that shows a span of another, with its evidence."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from provena_desktop.model.framing import WHOLE, Framing, Rect
from provena_desktop.model.spans import Span


class Kind(StrEnum):
    """How close a match is: the same bytes, the same footage, only alike, or the same sound under other pictures."""

    EXACT = "exact"
    COPY = "copy"
    SIMILAR = "similar"
    SOUND = "sound"


class Change(StrEnum):
    """A way in which a copy differs from the content that it matches."""

    TRIMMED = "trimmed"
    RESIZED = "resized"
    RE_ENCODED = "re-encoded"
    MIRRORED = "mirrored"
    ROTATED = "rotated"
    BARS = "bars"
    CROPPED = "cropped"
    RECOLOURED = "recoloured"
    OVERLAY = "overlay"
    SPEED = "speed"
    FRAME_RATE = "frame-rate"
    STRAIGHTENED = "straightened"
    RETOUCHED = "retouched"
    INSET = "inset"
    LEVEL = "level"
    TONE = "tone"
    TEMPO = "tempo"


NO_CHANGES: frozenset[Change] = frozenset()
PLAIN_CHANGES = frozenset({Change.TRIMMED, Change.RESIZED, Change.RE_ENCODED})


def in_order(changes: frozenset[Change]) -> list[Change]:
    return [change for change in Change if change in changes]


class Rule(StrEnum):
    """What decided a match's kind."""

    SAME_BYTES = "same-bytes"
    MOTION_AGREES = "motion-agrees"
    SAME_PICTURES = "same-pictures"
    MOTION_DIFFERS = "motion-differs"
    BORDERLINE = "borderline"
    NOTHING_MOVES = "nothing-moves"
    FRAMES_AGREE = "frames-agree"
    STILL_SAME_SOUND = "still-same-sound"
    SAME_STREAMS = "same-streams"
    FRAMES_DIFFER = "frames-differ"
    UNPROVEN = "unproven"
    HASHES_ONLY = "hashes-only"
    SAME_EXPOSURE = "same-exposure"
    CAPTURE_DIFFERS = "capture-differs"
    DETAIL_DIFFERS = "detail-differs"
    LIGHT_DIFFERS = "light-differs"
    FRAME_OF = "frame-of"
    SAME_SOUND = "same-sound"
    SOUND_DIFFERS = "sound-differs"
    SAME_MOMENT = "same-moment"
    SHARED_SOUND = "shared-sound"

    @property
    def kind(self) -> Kind:
        if self is Rule.SAME_BYTES:
            return Kind.EXACT
        if self in SOUND_RULES:
            return Kind.SOUND
        return Kind.COPY if self in _COPY_RULES else Kind.SIMILAR

    @property
    def sentence(self) -> str:
        return _SENTENCES[self]


SOUND_RULES = frozenset({Rule.SAME_MOMENT, Rule.SHARED_SOUND})
_COPY_RULES = frozenset({Rule.MOTION_AGREES, Rule.SAME_PICTURES, Rule.SAME_EXPOSURE, Rule.FRAME_OF, Rule.SAME_SOUND})
_COPY_RULES |= {Rule.FRAMES_AGREE, Rule.STILL_SAME_SOUND, Rule.SAME_STREAMS}
_SENTENCES = {
    Rule.SAME_BYTES: "The files have the same SHA-256.",
    Rule.MOTION_AGREES: "The pictures agree, and so does their motion.",
    Rule.SAME_PICTURES: "The decoded pictures are the same from start to end.",
    Rule.MOTION_DIFFERS: "The pictures agree but their motion does not: probably another moment of the same scene.",
    Rule.BORDERLINE: "The pictures agree, but their motion agrees too weakly to be sure. Have a look.",
    Rule.NOTHING_MOVES: "The pictures agree, but too little moves to tell a copy from another moment.",
    Rule.FRAMES_AGREE: "Decoded and compared frame by frame, the videos agree.",
    Rule.STILL_SAME_SOUND: "Little moves, but the pictures agree in their fine detail, and the sound is the same.",
    Rule.SAME_STREAMS: "Little moves, but one file's streams lie in the other byte for byte.",
    Rule.FRAMES_DIFFER: "The pictures are alike, but decoded frame by frame they differ: another moment, or slide.",
    Rule.UNPROVEN: "The pictures agree, but neither their decoded frames nor their sound shows a copy. Have a look.",
    Rule.HASHES_ONLY: "The hashes agree. Imported fingerprints hold no motion, so this rests on hashes alone.",
    Rule.SAME_EXPOSURE: "Laid over each other, the pictures agree down to their fine detail.",
    Rule.CAPTURE_DIFFERS: "The pictures are alike, but the camera noted another time or exposure for each.",
    Rule.DETAIL_DIFFERS: "The pictures are alike, but their fine detail is not: probably another shot of the scene.",
    Rule.LIGHT_DIFFERS: "The pictures are alike, but no grade turns one into the other: probably a bracket.",
    Rule.FRAME_OF: "The picture is a frame of the video.",
    Rule.SAME_SOUND: "The sound agrees from moment to moment.",
    Rule.SOUND_DIFFERS: "The sound is alike, but its detail is not: probably another take or mix.",
    Rule.SAME_MOMENT: "Both heard the same moment, but through other microphones or under other sounds.",
    Rule.SHARED_SOUND: "The sound is the same recording, and the pictures are not.",
}


@dataclass(frozen=True, slots=True)
class Side:
    """One content's part in a match."""

    content: int
    span: Span
    edits: frozenset[Change] = NO_CHANGES
    """The changes that were evidently made to this side."""
    own_sound: bool = False
    """Whether this side has sound that the other lacks."""


@dataclass(frozen=True, slots=True)
class Match:
    """A span of content `a` that shows a span of content `b`, with the evidence and the changes."""

    a: Side
    b: Side
    rule: Rule
    votes: int = 0
    """Samples that agree, out of `samples`."""
    samples: int = 0
    distance: float = 0.0
    """The median distance between the pictures, in bits of 256."""
    motion: float | None = None
    """The correlation of what moves, if anything does."""
    changes: frozenset[Change] = NO_CHANGES
    framing: Framing = Framing()  # noqa: RUF009 (a tuple)
    detail: float = 1.0
    """The real resolution of `b` over that of `a`, in the picture that they share."""

    @property
    def kind(self) -> Kind:
        return self.rule.kind

    @property
    def is_inset(self) -> bool:
        """Whether one side is made of several pictures, and the other shows only one. Neither then holds the other."""
        return Change.INSET in self.changes

    @property
    def shift(self) -> float:
        return self.b.span.start - self.a.span.start

    @property
    def speed(self) -> float:
        """How many times faster `b` plays."""
        return self.a.span.seconds / self.b.span.seconds if self.b.span.seconds else 1.0

    def time_in_b(self, time_in_a: float) -> float:
        return self.b.span.start + (time_in_a - self.a.span.start) / self.speed

    def time_in_a(self, time_in_b: float) -> float:
        return self.a.span.start + (time_in_b - self.b.span.start) * self.speed

    @property
    def swapped(self) -> "Match":
        evidence = self.rule, self.votes, self.samples, self.distance, self.motion  # `replace` takes twice as long
        return Match(self.b, self.a, *evidence, self.changes, self.framing.swapped, 1 / self.detail)

    def seen_from(self, content: int) -> "Match":
        """This match with `content` as its side `a`."""
        return self if self.a.content == content else self.swapped


def all_changes(matches: Iterable[Match]) -> frozenset[Change]:
    return frozenset().union(*(match.changes for match in matches))


def without_insets(matches: Iterable[Match]) -> list[Match]:
    return [match for match in matches if not match.is_inset]


def in_time_order(matches: Iterable[Match]) -> list[Match]:
    return sorted(matches, key=lambda match: (match.a.span, match.b.span))


def exact_match(content: int, seconds: float) -> Match:
    """The match of a content with itself, which stands for two identical files."""
    whole = Side(content, Span(0.0, seconds))
    return Match(whole, whole, Rule.SAME_BYTES)


class Difference(NamedTuple):
    """Where a file shows something that its copy does not, and that the listed changes do not explain."""

    span: Span
    area: Rect = WHOLE
