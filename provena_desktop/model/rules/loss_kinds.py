"""What a file can lose. To add a kind, write its object here, and put it in `LOSS_KINDS`.

One that has a test also goes in `_OF_PICTURES` or `_OF_RECORDINGS`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from provena_desktop.model.content import Facts
from provena_desktop.model.inventory import holds_area
from provena_desktop.model.match import Change, Match
from provena_desktop.model.messages import Message
from provena_desktop.model.proof import Later

# The share of a picture's real resolution that its keeper must have. Higher values mistake noise for detail.
_LEAST_DETAIL = 0.85


# The share of a file's frames that its keeper must have. Higher values mistake 29.97 for fewer than 30 a second.
_LEAST_FRAMES = 0.97


class Sides(NamedTuple):
    """A dropped file and a kept one, over one match. Side `a` of the match is the dropped file."""

    match: Match
    dropped: Facts
    kept: Facts
    later: Later = Later.DROPPED
    """Which is the later generation. The default is the best case, for a first look that reads no file."""
    is_users_choice: bool = True

    def may_be_in_kept(self, *changes: Change) -> bool:
        """Whether one of these changes was made, and is not shown to have been made to the dropped file alone."""
        return bool((self.match.changes - (self.match.a.edits - self.match.b.edits)).intersection(changes))


@dataclass(frozen=True)
class LossKind:
    """Something that a dropped file may have, and its keeper may lack."""

    name: str
    """As the journal stores it."""
    label: Message
    """Names it in the window."""
    phrase: Message
    """The same, to follow "it has"."""
    is_lost: Callable[[Sides], bool] | None = None
    """Whether it is lost over a match. A kind that has no such test is found in `losses.py`, by other evidence."""


def _loses_resolution(sides: Sides) -> bool:
    """Only a proof shows that a timeless picture's extra pixels were made up, so the best case loses none."""
    return sides.match.detail < _LEAST_DETAIL and not (sides.dropped.is_timeless and sides.later is Later.DROPPED)


def _loses_area(sides: Sides) -> bool:
    is_cut = sides.dropped.is_timeless and not holds_area(sides.match)
    # Straightening takes a crop, which shows the side that it was done to.
    is_tilted = sides.may_be_in_kept(Change.STRAIGHTENED) and Change.CROPPED not in sides.match.a.edits
    return is_cut or is_tilted or sides.may_be_in_kept(Change.CROPPED, Change.OVERLAY)


def _loses_colour(sides: Sides) -> bool:
    loses_depth = sides.dropped.depth > sides.kept.depth and sides.later is not Later.DROPPED
    return sides.may_be_in_kept(Change.RECOLOURED) or (sides.dropped.hdr and not sides.kept.hdr) or loses_depth


def _loses_frames(sides: Sides) -> bool:
    """Nothing shows that extra frames only repeat others, so they always count, unless the file was slowed down."""
    is_slowed = Change.SPEED in sides.match.changes and sides.match.speed > 1
    speed = sides.match.speed if is_slowed and sides.later is not Later.DROPPED else 1
    has_other_rate = bool(sides.match.changes & {Change.FRAME_RATE, Change.SPEED})
    return has_other_rate and sides.kept.frame_rate / speed < _LEAST_FRAMES * sides.dropped.frame_rate


