"""Whether two videos show the same in a stretch where their edges alone cannot tell.

Edges say little in a fade, in the dark, or in motion so quick that a picture between two samples is like neither. So
the levels of the cells are compared, and each may differ only by what the moment between the samples can explain.
"""

import numpy as np

from provena_desktop.kinds.video.align.agreement import Agreement
from provena_desktop.kinds.video.align.grid import AlignedPair, blend, neighbours, steepness
from provena_desktop.kinds.video.align.lines import Line
from provena_desktop.kinds.video.align.shaking import unseen_motion
from provena_desktop.kinds.video.align.subject import Samples
from provena_desktop.kinds.video.fingerprint.fingerprint import Floats

# Luma levels by which compression may move a cell. Higher values take a dark shot for black.
_NOISE = 3.0
# Share of the step to its neighbour by which a cell may differ too, as scaling moves edges. Higher values take one
# title for another.
_MISPLACED = 0.12
# Multiple of its usual unseen motion by which a cell may differ. Higher values bridge other takes.
_JERKS = 3.0
# Mean luma levels of unseen motion from which a picture shakes too much for its motion to be judged. Lower values
# bridge other takes.
_SHAKING = 3.0
# Share of a shaking picture's cells that may differ more than that. Higher values bridge other footage.
_STRAY_CELLS = 0.05
# Correlation that a shaking picture must mostly keep with the other video's. Lower values bridge other footage.
_LEAST_LIKENESS = 0.5
# Samples in a row that may fall short of it. Higher values bridge a longer replaced shot.
_MOST_UNLIKE = 3
_BLOCK = 256  # samples compared at once, which bounds the memory and ends a hopeless gap early


def is_same_footage(pair: AlignedPair, line: Line, gap: Agreement, known: Samples) -> bool:
    """Whether nothing in a gap differs. `known` are samples of the copy, which show whether it has been graded."""
    tones = (1.0, 0.0), _tone(pair, line, known[:: len(known) // _BLOCK + 1])
    blocks = [gap.part(slice(first, first + _BLOCK)) for first in range(0, len(gap.samples), _BLOCK)]
    return any(all(_fits(pair, line, block, *tone) for block in blocks) for tone in tones)


def _tone(pair: AlignedPair, line: Line, samples: Samples) -> tuple[float, float]:
    """The gain and lift that give `a`'s levels from `b`'s."""
    a, b = pair.visible(pair.a_cells(samples)), pair.visible(pair.b_cells_at(line.at(pair.a.times[samples])))
    gain = float((a.std() + 1) / (b.std() + 1))
    return gain, float(a.mean() - gain * b.mean())


def _fits(pair: AlignedPair, line: Line, gap: Agreement, gain: float, lift: float) -> bool:
    before, after, share = neighbours(pair.b, line.at(pair.a.times[gap.samples]))
    a = pair.a_cells(gap.samples)
    earlier, later = (np.clip(pair.b_cells(samples) * gain + lift, 0, 255) for samples in (before, after))
    b = blend(earlier, later, share)
    unseen = unseen_motion(pair, gap.samples, line)
    allowed = _NOISE + _MISPLACED * np.minimum(steepness(a), steepness(b))
    outside = np.maximum(np.minimum(earlier, later) - a, a - np.maximum(earlier, later))
    strays = pair.visible(outside > allowed + _JERKS * unseen).mean(axis=1)

    is_shaking = pair.visible(unseen).mean(axis=1) >= _SHAKING
    likeness = np.maximum.reduce([_correlation(pair.visible(a), pair.visible(other)) for other in (earlier, b, later)])
    is_between = pair.visible(outside <= allowed).all(axis=1)
    is_close = pair.visible(np.abs(a - b) <= allowed).all(axis=1)
    is_steady_fit = (strays == 0) & (is_close | ~gap.moves_otherwise)
    if not np.where(is_shaking, strays <= _STRAY_CELLS, is_steady_fit).all():
        return False
    is_unlike = is_shaking & ~is_between & (likeness < _LEAST_LIKENESS)
    longest = np.convolve(is_unlike, np.ones(_MOST_UNLIKE + 1)).max()
    return bool(longest <= _MOST_UNLIKE and 2 * is_unlike.sum() <= is_shaking.sum())


def _correlation(a: Floats, b: Floats) -> Floats:
    a, b = a - a.mean(axis=1, keepdims=True), b - b.mean(axis=1, keepdims=True)
    return np.asarray((a * b).mean(axis=1) / (a.std(axis=1) * b.std(axis=1) + 1e-6), np.float32)
