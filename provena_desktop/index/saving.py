"""Writing an index's file, so that it is either whole or not there."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from provena_desktop.system.flushing import flush_file


def save_as_one_array(path: Path, parts: Iterable[NDArray[Any]], dtype: DTypeLike, shape: tuple[int, ...]) -> None:
    """Writes the parts' bytes end to end as one NumPy array, without joining them in memory."""
    unfinished = path.with_suffix(f".{os.getpid()}.partial")
    with unfinished.open("wb") as file:
        layout = {"descr": np.dtype(dtype).str, "fortran_order": False, "shape": shape}
        np.lib.format.write_array_header_1_0(file, layout)
        for part in parts:
            file.write(part.ravel().data)
        flush_file(file)
    unfinished.replace(path)
