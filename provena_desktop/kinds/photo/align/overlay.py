"""Two pictures on the pixels of the coarser one."""

from functools import cached_property

from provena_desktop.kinds.photo.align.geometry import Matrix, Size, laid_over, size_of
from provena_desktop.kinds.photo.pictures import Bytes, Floats, luma_of, shrunk

# Pixels beside the other frame's edge that are not compared, since resampling mixes in what lies beyond it.
_MARGIN = 2


class Overlay:
    """`own` as it is, and the other picture `laid` over it. `warp` leads from the first to the second."""

    def __init__(self, own: Bytes, other: Bytes, warp: Matrix) -> None:
        self.own, self.warp = own, warp
        self.laid, is_covered = laid_over(size_of(own), warp, other, is_fine=True)
        self.is_shared = shrunk(is_covered, _MARGIN)

    @property
    def size(self) -> Size:
        return size_of(self.own)

    @cached_property
    def lumas(self) -> tuple[Floats, Floats]:
        return luma_of(self.own), luma_of(self.laid)
