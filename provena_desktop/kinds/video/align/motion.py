"""Telling a copy from another moment of the same scene, by whether the same things move at the same time."""

from typing import NamedTuple

import numpy as np

from provena_desktop.kinds.video.align.grid import AlignedPair, dot, middle
from provena_desktop.kinds.video.align.lines import Line
from provena_desktop.kinds.video.align.subject import Samples
from provena_desktop.kinds.video.fingerprint.fingerprint import Floats
from provena_desktop.model.match import Rule
from provena_desktop.model.thresholds import Thresholds

# Samples whose motion is measured together. With many more, a day's drifting light would count as motion.
_BLOCK = 64
# Times the median squared error above which a lone sample is left out, as lying across a flash or a cut. Lower values
# leave out real differences.
_OUTLIER = 6.0
# The largest share of a block's samples that may be left out. Higher values excuse more differences.
_MOST_OUTLIERS = 0.1
# The most that heavy compression adds to a slope's lasting squared error. Higher values excuse real differences.
_ENCODER_NOISE = 0.012
# The share of a fade that an encoder leaves behind as a pattern. Lower values take fades for motion.
_NOISE_OF_A_FADE = 0.02

# Luma levels of `Motion.amount` below which footage is still. Lower values take noise for motion.
_LEAST_AMOUNT = 0.3
# Footage moves only if it has this many independent poses, or its motion is spread over this many samples. Lower values
# take one step between two stills for motion.
_LEAST_VARIETY = 1.25
_LEAST_MOMENTS = 3.0
# Independent poses from which motion too faint to count, such as shared grain, still proves a copy. Lower values let
# stills agree by chance.
_VARIETY_OF_GRAIN = 4.0
# The share of the motion that may differ, for each independent pose. Higher values take other takes for copies.
_MISMATCH_PER_VARIETY = 0.022
# Cap on that share at the normal threshold, however varied the motion. Lower values miss heavily altered copies.
_MOST_MISMATCH = 0.16
# Factor on the allowed mismatch for videos that line up whole or correlate nearly perfectly. Higher values pass more.
_LENIENCY = 2.0
# The correlations between which that factor rises from 1 to its full value. Lower values extend it to more pairs.
_NEARLY_PERFECT = (0.96, 0.98)
# How far the correlation may fall below the threshold if there is no lasting mismatch. Lower values miss fast copies.
_FAST_MOTION = 0.2
# How far below the threshold a correlation is called borderline. It changes only the reason: the match is similar.
_BORDER = 0.15
# The steadiness below which motion of at least this amount is too quick to sample. Higher values of the first, and
# lower ones of the second, have more look-alikes decoded.
_LEAST_STEADINESS, _AMOUNT_OF_A_BLUR = 0.4, 1.0


class Motion(NamedTuple):
    """How much two aligned videos move, and how alike their motion is."""

    correlation: float
    """The correlation between the videos of each cell's departure from its mean."""
    mismatch: float
    """The share of the motion that differs for two samples running.

    A copy differs only fleetingly, where its samples fall between the other's. Another take holds other poses.
    """
    amount: float
    """The size of the motion, in luma levels, in the video that moves less."""
    variety: float
    """About how many independent poses the videos share. An action that repeats has few."""
    moments: float
    """About how many samples the motion is spread over."""
    steadiness: float
    """The correlation of one sample's motion with the next one's."""
    is_identical: bool
    decoded: float | None = None
    """The correlation from frame to frame, where decoding has shown that the videos move alike."""

    @property
    def stated(self) -> float | None:
        """The correlation that a match gives: none if nothing moves."""
        correlation = self.correlation if self.decoded is None and self.moves else self.decoded
        return None if correlation is None else round(correlation, 3)

    @property
    def is_too_quick(self) -> bool:
        """Whether a copy's samples, which may fall between these, could look unrelated to them."""
        return self.amount >= _AMOUNT_OF_A_BLUR and self.steadiness < _LEAST_STEADINESS

    @property
    def moves(self) -> bool:
        """Whether there is enough motion to judge by. One step from a still picture to another is not."""
        return self.amount >= _LEAST_AMOUNT and (self.variety >= _LEAST_VARIETY or self.moments >= _LEAST_MOMENTS)


class _Sums(NamedTuple):
    shared: float
    in_a: float
    in_b: float
    with_fades: float
    lasting_error: float
    in_slopes: float
    variety: float
    moments: float
    carried: float


