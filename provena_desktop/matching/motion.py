"""Telling a copy from another moment of the same scene, by whether the same things move at the same time."""

from typing import NamedTuple

import numpy as np

from provena_desktop.fingerprint.fingerprint import Floats
from provena_desktop.matching.cells import Overlay, dot
from provena_desktop.matching.lines import Line
from provena_desktop.matching.subject import Samples
from provena_desktop.model.match import Rule

_BLOCK = 64  # samples; within so few, a day's drifting light is no motion


class Motion(NamedTuple):
    correlation: float
    """Of each cell's departure from its mean."""
    rhythm: float
    """Of each cell's change from moment to moment. Two takes of one action share the first, but not this."""
    amount: float
    """Luma levels, in the video that moves less."""
    moments: float
    """About how many samples the motion is spread over."""
    is_identical: bool

    @property
    def moves(self) -> bool:
        return self.amount >= 0.3


def _departures(cells: Floats) -> Floats:
    """What moves. A change of brightness or contrast is taken out, as any two takes can share a fade."""
    cells = cells - cells.mean(axis=1, keepdims=True)
    scene = cells.mean(axis=0)
    moving = cells - scene
    return np.asarray(moving - np.outer(moving @ scene / (scene @ scene + 1), scene), np.float32)


def measure_motion(overlay: Overlay, samples: Samples, line: Line) -> Motion:
    products, is_identical = [], True
    for block in np.array_split(samples, -(-len(samples) // _BLOCK)):
        a = overlay.visible(overlay.a_cells(block))
        b = overlay.visible(overlay.b_cells_at(line.at(overlay.a.times[block])))
        is_identical &= bool(np.abs(a - b).max() < 0.05)
        a, b = _departures(a), _departures(b)
        a_change, b_change = (np.gradient(x, axis=0) if len(x) > 1 else x for x in (a, b))
        pairs = (a, b), (a, a), (b, b), (a_change, b_change), (a_change, a_change), (b_change, b_change)
        products.append(np.array([dot(x, y) for x, y in pairs], np.float64) / a.shape[1])
    each = np.concatenate(products, axis=1)
    shared, in_a, in_b, shared_change, a_changes, b_changes = each.mean(axis=1)
    return Motion(
        correlation=float(shared / np.sqrt(in_a * in_b + 1e-9)),
        rhythm=float(shared_change / np.sqrt(a_changes * b_changes + 1e-9)),
        amount=float(np.sqrt(min(in_a, in_b))),
        moments=float(np.maximum(each[3], 0).sum() ** 2 / ((each[3] ** 2).sum() + 1e-12)),
        is_identical=is_identical,
    )


def judge(motion: Motion, needed: float) -> Rule:
    if motion.correlation >= needed and motion.rhythm >= needed - 0.15:
        return Rule.MOTION_AGREES
    if motion.amount < 0.3:
        return Rule.NOTHING_MOVES
    return Rule.BORDERLINE if motion.correlation >= needed - 0.15 else Rule.MOTION_DIFFERS
