"""What lies beyond the picture that two videos share: bars, blurred fill, or more picture."""

from enum import Enum, auto

import numpy as np

from provena_desktop.kinds.video.align.grid import cell_weights, middle, resampled
from provena_desktop.kinds.video.fingerprint.fingerprint import SKETCH, Floats
from provena_desktop.model.framing import WHOLE, Framing, Rect, Turn

# Narrowest strip beside the shared picture that counts, as a share of the frame's side. Lower values mistake errors of
# alignment for bars or crops.
_LEAST_STRIP = 0.02
# Luma levels by which a strip's spread must differ between the sides for one to be a bar. Lower values find more bars.
_FLAT = 2.5
# Correlation with the enlarged picture above which a surround may be blurred fill. Lower values mistake real picture
# for fill.
_FILL_LIKENESS = 0.8
# The most roughness in blurred fill, as a share of that of the picture inside it. Higher values accept sharper fill.
_FILL_ROUGHNESS = 0.45
_CENTRES = (np.arange(SKETCH) + 0.5) / SKETCH


class Surround(Enum):
    """What one side shows around the shared picture."""

    NOTHING = auto()
    BARS = auto()
    """Flat, right up to a picture that is not; or a blurred enlargement of the picture."""
    FLAT = auto()
    """Flat on both sides of the edge, so either bars or an empty background."""
    PICTURE = auto()


def widest(framing: Framing, a_sketches: Floats, b_sketches: Floats) -> Framing:
    """The framing, out to the frames' own edges, except where one side has a bar over the other's picture."""
    wide = framing.spread(WHOLE, WHOLE)
    left, top, right, bottom = framing.a.within(wide.a)

    def is_barred(*strips: Rect) -> bool:
        """Bars come in pairs, and a caption may lie in one of them."""
        return all(_differs_in_flatness(wide.part(strip), a_sketches, b_sketches) for strip in strips)

    if min(left, 1 - right) < _LEAST_STRIP or not is_barred(Rect(0, 0, left / 2, 1), Rect((1 + right) / 2, 0, 1, 1)):
        left, right = 0, 1
    if min(top, 1 - bottom) < _LEAST_STRIP or not is_barred(Rect(0, 0, 1, top / 2), Rect(0, (1 + bottom) / 2, 1, 1)):
        top, bottom = 0, 1
    return wide.part(Rect(left, top, right, bottom))


def _differs_in_flatness(strip: Framing, a_sketches: Floats, b_sketches: Floats) -> bool:
    a, b = resampled(a_sketches, strip.a, Turn.NONE, (8, 8)), resampled(b_sketches, strip.b, strip.turn, (8, 8))
    a_spread, b_spread = (middle(np.abs(cells - middle(cells))) for cells in (a.ravel(), b.ravel()))
    return bool(abs(a_spread - b_spread) > _FLAT)


def surround(sketches: Floats, shared: Rect, area: Rect) -> Surround:
    """What these sketches show around `shared`. `area` is the picture between flat bars."""
    if not reaches_past(WHOLE, shared):
        return Surround.NOTHING
    if reaches_past(area, shared):
        return Surround.BARS if _is_blurred_fill(sketches, shared) else Surround.PICTURE
    # Bars are added on one axis, and end where the picture starts.
    is_wider, is_taller = 1 - shared.width > _LEAST_STRIP, 1 - shared.height > _LEAST_STRIP
    gap = shared.width - area.width if is_wider else shared.height - area.height
    return Surround.BARS if is_wider != is_taller and gap < 2 * _LEAST_STRIP else Surround.FLAT


def reaches_past(outer: Rect, inner: Rect) -> bool:
    both = outer.clipped(inner)
    return max(outer.width - both.width, outer.height - both.height) > 1.5 * _LEAST_STRIP


def _is_blurred_fill(sketches: Floats, shared: Rect) -> bool:
    if shared.width < shared.height:
        sketches, shared = sketches.swapaxes(1, 2), shared.turned(Turn.TRANSPOSE)
    is_outside = np.abs(_CENTRES - 0.5) > shared.height / 2 + 1 / SKETCH
    if shared.width < 0.9 or abs(shared.top + shared.bottom - 1) > 0.06 or not is_outside.any():
        return False
    centre = shared.centre(shared.height, 1)
    enlarged = cell_weights(centre.top, centre.bottom, SKETCH) @ sketches
    enlarged = enlarged @ cell_weights(centre.left, centre.right, SKETCH).T
    expected, fill = (cells[:, is_outside] - cells[:, is_outside].mean() for cells in (enlarged, sketches))
    likeness = (expected * fill).sum() / np.sqrt((expected**2).sum() * (fill**2).sum() + 1)
    inside = sketches[:, np.abs(_CENTRES - 0.5) < shared.height / 2]
    fill_roughness, roughness = (np.abs(np.diff(cells, 2, axis=2)).mean() for cells in (fill, inside))
    return bool(likeness > _FILL_LIKENESS and fill_roughness < _FILL_ROUGHNESS * roughness + 0.7)
