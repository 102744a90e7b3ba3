"""Telling an edit from the errors of compression."""

import numpy as np

from provena_desktop.matching.inspection.frames import Cutout
from provena_desktop.matching.inspection.grids import Floats, Mask, cell_means, local_means


def mismatch(one: Cutout, other: Cutout, shown: Mask, motion: Floats | None = None) -> Floats:
    """For each cell, the difference as a multiple of what compression could cause."""
    error = np.sqrt(cell_means(np.square(one.luma - other.luma)))
    texture = np.sqrt(local_means(np.minimum(one.texture, other.texture)))
    allowed = 12 + 5 * np.sqrt(texture) + min(4 * float(error[shown].mean()), 20) + (0 if motion is None else motion)
    return np.asarray(error / allowed * shown, np.float32)
