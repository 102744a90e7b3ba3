"""A frame's luma, read where it lies. FFmpeg's scaler would cost a tenth of a scan."""

from functools import cache
from typing import NamedTuple, cast

import av
import numpy as np
from av.video.reformatter import ColorRange
from numpy.typing import NDArray

from provena_desktop.media._native import ffi, lib

_FULL_RANGE = ("yuvj420p", "yuvj422p", "yuvj444p")
_READABLE = frozenset(("yuv420p", "yuv422p", "yuv444p", "yuv411p", "nv12", *_FULL_RANGE))


class Plane(NamedTuple):
    """A frame's 8-bit luma as it is stored, with the values that stand for black and white."""

    rows: NDArray[np.uint8]
    """Whole rows, with their padding."""
    width: int
    black: int
    white: int

    @property
    def levels(self) -> NDArray[np.float32]:
        """For each stored value, its level from 0 to 255."""
        return _levels(self.black, self.white)

    def shrunk(self, width: int, height: int) -> NDArray[np.uint8]:
        """Levels from 0 to 255, at a size no larger than the plane's."""
        out = np.empty((height, width), np.uint8)
        source = ffi.from_buffer("uint8_t[]", self.rows), self.width, *self.rows.shape, self.black, self.white
        if lib.pv_shrink(*source, ffi.from_buffer("uint8_t[]", out), width, height):
            raise MemoryError
        return out


def luma_plane(frame: av.VideoFrame) -> Plane | None:
    """The frame's luma without a copy, or None if it has no plane of 8-bit luma."""
    name, plane = frame.format.name, frame.planes[0]
    if name not in _READABLE or plane.line_size < frame.width:
        return None
    rows = np.frombuffer(cast(bytes, plane), np.uint8).reshape(frame.height, plane.line_size)
    is_full = name in _FULL_RANGE or frame.color_range == ColorRange.JPEG
    return Plane(rows, frame.width, 0, 255) if is_full else Plane(rows, frame.width, 16, 235)


def chroma_planes(frame: av.VideoFrame) -> list[NDArray[np.uint8]]:
    """The blue and red differences of a frame that has a `luma_plane`, without a copy."""
    _, first, *second = frame.planes
    width, shape = first.width, (first.height, -1)
    rows = [np.frombuffer(cast(bytes, plane), np.uint8).reshape(shape) for plane in (first, *second)]
    return [each[:, :width] for each in rows] if second else [rows[0][:, at : 2 * width : 2] for at in (0, 1)]


@cache
def _levels(black: int, white: int) -> NDArray[np.float32]:
    return np.asarray(((np.arange(256) - black) * 255 / (white - black)).clip(0, 255).round(), np.float32)
