"""Times `duplicate-folders` on 100,000 files in 10,000 folders beside `jdupes -r`, and checks what it lists.

    python tests/benchmarks/folders.py [--only few common pool] [--runs 3]

The files have just been written, so the figures leave the disk out. Each is the best of the runs.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import measure

PROGRAM = sys.executable, "-m", "provena_desktop"
FOLDERS, FILES_EACH = 10_000, 10
SHAPES = {
    "few": "one folder in 50 repeats another, and most sizes are unique, which is the best case for jdupes",
    "common": "a third of the folders repeat another, and two files lie in every folder",
    "pool": "every file is one of 40, so each lies in about 2,500 folders",
}


def plant(top, shape):
    """Returns each folder's contents."""
    chance, held = random.Random(1), {}
    pool = [chance.randbytes(2000) for _ in range(40)]
    for number in range(FOLDERS):
        if shape == "pool":
            files = chance.sample(pool, FILES_EACH)
        elif number > 10 and chance.random() < (1 / 50 if shape == "few" else 1 / 3):
            files = held[folder_at(top, chance.randrange(number))]
        else:
            files = pool[:2] if shape == "common" else []
            files += [chance.randbytes(chance.randrange(200, 8000)) for _ in range(FILES_EACH - len(files))]
        (folder := folder_at(top, number)).mkdir(parents=True)
        held[folder] = files
        for data in files:
            (path := folder / f"{chance.getrandbits(48):x}.dat").write_bytes(data)
            if shape == "few":
                os.truncate(path, len(data) + int.from_bytes(data[:3]) // 32)
    return held


def folder_at(top, number):
    return top / f"year {number // 1000}" / f"shoot {number // 20}" / f"card {number}"


def run(shape, scratch, runs):
    held = plant(top := scratch / "files", shape)
    provena = *PROGRAM, "--library", scratch / "library.sqlite"
    measure(*provena, "folders", "add", top)
    theirs = min(measure("jdupes", "-rq", top) for _ in range(runs))
    ours = min(measure(*provena, "duplicate-folders") for _ in range(runs))
    rows = json.loads(subprocess.check_output([*provena, "duplicate-folders", "--format", "json"]))
    going = {Path(row["folder"]) for row in rows if row["relation"] != "mostly"}
    left = [frozenset(files) for folder, files in held.items() if going.isdisjoint((folder, *folder.parents))]
    lost = {data for files in held.values() for data in files}.difference(*left)
    print(f"{shape}: {SHAPES[shape]}")
    print(f"  ours   {ours.seconds:5.2f} s, {ours.cpu_seconds:5.2f} of CPU")
    print(f"  jdupes {theirs.seconds:5.2f} s, {theirs.cpu_seconds:5.2f} of CPU; target {3 * theirs.seconds + 2:.2f} s")
    print(f"  {len(going):,} folders can go; {len(left) - len(set(left))} repeats missed; {len(lost)} contents lost")
    print(f"  load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=SHAPES, default=SHAPES)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    for each in options.only:
        with tempfile.TemporaryDirectory() as folder:
            run(each, Path(folder), options.runs)
