"""Builds the Windows wheel on Linux, with MinGW: python cross_build.py WINDOWS-PYTHON OUT

Run it in a copy of the source, which it changes. Setuptools cannot cross-compile, so it only packs what is built here.
"""

import runpy
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from cffi import FFI

# GCC aligns Windows's stack to 16 bytes only, and yet spills wider vectors with moves that need more (its bug 54412).
UNALIGNED_MOVES = "-Wa,-muse-unaligned-vector-move"


def compile_module(builder: FFI, python: Path) -> None:
    name, _, _, options = builder._assigned_source
    module = Path(*name.split(".")).with_suffix(".pyd")
    with TemporaryDirectory() as folder:
        builder.emit_c_code(binding := f"{folder}/binding.c")
        headers = [f"-I{each}" for each in (python / "include", *options["include_dirs"])]
        flags = ["-shared", "-s", "-DMS_WIN64", UNALIGNED_MOVES, *options["extra_compile_args"], *headers]
        inputs = [binding, *options["sources"], python / "python3.dll"]
        subprocess.run(["x86_64-w64-mingw32-gcc", *flags, *inputs, "-o", module], check=True)


def pack(out: Path) -> None:
    Path("setup.py").unlink()
    Path("MANIFEST.in").write_text("recursive-include provena_desktop *.pyd\n")
    run([sys.executable, "-m", "build", "--quiet", "--wheel", "--no-isolation", "--outdir", out])
    tags = "--python-tag", "cp311", "--abi-tag", "abi3", "--platform-tag", "win_amd64"
    run([sys.executable, "-m", "wheel", "tags", "--remove", *tags, *out.glob("*.whl")])


def run(command: list[str | Path]) -> None:
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    for value in runpy.run_path("native/build.py").values():
        if isinstance(value, FFI):
            compile_module(value, Path(sys.argv[1]))
    pack(Path(sys.argv[2]))
