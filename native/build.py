"""Tells cffi how to build the C library: one module for the index, and one for shrinking pictures."""

import sys
from pathlib import Path

from cffi import FFI

NATIVE = Path("native")  # setuptools wants paths relative to the project


def _builder(module: str, interface: Path) -> FFI:
    """Of the C files that lie beside the interface."""
    builder, folder = FFI(), interface.parent
    builder.cdef(interface.read_text())
    builder.set_source(
        module,
        f'#include <stdint.h>\n#include "{interface.name}"',
        sources=sorted(path.as_posix() for path in folder.glob("*.c")),
        depends=sorted(path.as_posix() for path in folder.glob("*.h")),
        include_dirs=[str(folder)],
        extra_compile_args=["/O2", "/std:c11"] if sys.platform == "win32" else ["-O3", "-std=c11"],
        py_limited_api=True,
    )
    return builder


index = _builder("provena_desktop.index._native", NATIVE / "provena.h")
pictures = _builder("provena_desktop.media._native", NATIVE / "pictures" / "pictures.h")
