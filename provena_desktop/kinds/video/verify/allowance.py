"""What a match's listed changes explain, measured at a few spots before the frames are compared."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from provena_desktop.kinds.video.verify import overlay, placing
from provena_desktop.kinds.video.verify.frames import Cutout, Frame, Shape, cut_out
from provena_desktop.kinds.video.verify.grids import Mask
from provena_desktop.kinds.video.verify.mismatch import LEAST_CEILING, WORST_NOISE, Mismatch, Noise, noise_ceiling
from provena_desktop.kinds.video.verify.tone import Tone, fit_tone
from provena_desktop.media.cells import CELL
from provena_desktop.model.framing import WHOLE, Framing, Rect
from provena_desktop.model.match import Change, Match

# Pixels left out at an edge, over which a bar or more picture can reach. Lower values report that as a difference.
_BLEED = 4
# `Tone.strength` below which no tone is applied, unless a grade is listed. Higher values leave more uncorrected.
_NO_GRADE = 0.25
# Share of a side within which two files' pictures may lie alike. Higher values walk more matches twice.
_SAME_PLACE = 0.012
# Share by which a hoped-for allowance may leave more noise than the surveyed one. Higher values see a little less.
_SPARE_NOISE = 0.03
_NEED_SURVEYING = frozenset({Change.RECOLOURED, Change.OVERLAY, Change.FRAME_RATE, Change.SPEED})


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
    pairs: Sequence[tuple[Frame, Frame]] = ()
    """The frames that it was measured on."""

    def cut_out(self, side: int, frame: Frame) -> Cutout:
        cutout, tone = cut_out(frame, self.rects[side], self.shape), self.tones[side]
        return tone.applied(cutout) if tone else cutout


def hoped_for(match: Match, shape: Shape) -> Allowance | None:
    """Before any survey, the allowance of a plain copy: all of the picture, as it lies. None if it is no such copy."""
    gap = np.abs(np.subtract(match.framing.a, match.framing.b.turned(match.framing.turn))).max()
    return None if gap > _SAME_PLACE or match.changes & _NEED_SURVEYING else _plain(Framing(), shape)


def survey(spots: Sequence[placing.Spot], match: Match, shape: Shape) -> Allowance:
    """The allowance for a match, measured on a few pairs of frames."""
    a = match.framing.a
    b, pairs = placing.refine(spots, a, match.framing.b.turned(match.framing.turn), shape)
    # Bars that both files have can hold titles, so the comparison spreads over them.
    limit = a.centre(0.98, 0.98) if {Change.BARS, Change.CROPPED} <= match.changes else WHOLE
    plain = _plain(Framing(a, b).spread(limit, WHOLE), shape)
    if not pairs:
        return plain
    is_graded = Change.RECOLOURED in match.changes
    allowance = _with_tone(plain, pairs, is_graded)
    if Change.OVERLAY in match.changes & match.a.edits:
        guess = overlay.plainly_covered(_cut_out(allowance, pairs))
        allowance = _with_tone(replace(plain, shown=~guess), pairs, is_graded)
        allowance = replace(allowance, shown=~overlay.covered(_cut_out(allowance, pairs), guess))
    return replace(allowance, noise=noise_ceiling(_noises(allowance, pairs)), pairs=pairs)


def was_strict_enough(hoped: Allowance, blamed: Noise, surveyed: Allowance) -> bool:
    """Whether a walk with a hoped-for allowance, in which `blamed` was the most noise, forgave no more than is due."""
    if not surveyed.pairs or surveyed.has_unlisted_grade or np.greater(blamed, surveyed.noise).any():
        return False
    # A shift or a tone that is left uncorrected passes for noise, and noise excuses differences.
    own, due = (np.mean(_noises(each, surveyed.pairs), axis=0) for each in (hoped, surveyed))
    return bool(np.all(own <= due + _SPARE_NOISE * (due + LEAST_CEILING)))


def _plain(framing: Framing, shape: Shape) -> Allowance:
    shared = _clear_of_edges(framing, shape)
    return Allowance(shape, (shared.a, shared.b), np.ones((shape[0] // CELL, shape[1] // CELL), np.bool_))


def _noises(allowance: Allowance, pairs: Sequence[tuple[Frame, Frame]]) -> list[Noise]:
    return [Mismatch(a, b, allowance.shown).noise for a, b in _cut_out(allowance, pairs)]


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
