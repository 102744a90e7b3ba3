"""Telling an edit from the errors of compression.

Compression errs all over a frame, and most where there is texture. An edit stands out in one place. So each cell's
difference is weighed against the noise of its own frame, in four ways: as a mark (a letter), as softness (a blurred
face), and as a broad change of colour or of light.
"""

from typing import NamedTuple

import numpy as np

from provena_desktop.kinds.video.verify.frames import Cutout
from provena_desktop.kinds.video.verify.grids import Floats, Mask, cell_means, local_means

GLARING = 2.2
"""A mismatch this large counts in a single frame. One above 1 counts if it lasts. Lower values report flickers."""

# Cells on each side over which softness, colour and light are averaged. Higher values dilute noise, and small edits.
_BROAD = 2


class Noise(NamedTuple):
    """The average of each kind of difference over a frame."""

    marks: float
    softness: float
    colour: float
    light: float


WORST_NOISE = Noise(marks=5.0, softness=0.4, colour=3.5, light=2.5)
"""What the heaviest compression in ordinary use gives. More than this is another picture."""


class Mismatch:
    """How two cutouts differ in each cell, and how noisy the pair is as a whole."""

    def __init__(self, one: Cutout, other: Cutout, shown: Mask) -> None:
        weights = shown.astype(np.float32)
        texture = np.sqrt(np.minimum(local_means(one.texture), local_means(other.texture)))
        self._busyness = (texture + 1) ** np.float32(0.35)
        self._marks = np.sqrt(cell_means(np.square(one.luma - other.luma))) * weights

        slopes = np.sqrt(local_means(np.stack([one.texture, other.texture]) * weights, _BROAD)) + 1.5
        self._softness = np.abs(np.log(slopes[0] / slopes[1])) * weights

        colours = (one.colours - other.colours) * weights
        self._colour = np.linalg.norm(local_means(colours - colours.mean(axis=0), _BROAD), axis=0) * weights
        self._light = np.abs(local_means((one.cells - other.cells) * weights, _BROAD)) * weights

        self.noise = Noise(
            _average(np.minimum(self._marks / self._busyness, 9), weights * (texture + 0.5)),
            _average(self._softness, weights * np.square(slopes.max(axis=0))),
            _average(self._colour, weights),
            _average(self._light, weights),
        )

    def cells(self, ceiling: Noise, motion: Floats | float = 0.0) -> Floats:
        """For each cell, the difference as a multiple of what noise up to `ceiling`, and `motion`, could cause."""
        noise = Noise(*map(min, self.noise, ceiling))
        ratios = (
            self._marks / (4 + self._busyness * (1.1 + 5.3 * noise.marks) + motion),
            self._softness / (0.45 + 4.5 * noise.softness + 0.13 * noise.marks + motion / 4),
            self._colour / (6.5 + 5 * noise.colour + motion),
            self._light / (5 + 7 * noise.light + motion),
        )
        return np.asarray(np.maximum.reduce(ratios), np.float32)


def noise_ceiling(seen: list[Noise]) -> Noise:
    """The most noise to allow in any frame, given that of a few. A replaced shot must not pass for a noisy frame."""
    usual = np.quantile(np.array(seen), 0.8, axis=0, method="lower")
    return Noise(*np.minimum(2 * usual + np.divide(WORST_NOISE, 8), WORST_NOISE).tolist())


def _average(values: Floats, weights: np.ndarray) -> float:
    return float(np.vdot(values, weights) / weights.sum())
