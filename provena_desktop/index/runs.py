"""Finding the runs in a row of flags."""

import numpy as np
from numpy.typing import NDArray


def runs_in(flags: NDArray[np.bool_]) -> NDArray[np.intp]:
    """A row for each run of set flags: the place of its first, and that after its last."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)
