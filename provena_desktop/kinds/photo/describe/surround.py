"""What a picture shows outside the frame of another."""

from enum import Enum, auto

import cv2
import numpy as np

from provena_desktop.kinds.photo.align.geometry import Matrix, covered, size_of
from provena_desktop.kinds.photo.pictures import Bytes, Mask, grown, luma_of, shrunk

# Levels by which a pixel may differ from the colour of a bar. Higher values take a clear sky for a bar.
_PLAIN = 5
# Pixels beside a picture in which a bar may ring, and by how many levels.
_RINGING, _RIPPLE = 16, 60
# How many times steeper the luma must be along the frame than just outside it, for the frame to have been pasted in.
_SEAM = 2.0
# The share of a surround that may be marked, as by lines of text, for it to be plain.
_MOSTLY_PLAIN = 0.15


class Surround(Enum):
    """What lies around the other picture."""

    NOTHING = auto()
    SCENE = auto()
    """The picture goes on, so the other is a crop."""
    BARS = auto()
    PLAIN = auto()
    """Mostly one colour, with no seam: a page that matches the picture's edge, or a margin that the other has lost."""
    PAGE = auto()
    """A seam, and then something else: a screenshot, a collage or a mount."""


def surround_of(rgb: Bytes, warp: Matrix, slack: int = 1) -> Surround:
    """`warp` leads to the other picture. A strip of `slack` pixels is no more than an error of registration."""
    inside = covered(size_of(rgb), warp)
    if grown(inside, slack).all():
        return Surround.NOTHING
    luma = luma_of(rgb)
    slope = np.asarray(cv2.morphologyEx(luma, cv2.MORPH_GRADIENT, np.ones((3, 3))))
    seam, beyond = grown(inside, 1) & ~shrunk(inside, 1), grown(inside, slack + 5) & ~grown(inside, slack + 1)
    has_seam = seam.any() and beyond.sum() > seam.sum() / 2 and slope[seam].mean() > _SEAM * slope[beyond].mean() + 2
    marked = marked_outside(rgb, inside, slack).sum()
    if has_seam:
        return Surround.PAGE if marked else Surround.BARS
    far = (~grown(inside, slack + _RINGING)).sum()
    return Surround.PLAIN if marked < _MOSTLY_PLAIN * far else Surround.SCENE


def marked_outside(rgb: Bytes, inside: Mask, slack: int = 1) -> Mask:
    """The pixels outside the other frame that are not of the colour that most of them have."""
    outside, far = ~grown(inside, slack + 1), ~grown(inside, slack + _RINGING)
    if not outside.any():
        return outside
    shown = rgb[far if far.any() else outside]
    colour = np.median(shown[:: len(shown) // 10_000 + 1], axis=0)
    is_off, is_far_off = (cv2.inRange(rgb, colour - levels, colour + levels) == 0 for levels in (_PLAIN, _RIPPLE))
    return np.asarray(outside & is_far_off | far & is_off)
