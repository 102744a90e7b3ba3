"""Times scans of made-up photos: large ones beside a peer, and ever more small ones.

    python tests/benchmarks/photos.py speed FOLDER --peer PYTHON peer_photos.py [--count 400]
    python tests/benchmarks/photos.py scale FOLDER [--counts 10000 100000]

The photos are made in FOLDER, and stay for the next run. One in fifty has a smaller copy. PYTHON has ImageHash.
Files are read once beforehand, so the figures leave the disk out.
"""

import argparse
import subprocess
import tempfile
from functools import cache, partial
from multiprocessing import Pool
from pathlib import Path

import cv2
import numpy as np
from timing import PROVENA, measure

LARGE, SMALL = (4032, 3024), (256, 192)
ONE_IN = 50
IN_A_FOLDER = 1000


@cache
def grain(size):
    noise = np.random.default_rng(0).normal(128, 5, (size[1], size[0], 1)).repeat(3, axis=2)
    return cv2.GaussianBlur(noise, (0, 0), 0.4).astype(np.uint8)


def scene(seed, size):
    """Shapes of every size that cover each other, which has about the spectrum of a real scene."""
    rng, canvas = np.random.default_rng(seed), np.minimum(size, (2016, 1512))
    count = int(canvas[0])
    radii = np.sort(canvas[0] / 2 / rng.uniform(1, count * 3, count) ** 0.5)[::-1]
    corners = rng.uniform(0, canvas, (count, 1, 2)) + rng.normal(0, 1, (count, 5, 2)) * radii[:, None, None]
    colours = rng.uniform(30, 220, (count, 1)) + rng.normal(0, 15, (count, 3))
    pixels = np.full((canvas[1], canvas[0], 3), 120, np.uint8)
    for shape, colour in zip(corners.astype(np.int32), colours.tolist(), strict=True):
        cv2.fillPoly(pixels, [shape], colour)
    return cv2.addWeighted(cv2.resize(cv2.blur(pixels, (2, 2)), size), 1, grain(size), 1, -128)


def make_photo(folder, size, is_flat, number):
    folder = folder if is_flat else folder / f"{number // IN_A_FOLDER:03}"
    folder.mkdir(parents=True, exist_ok=True)
    if not (path := folder / f"photo {number * 7919 % 1_000_003:x}.jpg").exists():
        is_copy = number % ONE_IN == ONE_IN - 1
        pixels = scene(number - is_copy, size)
        pixels = cv2.resize(pixels, None, fx=0.75, fy=0.75, interpolation=cv2.INTER_AREA) if is_copy else pixels
        cv2.imwrite(str(path), pixels, [cv2.IMWRITE_JPEG_QUALITY, 75 if is_copy else 92])
    return len(path.read_bytes())


def make_photos(folder, size, count, is_flat=False):
    with Pool() as pool:
        return sum(pool.map(partial(make_photo, folder, size, is_flat), range(count), 20))


def scan(folders, *options):
    """The cost, the pairs that were found, and the megabytes of the library."""
    with tempfile.TemporaryDirectory() as scratch:
        provena = PROVENA, "--library", Path(scratch, "library.sqlite")
        cost = measure(*provena, "scan", "--media", "photo", *options, *folders)
        pairs = subprocess.check_output([*provena, "pairs", "--format", "csv"]).count(b"\n") - 1
        return cost, pairs, sum(path.stat().st_size for path in Path(scratch).rglob("*")) / 1e6


def time_speed(folder, peer, count):
    print(f"{count} photos of {make_photos(folder, LARGE, count, is_flat=True) / count / 1e6:.1f} MB")
    with tempfile.TemporaryDirectory() as scratch:
        theirs = measure(*peer, folder, Path(scratch, "pairs.csv"))
    print(f"The peer: {theirs.seconds:.1f} s, {theirs.cpu_seconds:.1f} CPU s")
    for options in (["--quick"], []):
        cost, pairs, _ = scan([folder], *options)
        ratio = f"{theirs.seconds / cost.seconds:.2f} times as fast"
        print(f"scan {' '.join(options)}: {cost.seconds:.1f} s, {cost.cpu_seconds:.1f} CPU s, {ratio}; {pairs} pairs")


def time_scale(folder, counts):
    make_photos(folder, SMALL, max(counts))
    for count in counts:
        cost, pairs, megabytes = scan(sorted(folder.iterdir())[: count // IN_A_FOLDER])
        spent = f"{cost.seconds:.0f} s, {cost.cpu_seconds:.0f} CPU s, {cost.peak_megabytes:.0f} MB of memory"
        print(f"{count} photos: {spent}, {megabytes:.0f} MB stored; {pairs} pairs of {count // ONE_IN}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["speed", "scale"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--peer", nargs=2)
    parser.add_argument("--count", type=int, default=400)
    parser.add_argument("--counts", type=int, nargs="+", default=[10_000, 100_000])
    arguments = parser.parse_args()
    if arguments.what == "speed":
        time_speed(arguments.folder, arguments.peer, arguments.count)
    else:
        time_scale(arguments.folder, arguments.counts)


if __name__ == "__main__":
    main()
