"""A decoded frame, as it is displayed."""

import struct
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter
from numpy.typing import NDArray

from provena_desktop.media import colour, hdr
from provena_desktop.media.plane import chroma_planes, luma_plane
from provena_desktop.media.resampling import Axis, to_levels
from provena_desktop.model.framing import Turn

Pixels = NDArray[np.uint8]
_Value = TypeVar("_Value", bound=np.generic)

# The shares of red and blue in luma, by the number of a plain colour matrix. The scaler takes 2, unstated, for BT.601.
_SHARES = {1: (0.2126, 0.0722), 4: (0.3, 0.11), 7: (0.212, 0.087), 9: (0.2627, 0.0593)}
_SHARES |= dict.fromkeys((2, 5, 6), (0.299, 0.114))
_ALREADY_RGB = np.eye(3, 4, dtype=np.float32)


class Planes(NamedTuple):
    """A picture at a smaller size. Its colours are left unmixed, since they are cheaper to mix once smaller still."""

    luma: Pixels
    colours: tuple[Pixels, ...] = ()
    """Three planes, each of any size."""
    mixing: NDArray[np.float32] = _ALREADY_RGB
    """What red, green and blue take of each of those, and of a constant."""

    def turned(self, turn: Turn) -> "Planes":
        return Planes(turned(self.luma, turn), tuple(turned(each, turn) for each in self.colours), self.mixing)

    def detached(self) -> "Planes":
        """The same, with no plane larger than luma's, and none that keeps a decoded frame in memory."""
        rows, columns = self.luma.shape
        colours = (
            to_levels(each, Axis(min(len(each), rows)), Axis(min(len(each.T), columns))) for each in self.colours
        )
        return self._replace(colours=tuple(colours))


@cache
def _mixing(matrix: int, is_full_range: bool) -> NDArray[np.float32]:
    """From luma in levels, and chroma as it is stored."""
    of_red, of_blue = _SHARES[matrix]
    red, blue = np.array([0, 2 * (1 - of_red)]), np.array([2 * (1 - of_blue), 0])
    green = -(of_red * red + of_blue * blue) / (1 - of_red - of_blue)
    chroma = np.array([red, green, blue]) * (1 if is_full_range else 255 / 224)
    return np.column_stack([np.ones(3), chroma, -128 * chroma.sum(axis=1)]).astype(np.float32)


def turned(pixels: NDArray[_Value], turn: Turn, first_axis: int = 0) -> NDArray[_Value]:
    """A view of an array whose rows and columns are at `first_axis` and the next."""
    if not turn:
        return pixels
    if Turn.TRANSPOSE in turn:
        pixels = pixels.swapaxes(first_axis, first_axis + 1)
    if Turn.MIRROR in turn:
        pixels = np.flip(pixels, first_axis + 1)
    return np.flip(pixels, first_axis) if Turn.FLIP in turn else pixels


def _tagged_turn(frame: av.VideoFrame) -> Turn:
    side_data: Any = frame.side_data
    matrix = side_data.get("DISPLAYMATRIX")
    if matrix is None:
        return Turn.NONE
    a, b, _, c, d = struct.unpack_from("=5i", bytes(matrix))
    if abs(b) > abs(a):
        return Turn(Turn.TRANSPOSE | (c < 0) * Turn.MIRROR | (b < 0) * Turn.FLIP)
    return Turn((a < 0) * Turn.MIRROR | (d < 0) * Turn.FLIP)


