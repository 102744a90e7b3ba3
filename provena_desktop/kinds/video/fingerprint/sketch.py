"""A sample's sketch: its luma in a few cells, kept only as exactly as its motion calls for."""

import numpy as np

from provena_desktop.kinds.video.fingerprint.fingerprint import Bytes

# The coarsest rounding of a sketch's change, in luma levels. Higher values pack smaller, and are less exact.
_LONGEST_STEP = 6
# Luma levels of rounding for each level of mean motion. Higher values round quiet footage more coarsely.
_STEP_PER_LEVEL = 1.3


def coarsened(sketch: Bytes, previous: Bytes) -> Bytes:
    """`sketch` rounded to whole steps from `previous`, which pack small. More motion makes longer steps."""
    now, before = sketch - sketch.mean(dtype=np.float32), previous - previous.mean(dtype=np.float32)
    # A fade is not motion. Rounding it would give two unrelated fades a pattern in common.
    moved = np.abs(now - before * (np.vdot(now, before) / (np.vdot(before, before) + 1))).mean()
    step = min(int(moved * _STEP_PER_LEVEL) + 1, _LONGEST_STEP) if before.any() else 1
    change = sketch.astype(np.int16) - previous
    levels = previous + np.sign(change) * ((np.abs(change) + (step - 1) // 2) // step * step)
    return np.asarray(levels + step * (levels < 0) - step * (levels > 255), np.uint8)
