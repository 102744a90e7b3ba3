"""Scans generated footage, then matches it all again without decoding, and compares the two times.

PYTHONPATH=tests python tests/benchmarks/many_hours.py [--hours 100] [--keep DIR]

The frames are tiny and few, so this scan is many times quicker than one of real footage.
"""

import argparse
import subprocess
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from clips import make_clip
from timing import PROVENA, measure

from provena_desktop.demo.footage import Aerial

SECONDS = 300
COPY_EVERY = 20  # clips


def draw(folder, number):
    is_copy = number % COPY_EVERY == 1
    if not (path := folder / f"{number}.mp4").exists():
        make_clip(path, Aerial(number - is_copy), SECONDS, start=10 * is_copy, size=(128, 72), rate=4)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--hours", type=float, default=100)
    parser.add_argument("--keep", type=Path, help="a folder in which the clips and the library stay")
    arguments = parser.parse_args()
    clips = round(arguments.hours * 3600 / SECONDS)
    with tempfile.TemporaryDirectory() as scratch:
        folder, library = (Path(arguments.keep or scratch, name) for name in ("videos", "library.sqlite"))
        with ProcessPoolExecutor() as pool:
            list(pool.map(partial(draw, folder), range(clips)))
        library.unlink(missing_ok=True)
        provena = [PROVENA, "--library", library]
        scanning = measure(*provena, "scan", folder)
        measure(*provena, "settings", "--votes", 9)
        matching = measure(*provena, "scan")
        found = subprocess.check_output([*provena, "pairs", "--format", "csv"], text=True).count(",copy,")
    print(
        f"Scan: {scanning.seconds:.0f} s. Matching alone: {matching.seconds:.1f} s, {matching.peak_megabytes:.0f} MB."
    )
    print(f"That is {matching.seconds / scanning.seconds:.1%}. {found} copies, of {len(range(1, clips, COPY_EVERY))}.")


if __name__ == "__main__":
    main()
