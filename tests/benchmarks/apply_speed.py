"""Times applying a long re-encode against a bare decode of both files and, once it is prepared, against bare hashing.

python tests/benchmarks/apply_speed.py FOOTAGE SOUNDS [--minutes 10] [--height 720] [--keep FOLDER]

It needs the ffmpeg program, and as many minutes of different footage as the pair is long. The peers take both files
at once, a process to each, and decode pictures and sound. "In a running program" leaves out Python's start and imports
on both sides, as the window does.
"""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from provena_desktop.catalog import matches
from provena_desktop.jobs.job import Job
from provena_desktop.library.apply import applying, history, planning
from provena_desktop.library.library import Library
from provena_desktop.model.match import PLAIN_CHANGES

DECODE = """import av, sys
with av.open(sys.argv[1]) as file:
    file.streams.video[0].codec_context.thread_count = 1
    for _ in file.decode(): pass"""
HASH = "import hashlib, sys; hashlib.file_digest(open(sys.argv[1], 'rb'), 'sha256')"


def ffmpeg(*words):
    subprocess.run(["ffmpeg", "-v", "error", "-nostdin", "-y", *map(str, words)], check=True)


def make_pair(folder, footage, sounds, seconds, height):
    """A master cut together from the footage and the sounds, and a lighter copy of it."""
    master, copy = folder / "master.mp4", folder / "copy.mp4"
    if copy.exists():
        return master, copy
    folder.mkdir(parents=True, exist_ok=True)
    clips, tracks = sorted(footage.iterdir()), sorted(sounds.iterdir())
    size = f"{height * 8 // 9 * 2}:{height}"
    fitted = f"fps=30,scale={size}:force_original_aspect_ratio=increase,crop={size},setsar=1,format=yuv420p"
    graph = [f"[{number}:v:0]{fitted}[v{number}]" for number in range(len(clips))]
    graph += ["".join(f"[v{number}]" for number in range(len(clips))) + f"concat={len(clips)}[v]"]
    graph += ["".join(f"[{len(clips) + number}:a:0]" for number in range(len(tracks))) + f"concat={len(tracks)}:0:1[a]"]
    inputs = [word for path in clips + tracks for word in ("-threads", 1, "-i", path)]
    cut = "-filter_complex", ";".join(graph), "-map", "[v]", "-map", "[a]", "-map_metadata", -1, "-t", seconds
    ffmpeg(*inputs, *cut, "-preset", "veryfast", "-crf", 17, "-ar", 48000, "-ac", 2, "-b:a", "256k", master)
    ffmpeg("-i", master, "-preset", "veryfast", "-crf", 25, "-b:a", "128k", unfinished := folder / "unfinished.mp4")
    return master, unfinished.rename(copy)


def timed(work):
    """Seconds by the clock, and CPU seconds of this process and all that it starts."""

    def now():
        return time.perf_counter(), sum(os.times()[:4])

    before = now()
    work()
    return [end - start for start, end in zip(before, now(), strict=True)]


def on_both(work, pair):
    with ThreadPoolExecutor(2) as pool:
        return timed(lambda: list(pool.map(work, pair)))


def script(source):
    return lambda path: subprocess.run([sys.executable, "-c", source, path], check=True)


def sha256(path):
    with path.open("rb") as file:
        hashlib.file_digest(file, "sha256")


def run(home, *words):
    command = sys.executable, "-m", "provena_desktop", "--library", home / "library.sqlite", *words
    if (done := subprocess.run(command, capture_output=True, text=True)).returncode:
        sys.exit(done.stdout + done.stderr)


def describe_as_re_encoded(home):
    """A scan can see an edit in footage that is cut together, and the copy would then be held instead of timed."""
    with Library(home / "library.sqlite") as library, library.database.write() as transaction:
        found = matches.load_among(transaction, (1, 2))
        for number, match in found.items():
            if wrong := match.changes - PLAIN_CHANGES:
                print(f"The scan wrongly listed {', '.join(wrong)}, which is left out.", file=sys.stderr)
                a, b = (replace(side, edits=side.edits - wrong) for side in (match.a, match.b))
                matches.remove(transaction, [number])
                matches.add(transaction, [replace(match, a=a, b=b, changes=match.changes - wrong)])


def measure(top, pair):
    """Each piece of work, with its cost, its peer's and the target."""
    scanned, home, moving = top / "scanned", top / "library", ("apply", "--yes", "--quarantine", top / "held")
    if not scanned.exists():
        run(home, "scan", pair[0].parent)
        run(home, "mark", "drop", pair[1])
        home.rename(scanned)
    shutil.rmtree(home, ignore_errors=True)
    shutil.copytree(scanned, home)
    describe_as_re_encoded(home)
    decoding = on_both(script(DECODE), pair)
    yield "`apply --yes`, against decoding", timed(lambda: run(home, *moving)), decoding, 1.3
    run(home, "undo")
    run(home, "mark", "drop", pair[1])
    hashing = on_both(script(HASH), pair)
    yield "`apply --yes` when prepared, against hashing", timed(lambda: run(home, *moving)), hashing, 1.5
    run(home, "undo")
    run(home, "mark", "drop", pair[1])
    with Library(home / "library.sqlite") as library:
        ours = timed(lambda: applying.apply(library, Job(), planning.plan(library, Job()), top / "held"))
        if pair[1].exists():
            sys.exit("The copy was held.")
        history.undo(library, Job(), history.last_applied(library))
    yield "The same, in a running program", ours, on_both(sha256, pair), 1.5


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("footage", type=Path)
    parser.add_argument("sounds", type=Path)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--height", type=int, default=720)
    parser.add_argument("--keep", type=Path, help="where the pair and its scan are kept for the next run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        top = (options.keep or Path(scratch)).resolve() / f"{options.minutes:g} minutes at {options.height}"
        pair = make_pair(top / "pair", options.footage, options.sounds, options.minutes * 60, options.height)
        print(f"{top.name}: {' and '.join(f'{path.stat().st_size / 1e6:.0f}' for path in pair)} MB\n")
        print("| Work | Seconds | Peer's | Ratio | CPU seconds | Peer's | Ratio | Target |\n" + "|---" * 8 + "|")
        for name, ours, peer, target in measure(top, pair):
            costs = (f"{own:.2f} | {other:.2f} | {own / other:.2f}" for own, other in zip(ours, peer, strict=True))
            print(f"| {name} | {' | '.join(costs)} | {target} |", flush=True)


if __name__ == "__main__":
    main()
