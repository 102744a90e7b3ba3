"""A few small squares of the shared picture, cut from both files at the size of the smaller."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from provena_desktop.kinds.video.verify.frames import Frame
from provena_desktop.kinds.video.verify.grids import Floats, resampled
from provena_desktop.kinds.video.verify.placing import refine
from provena_desktop.media.picture import Picture, Planes, turned
from provena_desktop.model.framing import WHOLE, Framing, Rect, Turn
from provena_desktop.model.spans import Span

# The side of a tile, in pixels, and the most tiles. More of either is steadier, and slower.
_SIDE = 32
_TILES = 20
# Share of a side within which an edge of the shared picture is taken to be the frame's own.
_AT_EDGE = 0.012
# The longest side, in pixels, of the pictures on which tiles are placed and chosen.
_OVERVIEW = 320
# Lobes of the Lanczos filter that brings the larger picture to the smaller's size.
_LOBES = 3
_UNCLIPPED = np.arange(16, 236)


class _Axis(NamedTuple):
    """For each tile, the rows or columns that it draws on, and their weights in each of its own."""

    pixels: NDArray[np.intp]
    weights: Floats


class Cutter:
    """Cuts the tiles out of one file's pictures."""

    def __init__(self, size: tuple[int, int], rect: Rect, turn: Turn, shape: tuple[int, int], corners: Floats) -> None:
        """`size` and `rect` are as they lie after `turn`. `corners` are rows and columns in a grid of `shape`."""
        self._turn, self._size = turn, size
        self._down = _axis(size[1], rect.top, rect.bottom, shape[0], corners[:, 0])
        self._across = _axis(size[0], rect.left, rect.right, shape[1], corners[:, 1])

    def cut(self, picture: Picture) -> Floats | None:
        """Luma from 0 to 255 by tile, row and column. None if the picture's size has changed."""
        values, levels = picture.stored_luma()
        values = turned(values, self._turn)
        if values.shape[::-1] != self._size:
            return None
        rows, columns = self._down.pixels[:, 0], self._across.pixels[:, 0]
        reach = self._down.pixels.shape[1], self._across.pixels.shape[1]
        patches = np.lib.stride_tricks.sliding_window_view(values, reach)[rows, columns].astype(np.float32)
        # The table of levels rounds and clips, which would add errors that no encoder made.
        gain, black = np.polyfit(_UNCLIPPED, levels[_UNCLIPPED], 1).tolist()
        tiles = self._down.weights @ patches @ self._across.weights.swapaxes(1, 2)
        return np.asarray(tiles * gain + black, np.float32)


def cutters(a: Picture, b: Picture, framing: Framing) -> tuple[Cutter, Cutter] | None:
    """A cutter for each file, given a picture of each from one moment. None if they share too little."""
    sizes = a.stored_size, b.stored_size[::-1] if framing.turn.transposes else b.stored_size
    turns, rects = (Turn.NONE, framing.turn), [framing.a, framing.b.turned(framing.turn)]
    frames = [_overview(picture, turn) for picture, turn in zip((a, b), turns, strict=True)]
    extents = [np.multiply(size, (rect.width, rect.height)) for size, rect in zip(sizes, rects, strict=True)]
    columns, rows = np.round(np.minimum(*extents)).astype(int).tolist()
    if min(rows, columns) < _SIDE:
        return None
    if np.abs(np.subtract(rects, WHOLE)).max() < _AT_EDGE:
        rects, (columns, rows) = [WHOLE, WHOLE], np.minimum(*sizes).tolist()
    else:
        rects[1] = refine([([frames[0]], [frames[1]])], rects[0], rects[1], (rows, columns))[0]
    corners = _corners(frames, rects, (rows, columns))
    one, other = (Cutter(*side, (rows, columns), corners) for side in zip(sizes, rects, turns, strict=True))
    return one, other


def _overview(picture: Picture, turn: Turn) -> Frame:
    width, height = picture.stored_size
    scale = min(_OVERVIEW / max(width, height), 1)
    luma = turned(picture.luma(max(round(width * scale), 2), max(round(height * scale), 2)), turn)
    return Frame(Span(0, 0), Planes(luma))


def _corners(frames: list[Frame], rects: list[Rect], shape: tuple[int, int]) -> Floats:
    """Tiles spread over the half of the picture that has most texture in both files."""
    down, across = shape[0] // _SIDE, shape[1] // _SIDE
    whole_tiles = Rect(0, 0, across * _SIDE / shape[1], down * _SIDE / shape[0])
    cells = [
        resampled(frame.luma, rect.part(whole_tiles), (down * 4, across * 4)).reshape(down, 4, across, 4)
        for frame, rect in zip(frames, rects, strict=True)
    ]
    texture = np.minimum(*(each.std(axis=(1, 3)) for each in cells)).ravel()
    order = np.argsort(-texture, kind="stable")
    order = order[: max(min(len(order) // 2, int((texture > 1).sum())), _TILES)]
    chosen = order[np.linspace(0, len(order) - 1, min(_TILES, len(order))).astype(np.intp)]
    return np.stack(np.divmod(chosen, across), axis=1).astype(np.float32) * _SIDE


def _axis(pixels: int, start: float, end: float, count: int, corners: Floats) -> _Axis:
    step = (end - start) * pixels / count
    spread = step if step > 1.02 else 1.0
    centres = start * pixels + (corners[:, None] + np.arange(_SIDE) + 0.5) * step - 0.5
    centres = np.clip(centres, 0, pixels - 1)
    reach = min(int(_SIDE * step + 2 * _LOBES * spread) + 1, pixels)
    near = np.clip((centres[:, :1] - _LOBES * spread).astype(np.intp) + 1, 0, pixels - reach) + np.arange(reach)
    gaps = (near[:, None] - centres[:, :, None]) / spread
    weights = np.sinc(gaps) * np.sinc(gaps / _LOBES) * (np.abs(gaps) < _LOBES)
    weights[np.abs(weights) < 1e-4] = 0
    return _Axis(near, (weights / weights.sum(axis=2, keepdims=True)).astype(np.float32))
