"""Scans a library that `make_photos.py` or `make_recordings.py` built, and scores what is found and suggested.

python tests/benchmarks/scores.py LIBRARY score_truth.py [--levels plain edited]
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from edits import listing, output
from timing import PROVENA


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("library", type=Path)
    parser.add_argument("scorer", type=Path)
    parser.add_argument("--levels", nargs="+", default=["plain", "edited"])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        library = Path(scratch, "library.sqlite")
        output(PROVENA, "--library", library, "scan", "--media", "all", arguments.library / "files")
        pairs = listing(library, "pairs")
        for level in arguments.levels:
            output(PROVENA, "--library", library, "suggest", "--level", level)
            print(f"At the level {level}:", flush=True)
            options = "--decisions", listing(library, "decisions"), "--misses"
            subprocess.run([sys.executable, arguments.scorer, arguments.library, pairs, *options], check=False)


if __name__ == "__main__":
    main()
