"""Tells cffi how to build the C library as `provena_desktop.matching._native`."""

import sys
from pathlib import Path

from cffi import FFI

NATIVE = Path("native")  # setuptools wants paths relative to the project

builder = FFI()
builder.cdef((NATIVE / "provena.h").read_text())
builder.set_source(
    "provena_desktop.matching._native",
    '#include "kernels.h"',
    sources=sorted(path.as_posix() for path in NATIVE.glob("*.c")),
    depends=sorted(path.as_posix() for path in NATIVE.glob("*.h")),
    include_dirs=[str(NATIVE)],
    extra_compile_args=["/O2", "/std:c11"] if sys.platform == "win32" else ["-O3", "-std=c11"],
    py_limited_api=True,
)
