"""Times each stage of a scan beside its peer, checks what it finds, and reckons the hours for a terabyte.

    python tests/benchmarks/stages.py DRIVE --released OLD/bin/provena [--only exact small quick bytes full]

DRIVE is the output of the benchmarks' make_drive.py, and OLD an environment with ef31d83. It needs jdupes and strace.
Files are read once beforehand, so the figures leave the disk out.
"""

import argparse
import csv
import random
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from timing import PROVENA, measure

SMALL_FILES = 100_000
PARTS = "exact", "small", "quick", "bytes", "full"


def listing(program, library, name):
    text = subprocess.check_output([program, "--library", library, name, "--format", "csv"], text=True)
    return list(csv.DictReader(text.splitlines()))


def names_of(rows):
    return {frozenset(Path(row[side]).name for side in "ab") for row in rows}


def time_exact(title, folder, scratch):
    """The best of three, since these are short."""
    theirs = min(measure("jdupes", "-rq", folder).seconds for _ in range(3))
    libraries = [scratch / f"{title} {run}.sqlite" for run in range(3)]
    ours = min(measure(PROVENA, "--library", each, "scan", "--exact", folder).seconds for each in libraries)
    print(f"--exact on {title}: {ours:.2f} s; jdupes {theirs:.2f} s, so the target is {2 * theirs + 2:.2f} s")
    return ours


def make_small_files(folder):
    """Of 1 to 40 kB, so that most share their size with another. One in twenty is a copy."""
    chance, data = random.Random(1), b""
    for number in range(SMALL_FILES):
        (path := folder / f"{number // 200}" / f"{number}.mp4").parent.mkdir(parents=True, exist_ok=True)
        data = data if number % 20 == 19 else chance.randbytes(chance.randrange(1000, 40_000))
        path.write_bytes(data)
    return folder


def time_quick(drive, library):
    seconds = measure(PROVENA, "--library", library, "scan", "--quick", drive / "drive").seconds
    pairs = names_of(row for row in listing(PROVENA, library, "pairs") if row["kind"] in ("exact", "copy"))
    truth = list(csv.DictReader((drive / "truth.csv").read_text().splitlines()))
    missed = [row["edit"] for row in truth if not names_of([row]) <= pairs]
    copied = {row[side] for row in truth if row["edit"] != "exact" for side in "ab"}
    read = {Path(row["path"]).name for row in listing(PROVENA, library, "files") if row["stage"] == "full"}
    print(f"--quick: {seconds:.1f} s; found {len(truth) - len(missed)} of {len(truth)}, missing {missed}")
    print(f"  false pairs: {len(pairs - names_of(truth))}; files read in full in vain: {len(read - copied)}")
    return seconds


def count_bytes(drive, scratch):
    calls = "strace", "-ff", "-y", "-s0", "--seccomp-bpf", "-e", "trace=read,pread64", "-o", scratch / "calls"
    measure(*calls, PROVENA, "--library", scratch / "traced.sqlite", "scan", "--quick", drive / "drive")
    read = Counter()
    for log in scratch.glob("calls.*"):
        for path, count in re.findall(r"\(\d+<(.*)>, .* = (\d+)$", log.read_text(), re.MULTILINE):
            read[path] += int(count)
    truth = (drive / "truth.csv").read_text()
    alone = [path for path in (drive / "drive").rglob("*.*") if path.name not in truth]
    shares = sorted(read[str(path)] / path.stat().st_size for path in alone)
    print(f"--quick reads {shares[len(shares) // 2]:.1%} of a heavy file with no copy, and at most {shares[-1]:.1%}")


def compare_pairs(ours, theirs):
    """In the columns that the release has."""
    now, then = ({tuple(row[column] for column in theirs[0]) for row in rows} for rows in (ours, theirs))
    print("The same pairs:", now == then)
    for title, rows in ("now", now - then), ("in ef31d83", then - now):
        for row in sorted(rows):
            print(f"  only {title}:", *row)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("drive", type=lambda text: Path(text).resolve())
    parser.add_argument("--released", type=Path)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    arguments = parser.parse_args()
    folder, seconds = arguments.drive / "drive", {}
    size = sum(len(path.read_bytes()) for path in folder.rglob("*.*"))
    print(f"The drive holds {size / 1e9:.1f} GB.")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        ours, theirs = scratch / "ours.sqlite", scratch / "theirs.sqlite"
        if "exact" in arguments.only:
            seconds["exact"] = time_exact("the drive", folder, scratch)
        if "small" in arguments.only:
            time_exact(f"{SMALL_FILES:,} files", make_small_files(scratch / "small"), scratch)
        if "bytes" in arguments.only:
            count_bytes(arguments.drive, scratch)
        if "quick" in arguments.only:
            seconds["quick"] = time_quick(arguments.drive, ours)
        if "full" in arguments.only:
            seconds["full"] = seconds.get("quick", 0) + measure(PROVENA, "--library", ours, "scan", folder).seconds
        if arguments.released:
            seconds["ef31d83"] = measure(arguments.released, "--library", theirs, "scan", folder).seconds
        if arguments.released and "full" in arguments.only:
            compare_pairs(listing(PROVENA, ours, "pairs"), listing(arguments.released, theirs, "pairs"))
    print("\n| To the end of | Seconds | Hours for a terabyte | Of ef31d83's time |\n|---|---|---|---|")
    for stage, taken in seconds.items():
        share = f"{taken / seconds['ef31d83']:.3f}" if arguments.released else ""
        print(f"| {stage} | {taken:.1f} | {taken / 3600 * 1e12 / size:.2f} | {share} |")


if __name__ == "__main__":
    main()
