"""Reads each file in a folder, and compares it with the H.264 re-encode that the `ffmpeg` program makes of it.

python tests/benchmarks/formats.py FORMATS [--keep DIR]
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

from provena_desktop.kinds.video.align.subject import Subject
from provena_desktop.kinds.video.compare import compare
from provena_desktop.kinds.video.fingerprint.fingerprint import Fingerprint
from provena_desktop.kinds.video.fingerprint.take import take_fingerprint
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.match import in_order
from provena_desktop.model.thresholds import Thresholds

RE_ENCODE = "-map 0:V:0 -vf scale=trunc(iw/2)*2:trunc(ih/2)*2 -c:v libx264 -preset veryfast -pix_fmt yuv420p"


def subject(number, path):
    reading = take_fingerprint(path)
    return Subject(number, reading.facts, Fingerprint.unpack(reading.fingerprint))


def check(path, copy):
    try:
        original = subject(1, path)
    except Unreadable as cause:
        return "", "", cause
    if not copy.exists():
        subprocess.run(["ffmpeg", "-v", "fatal", "-nostdin", "-i", path, *RE_ENCODE.split(), copy], check=True)
    again = subject(2, copy)
    matches = [
        f"{match.kind} ({match.rule}) at {match.a.span.start:.2f}–{match.a.span.end:.2f}: "
        + " ".join(in_order(match.changes))
        for match in compare(original, again, Thresholds())
    ]
    facts = (
        f"{each.seconds:.2f} s, {each.width}×{each.height}{', damaged' * each.damaged}"
        for each in (original.facts, again.facts)
    )
    return *facts, "; ".join(matches) or "NO MATCH"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("formats", type=Path)
    parser.add_argument("--keep", type=Path, help="a folder in which the re-encodes stay, for the next run")
    arguments = parser.parse_args()
    print("| File | Read as | Its re-encode | Match |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for path in sorted(arguments.formats.iterdir()):
            cells = check(path, Path(arguments.keep or scratch, f"{path.name}.mp4"))
            print("|", path.name, *(f"| {cell}" for cell in cells), "|", flush=True)


if __name__ == "__main__":
    main()
