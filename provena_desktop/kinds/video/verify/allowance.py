"""What a match's listed changes explain, measured at a few spots before the frames are compared."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from provena_desktop.kinds.video.verify import overlay, placing
from provena_desktop.kinds.video.verify.frames import Cutout, Frame, FrameSource, Shape, cut_out
from provena_desktop.kinds.video.verify.grids import CELL, Mask
from provena_desktop.kinds.video.verify.mismatch import WORST_NOISE, Mismatch, Noise, noise_ceiling
from provena_desktop.kinds.video.verify.tone import Tone, fit_tone
from provena_desktop.model.framing import WHOLE, Framing, Rect
from provena_desktop.model.match import Change, Match
from provena_desktop.model.spans import Span

TIME_ERROR = 0.25
"""How far from its stated place a frame's counterpart may lie, in seconds. Higher values forgive worse timing."""

# The most and the fewest moments at which a match is surveyed. More give a steadier allowance, and are slower.
_SPOTS = 9
_FEWEST_SPOTS = 3
# The most frames of one file that are tried at a spot. Fewer are faster, but may leave out the counterpart.
_MOST_CHOICES = 32
# Pixels left out at an edge, over which a bar or more picture can reach. Lower values report that as a difference.
_BLEED = 4
# `Tone.strength` below which no tone is applied, unless a grade is listed. Higher values leave more uncorrected.
_NO_GRADE = 0.25


@dataclass(frozen=True)
class Allowance:
    """Which parts of two files' frames are compared, and the changes of tone and the noise that are forgiven."""

    shape: Shape
    rects: tuple[Rect, Rect]
    """The part of the dropped frames, and of the kept ones, that is compared."""
    shown: Mask
    """The cells that no overlay covers."""
    tones: tuple[Tone | None, Tone | None] = (None, None)
    has_unlisted_grade: bool = False
    noise: Noise = WORST_NOISE
    """The most that compression can be blamed for."""

    def cut_out(self, side: int, frame: Frame) -> Cutout:
        cutout, tone = cut_out(frame, self.rects[side], self.shape), self.tones[side]
        return tone.applied(cutout) if tone else cutout


def survey(dropped: FrameSource, kept: FrameSource, match: Match, shape: Shape) -> Allowance:
    """The allowance for a match, measured on a few pairs of frames."""
    spots = _spots(dropped, kept, match.a.span)
    a = match.framing.a
    b, pairs = placing.refine(spots, a, match.framing.b.turned(match.framing.turn), shape)
    # Bars that both files have can hold titles, so the comparison spreads over them.
    limit = a.centre(0.98, 0.98) if {Change.BARS, Change.CROPPED} <= match.changes else WHOLE
    shared = _clear_of_edges(Framing(a, b).spread(limit, WHOLE), shape)
    plain = Allowance(shape, (shared.a, shared.b), np.ones((shape[0] // CELL, shape[1] // CELL), np.bool_))
    if not pairs:
        return plain
    is_graded = Change.RECOLOURED in match.changes
    allowance = _with_tone(plain, pairs, is_graded)
    if Change.OVERLAY in match.changes & match.a.edits:
        guess = overlay.plainly_covered(_cut_out(allowance, pairs))
        allowance = _with_tone(replace(plain, shown=~guess), pairs, is_graded)
        allowance = replace(allowance, shown=~overlay.covered(_cut_out(allowance, pairs), guess))
    noises = [Mismatch(a, b, allowance.shown).noise for a, b in _cut_out(allowance, pairs)]
    return replace(allowance, noise=noise_ceiling(noises))


def _spots(dropped: FrameSource, kept: FrameSource, span: Span) -> list[placing.Spot]:
    """At each of a few moments, one frame of the file that has fewer, and the other's frames around it.

    Only the file with fewer frames is sure to have a counterpart for each.
    """
    count = int(np.clip(span.seconds / (2.5 * TIME_ERROR), _FEWEST_SPOTS, _SPOTS))
    spots: list[placing.Spot] = []
    for number in range(count):
        time = span.start + (number + 0.5) * span.seconds / count
        moment, around = Span(time, time), Span(time, time).widened(TIME_ERROR)
        spans = (around, moment) if kept.frame_seconds > dropped.frame_seconds else (moment, around)
        a, b = list(dropped.frames(spans[0])), list(kept.frames(spans[1]))
        if a and b:
            spots.append((a[:: 1 + len(a) // _MOST_CHOICES], b[:: 1 + len(b) // _MOST_CHOICES]))
    return spots


def _clear_of_edges(framing: Framing, shape: Shape) -> Framing:
    left, top, right, bottom = (
        (_BLEED if max(abs(in_a - edge), abs(in_b - edge)) * pixels > 0.5 else 1) / max(pixels, 8 * _BLEED)
        for in_a, in_b, edge, pixels in zip(framing.a, framing.b, WHOLE, shape[::-1] * 2, strict=True)
    )
    return framing.part(Rect(left, top, 1 - right, 1 - bottom))


def _cut_out(allowance: Allowance, pairs: Sequence[tuple[Frame, Frame]]) -> list[tuple[Cutout, Cutout]]:
    return [(allowance.cut_out(0, a), allowance.cut_out(1, b)) for a, b in pairs]


def _with_tone(plain: Allowance, pairs: Sequence[tuple[Frame, Frame]], is_graded: bool) -> Allowance:
    """The allowance with a tone fitted. A grade can lose what the original holds, so both ways are tried."""
    cutouts = _cut_out(plain, pairs)
    of_dropped = fit_tone(cutouts, plain.shown, is_graded)
    of_kept = fit_tone([(b, a) for a, b in cutouts], plain.shown, is_graded)
    strength = max(of_dropped.strength, of_kept.strength)
    if not is_graded and strength < _NO_GRADE:
        return plain
    tones = (of_dropped, None) if of_dropped.error < of_kept.error else (None, of_kept)
    return replace(plain, tones=tones, has_unlisted_grade=not is_graded and strength > 1)
