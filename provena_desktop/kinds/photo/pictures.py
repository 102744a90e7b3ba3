"""Arrays of pixels, and the few things that every step does with them."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]
Picture = NDArray[Any]

cv2.setNumThreads(1)  # there is a worker for each core


def luma_of(rgb: Picture) -> Floats:
    return np.asarray(cv2.cvtColor(rgb.astype(np.float32, copy=False), cv2.COLOR_RGB2GRAY))


def is_blank(rgb: Bytes) -> bool:
    """Whether it is all one colour, but for rounding."""
    return bool(np.ptp(rgb[..., 1]) <= 2 and np.ptp(rgb, axis=(0, 1)).max() <= 2)


def blurred(picture: Picture, sigma: float) -> Floats:
    return np.asarray(cv2.GaussianBlur(picture.astype(np.float32, copy=False), (0, 0), sigma))


def averaged(picture: Picture, side: int) -> Floats:
    """The mean of the square around each pixel."""
    return np.asarray(cv2.blur(picture.astype(np.float32, copy=False), (side, side)))


def resized(picture: Picture, width: float, height: float) -> Picture:
    size = max(round(width), 1), max(round(height), 1)
    return np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA))


def within(picture: Picture, pixels: float) -> Picture:
    """The picture, shrunk to about so many pixels if it has more."""
    height, width = picture.shape[:2]
    share = (pixels / (width * height)) ** 0.5
    return resized(picture, width * share, height * share) if share < 1 else picture


def quickly_within(picture: Picture, pixels: float) -> Picture:
    """As `within`. Down to half of each side, interpolating is several times as fast, and nearly as smooth."""
    share = (pixels / (picture.shape[0] * picture.shape[1])) ** 0.5
    if not 0.48 < share < 1:
        return within(picture, pixels)
    return np.asarray(cv2.resize(picture, [max(round(side * share), 1) for side in picture.shape[1::-1]]))


def grown(mask: Mask, reach: int) -> Mask:
    return np.asarray(cv2.dilate(mask.view(np.uint8), np.ones((2 * reach + 1,) * 2, np.uint8))).view(np.bool_)


def shrunk(mask: Mask, reach: int) -> Mask:
    return ~grown(~mask, reach)


def block_means(picture: Picture, side: int) -> Floats:
    """The mean of each whole block of `side` by `side` pixels."""
    down, across = picture.shape[0] // side, picture.shape[1] // side
    whole = picture[: down * side, : across * side].astype(np.float32, copy=False)
    return resized(whole, across, down) if whole.size else np.zeros((down, across, *picture.shape[2:]), np.float32)


def as_jpeg(rgb: Bytes, quality: int) -> bytes:
    options = cv2.IMWRITE_JPEG_QUALITY, quality, cv2.IMWRITE_JPEG_OPTIMIZE, 0
    return cv2.imencode(".jpg", cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR), options)[1].tobytes()


def from_jpeg(jpeg: bytes) -> Bytes:
    return np.asarray(cv2.cvtColor(np.asarray(cv2.imdecode(np.frombuffer(jpeg, np.uint8), 1)), cv2.COLOR_BGR2RGB))
