"""Scans a short video and one of two hours, each with an excerpt, and prints the memory and room that they take.

PYTHONPATH=tests python tests/benchmarks/long_video.py [--minutes 120]
"""

import argparse
import csv
import subprocess
import tempfile
from pathlib import Path

from clips import make_clip
from timing import PROVENA, measure

EXCERPT = 3  # seconds
SMALL = {"size": (160, 90), "rate": 8}  # so that hours are drawn in minutes


def scan(folder, minutes):
    start = minutes * 60 * 0.7
    make_clip(folder / "videos" / "long.mp4", 1, minutes * 60, **SMALL)
    make_clip(folder / "videos" / "excerpt.mp4", 1, EXCERPT, start=start, crf=28, **SMALL)
    provena = [PROVENA, "--library", folder / "library.sqlite"]
    cost = measure(*provena, "scan", folder / "videos")
    pairs = csv.DictReader(subprocess.check_output([*provena, "pairs", "--format", "csv"], text=True).splitlines())
    found = [max(float(row["a_start"]), float(row["b_start"])) for row in pairs if row["kind"] == "copy"]
    megabytes = (folder / "library.sqlite").stat().st_size / 1e6
    print(f"| {minutes} | {cost.seconds:.1f} | {cost.peak_megabytes:.0f} | {megabytes:.1f} | {start:.1f} | {found} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--minutes", type=int, default=120)
    longest = parser.parse_args().minutes
    print("| Minutes | Seconds to scan | Peak MB | Library MB | Excerpt taken at | Found at |\n" + "|---" * 6 + "|")
    for minutes in 1, longest:
        with tempfile.TemporaryDirectory() as scratch:
            scan(Path(scratch), minutes)


if __name__ == "__main__":
    main()
