"""Safety rule 2: what would be lost with a file, given the files that stay."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from provena_desktop.model import spans
from provena_desktop.model.framing import WHOLE, Rect
from provena_desktop.model.inventory import Inventory, uncovered
from provena_desktop.model.match import Change, Kind, Match
from provena_desktop.model.spans import Span, clock
from provena_desktop.model.video import Facts, File

_LEAST_DETAIL = 0.85

Copies = Sequence[tuple[File, Sequence[Match]]]
"""Files that stay, each with its matches, seen from the file that is dropped."""


class Lost(StrEnum):
    FOOTAGE = "footage"
    RESOLUTION = "resolution"
    PICTURE_AREA = "picture-area"
    COLOUR = "colour"
    FRAMES = "frames"
    WHOLENESS = "wholeness"
    SOUND = "sound"
    SUBTITLES = "subtitles"
    DIFFERENCE = "difference"


_PHRASES = {
    Lost.FOOTAGE: "footage that no file that stays holds",
    Lost.RESOLUTION: "a sharper picture than any file that stays",
    Lost.PICTURE_AREA: "picture that is cropped or covered in the files that stay",
    Lost.COLOUR: "colour or range that the files that stay lack",
    Lost.FRAMES: "more frames a second than the files that stay",
    Lost.WHOLENESS: "a whole picture where the file that stays is damaged",
    Lost.SOUND: "sound that the files that stay lack",
    Lost.SUBTITLES: "subtitles that the files that stay lack",
    Lost.DIFFERENCE: "a picture that differs from the file that stays",
}


class Loss(NamedTuple):
    what: Lost
    span: Span
    """In the dropped file. Empty if the file could not be decoded."""
    area: Rect = WHOLE

    @property
    def sentence(self) -> str:
        when = f" at {clock(self.span.start)}–{clock(self.span.end)}" if self.span.seconds else ""
        x, y = (self.area.left + self.area.right) / 2, (self.area.top + self.area.bottom) / 2
        where = f", {x:.0%} across and {y:.0%} down" if self.area.area < 0.5 else ""
        return _PHRASES[self.what] + when + where

    def is_within(self, confirmed: Sequence["Loss"]) -> bool:
        same = [loss.span.widened(0.05) for loss in confirmed if loss.what in (self.what, Lost.FOOTAGE)]
        return bool(same) and not spans.subtract([self.span], same)


def find_losses(inventory: Inventory, file: File, staying: Copies) -> list[Loss]:
    video = inventory.video_of(file)
    matches = [match for _, matches in staying for match in matches]
    if any(match.kind is Kind.EXACT for match in matches):
        return []
    if not matches:
        return [Loss(Lost.FOOTAGE, Span(0.0, video.facts.seconds))]
    lacking = [(match, _lacks(match, video.facts, inventory.videos[match.b.video].facts)) for match in matches]
    missing = uncovered(video, (match.a.span for match in matches))
    losses = [Loss(Lost.FOOTAGE, span) for span in missing]
    for what in Lost:
        at_stake = [match.a.span for match, lacks in lacking if what in lacks]
        if at_stake:
            unsaved = uncovered(video, (match.a.span for match, lacks in lacking if what not in lacks))
            losses += [Loss(what, span) for span in spans.intersect(unsaved, at_stake)]
    for kept in sorted({match.b.video for match in matches}):
        for difference in inventory.differences.get((video.id, kept), ()):
            if spans.subtract([difference.span], _undisputed(inventory, matches)):
                losses.append(Loss(Lost.DIFFERENCE, difference.span, difference.area))
    return losses


def _undisputed(inventory: Inventory, matches: Sequence[Match]) -> list[Span]:
    """The matched seconds in which some file that stays is not known to differ."""
    return [
        span
        for match in matches
        for known in [inventory.differences.get((match.a.video, match.b.video), ())]
        for span in spans.subtract([match.a.span], (difference.span for difference in known))
    ]


def _lacks(match: Match, dropped: Facts, kept: Facts) -> set[Lost]:
    """What side `a` has, within a match, that side `b` has not."""
    edits = match.b.edits
    loses_depth = dropped.depth > kept.depth and Change.RE_ENCODED not in match.a.edits
    tests = {
        Lost.FOOTAGE: len(dropped.streams_of("video")) > 1,  # only one track is ever compared
        Lost.RESOLUTION: match.detail < _LEAST_DETAIL,
        Lost.PICTURE_AREA: Change.CROPPED in edits or Change.OVERLAY in edits,
        Lost.COLOUR: Change.RECOLOURED in edits or (dropped.hdr and not kept.hdr) or loses_depth,
        Lost.FRAMES: Change.FRAME_RATE in edits and kept.frame_rate < dropped.frame_rate,
        Lost.WHOLENESS: kept.damaged and not dropped.damaged,
        Lost.SOUND: match.a.own_sound or (dropped.audible and _channels(kept) < _channels(dropped)),
        Lost.SUBTITLES: not _has_subtitles_of(dropped, kept),
    }
    return {what for what, is_lost in tests.items() if is_lost}


def _channels(facts: Facts) -> int:
    """The sound fingerprint is mono, so it cannot tell that channels or a like-sounding track are gone."""
    return sum(stream.channels for stream in facts.streams_of("audio"))


def _has_subtitles_of(dropped: Facts, kept: Facts) -> bool:
    wanted, present = ([stream.language for stream in facts.streams_of("subtitle")] for facts in (dropped, kept))
    return all(present.count(language) >= wanted.count(language) for language in wanted)
