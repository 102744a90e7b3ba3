"""The fixed regions that a caption, a logo or a timecode covers."""

from collections.abc import Sequence

import numpy as np

from provena_desktop.kinds.video.verify.frames import Cutout
from provena_desktop.kinds.video.verify.grids import Mask, bounds, cells_of, grown
from provena_desktop.kinds.video.verify.mismatch import Mismatch, noise_ceiling

# Least difference of colour, in levels, at which a cell is first guessed to be covered. Lower values take in noise.
_COVERED = 10.0
# Shares of the spots at which a cell must differ to start a box, and to join one. Lower values leave more unchecked.
_MOST, _OFTEN = 0.6, 0.3
# The largest share of the picture that overlays may cover; past it, none is excused. Higher values check less.
_LARGEST = 0.45


def plainly_covered(pairs: Sequence[tuple[Cutout, Cutout]]) -> Mask:
    """A first guess at the covered cells, good enough to keep an overlay out of the measures of tone and noise."""
    errors = np.array([np.abs(a.colours - b.colours).max(axis=0) for a, b in pairs])
    return _boxes(errors > max(_COVERED, 5 * float(np.median(errors))))


def covered(pairs: Sequence[tuple[Cutout, Cutout]], guess: Mask) -> Mask:
    """The cells that an overlay covers: the guess, and whatever else would count as a difference at most spots."""
    ceiling = noise_ceiling([Mismatch(a, b, ~guess).noise for a, b in pairs])
    return _boxes(np.array([Mismatch(a, b, np.ones_like(guess)).cells(ceiling) > 0.8 for a, b in pairs]), guess)


def _boxes(differs: Mask, known: Mask | None = None) -> Mask:
    """Boxes round what differs at most spots. They take in what differs often, as captions vary in length."""
    share = differs.mean(axis=0)
    unboxed, reachable = share > _MOST, grown(share > _OFTEN, 2)
    boxes: Mask = np.zeros_like(unboxed) if known is None else known.copy()
    while unboxed.any():
        region = np.zeros_like(unboxed)
        region.flat[unboxed.argmax()] = True
        while ((wider := grown(region) & reachable) != region).any():
            region = wider
        box = cells_of(bounds(region), boxes.shape)
        boxes[box], unboxed[box] = True, False
    return boxes if boxes.mean() <= _LARGEST else np.zeros_like(boxes)
