"""What the dropped file shows round the picture that it shares."""

import numpy as np

from provena_desktop.kinds.video.verify.frames import Frame
from provena_desktop.kinds.video.verify.grids import bounds, cells_of
from provena_desktop.model.framing import Rect

# Share of the frame that is ignored round the compared part, where the picture's own edge lies. Higher values miss
# marks that are close to the picture.
_MARGIN = 0.03
# Luma levels over two pixels, both across and down, above which a pixel is sharp. Lower values find fainter marks.
_SHARP = 30
# Sharp pixels that make a mark. Lower values report specks.
_FEWEST_PIXELS = 8


def marks_outside(frame: Frame, shared: Rect) -> Rect | None:
    """Where bars or a blurred fill hold something sharp, such as a title."""
    luma = frame.luma.astype(np.int16)
    sharp = np.zeros(luma.shape, np.bool_)
    # A straight edge, as between a bar and a border, bends in one direction only.
    across = np.abs(luma[1:-1, 2:] - luma[1:-1, :-2])
    down = np.abs(luma[2:, 1:-1] - luma[:-2, 1:-1])
    sharp[1:-1, 1:-1] = np.minimum(across, down) > _SHARP
    margins = np.add(shared, (-_MARGIN, -_MARGIN, _MARGIN, _MARGIN))
    sharp[cells_of(Rect(*margins.tolist()), sharp.shape)] = False
    return bounds(sharp) if np.count_nonzero(sharp) >= _FEWEST_PIXELS else None
