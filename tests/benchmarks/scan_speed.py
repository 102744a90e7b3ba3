"""Times a full scan against the peer's fingerprint and audit, and against decoding alone, on the same files.

python tests/benchmarks/scan_speed.py FOOTAGE --peer PEER/bin/provena-audit
"""

import argparse
import shutil
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import av
from timing import PROVENA, measure

PASSED_OVER_BY_PEER = (".ogv", ".rm")


def decode(path):
    """CPU seconds to decode every picture, and do nothing with it."""
    began = time.process_time()
    with av.open(str(path)) as container:
        container.streams.video[0].codec_context.thread_count = 1
        for _ in container.decode(video=0):
            pass
    return time.process_time() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("footage", type=Path)
    parser.add_argument("--peer", type=Path, required=True)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        videos = Path(scratch, "videos")
        shutil.copytree(
            arguments.footage, videos, ignore=shutil.ignore_patterns(*(f"*{x}" for x in PASSED_OVER_BY_PEER))
        )
        videos.chmod(0o700)
        paths = sorted(path for path in videos.rglob("*") if path.is_file())
        ours = measure(PROVENA, "--library", Path(scratch, "library.sqlite"), "scan", videos)
        steps = ["fingerprint", videos], ["audit", "provena_send"]
        peer = [measure(arguments.peer.resolve(), *step, cwd=scratch) for step in steps]
        began = time.perf_counter()
        with ProcessPoolExecutor() as pool:
            decoding = sum(pool.map(decode, paths))
        times = {
            "provena-audit": (sum(cost.seconds for cost in peer), sum(cost.cpu_seconds for cost in peer)),
            "provena scan": (ours.seconds, ours.cpu_seconds),
            "decoding alone": (time.perf_counter() - began, decoding),
        }
    print(f"{len(paths)} files\n\n| | Seconds | CPU seconds | Times as fast as the peer |\n|---|---|---|---|")
    for name, (seconds, cpu_seconds) in times.items():
        print(f"| {name} | {seconds:.1f} | {cpu_seconds:.1f} | {times['provena-audit'][0] / seconds:.2f} |")


if __name__ == "__main__":
    main()
