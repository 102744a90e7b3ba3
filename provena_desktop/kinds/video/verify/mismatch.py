"""Telling an edit from the errors of compression.

Compression errs all over a frame, and most where there is texture. An edit stands out in one place. So each cell's
difference is weighed against the noise of its own frame, in four ways: as a mark (a letter), as softness (a blurred
face), and as a broad change of colour or of light.
"""

from typing import NamedTuple

import numpy as np

from provena_desktop.kinds.video.verify.frames import Cutout
from provena_desktop.kinds.video.verify.grids import Floats, Mask

GLARING = 2.2
"""A mismatch this large counts in a single frame. One above 1 counts if it lasts. Lower values report flickers."""


class Noise(NamedTuple):
    """The average of each kind of difference over a frame."""

    marks: float
    softness: float
    colour: float
    light: float


WORST_NOISE = Noise(marks=5.0, softness=0.4, colour=3.5, light=2.5)
"""What the heaviest compression in ordinary use gives. More than this is another picture."""

LEAST_CEILING = Noise(*(each / 8 for each in WORST_NOISE))
"""The noise that is allowed even where none was seen. Lower values report the first busy scene of a calm video."""


class Mismatch:
    """How two cutouts differ in each cell, and how noisy the pair is as a whole."""

    def __init__(self, one: Cutout, other: Cutout, shown: Mask) -> None:
        weights = shown.astype(np.float32)
        measures = one.contrast(other, weights)
        self._marks, texture, _, _, self._colour, self._light = measures
        self._busyness = np.exp(np.log(texture + 1) * np.float32(0.35))
        slopes = measures[2:4] + 1.5
        self._softness = np.abs(np.log(slopes[0] / slopes[1])) * weights
        count = np.count_nonzero(shown)
        self.noise = Noise(
            _average(np.minimum(self._marks / self._busyness, 9), weights * (texture + 0.5)),
            _average(self._softness, weights * np.square(np.maximum(*slopes))),
            float(np.vdot(self._colour, weights) / count),
            float(np.vdot(self._light, weights) / count),
        )

    def cells(self, ceiling: Noise, motion: Floats | float = 0.0) -> Floats:
        """For each cell, the difference as a multiple of what noise up to `ceiling`, and `motion`, could cause."""
        noise = Noise(*map(min, self.noise, ceiling))
        worst: Floats = self._marks / (self._busyness * (1.1 + 5.3 * noise.marks) + (4 + motion))
        for ratio in (
            self._softness / (0.45 + 4.5 * noise.softness + 0.13 * noise.marks + motion / 4),
            self._colour / (6.5 + 5 * noise.colour + motion),
            self._light / (5 + 7 * noise.light + motion),
        ):
            np.maximum(worst, ratio, out=worst)
        return worst


def noise_ceiling(seen: list[Noise]) -> Noise:
    """The most noise to allow in any frame, given that of a few. A replaced shot must not pass for a noisy frame."""
    usual = np.quantile(np.array(seen), 0.8, axis=0, method="lower")
    return Noise(*np.minimum(2 * usual + LEAST_CEILING, WORST_NOISE).tolist())


def _average(values: Floats, weights: np.ndarray) -> float:
    return float(np.vdot(values, weights) / weights.sum())
