"""A part of one photo at full size and as its file stores it, with another resampled onto it as exactly as can be."""

from functools import cached_property

import cv2
import numpy as np
from PIL import Image

from provena_desktop.kinds.photo.align.geometry import Matrix, Size, covered, in_pixels, in_shares, size_of
from provena_desktop.kinds.photo.pictures import Bytes, Floats, Mask, block_means, luma_of
from provena_desktop.kinds.photo.verify.full_size import Decoded
from provena_desktop.kinds.photo.verify.lattice import Lattice, read_lattice
from provena_desktop.media.photos.profiles import converted
from provena_desktop.model.framing import Turn

# The side of the part, in pixels. A larger one shows fainter traces, and takes longer.
_SIDE = 1024
_OVERVIEW_PIXELS = 60_000


class Window:
    """The shared part of `side` that has the most detail: its `luma`, and that of the other photo `laid` over it."""

    def __init__(self, side: Decoded, other: Decoded) -> None:
        self.photo = side.photo
        stored, to_upright = _as_stored(side.photo.pixels, side.photo.turn)
        warp = side.warp @ to_upright
        left, top = _busiest(stored, warp)
        self._rgb = np.ascontiguousarray(stored[top : top + _SIDE, left : left + _SIDE])
        self.luma, size = luma_of(self._rgb), size_of(self._rgb)
        matrix = in_pixels(warp, size_of(stored), other.size) @ [[1, 0, left], [0, 1, top], [0, 0, 1]]
        is_resampled = not np.allclose(matrix, matrix.round(), atol=1e-6) or abs(np.linalg.det(matrix)) > 1.01
        self.is_on_same_blocks = not is_resampled and _shares_blocks(matrix, other)
        self.is_shared = covered(size, in_shares(matrix, size, other.size))
        self._other, self._matrix = _part(other, matrix, size, side.photo.profile)

    @cached_property
    def laid(self) -> Floats:
        return self.laid_by(cv2.INTER_LANCZOS4)

    def laid_by(self, interpolation: int) -> Floats:
        flags, size = interpolation | cv2.WARP_INVERSE_MAP, size_of(self.luma)
        return np.asarray(cv2.warpAffine(self._other, self._matrix[:2], size, None, flags, cv2.BORDER_REPLICATE))

    def whole_blocks(self, side: int) -> Mask:
        return block_means(self.is_shared, side) > 0.999

    @cached_property
    def lattice(self) -> Lattice | None:
        """None unless this side is a JPEG."""
        if not self.photo.steps:
            return None
        # Where a channel is clipped, the pixels no longer give the luma that was stored.
        is_clipped = ((self._rgb == 0) | (self._rgb == 255)).any(axis=2)
        counts = self.whole_blocks(8) & (block_means(is_clipped, 8) == 0)
        return read_lattice(self.luma, self.laid, counts, np.array(self.photo.steps, np.float32))


def _as_stored(upright: Bytes, turn: Turn) -> tuple[Bytes, Matrix]:
    """The pixels before they were set upright, and the warp from those to the upright ones."""
    across, down = (-1 if flag in turn else 1 for flag in (Turn.MIRROR, Turn.FLIP))
    stored, warp = upright[::down, ::across], np.array([[across, 0, across < 0], [0, down, down < 0], [0, 0, 1]], float)
    return (stored.swapaxes(0, 1), warp[:, [1, 0, 2]]) if turn.transposes else (stored, warp)


def _shares_blocks(matrix: Matrix, other: Decoded) -> bool:
    """Whether a JPEG's blocks fall on those of a window that is not resampled."""
    stored, to_upright = _as_stored(other.photo.pixels, other.photo.turn)
    corner = np.linalg.inv(in_pixels(to_upright, size_of(stored), other.size)) @ matrix @ [-0.5, -0.5, 1]
    return bool(other.photo.steps) and not ((corner[:2] + 0.5).round() % 8).any()


def _busiest(rgb: Bytes, warp: Matrix) -> tuple[int, int]:
    """The top left corner of the window, on a block's corner."""
    height, width = rgb.shape[:2]
    step = max(int((height * width / _OVERVIEW_PIXELS) ** 0.5), 1)
    small = luma_of(np.ascontiguousarray(rgb[::step, ::step]))
    detail = np.minimum(abs(cv2.Laplacian(small, cv2.CV_32F)), 30) * covered(size_of(small), warp)
    down, across = (min(_SIDE // step, each) for each in small.shape)
    sums = cv2.integral(detail)
    totals = sums[down:, across:] - sums[:-down, across:] - sums[down:, :-across] + sums[:-down, :-across]
    top, left = np.unravel_index(totals.argmax(), totals.shape)
    return int(left) * step // 8 * 8, int(top) * step // 8 * 8


def _part(other: Decoded, matrix: Matrix, size: Size, profile: bytes) -> tuple[Floats, Matrix]:
    """The luma of what a window needs of the other photo, shrunk without aliasing, and the matrix that leads to it."""
    ends = (
        matrix @ np.array([[0, 0, 1], [size[0], 0, 1], [0, size[1], 1], [*size, 1]]).T - matrix @ [[0.5], [0.5], [0]]
    )[:2] + 0.5
    zoom = np.maximum(np.hypot(matrix[:2, 0], matrix[:2, 1]), 1)
    margin = np.ceil(4 * zoom)
    low = np.clip(np.floor(ends.min(axis=1) - margin), 0, np.subtract(other.size, 1)).astype(int)
    high = np.clip(np.ceil(ends.max(axis=1) + margin), low + 1, other.size).astype(int)
    rgb = np.ascontiguousarray(other.photo.pixels[low[1] : high[1], low[0] : high[0]])
    luma = luma_of(converted(rgb, other.photo.profile, profile))
    start = low.astype(float)
    if zoom.max() > 1.001:
        # The smaller pixels are put where the window's fall, so that an upright picture is resampled only once.
        start = ends.min(axis=1) + np.ceil((low - ends.min(axis=1)) / zoom - 1e-6) * zoom
        counts = np.maximum(((high - start) / zoom + 1e-6).astype(int), 1)
        box = np.clip([start - low, start - low + counts * zoom], 0, high - low).ravel().tolist()
        luma = np.asarray(Image.fromarray(luma).resize(tuple(counts.tolist()), Image.Resampling.LANCZOS, tuple(box)))
    else:
        zoom = np.ones(2)
    to_part = np.diag([*(1 / zoom), 1])
    to_part[:2, 2] = (0.5 - start) / zoom - 0.5
    return luma, to_part @ matrix
