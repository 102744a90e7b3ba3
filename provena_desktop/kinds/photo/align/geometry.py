"""Warps as matrices, and laying one picture over another by them."""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from provena_desktop.kinds.photo.pictures import Mask, Picture, resized
from provena_desktop.model.framing import WHOLE, Rect, Warp

Matrix = NDArray[Any]
"""A `Warp`, 3 by 3."""
Size = tuple[int, int]

# Sizes that differ by a smaller ratio count as one, and need no filter against aliasing.
_SAME_SCALE = 1.02


def as_matrix(warp: Warp | NDArray[np.float32]) -> Matrix:
    return np.vstack([np.reshape(warp, (2, 3)), [0.0, 0.0, 1.0]])


def as_warp(matrix: Matrix) -> Warp:
    return Warp(*matrix[:2].ravel().tolist())


def size_of(picture: Picture) -> Size:
    return picture.shape[1], picture.shape[0]


def to_pixels(size: Size) -> Matrix:
    """From shares of a frame to OpenCV's pixels, whose centres lie on whole numbers."""
    return np.array([[size[0], 0, -0.5], [0, size[1], -0.5], [0, 0, 1]])


def in_pixels(warp: Matrix, size: Size, other: Size) -> Matrix:
    return np.asarray(to_pixels(other) @ warp @ np.linalg.inv(to_pixels(size)))


def in_shares(matrix: Matrix, size: Size, other: Size) -> Matrix:
    return np.asarray(np.linalg.inv(to_pixels(other)) @ matrix @ to_pixels(size))


def scale_of(warp: Matrix, size: Size, other: Size) -> float:
    """How many of the other picture's pixels lie along one of this picture's."""
    return float(abs(np.linalg.det(in_pixels(warp, size, other))) ** 0.5)


def shared_area(warp: Matrix) -> Rect:
    """The bounds of the part of a frame that the other frame shows too."""
    return as_warp(np.linalg.inv(warp)).bounds().clipped(WHOLE)


class Laid(NamedTuple):
    """Another picture on the pixels of this one."""

    pixels: Picture
    is_covered: Mask


def laid_over(size: Size, warp: Matrix, other: Picture, is_fine: bool = False) -> Laid:
    """`other` as a picture of this size sees it. `is_fine` keeps the finest detail, at several times the cost."""
    scale = scale_of(warp, size, size_of(other))
    if scale > _SAME_SCALE:
        other = resized(other, other.shape[1] / scale, other.shape[0] / scale)
    matrix = in_pixels(warp, size, size_of(other))[:2]
    flags = (cv2.INTER_CUBIC if is_fine else cv2.INTER_LINEAR) | cv2.WARP_INVERSE_MAP
    pixels = cv2.warpAffine(other, matrix, size, None, flags, cv2.BORDER_REPLICATE)
    return Laid(np.asarray(pixels), covered(size, warp))


def covered(size: Size, warp: Matrix) -> Mask:
    """The pixels of a picture of this size that lie in the other's frame."""
    coarse = 64, 64
    matrix, flags = in_pixels(warp, size, coarse)[:2], cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
    return np.asarray(cv2.warpAffine(np.ones(coarse, np.uint8), matrix, size, None, flags)).view(np.bool_)
