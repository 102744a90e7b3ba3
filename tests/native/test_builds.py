"""The C library under other compilers, processors and sanitizers. `.ci/run` installs every tool that is needed."""

import os
import platform
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import native_reference as reference
import numpy as np
import pytest

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
NATIVE = HERE.parents[1] / "native"
SOURCES = [*sorted(NATIVE.glob("*.c")), HERE / "probe.c"]
SHRINKING = [*sorted(NATIVE.glob("pictures/*.c")), HERE / "shrink_probe.c"]
STRICT = ["-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror", f"-I{NATIVE}"]
# Every length of a vector loop's tail; enough videos for the set of candidates to grow; a bucket of several tiles.
CASES = [{"count": count} for count in range(20)]
CASES += [{"count": 300, "videos": 80, "noise": 0.02}, {"count": 1200, "pictures": 1, "videos": 20, "noise": 0.001}]
MOVES = (1 << np.arange(32 * 256 * 4) % 31).reshape(32, 256, 4)


def needs(*tools):
    missing = [tool for tool in tools if not shutil.which(tool)]
    return pytest.mark.skipif(bool(missing) and "CI" not in os.environ, reason=f"needs {', '.join(missing)}")


on_x86 = pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86 compiler")


@pytest.fixture(scope="module")
def trial():
    """The probe's input, and the lines that each kernel should print."""
    given, expected = b"", []
    for seed, case in enumerate(CASES):
        rows, query = reference.make_rows(seed, **case), reference.make_rows(seed, 1).planes[:, 0]
        views = (np.arange(len(rows)) % 2 * 255).astype(np.uint8)
        given += b"".join(
            array.tobytes() for array in (np.uint64(len(rows)), query, rows.planes, rows.times, rows.owners, views)
        )
        voters = np.flatnonzero(rows.owners == rows.owners[:1])[:30]
        start = replace(rows[voters], planes=rows.planes.ravel()[: 4 * len(voters)].reshape(4, -1))
        results = {
            "screen": reference.screen(rows.planes[3, -64:], rows.planes[3, -256:], 20),
            "distances": reference.distances(rows.planes, query, 1),
            "flips": reference.distances(rows.planes, query, 4),
            "join": sorted(query << 16 | target for query, target in reference.join(rows, rows, 5, 31, 50)),
            "sweep": sorted(query << 16 | target for query, target in reference.sweep(rows, rows, 31)),
            "vote": reference.vote(rows, voters, rows, 31, 4, -2, 0.25, 2, 40)[0],
            "nearest": [row << 16 | distance for row, distance in reference.nearest(start, start, 0.5, 0.6, 4)],
            "move": reference.move_bits(rows.planes.ravel().view(np.uint8).reshape(-1, 32), MOVES).ravel(),
            "thin": reference.thin(rows, views, 31, 1),
        }
        expected += [(label, list(map(int, values))) for label, values in results.items()]
    return given, expected


def passing_kernels(command, trial):
    given, expected = trial
    run = subprocess.run(command, input=given, capture_output=True, timeout=120)
    assert run.returncode == 0, run.stderr.decode()
    printed = {}
    for kernel, label, *values in map(str.split, run.stdout.decode().splitlines()):
        printed.setdefault(kernel, []).append(
            (label, (sorted if label in ("join", "sweep") else list)(map(int, values)))
        )
    for kernel, results in printed.items():
        assert results == expected, kernel
    return list(printed)


def build(compiler, program, *flags, sources=SOURCES):
    run = subprocess.run([compiler, *STRICT, *flags, *sources, "-o", program, "-lm"], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return program


@needs("gcc")
def test_no_sanitizer_objects(tmp_path, trial):
    flags = "-O1", "-g", "-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all"
    # Some kernels place a position-independent program where AddressSanitizer keeps its own memory.
    assert "portable" in passing_kernels([build("gcc", tmp_path / "probe", "-no-pie", *flags)], trial)
    subprocess.run([build("gcc", tmp_path / "shrink", "-no-pie", *flags, sources=SHRINKING)], check=True)


@needs("aarch64-linux-gnu-gcc", "qemu-aarch64")
def test_the_neon_kernel_is_right(tmp_path, trial):
    program = build("aarch64-linux-gnu-gcc", tmp_path / "probe", "-O3", "-static")
    assert passing_kernels(["qemu-aarch64", program], trial) == ["neon", "portable"]


@on_x86
@needs("gcc")
def test_the_avx512_kernel_is_right_with_emulated_instructions(tmp_path, trial):
    kernel = NATIVE / "kernel_avx512.c"
    emulated = build("gcc", tmp_path / "kernel.o", "-c", "-Wno-psabi", f"-I{HERE / 'emulated'}", sources=[kernel])
    only_avx512 = "-D__builtin_cpu_supports(name)=(name[3] == '5')"
    program = build("gcc", tmp_path / "probe", only_avx512, sources=[emulated, *(set(SOURCES) - {kernel})])
    assert passing_kernels([program], trial) == ["avx512", "portable"]


@on_x86
@needs("gcc", "qemu-x86_64")
def test_an_old_processor_gets_only_the_portable_kernel(tmp_path, trial):
    program = build("gcc", tmp_path / "probe", "-O3")
    assert passing_kernels(["qemu-x86_64", "-cpu", "core2duo", program], trial) == ["portable"]


@needs("x86_64-w64-mingw32-gcc")
def test_it_builds_for_windows(tmp_path):
    for sources in SOURCES, SHRINKING:
        assert (
            build("x86_64-w64-mingw32-gcc", tmp_path / "probe.exe", "-O3", sources=sources)
            .read_bytes()
            .startswith(b"MZ")
        )
