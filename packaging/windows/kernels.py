"""Calls both C libraries, and prints the index's kernels that this processor gets. An unknown instruction ends it."""

import sysconfig
from importlib.util import module_from_spec, spec_from_file_location
from itertools import count, takewhile
from pathlib import Path
from types import ModuleType


def load(package: str) -> ModuleType:
    """Without its package, whose NumPy needs a later processor than we do."""
    spec = spec_from_file_location(
        "_native", Path(sysconfig.get_path("platlib"), "provena_desktop", package, "_native.pyd")
    )
    return module_from_spec(spec)


index, pictures = load("index"), load("media")
cells = pictures.ffi.new("float[]", 2 * 64)
pictures.lib.pv_cells([256] * 16 * 64, 8, 8, cells)
assert list(cells) == [1] * 64 + [0] * 64
print(
    *(index.ffi.string(kernel.name).decode() for kernel in takewhile(bool, map(index.lib.pv_kernel_at, count()))),
    end="",
)
