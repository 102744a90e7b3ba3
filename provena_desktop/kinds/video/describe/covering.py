"""Insets among what passes for an overlay or a crop. Unlike a logo, or what a crop left out, each is a work's part."""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from provena_desktop.kinds.video.align import overlays
from provena_desktop.kinds.video.align.grid import AlignedPair
from provena_desktop.kinds.video.align.shaking import unseen_motion
from provena_desktop.kinds.video.align.subject import Samples
from provena_desktop.kinds.video.align.trace import Trace
from provena_desktop.kinds.video.fingerprint.fingerprint import Floats
from provena_desktop.model.framing import Rect
from provena_desktop.model.spans import Span

# Samples that are compared together. More are steadier, and miss briefer insets.
_BLOCK = 8
# The most blocks that are compared, for each box and for the whole match. More miss less, and are slower.
_MOST_BLOCKS = 8
# Share of a box's cells that must differ. Lower values take a caption that crosses a doorway for an inset.
_OF_A_BOX = 0.5
# The side of a square, as a share of the frame's, that no caption fills. Lower values take more titles for insets.
_LARGE = 0.3
# Share of that square's cells that must differ. Higher values miss insets that look like what they cover.
_OF_A_SQUARE = 0.75
# Share of a row's cells above which they lie under a caption's band. Lower values miss wide insets.
_BAND = 0.65
# Luma levels by which the cells of an overlay must vary for it to be footage. Lower values take a logo for an inset.
_MOVING = 0.5
# Ratio of pixels along a side from which a frame shows a video smaller. Lower values take more crops for insets.
_SMALLER = 1.15
# The share of a frame below which no enlarged crop is usual: in its middle, and elsewhere. Higher values take more
# crops for insets.
_LEAST_CENTRED_CROP, _LEAST_CROP = 0.3, 0.55
# Share of a frame by which the middle of a centred crop may stray. Higher values take more insets for crops.
_OFF_CENTRE = 0.1


def shows_small(shared: Rect, shrinking: float) -> bool:
    """Whether a frame that has all of a video in this part, with fewer pixels, is its host and not its source."""
    is_centred = max(abs(shared.left + shared.right - 1), abs(shared.top + shared.bottom - 1)) < 2 * _OFF_CENTRE
    return shrinking > _SMALLER and shared.area < (_LEAST_CENTRED_CROP if is_centred else _LEAST_CROP)


def sides_with_insets(trace: Trace, overlaid: int | None) -> set[int]:
    """The sides, 0 for `a` and 1 for `b`, that show an inset where the other shows something else.

    `overlaid` is the side that is known to have an overlay, which may be an inset whose box went unnoticed.
    """
    pair = AlignedPair(trace.pair.a, trace.pair.b, trace.pair.framing)
    sides = {side for side in (0, 1) if _has_box_that_differs(trace, pair, side)}
    if sides or overlaid is None:
        return sides
    rows, columns = (max(round(cells * _LARGE), 2) for cells in pair.shape)
    for covered, cells in _compared(trace, pair, trace.run.samples):
        is_band = covered.mean(axis=1, keepdims=True) > _BAND
        shares = sliding_window_view(covered & ~is_band, (rows, columns)).mean(axis=(2, 3))
        row, column = np.unravel_index(shares.argmax(), shares.shape)
        square = cells[overlaid][:, row : row + rows, column : column + columns]
        if shares.max() >= _OF_A_SQUARE and np.median(square.std(axis=0)) > _MOVING:
            return {overlaid}
    return set()


def _has_box_that_differs(trace: Trace, pair: AlignedPair, side: int) -> bool:
    host, samples = (pair.a, pair.b)[side], trace.run.samples
    times = trace.line.at(pair.a.times[samples]) if side else pair.a.times[samples]
    for inset in host.fingerprint.insets:
        box = inset.area.within(pair.framing.b).turned(pair.framing.turn) if side else inset.area.within(pair.framing.a)
        left, top, right, bottom = (np.clip(box, 0, 1) * np.tile(pair.shape[::-1], 2)).round().astype(int)
        lasts = Span(*host.times[inset.samples][[0, -1]])
        during = samples[(times >= lasts.start) & (times <= lasts.end)]
        if min(right - left, bottom - top) >= 2 and any(
            covered[top:bottom, left:right].mean() >= _OF_A_BOX for covered, _ in _compared(trace, pair, during)
        ):
            return True
    return False


def _compared(
    trace: Trace, pair: AlignedPair, samples: Samples
) -> Iterator[tuple[NDArray[np.bool_], tuple[Floats, Floats]]]:
    """For some blocks of these samples, the cells that differ in most of them, and each side's cells."""
    starts = range(0, len(samples) - _BLOCK // 2 + 1, _BLOCK)
    for start in starts[:: len(starts) // _MOST_BLOCKS + 1]:
        block = samples[start : start + _BLOCK]
        a, b = pair.a_cells(block), pair.b_cells_at(trace.line.at(pair.a.times[block]))
        yield overlays.covered_cells(a, b, unseen_motion(pair, block, trace.line)), (a, b)