FOOTAGE = LossKind(
    "footage", Message("Footage that is in no file that stays"), Message("footage that no file that stays holds")
)
PICTURE = LossKind(
    "picture", Message("A picture that is in no file that stays"), Message("a picture that no file that stays holds")
)
RECORDING = LossKind(
    "recording",
    Message("A stretch of sound that is in no file that stays"),
    Message("a stretch of sound that no file that stays holds"),
)
RESOLUTION = LossKind(
    "resolution", Message("A sharper picture"), Message("a sharper picture than any file that stays"), _loses_resolution
)
PICTURE_AREA = LossKind(
    "picture-area",
    Message("Picture that is cropped or covered in the file that stays"),
    Message("picture that is cropped or covered in the files that stay"),
    _loses_area,
)
RETOUCH = LossKind(
    "retouch",
    Message("A place that was retouched in one of the two"),
    Message("a place that differs from the file that stays, since one of them was retouched"),
    lambda sides: Change.RETOUCHED in sides.match.changes,
)
RAW = LossKind(
    "raw",
    Message("The camera's raw data"),
    Message("raw data, where the file that stays is developed"),
    lambda sides: sides.dropped.is_raw and not sides.kept.is_raw,
)
DEVELOPED = LossKind(
    "developed",
    Message("A developed picture, where the file that stays is raw"),
    Message("a developed picture, where the file that stays is raw"),
    lambda sides: sides.kept.is_raw and not sides.dropped.is_raw,
)
COLOUR = LossKind(
    "colour", Message("Colour or range"), Message("colour or range that the files that stay lack"), _loses_colour
)
FRAMES = LossKind(
    "frames", Message("A higher frame rate"), Message("more frames a second than the files that stay"), _loses_frames
)
WHOLENESS = LossKind(
    "wholeness",
    Message("A whole picture, where the file that stays is damaged"),
    Message("a whole picture where the file that stays is damaged"),
    lambda sides: sides.kept.damaged and not sides.dropped.damaged,
)
WHOLE_SOUND = LossKind(
    "whole-sound",
    Message("Whole sound, where the file that stays is damaged"),
    Message("whole sound where the file that stays is damaged"),
    WHOLENESS.is_lost,
)
VERSION = LossKind(
    "version",
    Message("Another version of the sound, in its tone, speed or tempo"),
    Message("another version of the sound, in its tone, speed or tempo"),
    lambda sides: bool(sides.match.changes & {Change.TONE, Change.SPEED, Change.TEMPO}),
)
GENERATION = LossKind(
    "generation",
    Message("An earlier generation than the file that stays"),
    Message("an earlier generation than the files that stay"),
    lambda sides: sides.later is Later.KEPT and not _loses_resolution(sides),
)
TOSS_UP = LossKind(
    "toss-up",
    Message("Perhaps the better copy: the files do not show which came first"),
    Message("what may be the better copy, since the files do not show which came first"),
    lambda sides: sides.later is Later.NEITHER and not sides.is_users_choice,
)
DIFFERENCE = LossKind(
    "difference",
    Message("A picture that differs from the file that stays"),
    Message("a picture that differs from the file that stays"),
)
SOUND = LossKind("sound", Message("Sound"), Message("sound that the files that stay lack"))
SUBTITLES = LossKind("subtitles", Message("Subtitles"), Message("subtitles that the files that stay lack"))
TAG = LossKind("tag", Message("Tags"), Message("a tag that the files that stay lack"))
PART = LossKind("part", Message("Other parts"), Message("a part that the files that stay lack"))
COMPANION = LossKind("companion", Message("Companions"), Message("a companion that would be left without it"))
BYTES = LossKind("bytes", Message("Bytes that are in no file that stays"), Message("bytes that no file that stays has"))
PLACE = LossKind("place", Message("A place where it is needed"), Message("a place where it is needed"))
LASTING_PLACE = LossKind(
    "lasting-place", Message("A more lasting place"), Message("a more lasting place than the file that stays")
)

_OF_PICTURES = RESOLUTION, PICTURE_AREA, RETOUCH, RAW, DEVELOPED, COLOUR, FRAMES, WHOLENESS
_OF_RECORDINGS = WHOLE_SOUND, VERSION
LOSS_KINDS = (
    *(FOOTAGE, PICTURE, RECORDING, *_OF_PICTURES, *_OF_RECORDINGS, GENERATION, TOSS_UP, DIFFERENCE),
    *(SOUND, SUBTITLES, TAG, PART, COMPANION, BYTES, PLACE, LASTING_PLACE),
)
SECONDS = FOOTAGE, RECORDING
"""The kinds that take all that lies in their seconds with them."""


def kinds_at_stake(facts: Facts) -> tuple[LossKind, ...]:
    """Those with a test that a content with these facts can have."""
    return *(_OF_RECORDINGS if facts.is_recording else _OF_PICTURES), GENERATION, TOSS_UP


def loss_kind(name: str) -> LossKind:
    return next(kind for kind in LOSS_KINDS if kind.name == name)
