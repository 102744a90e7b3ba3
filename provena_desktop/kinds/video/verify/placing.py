"""Refining a match's framing to a fraction of a pixel."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from provena_desktop.kinds.video.verify.frames import Frame, Shape, axes_of
from provena_desktop.kinds.video.verify.grids import Floats, resampled
from provena_desktop.media.resampling import FINE, to_fine
from provena_desktop.model.framing import WHOLE, Rect

Spot = tuple[Sequence[Frame], Sequence[Frame]]
"""Frames of the dropped file and of the kept one, among which two show the same moment."""

# The picture's longest side, in pixels, at each step from coarse to fine. More steps reach further, and are slower.
_SIDES = (60, 60, 120, 120, 240, 240)
_INNER = WHOLE.centre(0.9, 0.9)  # clear of the edges, where bars bleed in
# The furthest that an edge may move, as a share of the shared picture. A match is never this far out, so a fit that
# goes further is discarded.
_FURTHEST = 0.05


class _Fit(NamedTuple):
    """The normal equations for moving each edge, and the share of the picture's variance that would remain."""

    unexplained: float
    normal: Floats
    pull: Floats


def refine(spots: Sequence[Spot], a: Rect, b: Rect, shape: Shape) -> tuple[Rect, list[tuple[Frame, Frame]]]:
    """The part of the kept frames that lies best over part `a` of the dropped ones, and each spot's pair of frames."""
    inner_a, inner_b = a.part(_INNER), b.part(_INNER)
    candidates = [list(product(*spot)) for spot in spots]
    pairs = [pairs[len(pairs) // 2] for pairs in candidates]
    for step, side in enumerate(_SIDES):
        scale = min(side / max(shape), 1)
        grid = max(round(shape[0] * scale), 8), max(round(shape[1] * scale), 8)
        normal, pull = np.eye(4) * 1e-3, np.zeros(4)
        for number, choices in enumerate(candidates):
            # In a pan, the next frame looks like this one moved, so frames are judged by what no move explains.
            ones, others = _edges_by_id(choices, 0, inner_a, grid), _edges_by_id(choices, 1, inner_b, grid)
            fits = [_fit(ones[id(one)], others[id(other)]) for one, other in choices]
            order = sorted(range(len(fits)), key=lambda index: fits[index].unexplained)
            pairs[number] = choices[order[0]]
            candidates[number] = [choices[index] for index in order[: max(len(order) * 2 // 3, 2 if step < 4 else 1)]]
            normal, pull = normal + fits[order[0]].normal, pull + fits[order[0]].pull
        moves = np.linalg.solve(normal + np.diag(normal.diagonal() * 1e-3 + normal.trace() * 1e-4), pull)
        inner_b = inner_b.part(Rect(*(np.clip(moves, -0.02, 0.02) + WHOLE).tolist()))
    refined = inner_b.part(WHOLE.within(_INNER))
    is_near = np.abs(np.subtract(refined.within(b), WHOLE)).max() < _FURTHEST
    return refined if is_near else b, pairs


def _edges_by_id(pairs: Sequence[tuple[Frame, Frame]], side: int, rect: Rect, grid: Shape) -> dict[int, Floats]:
    """One frame is in many pairs."""
    return {key: _edges(frame, rect, grid) for key, frame in {id(pair[side]): pair[side] for pair in pairs}.items()}


def _edges(frame: Frame, rect: Rect, grid: Shape) -> Floats:
    """The picture without its broad shading, which a grade changes most."""
    fine = np.multiply(to_fine(frame.luma, *axes_of(rect, grid, 0.9)), 1 / FINE, dtype=np.float32, order="C")
    return fine - resampled(fine, WHOLE, grid, blur=3)


def _fit(target: Floats, source: Floats) -> _Fit:
    rows, columns = target.shape
    down, across = np.gradient(source)
    x, y = (np.arange(columns, dtype=np.float32) + 0.5), (np.arange(rows, dtype=np.float32)[:, None] + 0.5)
    effects = np.stack([source, across * (columns - x), down * (rows - y), across * x, down * y]).reshape(5, -1)
    wanted = target.ravel()
    error = wanted - effects[0]
    for _ in range(2):  # what differs a lot, such as a caption, is outvoted
        weights = 1 / (1 + (error / (2 * np.abs(error).mean() + 0.05)) ** 2) ** 2
        weighted = effects * weights
        normal = weighted @ effects.T
        solution = np.linalg.solve(normal + np.diag(normal.diagonal() * 1e-4 + 1e-3), weighted @ wanted)
        error = wanted - solution @ effects
    noise, gain = float(np.abs(error).mean()) ** 2 + 0.01, max(float(solution[0]), 0.0)
    unexplained = noise / (float(np.abs(wanted).mean()) ** 2 + 0.01)
    return _Fit(unexplained, normal[1:, 1:] * gain**2 / noise, normal[1:, 1:] @ solution[1:] * gain / noise)