class Display:
    """How a video's frames are shown: upright and in their true shape."""

    def __init__(self, first: av.VideoFrame, pixel_shape: Fraction | None) -> None:
        self.turn = _tagged_turn(first)
        stretch = pixel_shape if pixel_shape and 0.1 < pixel_shape < 10 else 1
        size = max(round(first.width * stretch), 1), first.height
        self.width, self.height = size[::-1] if Turn.TRANSPOSE in self.turn else size
        self.transfer = first.color_trc if first.color_trc in hdr.TRANSFERS else None
        self.depth: int = first.format.components[0].bits
        self._scalers: dict[tuple[int, int, str], VideoReformatter] = {}

    def scaled(self, frame: av.VideoFrame, width: int, height: int, layout: str, rough: bool = False) -> NDArray[Any]:
        """The frame at a displayed size, not yet turned. A `rough` one only picks pixels."""
        if self.turn.transposes:
            width, height = height, width
        if layout == "gray" and width <= frame.width and height <= frame.height and (plane := luma_plane(frame)):
            return plane.shrunk(width, height)
        if len(self._scalers) > 8:
            self._scalers.clear()
        # A scaler that is kept for its size need not work out its filters again.
        scaler = self._scalers.setdefault((width, height, layout), VideoReformatter())
        method = "POINT" if rough else "AREA" if width <= frame.width else "BICUBIC"
        scale = partial(scaler.reformat, frame, width, height, interpolation=method, threads=1)
        if frame.color_range > ColorRange.JPEG:  # the scaler refuses a range that has no meaning
            frame.color_range = ColorRange.UNSPECIFIED
        if layout == "gray":  # luma stays as it is stored, since copies often lose the tag
            return scale(layout, Colorspace.ITU601).to_ndarray()
        if not colour.is_refused(frame):
            return scale(layout).to_ndarray()
        # Told of the same matrix and range on both sides, the scaler only scales.
        matrix, levels = Colorspace.ITU601, colour.stored_range(frame)
        planes = scale("yuv444p16le", matrix, matrix, src_color_range=levels, dst_color_range=levels)
        kind = np.uint8 if layout == "rgb24" else np.uint16
        return np.asarray((colour.to_rgb(planes, frame) * np.iinfo(kind).max).round(), kind)


@dataclass(slots=True)
class Picture:
    """A decoded frame, with when and for how long it is shown."""

    time: float
    """Seconds from the video's first frame."""
    seconds: float
    frame: av.VideoFrame
    display: Display

    @property
    def stored_size(self) -> tuple[int, int]:
        """Pixels across and down the upright picture, before any stretch."""
        size = self.frame.width, self.frame.height
        return size[::-1] if Turn.TRANSPOSE in self.display.turn else size

    def luma(self, width: int, height: int) -> Pixels:
        return turned(self.display.scaled(self.frame, width, height, "gray"), self.display.turn)

    def stored_luma(self) -> tuple[Pixels, NDArray[np.float32]]:
        """Every pixel, upright and seldom copied, and the level from 0 to 255 that each value stands for."""
        if (plane := luma_plane(self.frame)) is None:
            return self.luma(*self.stored_size), np.arange(256, dtype=np.float32)
        return turned(plane.rows[:, : plane.width], self.display.turn), plane.levels

    def rgb(self, width: int, height: int, rough: bool = False) -> Pixels:
        """Colours for an ordinary screen; HDR is tone-mapped."""
        if self.display.transfer is None:
            pixels = self.display.scaled(self.frame, width, height, "rgb24", rough)
        else:
            signal = self.display.scaled(self.frame, width, height, "rgb48le", rough)
            pixels = hdr.tone_map(signal, self.display.transfer)
        return np.ascontiguousarray(turned(pixels, self.display.turn))

    @property
    def has_plain_planes(self) -> bool:
        """Whether `planes` can do without the scaler."""
        return not self.display.transfer and self.frame.colorspace in _SHARES and luma_plane(self.frame) is not None

    def planes(self, width: int, height: int, by_scaler: bool = False) -> Planes:
        """Luma at this size. Chroma may be the frame's own, so keep only `detached` planes for long."""
        frame, turn = self.frame, self.display.turn
        if by_scaler or frame.colorspace not in _SHARES or self.display.transfer or not (plane := luma_plane(frame)):
            return Planes(self.luma(width, height), tuple(self.rgb(width // 2, height // 2).transpose(2, 0, 1)))
        rows, columns = (width, height) if turn and turn.transposes else (height, width)
        luma = to_levels(plane.rows[:, : plane.width], Axis(rows), Axis(columns), plane.black, plane.white)
        planes = Planes(luma, (luma, *chroma_planes(frame)), _mixing(frame.colorspace, not plane.black))
        return planes.turned(turn) if turn else planes

    def fitted(self, width: int, height: int) -> tuple[int, int]:
        """The displayed size, made smaller if need be to fit a box."""
        scale = min(width / self.display.width, height / self.display.height, 1.0)
        return max(round(self.display.width * scale), 2), max(round(self.display.height * scale), 2)

    def jpeg(self, width: int, height: int) -> bytes:
        frame = av.VideoFrame.from_ndarray(self.rgb(*self.fitted(width, height)), "rgb24")
        encoder = av.CodecContext.create("mjpeg", "w")
        encoder.width, encoder.height, encoder.pix_fmt = frame.width, frame.height, "yuvj420p"
        encoder.time_base, encoder.thread_count = Fraction(1), 1
        encoder.options = {"qmin": "7", "qmax": "7"}
        return b"".join(map(bytes, [*encoder.encode(frame), *encoder.encode(None)]))
