"""A match between two photos, with what was changed and on which side."""

import numpy as np

from provena_desktop.kinds.photo.align.geometry import Matrix, as_warp, in_pixels, scale_of, shared_area
from provena_desktop.kinds.photo.align.guesses import Guesses
from provena_desktop.kinds.photo.describe.findings import Findings
from provena_desktop.kinds.photo.describe.surround import Surround
from provena_desktop.model.framing import WHOLE, Framing, Turn
from provena_desktop.model.match import Change, Kind, Match, Rule, Side
from provena_desktop.model.spans import Span

_NO_TIME = Span(0.0, 0.0)
# Degrees past which a picture was straightened. Less is an error of registration.
_LEAST_TILT = 0.3
# The ratio of sizes past which a picture was resized.
_RESIZED = 1.01
# The most that a picture is taken to have been enlarged. Higher values take a tagged thumbnail for the source.
_MOST_ENLARGED = 2.05


def describe(found: Findings, rule: Rule, guesses: Guesses) -> Match:
    """Side `a` is `found.own`."""
    own, other, warp = found.own, found.other, found.warp
    turn, tilt = _turn_and_tilt(in_pixels(warp, own.size, other.size))
    scale = scale_of(warp, own.size, other.size)
    edits = _edits(found) if rule.kind is Kind.COPY else (set(), set(), set())
    framed = [each for each in edits[:2] if each & {Change.CROPPED, Change.BARS}]
    if tilt > _LEAST_TILT and len(framed) == 1:
        framed[0].add(Change.STRAIGHTENED)
    if rule.kind is Kind.COPY and not 1 / _RESIZED < scale < _RESIZED and _is_enlarged(found, scale):
        edits[scale > 1].add(Change.RESIZED)
    is_same = own.fingerprint.preview == other.fingerprint.preview and own.facts.codec == other.facts.codec
    told = {
        Change.RESIZED: not 1 / _RESIZED < scale < _RESIZED,
        Change.RE_ENCODED: rule.kind is Kind.COPY and not is_same,
        Change.MIRRORED: turn.mirrors,
        Change.ROTATED: turn.rotates,
        Change.STRAIGHTENED: rule.kind is Kind.COPY and tilt > _LEAST_TILT,
    }
    areas = (
        WHOLE if surround is Surround.NOTHING else shared_area(each)
        for surround, each in zip(found.surrounds, (warp, np.linalg.inv(warp)), strict=True)
    )
    return Match(
        Side(own.content, _NO_TIME, frozenset(edits[0])),
        Side(other.content, _NO_TIME, frozenset(edits[1])),
        rule,
        votes=found.likeness.agreeing,
        samples=found.likeness.blocks,
        distance=float(guesses.closest),
        changes=frozenset(change for change, is_made in told.items() if is_made).union(*edits),
        framing=Framing(next(areas), next(areas), turn, as_warp(warp)),
        detail=round(scale, 4) if told[Change.RESIZED] else 1.0,
    )


def _is_enlarged(found: Findings, scale: float) -> bool:
    """Whether only the smaller has the camera's notes. That ranks the two until they are read at full size."""
    smaller, larger = (each.fingerprint.capture for each in (found.own, found.other)[:: 1 if scale > 1 else -1])
    return 1 / _MOST_ENLARGED <= scale <= _MOST_ENLARGED and any(smaller) and not any(larger)


def _edits(found: Findings) -> tuple[set[Change], set[Change], set[Change]]:
    """Those made to `own`, to `other`, and to one of them that cannot be told."""
    edits: tuple[set[Change], set[Change], set[Change]] = set(), set(), set()
    for side, surround in enumerate(found.surrounds):
        if surround is Surround.SCENE:
            edits[1 - side].add(Change.CROPPED)
        elif surround is Surround.PLAIN:
            edits[2].add(Change.CROPPED)
        elif surround is not Surround.NOTHING:
            edits[side].add(Change.BARS)
        if surround is Surround.PAGE:
            edits[side].add(Change.OVERLAY)
    if found.tones.is_graded:
        edits[[*found.tones.has_lost, True].index(True)].add(Change.RECOLOURED)
    for place in found.differing[0]:
        edits[2 if place.lettered is None else place.lettered].add(
            Change.RETOUCHED if place.lettered is None else Change.OVERLAY
        )
    return edits


def _turn_and_tilt(matrix: Matrix) -> tuple[Turn, float]:
    """The flip or quarter turn nearest to a warp in pixels, and the degrees that are left."""
    (xx, xy), (yx, yy) = matrix[:2, :2]
    transposes = abs(xy) + abs(yx) > abs(xx) + abs(yy)
    across, down, aside = (yx, xy, xx) if transposes else (xx, yy, yx)
    turn = Turn(Turn.TRANSPOSE * bool(transposes) | Turn.MIRROR * bool(across < 0) | Turn.FLIP * bool(down < 0))
    return turn, float(np.degrees(np.arctan2(abs(aside), abs(across))))
