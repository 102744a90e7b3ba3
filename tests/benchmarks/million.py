"""Imports synthetic fingerprints, looks a clip up in them and adds a file, beside the peer.

python tests/benchmarks/million.py BENCH CLIP --peer PEER/bin/provena-audit [--clips 10000 100000 1019956]

BENCH holds make_fingerprints.py. The peer audits only the first set, since its time grows with the square.
With --targets it takes only two ratios: the last set's import to that audit, and the two look-ups in the last set.
"""

import argparse
import csv
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import timeit
from contextlib import closing
from pathlib import Path

from timing import PROVENA, measure

from provena_desktop.jobs.job import Job
from provena_desktop.jobs.workers import Workers
from provena_desktop.library.library import Library
from provena_desktop.library.review.explaining import examine
from provena_desktop.library.review.lookup import Finder

# The peer's search fingerprints the clip each time, which is no part of searching.
PEERS_SEARCH = """
import functools, sys, timeit
from provena_audit import audit, fingerprint
fingerprint.fingerprint_file = functools.cache(fingerprint.fingerprint_file)
index = audit.Index(sys.argv[1])
print(min(timeit.repeat(lambda: index.search(sys.argv[2]), number=1, repeat=4)))
"""
MATCHED_NAMES = "SELECT x.path, y.path FROM matches JOIN files x ON x.video = a JOIN files y ON y.video = b"


def fingerprints(bench, top, clips):
    if not (send := top / f"send{clips}").exists():
        measure(sys.executable, bench / "make_fingerprints.py", send, "--clips", clips)
    return send


def pairs_in(lines):
    return {frozenset((row["a"], row["b"])) for row in csv.DictReader(lines)}


def time_search(library, clip):
    with Library(library) as opened, Workers(1, Job()) as workers:
        content, finder = examine(opened, workers, clip), Finder(opened)
        return min(timeit.repeat(lambda: finder.search(Job(), content), number=1, repeat=4))


def audit(send, library, peer):
    cost = measure(PROVENA, "--library", library, "import-fingerprints", send)
    listing = subprocess.check_output([PROVENA, "--library", library, "pairs", "--format", "csv"], text=True)
    ours, planted = pairs_in(listing.splitlines()), pairs_in((send / "planted.csv").read_text().splitlines())
    size = sum(path.stat().st_size for path in library.parent.rglob("*") if path.is_file())
    print(f"  import and match: {cost.seconds:.1f} s, {cost.peak_megabytes:.0f} MB, {size / 1e6:.0f} MB on disk")
    print(f"  planted copies found: {len(ours & planted) / len(planted):.2%}")
    if peer:
        cost = measure(peer, "audit", send, "--out", table := send.with_suffix(".csv"))
        theirs = pairs_in(table.read_text().splitlines())
        print(f"  the peer's audit: {cost.seconds:.1f} s; we find {len(ours & theirs) / len(theirs):.2%} of its pairs")


def race(small, send, library, peer):
    theirs = measure(peer, "audit", small, "--out", small.with_suffix(".csv")).seconds
    ours = measure(PROVENA, "--library", library, "import-fingerprints", send)
    print(f"  import and match: {ours.seconds:.1f} s, {ours.cpu_seconds:.0f} CPU s, {ours.peak_megabytes:.0f} MB")
    print(f"  the peer's audit of {small.name}: {theirs:.1f} s; we take {ours.seconds / theirs:.2f} times as long")
    with closing(sqlite3.connect(library)) as connection:  # `pairs` would take longer than the look-ups do
        found = {frozenset(map(os.fsdecode, pair)) for pair in connection.execute(MATCHED_NAMES)}
    planted = pairs_in((send / "planted.csv").read_text().splitlines())
    print(f"  {len(found):,} pairs; planted copies found: {len(found & planted) / len(planted):.2%}", flush=True)


def look_up(send, library, clip, peer):
    commands = [PROVENA, "--library", library, "lookup", clip], [peer, "lookup", clip, "--index", send]
    ours, theirs = (min(measure(*command) for _ in range(2)) for command in commands)
    print(
        f"  cold look-up: {ours.seconds:.2f} s, the peer {theirs.seconds:.2f} s: {theirs.seconds / ours.seconds:.1f}x"
    )


def use(send, library, clip, peer):
    provena = [PROVENA, "--library", library]
    theirs = float(subprocess.check_output([peer.with_name("python"), "-c", PEERS_SEARCH, send, clip]).split()[-1])
    ours = time_search(library, clip)
    print(f"  search alone: {ours:.3f} s, the peer {theirs:.3f} s: {theirs / ours:.0f}x")
    (folder := library.with_name("footage")).mkdir()
    shutil.copy(clip, folder)
    print(f"  adding one file: {measure(*provena, 'scan', folder).seconds:.2f} s")
    cost = measure(*provena, "report")
    print(f"  report: {cost.seconds:.1f} s, {cost.peak_megabytes:.0f} MB", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("bench", type=Path)
    parser.add_argument("clip", type=Path)
    parser.add_argument("--peer", type=Path, required=True)
    parser.add_argument("--clips", type=int, nargs="+", default=[10_000, 100_000, 1_019_956])
    parser.add_argument("--keep", type=Path, help="a folder in which the fingerprints and libraries stay")
    parser.add_argument("--targets", action="store_true")
    arguments = parser.parse_args()
    first, last, peer = arguments.clips[0], arguments.clips[-1], arguments.peer
    with tempfile.TemporaryDirectory() as scratch:
        top = Path(arguments.keep or scratch)
        for clips in [last] if arguments.targets else arguments.clips:
            send, library = fingerprints(arguments.bench, top, clips), top / f"library{clips}/library.sqlite"
            shutil.rmtree(library.parent, ignore_errors=True)
            print(f"{clips:,} clips")
            if arguments.targets:
                race(fingerprints(arguments.bench, top, first), send, library, peer)
            else:
                audit(send, library, peer if clips == first else None)
            look_up(send, library, arguments.clip, peer)
            if not arguments.targets:
                use(send, library, arguments.clip, peer)


if __name__ == "__main__":
    main()
