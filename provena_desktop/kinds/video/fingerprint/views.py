"""Parts of a frame that are hashed so that a cropped, barred or captioned copy still finds its source."""

from enum import IntEnum
from functools import lru_cache

import numpy as np
import pdqhash

from provena_desktop.kinds.video.fingerprint.fingerprint import Bytes, Floats
from provena_desktop.kinds.video.fingerprint.landmarks import find_landmarks
from provena_desktop.model.framing import WHOLE, Rect

SIDE = 128
"""Every view is cut from one luma image with this side."""

FEWEST_BITS = 100
"""Set bits that a hash needs, of the usual 128. Lower values let a flat view agree with every other flat view."""

# Luma levels that a flat frame may span, and a bar may stray from its colour. Higher values take dim picture for flat.
_FLAT = 6
# The thinnest bar, in pixels of `SIDE`. Lower values take a flat edge for a bar.
_THINNEST_BAR = 2
# Pixels of `SIDE` that must remain between bars. Lower values take the ground around a small title for bars.
_NARROWEST_PICTURE = 20


class View(IntEnum):
    """A part of the frame that is hashed. The numbers are stored in fingerprints: add to them, and never renumber."""

    FRAME = 0
    PICTURE = 1
    INNER = 2
    COLUMN = 3
    BAND = 4
    ZOOM_94 = 5
    ZOOM_88 = 6
    ZOOM_82 = 7
    LANDMARK = 128
    """The boldest landmark. The others take the numbers that follow."""


# The share of the picture's width and height that each centred view keeps.
_ZOOMS = {View.PICTURE: 1.0, View.INNER: 0.6, View.ZOOM_94: 0.94, View.ZOOM_88: 0.88, View.ZOOM_82: 0.82}

# Views take turns, to save room. The places of a view that is compared with itself form a difference set,
# so two videos take it at the same moment once in seven samples, however one of them was trimmed.
_INNER, _SHAPES = (View.INNER,), (View.COLUMN, View.BAND)
_ROTA = (_INNER, _INNER, _SHAPES, _INNER, _SHAPES, _SHAPES, (View.ZOOM_94, View.ZOOM_88, View.ZOOM_82))
# Landmarks are hashed at these places in each round of samples, also a difference set. More places enlarge the index.
_LANDMARK_TURNS, _LANDMARK_ROUND = (0, 1, 4, 14, 16), 21


def is_flat(luma: Bytes) -> bool:
    return int(luma.max()) - int(luma.min()) <= _FLAT


def find_bars(luma: Bytes) -> tuple[int, int]:
    """The width of the bars at the sides, and at top and bottom. Bars come in pairs; a caption's band does not."""

    def bar(lowest: Bytes, highest: Bytes) -> int:
        colour = int(lowest[0])
        in_bar = (highest <= min(colour + _FLAT, 255)) & (lowest >= max(colour - _FLAT, 0))
        width = int(np.argmin(in_bar & in_bar[::-1]))
        return width if _THINNEST_BAR <= width <= (SIDE - _NARROWEST_PICTURE) // 2 else 0

    return bar(luma.min(0), luma.max(0)), bar(luma.min(1), luma.max(1))


def picture_area(bars: tuple[int, int] | Bytes) -> Rect:
    # On average, half of the first line that is not flat still belongs to the bar.
    across, down = ((int(bar) + 0.5) / SIDE if bar else 0.0 for bar in bars)
    return Rect(across, down, 1 - across, 1 - down)


def view_rect(view: View, area: Rect, frame_shape: float) -> Rect:
    """Where a view lies, in a frame whose width over height is `frame_shape`."""
    shape = frame_shape * area.width / area.height
    if view is View.FRAME:
        return WHOLE
    if view is View.COLUMN:
        return area.centre(min(9 / 16 / shape, 1), 1)
    if view is View.BAND:
        return area.centre(1, min(shape * 9 / 16, 1))
    return area.centre(_ZOOMS[view], _ZOOMS[view])


def hash_views(luma: Bytes, sample: int, area: Rect, frame_shape: float) -> list[tuple[View, bytes]]:
    """The hashes of the views whose turn it is."""
    rects = {view: view_rect(view, area, frame_shape) for view in _ROTA[sample % len(_ROTA)]}
    rects = {view: rect for view, rect in rects.items() if rect.area < 0.97 * area.area}
    if area != WHOLE:
        rects[View.PICTURE] = area
    values = luma.astype(np.float32)
    return [(view, _hash_part(values, rect)) for view, rect in rects.items()]


def hash_every_view(luma: Bytes, area: Rect, frame_shape: float) -> list[bytes]:
    """The hashes of all the centred views. One that is flat has no median to split at, and is left out."""
    turns = map(_ROTA.index, dict.fromkeys(_ROTA))
    hashes = dict(view for turn in turns for view in hash_views(luma, turn, area, frame_shape))
    return [each for each in hashes.values() if int.from_bytes(each).bit_count() >= FEWEST_BITS]


def hash_landmarks(luma: Bytes, sample: int, area: Rect, frame_shape: float) -> list[tuple[Rect, bytes]]:
    """Each landmark and its hash, if it is their turn."""
    if sample % _LANDMARK_ROUND not in _LANDMARK_TURNS:
        return []
    values = luma.astype(np.float32)
    landmarks = find_landmarks(shrunk(luma, SIDE // 2).astype(np.float32), area, frame_shape)
    return [(rect, _hash_part(values, rect)) for rect in landmarks]


def _hash_part(luma: Floats, rect: Rect) -> bytes:
    spectrum = (_cosines(rect.top, rect.bottom) @ luma @ _cosines(rect.left, rect.right).T).ravel()[::-1]
    return np.packbits(spectrum > np.partition(spectrum, 127)[127]).tobytes()


def hash_frame(luma: Bytes) -> tuple[bytes, int]:
    """The whole frame's PDQ hash and quality. At exactly 64 by 64, pdqhash skips a blur that shifts the picture."""
    bits, quality = pdqhash.compute(np.repeat(shrunk(luma, 64)[:, :, None], 3, axis=2))
    return np.packbits(bits).tobytes(), int(quality)


def shrunk(luma: Bytes, side: int) -> Bytes:
    sums = luma.astype(np.uint16)
    while len(sums) > side:
        sums = sums[::2] + sums[1::2]
        sums = sums[:, ::2] + sums[:, 1::2]
    pixels = (SIDE // side) ** 2
    return ((sums + pixels // 2) // pixels).astype(np.uint8)


@lru_cache(maxsize=512)
def _cosines(start: float, end: float) -> Floats:
    """PDQ's sixteen cosines, stretched over part of a line and summed over each pixel."""
    edges = np.clip((np.arange(SIDE + 1, dtype=np.float32) / SIDE - start) / (end - start), 0, 1)
    waves = np.arange(1, 17, dtype=np.float32)[:, None]
    return np.asarray(np.diff(np.sin(np.pi * waves * edges) / waves), np.float32)
