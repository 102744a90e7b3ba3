"""Times a rescan of unchanged files against a bare walk, then watches them idly, and waits for a slow copy.

PYTHONPATH=tests python tests/benchmarks/rescan.py [--files 100000]
"""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path

import psutil
from clips import make_clip
from desk import wait_until
from timing import PROVENA, measure

from provena_desktop.catalog import matches
from provena_desktop.library.library import Library

IDLE_SECONDS = 20


def walk(folder):
    with os.scandir(folder) as entries:
        for entry in entries:
            walk(entry.path) if entry.is_dir() else entry.stat()


def time_walk(folder):
    began = time.perf_counter()
    walk(folder)
    return time.perf_counter() - began


def has_match(library):
    with library.database.read() as transaction:
        return bool(list(matches.load_all(transaction)))


def watch(provena, library, footage, copy):
    with subprocess.Popen([*provena, "watch"], stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True) as watcher:
        next(line for line in watcher.stderr if "Watching" in line)
        (process := psutil.Process(watcher.pid)).cpu_percent()
        time.sleep(IDLE_SECONDS)
        print(f"Watching while idle: {process.cpu_percent():.1f}% of a core")
        with (footage / "slow.mp4").open("wb", buffering=0) as file:
            for start in range(0, len(copy), step := len(copy) // 8 + 1):
                time.sleep(1)
                file.write(copy[start : start + step])
        began = time.perf_counter()
        with Library(library) as opened:
            wait_until(lambda: has_match(opened))
        print(f"A slow copy was matched {time.perf_counter() - began:.1f} s after its last byte")
        watcher.terminate()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--files", type=int, default=100_000)
    count = parser.parse_args().files
    with tempfile.TemporaryDirectory() as scratch:
        footage, library = Path(scratch, "footage"), Path(scratch, "library.sqlite")
        provena = [PROVENA, "--library", library]
        make_clip(footage / "master.mp4", 1)
        measure(*provena, "scan", footage)
        start_up = min(measure(*provena, "scan").seconds for _ in range(5))
        tiny = make_clip(Path(scratch, "tiny.mp4"), 2, 0.1, size=(32, 32))
        for number in range(count):
            (folder := footage / f"day {number // 1000}/card {number // 100}").mkdir(parents=True, exist_ok=True)
            (folder / f"clip {number}.mp4").write_bytes(tiny.read_bytes())
        measure(*provena, "scan")
        rescan = min(measure(*provena, "scan").seconds for _ in range(5))
        bare = min(time_walk(footage) for _ in range(5))
        print(f"Rescan {rescan:.2f} s, of which start-up {start_up:.2f} s; bare walk {bare:.2f} s")
        print(f"{(rescan - start_up) / bare:.1f} times the walk, plus start-up")
        watch(provena, library, footage, make_clip(Path(scratch, "copy.mp4"), 1, crf=28).read_bytes())


if __name__ == "__main__":
    main()
