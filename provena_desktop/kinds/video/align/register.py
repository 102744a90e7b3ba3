"""Aligning two videos in space: the exact crop."""

import numpy as np

from provena_desktop.kinds.video.align.grid import AlignedPair, blend, neighbours, resampled
from provena_desktop.kinds.video.align.subject import Samples, Subject, Times
from provena_desktop.kinds.video.fingerprint.fingerprint import SKETCH, Floats
from provena_desktop.model.framing import WHOLE, Framing, Rect

# Share of the crop by which it is moved to measure the move's effect. Higher values give a rougher gradient.
_NUDGE = 0.01
# Share of the crop by which one step may shift or scale it. Higher values reach further, and may overshoot.
_LONGEST_STEP = 0.05
# The share of stretch that is put down to an error in finding bars. Higher values undo real stretches.
_SLIGHT_STRETCH = 0.08
# Share of the frame within which an edge counts as the picture's own edge. Higher values hide slight crops.
_SAME_EDGE = 0.012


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


def refine_framing(pair: AlignedPair, samples: Samples, b_times: Times) -> Framing:
    """Shifts and scales `b`'s part, by Gauss-Newton steps, until it lies best over `a`'s."""
    before, after, share = neighbours(pair.b, b_times)
    sketches = pair.b.features.sketches
    b_sketches = blend(sketches[before].astype(np.float32), sketches[after].astype(np.float32), share)
    target = pair.slopes(pair.a_cells(samples)).ravel()

    def slopes(edges: Times) -> Floats:
        return pair.slopes(resampled(b_sketches, Rect(*edges.tolist()), pair.framing.turn, pair.shape)).ravel()

    start = _unstretched(pair)
    edges = np.array(start)
    moves = np.array([[1, 0, 1, 0], [0, 1, 0, 1], [-1, -1, 1, 1]]) * np.tile([start.width, start.height], 2)
    for _ in range(8):
        now = slopes(edges)
        gain = float(target @ now) / (float(now @ now) + 1e-6)
        error = target - gain * now
        weights = 1 / (1 + (error / (2 * np.abs(error).mean() + 1e-3)) ** 2)
        effects = np.array([now, *((slopes(edges + move * _NUDGE) - now) * gain / _NUDGE for move in moves)])
        normal = effects * weights @ effects.T
        step = np.linalg.solve(normal + np.diag(normal.diagonal() * 0.01 + 1e-3), effects * weights @ error)[1:]
        edges += np.clip(step * 1.2, -_LONGEST_STEP, _LONGEST_STEP) @ moves
        if np.abs(step).max() < 0.002:
            break
    return pair.framing._replace(b=Rect(*edges.tolist()))


def stretch(framing: Framing, a: Subject, b: Subject) -> float:
    """How much wider the shared picture is shown in `b`, along `b`'s own rows."""
    a_shape, b_shape = a.shape * framing.a.width / framing.a.height, b.shape * framing.b.width / framing.b.height
    return b_shape * a_shape if framing.turn.transposes else b_shape / a_shape


def _unstretched(pair: AlignedPair) -> Rect:
    """`b`'s part with any slight stretch undone, since that is only an error in finding its bars."""
    framing = pair.framing
    wider = stretch(framing, pair.a, pair.b)
    if abs(wider - 1) > _SLIGHT_STRETCH or framing.a == framing.b == WHOLE:
        return framing.b
    return framing.b.centre(wider**-0.5, wider**0.5)


def snapped(framing: Framing, a_area: Rect, b_area: Rect) -> Framing:
    """All that two pictures share. If that is nearly all of both, it is all of both."""
    for a_whole, b_whole in (WHOLE, WHOLE), (a_area, b_area):
        b_in_a = framing.part(b_whole.within(framing.b).turned(framing.turn)).a
        if max(abs(edge - wanted) for edge, wanted in zip(b_in_a.within(a_whole), WHOLE, strict=True)) < _SAME_EDGE:
            return Framing(a_whole, b_whole, framing.turn).spread(a_area, b_area)
    return framing.spread(a_area, b_area)
