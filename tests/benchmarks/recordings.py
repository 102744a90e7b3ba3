"""Scans a library that `make_recordings.py` built, and times audfprint on the same files.

    python tests/benchmarks/recordings.py LIBRARY [--peer AUDFPRINT]

AUDFPRINT is the program of the `audfprint2` package. It stores every file, and then looks every file up.
"""

import argparse
import tempfile
from pathlib import Path

import av
from timing import PROVENA, measure


def hours_of(files):
    def seconds(path):
        with av.open(str(path)) as container:
            return container.duration / av.time_base

    return sum(map(seconds, files)) / 3600


def time_peer(program, files, scratch):
    options = "--dbase", scratch / "peer.pklz"
    costs = measure(program, *options, "new", *files), measure(program, *options, "-x", 30, "match", *files)
    return sum(cost.seconds for cost in costs), sum(cost.cpu_seconds for cost in costs)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("library", type=Path)
    parser.add_argument("--peer", type=Path)
    arguments = parser.parse_args()
    files = sorted((arguments.library / "files").iterdir())
    recordings = [path for path in files if path.suffix != ".mp4"]
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        provena = PROVENA, "--library", scratch / "library.sqlite"
        cost = measure(*provena, "scan", "--media", "all", arguments.library / "files")
        print(f"scan: {cost.seconds:.1f} s, {cost.cpu_seconds:.1f} CPU s, for {hours_of(files):.2f} hours", flush=True)

        sizes = []
        for count in len(recordings) // 4, len(recordings):  # the difference leaves out what an empty library takes
            folder = scratch / str(count)
            (folder / "files").mkdir(parents=True)
            for path in recordings[:count]:
                (folder / "files" / path.name).write_bytes(path.read_bytes())
            measure(PROVENA, "--library", folder / "library.sqlite", "scan", "--media", "audio", folder / "files")
            stored = [path for path in folder.rglob("*") if path.is_file() and path.parent.name != "files"]
            sizes.append(sum(path.stat().st_size for path in stored))
        megabytes = (sizes[1] - sizes[0]) / 1e6 / hours_of(recordings[len(recordings) // 4 :])
        print(f"An hour of these short recordings takes {megabytes:.2f} MB, with their thumbnails and matches")

        if arguments.peer:
            seconds, cpu_seconds = time_peer(arguments.peer, files, scratch)
            ratios = f"{seconds / cost.seconds:.1f} times as long, and {cpu_seconds / cost.cpu_seconds:.1f} in CPU time"
            print(f"audfprint: {seconds:.1f} s, {cpu_seconds:.1f} CPU s; {ratios}")


if __name__ == "__main__":
    main()
