"""Scans seeded corruptions of photos in every format, and asks for suggestions. A crash, hang or noise is a fault.

PYTHONPATH=tests python tests/benchmarks/photo_corruptions.py [--first 0] [--count 1000] [--also FOLDER]
"""

import argparse
import csv
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from benchmarks.corruptions import corrupted
from photo_formats import every_format

from provena_desktop.media.photos.signatures import format_of

PATIENCE = 1500  # seconds for one command, after which it counts as a hang
PROGRAM = sys.executable, "-c", "from provena_desktop.cli.main import main; main()"
CAUSES = re.compile("cut short|damaged|missing|be decoded|known format|limit|GiB|empty|merged|scans")


def provena(home, *arguments):
    places = {f"XDG_{kind}_HOME": str(home / kind.lower()) for kind in ("DATA", "CACHE", "STATE", "CONFIG")}
    command = [*PROGRAM, "--library", str(home / "library.sqlite"), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, env=os.environ | places)


def run(home, photos, seeds):
    """How many files were read or failed with each cause, and each fault."""
    (folder := home / "photos").mkdir()
    for seed in seeds:
        name, data = photos[seed % len(photos)]
        (folder / f"{seed}-{name}").write_bytes(corrupted(data, seed))
    outcomes = Counter()
    for arguments in ("scan", "--media", "photo", folder), ("suggest", "--level", "edited"):
        done = provena(home, *arguments)
        print(done.stderr[-1500:])
        if done.returncode not in (0, 1) or "Traceback" in done.stderr or "Warning" in done.stderr:
            outcomes[f"FAULT: {arguments[0]} ended with {done.returncode}"] += 1
    for log in home.rglob("*.log"):
        if count := log.read_text().count("Traceback"):
            print(log.read_text()[-4000:])
            outcomes["FAULT: a traceback in the log"] += count
    for row in csv.DictReader(provena(home, "files", "--format", "csv").stdout.splitlines()):
        is_fine = row["status"] == "ok" or CAUSES.search(row["problem"])
        outcomes[re.sub(r"\d+|'.*'", "N", row["problem"]) or "read" if is_fine else f"FAULT: {row}"] += 1
    return outcomes


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--also", type=Path, help="a folder of real photos, to corrupt as well as the made ones")
    arguments = parser.parse_args()
    real = [(path.name, path.read_bytes()) for path in sorted(arguments.also.rglob("*.*"))] if arguments.also else []
    photos = [*every_format().items(), *(each for each in real if format_of(each[1]))]
    start = time.monotonic()
    with tempfile.TemporaryDirectory() as home:
        outcomes = run(Path(home), photos, range(arguments.first, arguments.first + arguments.count))
    print(*(f"{count:5} {outcome}" for outcome, count in outcomes.most_common()), sep="\n")
    print(f"It took {time.monotonic() - start:.0f} seconds.")
    sys.exit(any(outcome.startswith("FAULT") for outcome in outcomes))


if __name__ == "__main__":
    main()
