"""What a file can lose. To add a kind, write its object here, and put it in `LOSS_KINDS`."""

from collections.abc import Callable
from dataclasses import dataclass

from provena_desktop.model.content import Facts
from provena_desktop.model.match import Change, Match
from provena_desktop.model.messages import Message

# The share of a picture's real resolution that its keeper must have. Higher values mistake noise for detail.
_LEAST_DETAIL = 0.85


@dataclass(frozen=True)
class LossKind:
    """Something that a dropped file may have, and its keeper may lack."""

    name: str
    """As the journal stores it."""
    label: Message
    """Names it in the window."""
    phrase: Message
    """The same, to follow "it has"."""
    is_lost: Callable[[Match, Facts, Facts], bool] = lambda match, dropped, kept: False
    """Whether side `a` of a match has it and side `b` has not, given the facts of each."""


def _loses_colour(match: Match, dropped: Facts, kept: Facts) -> bool:
    loses_depth = dropped.depth > kept.depth and Change.RE_ENCODED not in match.a.edits
    return Change.RECOLOURED in match.b.edits or (dropped.hdr and not kept.hdr) or loses_depth


def _loses_sound(match: Match, dropped: Facts, kept: Facts) -> bool:
    """The sound fingerprint is mono, so it cannot tell that channels or a like-sounding track are gone."""
    had, has = (sum(stream.channels for stream in facts.streams_of("audio")) for facts in (dropped, kept))
    return match.a.own_sound or (dropped.audible and has < had)


def _loses_subtitles(_: Match, dropped: Facts, kept: Facts) -> bool:
    wanted, present = ([stream.language for stream in facts.streams_of("subtitle")] for facts in (dropped, kept))
    return any(present.count(language) < wanted.count(language) for language in wanted)


FOOTAGE = LossKind(
    "footage",
    Message("Footage that is in no file that stays"),
    Message("footage that no file that stays holds"),
    lambda _, dropped, kept: len(dropped.streams_of("video")) > 1,  # only one track is ever compared
)
RESOLUTION = LossKind(
    "resolution",
    Message("A sharper picture"),
    Message("a sharper picture than any file that stays"),
    lambda match, *_: match.detail < _LEAST_DETAIL,
)
PICTURE_AREA = LossKind(
    "picture-area",
    Message("Picture that is cropped or covered in the file that stays"),
    Message("picture that is cropped or covered in the files that stay"),
    lambda match, *_: bool(match.b.edits & {Change.CROPPED, Change.OVERLAY}),
)
COLOUR = LossKind(
    "colour", Message("Colour or range"), Message("colour or range that the files that stay lack"), _loses_colour
)
FRAMES = LossKind(
    "frames",
    Message("A higher frame rate"),
    Message("more frames a second than the files that stay"),
    lambda match, dropped, kept: Change.FRAME_RATE in match.b.edits and kept.frame_rate < dropped.frame_rate,
)
WHOLENESS = LossKind(
    "wholeness",
    Message("A whole picture, where the file that stays is damaged"),
    Message("a whole picture where the file that stays is damaged"),
    lambda _, dropped, kept: kept.damaged and not dropped.damaged,
)
SOUND = LossKind("sound", Message("Sound"), Message("sound that the files that stay lack"), _loses_sound)
SUBTITLES = LossKind(
    "subtitles", Message("Subtitles"), Message("subtitles that the files that stay lack"), _loses_subtitles
)
DIFFERENCE = LossKind(
    "difference",
    Message("A picture that differs from the file that stays"),
    Message("a picture that differs from the file that stays"),
)

LOSS_KINDS = FOOTAGE, RESOLUTION, PICTURE_AREA, COLOUR, FRAMES, WHOLENESS, SOUND, SUBTITLES, DIFFERENCE


def loss_kind(name: str) -> LossKind:
    return next(kind for kind in LOSS_KINDS if kind.name == name)