def measure_motion(pair: AlignedPair, samples: Samples, line: Line) -> Motion:
    blocks, is_identical = [], True
    for block in np.array_split(samples, -(-len(samples) // _BLOCK)):
        a, b = pair.a_cells(block), pair.b_cells_at(line.at(pair.a.times[block]))
        # Containers round times differently, which moves a sample a little towards its neighbour.
        nearest = pair.b.nearest_samples(line.at(pair.a.times[block]))
        is_identical &= np.array_equal(pair.a.features.sketches[block], pair.b.features.sketches[nearest])
        blocks.append(_measure_block(pair, a, b))
    each = np.array(blocks, np.float64)
    mean = _Sums(*each.mean(axis=0).tolist())
    return Motion(
        correlation=mean.shared / (mean.in_a * mean.in_b + 1e-12) ** 0.5,
        mismatch=mean.lasting_error / (mean.in_slopes + 1e-9),
        amount=max(min(mean.in_a, mean.in_b) ** 0.5 - _NOISE_OF_A_FADE * mean.with_fades**0.5, 0.0),
        variety=mean.variety * len(blocks) ** 0.5,
        moments=mean.moments * len(blocks),
        steadiness=mean.carried / (mean.in_a + 1e-9),
        is_identical=is_identical,
    )


def _measure_block(pair: AlignedPair, a_cells: Floats, b_cells: Floats) -> _Sums:
    kept = _without_outliers(pair.visible(a_cells), pair.visible(b_cells))
    a, b = (_departures(pair.visible(cells[kept])) for cells in (a_cells, b_cells))
    gain = np.clip(np.sqrt((pair.visible(b_cells).var() + 1) / (pair.visible(a_cells).var() + 1)), 0.4, 2.5)
    a_slopes, b_slopes = (_departures(pair.slopes(cells[kept])) for cells in (a_cells * gain, b_cells))
    poses = a_slopes @ b_slopes.T
    steps = np.maximum(dot(np.diff(a, axis=0), np.diff(b, axis=0)), 0).astype(np.float64)
    return _Sums(
        shared=float((a * b).mean()),
        in_a=float((a * a).mean()),
        in_b=float((b * b).mean()),
        with_fades=float(pair.visible(a_cells[kept]).var(axis=0).mean()),
        lasting_error=_lasting(a_slopes - b_slopes),
        in_slopes=float((a_slopes**2 + b_slopes**2).mean()) / 2,
        variety=float(np.trace(poses) ** 2 / ((((poses + poses.T) / 2) ** 2).sum() + 1e-12)),
        moments=float(steps.sum() ** 2 / ((steps**2).sum() + 1e-12)),
        carried=float((a[1:] * a[:-1]).mean() if len(a) > 2 else (a * a).mean()),
    )


def _without_outliers(a: Floats, b: Floats) -> Samples:
    errors = (a - b) - (a - b).mean(axis=1, keepdims=True)
    errors -= middle(errors)
    sizes = dot(errors, errors)
    ranked = np.sort(sizes)
    limit = max(_OUTLIER * ranked[len(sizes) // 2], ranked[-1 - round(_MOST_OUTLIERS * len(sizes))])
    is_outlier = np.pad(sizes > limit, 1)
    # Two in a row are a real difference.
    return np.flatnonzero(~is_outlier[1:-1] | is_outlier[2:] | is_outlier[:-2])


def _departures(cells: Floats) -> Floats:
    """The moving part of each picture. Brightness and contrast are taken out, as any two takes can share a fade."""
    cells = cells - cells.mean(axis=1, keepdims=True)
    scene = cells.mean(axis=0)
    moving = cells - scene
    return np.asarray(moving - np.outer(moving @ scene / (scene @ scene + 1), scene), np.float32)


def _lasting(errors: Floats) -> float:
    """The squared error that keeps its sign from one sample to the next, less what is spread evenly, like noise."""
    if len(errors) < 2:
        return 0.0
    errors = errors - middle(errors)
    squares = errors**2
    in_cells = (np.minimum(squares[1:], squares[:-1]) * (errors[1:] * errors[:-1] > 0)).mean(axis=0)
    return max(float(in_cells.mean()) - min(float(middle(in_cells)), _ENCODER_NOISE), 0.0)


def judge(motion: Motion, thresholds: Thresholds, is_whole: bool) -> Rule:
    """The rule by which this motion makes a match a copy, or only similar.

    `is_whole` says that the videos line up from start to end, and so had only one chance to agree by accident.
    """
    if motion.is_identical and is_whole:
        return Rule.SAME_PICTURES
    strictness = (1 - thresholds.motion) / (1 - Thresholds().motion)
    # Where the correlation is nearly perfect, what mismatch there is comes from the encoder or the grid.
    leniency = _LENIENCY if is_whole else float(np.interp(motion.correlation, _NEARLY_PERFECT, (1, _LENIENCY)))
    allowed = min(_MISMATCH_PER_VARIETY * motion.variety * leniency, _MOST_MISMATCH) * strictness
    # Fast motion lowers the correlation of a true copy, but leaves no lasting mismatch.
    needed = thresholds.motion - _FAST_MOTION * max(1 - motion.mismatch / (allowed + 1e-9), 0)
    agrees = motion.correlation >= needed and motion.mismatch <= allowed
    if agrees and (motion.moves or motion.variety >= _VARIETY_OF_GRAIN):
        return Rule.MOTION_AGREES
    if not motion.moves and (motion.amount < _LEAST_AMOUNT or agrees):
        return Rule.NOTHING_MOVES
    is_close = motion.correlation >= thresholds.motion - _BORDER or motion.is_too_quick
    return Rule.BORDERLINE if is_close else Rule.MOTION_DIFFERS
