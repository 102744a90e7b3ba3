"""Aligning two videos in space: the exact crop, and the cells that something covers."""

import numpy as np
from numpy.typing import NDArray

from provena_desktop.fingerprint.fingerprint import SKETCH, Floats
from provena_desktop.matching.cells import Overlay, blend, neighbours, resampled
from provena_desktop.matching.subject import Samples, Times
from provena_desktop.model.framing import WHOLE, Framing, Rect

_NUDGE = 0.01
_SAME_EDGE = 0.012  # shares of the frame; an edge nearer than this to the picture's edge is that edge
_MOST_HIDDEN = 0.45


def without_borders(framing: Framing, a_area: Rect, b_area: Rect) -> Framing:
    """All that two pictures share, less a margin wherever a bar, or more picture, would bleed into a cell."""
    shared = framing.spread(a_area, b_area)
    b = shared.b.turned(shared.turn)
    margin_across = 1.2 / SKETCH / min(shared.a.width, b.width)
    margin_down = 1.2 / SKETCH / min(shared.a.height, b.height)
    left, top, right, bottom = (
        max(abs(in_a - edge), abs(in_b - edge)) > _SAME_EDGE
        for in_a, in_b, edge in zip(shared.a, b, WHOLE, strict=True)
    )
    return shared.part(
        Rect(left * margin_across, top * margin_down, 1 - right * margin_across, 1 - bottom * margin_down)
    )


def refine_framing(overlay: Overlay, samples: Samples, b_times: Times) -> Framing:
    """Moves the edges of `b`'s part, by Gauss-Newton steps, until it lies best over `a`'s."""
    before, after, share = neighbours(overlay.b, b_times)
    sketches = overlay.b.looks.sketches
    b_sketches = blend(sketches[before].astype(np.float32), sketches[after].astype(np.float32), share)
    target = overlay.slopes(overlay.a_cells(samples)).ravel()

    def slopes(edges: Times) -> Floats:
        return overlay.slopes(resampled(b_sketches, Rect(*edges.tolist()), overlay.framing.turn, overlay.shape)).ravel()

    edges = np.array(overlay.framing.b)
    longest_step = 0.05 * min(overlay.framing.b.width, overlay.framing.b.height)
    for _ in range(8):
        now = slopes(edges)
        gain = float(target @ now) / (float(now @ now) + 1e-6)
        error = target - gain * now
        weights = 1 / (1 + (error / (2 * np.abs(error).mean() + 1e-3)) ** 2)
        effects = np.array([now, *((slopes(edges + nudge) - now) * gain / _NUDGE for nudge in np.eye(4) * _NUDGE)])
        normal = effects * weights @ effects.T
        step = np.linalg.solve(normal + np.diag(normal.diagonal() * 0.01 + 1e-3), effects * weights @ error)[1:]
        edges += np.clip(step * 1.2, -longest_step, longest_step)
        if np.abs(step).max() < 0.0015:
            break
    return overlay.framing._replace(b=Rect(*edges.tolist()))


def snapped(framing: Framing, a_area: Rect, b_area: Rect) -> Framing:
    """All that two pictures share. If that is nearly all of both, it is all of both."""
    for a_whole, b_whole in (WHOLE, WHOLE), (a_area, b_area):
        b_in_a = framing.part(b_whole.within(framing.b).turned(framing.turn)).a
        if max(abs(edge - wanted) for edge, wanted in zip(b_in_a.within(a_whole), WHOLE, strict=True)) < _SAME_EDGE:
            return Framing(a_whole, b_whole, framing.turn).spread(a_area, b_area)
    return framing.spread(a_area, b_area)


def tone_curve(source: Floats, target: Floats) -> Floats:
    """`source` under the smooth curve that best gives `target`. Cells that fit no curve are outvoted."""
    level = (source.ravel() - source.mean()) / (source.std() + 1)
    powers = np.array([np.ones_like(level), level, level**2, level**3])
    error = target.ravel() - source.ravel()
    error -= np.median(error)
    for _ in range(4):
        weighted = powers / (1 + (error / (np.median(np.abs(error)) * 2 + 0.5)) ** 2) ** 2
        curve = np.linalg.solve(weighted @ powers.T + np.eye(4) * 1e-2, weighted @ target.ravel()) @ powers
        error = target.ravel() - curve
    return np.asarray(curve.reshape(source.shape), np.float32)


def covered_cells(a: Floats, b: Floats, allowed: Floats | float = 0.0) -> NDArray[np.bool_]:
    """Cells that differ by more than is `allowed` in most of these pictures, and far more than the rest do."""
    # A curve from the covered picture cannot explain the clear one, nor the other way round unless it is a grade.
    errors = np.maximum(np.abs(b - tone_curve(a, b)), np.abs(a - tone_curve(b, a)))
    return np.asarray(np.median(errors - allowed, axis=0) > max(7.0, 5 * float(np.median(errors))))


def widened(cells: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """These cells and their neighbours."""
    wider = cells.copy()
    wider[1:] |= cells[:-1]
    wider[:-1] |= cells[1:]
    wider[:, 1:] |= cells[:, :-1]
    wider[:, :-1] |= cells[:, 1:]
    return wider


def hidden_cells(a: Floats, b: Floats) -> NDArray[np.bool_] | None:
    """The covered cells and their neighbours, unless that leaves too little to compare."""
    hidden = widened(covered_cells(a, b))
    return hidden if 0 < hidden.mean() <= _MOST_HIDDEN else None
