"""Changes a folder at random under `provena watch`, kills that again and again, and compares with a fresh scan.

The better clips count as heavy, so that every stage has work. A third of the kills wait for each stage to be running,
and change a file just before.

PYTHONPATH=tests python tests/benchmarks/soak.py [--steps 2000] [--kills 20] [--seed 1]
"""

import argparse
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import count, cycle
from pathlib import Path

import psutil
from clips import make_clip
from timing import PROVENA

from provena_desktop.model.stages import ScanStage

MOST_FILES = 60
PATIENCE = 120  # seconds for the watcher to catch up at the end


# The program, with these small clips heavy, and the stage that it is in written to a file.
WATCHER = """
import sys
from pathlib import Path
from provena_desktop.cli.main import main
from provena_desktop.jobs.job import Job
from provena_desktop.library.scan import quick
quick.SMALL_BYTES, quick.LIGHT_BIT_RATE = 0, 200_000
told, report = Path(sys.argv.pop(1)), Job.report
def tell(job, *arguments):
    told.write_text(job._scan_stage or "")
    report(job, *arguments)
Job.report = tell
main()
"""


def make_stock(folder):
    """Recordings, each with a re-encode and two trims, and files that are no videos."""
    versions = {
        "": {"crf": 4},
        "small": {"crf": 30},
        "head": {"seconds": 3},
        "tail": {"start": 2, "seconds": 4, "crf": 4},
    }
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


def wait_for_stage(told, stage, add_work):
    """The stage that is running in the end, which is another if this one did not come."""
    for step in range(3000):
        if (running := told.read_text()) == stage:
            break
        if step % 300 == 0:
            add_work()
        time.sleep(0.01)
    return running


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
        told, stages, killed_in, seeds = Path(scratch, "stage"), cycle(ScanStage), Counter(), count(100)
        footage.mkdir()
        (footage / "notes.txt").touch()

        def start():
            told.write_text("")
            command = [sys.executable, "-c", WATCHER, told, "--library", library, "watch", footage]
            return psutil.Popen(command, stdout=errors, stderr=errors)

        def add_work():
            """A heavy video like no other, twice."""
            seed = next(seeds)
            shutil.copy(
                make_clip(footage / f"day 0/clip {seed}.mp4", seed, 3, size=(160, 90), crf=4),
                footage / f"day 0/twin {seed}.mp4",
            )

        watcher = start()
        for number in range(steps):
            change(footage, stock, chance, number)
            time.sleep(chance.expovariate(10))
            if number in kills:
                killed_in[wait_for_stage(told, next(stages), add_work)] += 1
                change(footage, stock, chance, -number % 2**31)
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
    print(f"Kills in each stage: {dict(killed_in)}")
    print(f"Tracebacks: {tracebacks}. The last watcher's MB, at each tenth of the run: {megabytes}")
    sys.exit(found != wanted or tracebacks > 0)


if __name__ == "__main__":
    main()
