"""Changes a folder at random under `provena watch`, kills that again and again, and compares with a fresh scan.

PYTHONPATH=tests python tests/benchmarks/soak.py [--steps 2000] [--kills 20] [--seed 1]
"""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from clips import make_clip
from timing import PROVENA

MOST_FILES = 60
PATIENCE = 120  # seconds for the watcher to catch up at the end


def make_stock(folder):
    """Recordings, each with a re-encode and two trims, and files that are no videos."""
    versions = {"": {}, "small": {"crf": 30}, "head": {"seconds": 3}, "tail": {"start": 2, "seconds": 4}}
    clips = [
        make_clip(folder / f"{seed}{name}.mp4", seed, size=(160, 90), **how).read_bytes()
        for seed in range(12)
        for name, how in versions.items()
    ]
    return [*clips, b""]


def change(footage, stock, chance, number):
    files = sorted(footage.rglob("*.mp4"))
    place = footage / f"day {chance.randrange(6)}" / f"{number}.mp4"
    place.parent.mkdir(exist_ok=True)
    kinds = ["move", "move", "overwrite", "delete", "move folder"] + ["create"] * 3 * (len(files) < MOST_FILES)
    match chance.choice(kinds) if files else "create":
        case "create":
            # The padding is ignored by decoders, and makes new videos arrive for as long as the soak lasts.
            padding = b"\0\0\0\x0cfree" + chance.choice([0, number]).to_bytes(4)
            place.write_bytes((data := chance.choice(stock)) and data + padding)
        case "move":
            chance.choice(files).rename(place)
        case "overwrite":
            chance.choice(files).write_bytes(chance.choice(stock))
        case "delete":
            chance.choice(files).unlink()
        case "move folder":
            chance.choice(files).parent.rename(footage / f"moved {number}")


def listings(library):
    return [
        subprocess.check_output([PROVENA, "--library", library, name, "--format", "csv"]) for name in ("files", "pairs")
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name, default in {"steps": 2000, "kills": 20, "seed": 1}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    arguments = parser.parse_args()
    chance, steps = random.Random(arguments.seed), arguments.steps
    kills = set(chance.sample(range(steps // 2), arguments.kills))  # the last watcher lives on, to show any creep
    with tempfile.TemporaryDirectory() as scratch, Path(scratch, "errors").open("w+") as errors:
        footage, library, fresh = (Path(scratch, name) for name in ("footage", "watched.sqlite", "fresh.sqlite"))
        stock, megabytes = make_stock(Path(scratch)), []
        footage.mkdir()
        (footage / "notes.txt").touch()

        def start():
            return psutil.Popen([PROVENA, "--library", library, "watch", footage], stdout=errors, stderr=errors)

        watcher = start()
        for number in range(steps):
            change(footage, stock, chance, number)
            time.sleep(chance.expovariate(10))
            if number in kills:
                watcher.kill()
                watcher.wait()
                watcher = start()
            if number > steps // 2 and number % (steps // 10) == steps // 10 - 1:
                megabytes.append(round(watcher.memory_info().rss / 1e6))
        subprocess.run([PROVENA, "--library", fresh, "scan", footage], check=True, capture_output=True)
        wanted, deadline = listings(fresh), time.monotonic() + PATIENCE
        while (found := listings(library)) != wanted and time.monotonic() < deadline:
            time.sleep(2)
        watcher.terminate()
        watcher.wait()
        errors.seek(0)
        tracebacks = errors.read().count("Traceback")
    for name, ours, theirs in zip(("files", "pairs"), found, wanted, strict=True):
        differing = set(ours.splitlines()) ^ set(theirs.splitlines())
        print(
            f"{name}: {len(theirs.splitlines()) - 1} rows, {len(differing)} differ", *sorted(differing)[:10], sep="\n"
        )
    print(f"Tracebacks: {tracebacks}. The last watcher's MB, at each tenth of the run: {megabytes}")
    sys.exit(found != wanted or tracebacks > 0)


if __name__ == "__main__":
    main()
