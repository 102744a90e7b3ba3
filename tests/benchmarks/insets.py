"""Makes videos that show others as insets, side by side or stacked, scans them, and scores what is found and dropped.

python tests/benchmarks/insets.py FOOTAGE WORK [--seed 1] [--insets 24] [--splits 8] [--half even|odd] [--misses]

It needs ffmpeg. WORK keeps the clips for the next run. The library holds each made video, a short master of each clip
in FOOTAGE, and another moment of the long ones. No file repeats another, so whatever is dropped is lost.

A shown clip is *found* if it is a `copy` of its master with the change `inset`, and *located* if all four ends are also
within 0.5 s, and all four edges within 3% of the frame. A `copy` is *false* unless both sides show the same moment.
"""

import argparse
import json
import random
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import av
from edits import output
from timing import PROVENA

from provena_desktop.library.library import Library
from provena_desktop.model.match import Change, Kind

LONGEST, SHORTEST, SIDE = 10, 5, 640
ENCODING = "-an", "-c:v", "libx264", "-preset", "superfast", "-pix_fmt", "yuv420p", "-threads", "1"


class Master(NamedTuple):
    path: Path
    seconds: float
    width: int
    height: int


class Shown(NamedTuple):
    """A master's seconds from `skipped` on, which a video shows from `start` to `end` within `area`."""

    master: str
    skipped: float
    start: float
    end: float
    area: tuple[float, ...] = (0, 0, 1, 1)
    layout: str = ""
    """Empty for what fills the frame."""


def ffmpeg(path, *arguments, crf):
    if not path.exists():
        command = "ffmpeg", "-v", "fatal", *arguments, *ENCODING, "-crf", crf, path
        subprocess.run(list(map(str, command)), check=True, stdin=subprocess.DEVNULL)


def probe(path):
    with av.open(str(path)) as container:
        stream = container.streams.video[0]
        return Master(path, container.duration / av.time_base, stream.width, stream.height)


def make_masters(sources, folder):
    fit, masters = f"scale={SIDE}:{SIDE}:force_original_aspect_ratio=decrease:force_divisible_by=2,setsar=1", []
    for source in (each for each in map(probe, sources) if each.seconds >= SHORTEST):
        path = folder / f"{source.path.stem}.mp4"
        ffmpeg(path, "-i", source.path, "-t", LONGEST, "-vf", fit, crf=20)
        masters.append(probe(path))
        if source.seconds > LONGEST + SHORTEST + 1:
            later = path.with_stem(f"{path.stem} later")
            ffmpeg(later, "-ss", LONGEST + 1, "-i", source.path, "-t", SHORTEST, "-vf", fit, crf=20)
    return [master for master in masters if master.seconds >= SHORTEST]  # a screen that stands still has no frames


def even(number):
    return round(number / 2) * 2


def make_inset(path, masters, chance):
    """An inset of a third to a half of the width, in a corner or anywhere, on a host that plays or stands still."""
    while True:
        host, clip = chance.sample(masters, 2)
        width = even(host.width * chance.uniform(1 / 3, 1 / 2) + 1)
        if (height := even(width * clip.height / clip.width)) < 0.85 * host.height:
            break
    border, margin = chance.choice([0, 0, 2, 4, 6]), chance.choice([0, 8, 12, 20])
    rooms = host.width - width - 2 * border, host.height - height - 2 * border
    is_in_corner = chance.random() < 0.7
    x, y = (even(chance.choice([margin, room - margin]) if is_in_corner else chance.uniform(0, room)) for room in rooms)
    is_still, is_part = chance.random() < 0.25, chance.random() < 0.4
    start = round(chance.uniform(0.5, host.seconds - 4.2), 2) if is_part else 0
    skipped = round(chance.uniform(0, clip.seconds - 4.2), 2) if is_part else 0
    end = min(start + clip.seconds - skipped, host.seconds, start + chance.uniform(4, 6) if is_part else LONGEST)
    colour = chance.choice(["white", "black", "red"])
    graph = (
        f"[0]{f'loop=-1:1:{SHORTEST * 5}' if is_still else 'null'}[host];"
        f"[1]trim={skipped}:{skipped + end - start},setpts=PTS-STARTPTS+{start}/TB,scale={width}:{height},"
        f"pad=iw+{2 * border}:ih+{2 * border}:{border}:{border}:{colour}[inset];"
        f"[host][inset]overlay={x}:{y}:eof_action=pass"
    )
    inputs = "-i", host.path, "-i", clip.path
    ffmpeg(path, *inputs, "-filter_complex", graph, "-t", host.seconds, crf=chance.randint(22, 28))
    left, top = x + border, y + border
    area = left / host.width, top / host.height, (left + width) / host.width, (top + height) / host.height
    behind = [] if is_still else [Shown(host.path.name, 0, 0, host.seconds)]
    return [Shown(clip.path.name, skipped, start, end, area, "inset"), *behind]


def make_split(path, masters, chance):
    """Two clips side by side or stacked: whole, between bars, or cropped to fill their halves."""
    clips, is_stacked = chance.sample(masters, 2), chance.random() < 0.5
    style, seconds = chance.choice(["whole", "barred", "cropped"]), min(clip.seconds for clip in clips)
    cells, parts = [], []
    for clip in clips:
        shape = clip.width / clip.height
        own = (360, even(360 / shape)) if is_stacked else (even(240 * shape), 240)
        width, height = cell = own if style == "whole" else (360, 320) if is_stacked else (320, 360)
        scale = (min if style == "barred" else max)(width / clip.width, height / clip.height)
        size = cell if style == "whole" else (even(clip.width * scale), even(clip.height * scale))
        fill = f"pad={width}:{height}:-1:-1" if style == "barred" else f"crop={width}:{height}"
        parts.append(f"[{len(parts)}]fps=30,scale={size[0]}:{size[1]},{fill},setsar=1[p{len(parts)}];")
        cells.append((cell, tuple(map(min, cell, size))))
    graph = "".join(parts) + f"[p0][p1]{'vstack' if is_stacked else 'hstack'}"
    ffmpeg(path, "-i", clips[0].path, "-i", clips[1].path, "-filter_complex", graph, "-t", seconds, crf=25)
    frame, shown = probe(path), []
    for place, (clip, ((width, height), (across, down))) in enumerate(zip(clips, cells, strict=True)):
        left, top = (
            place * (frame.width - width) + (width - across) / 2,
            place * (frame.height - height) + (height - down) / 2,
        )
        area = left / frame.width, top / frame.height, (left + across) / frame.width, (top + down) / frame.height
        shown.append(Shown(clip.path.name, 0, 0, seconds, area, "stacked" if is_stacked else "side by side"))
    return shown


def make_library(arguments):
    """The folders to scan, and what each video that was made shows."""
    sources = sorted(arguments.footage.iterdir())
    sources = sources[arguments.half == "odd" :: 2] if arguments.half else sources
    folders = [arguments.work / f"{name} {arguments.half or 'all'}" for name in ("masters", f"seed {arguments.seed}")]
    for folder in folders:
        folder.mkdir(parents=True, exist_ok=True)
    masters = make_masters(sources, folders[0])
    truth = {master.path.name: [Shown(master.path.name, 0, 0, master.seconds)] for master in masters}
    for name, make, count in ("inset", make_inset, arguments.insets), ("split", make_split, arguments.splits):
        for number in range(count):
            path = folders[1] / f"{name} {number}.mp4"
            truth[path.name] = make(path, masters, random.Random(f"{arguments.seed} {path.name}"))
    return folders, truth


def copies_in(path):
    """The `copy` matches of each two files, by their names, seen from the first."""
    with Library(path) as library:
        inventory = library.review().inventory
    return {
        (file.path.name, other.path.name): matches
        for file in inventory.files.values()
        for partner, matches in inventory.partners(file.content, Kind.COPY).items()
        for other in inventory.files_of(partner)
    }


def is_located(match, shown):
    ends = shown.start, shown.end, shown.skipped, shown.skipped + shown.end - shown.start
    is_on_time = all(abs(one - other) <= 0.5 for one, other in zip((*match.a.span, *match.b.span), ends, strict=True))
    return is_on_time and all(abs(one - other) <= 0.03 for one, other in zip(match.framing.a, shown.area, strict=True))


def is_true(match, in_a, in_b):
    return any(
        a.master == b.master and abs(match.shift - (b.start - b.skipped) + (a.start - a.skipped)) <= 0.5
        for a in in_a
        for b in in_b
    )


def print_matches(copies, truth, lists_misses):
    tally = Counter()
    for name, shown in ((name, each) for name, pieces in truth.items() for each in pieces if each.layout):
        matches = copies.get((name, shown.master), [])
        found = [match for match in matches if Change.INSET in match.a.edits]
        located = any(is_located(match, shown) for match in found)
        tally.update({(shown.layout, 0): 1, (shown.layout, 1): bool(found), (shown.layout, 2): located})
        if lists_misses and not located:
            print("Not located:" if found else "Missed:", name, shown, *matches)
    print("| Layout | Clips | Found | Located |\n|---|---|---|---|")
    for layout in sorted({layout for layout, _ in tally}):
        print(f"| {layout} |", *(f"{tally[layout, column]} |" for column in range(3)))
    false = [
        (a, b)
        for (a, b), matches in copies.items()
        if a < b and not all(is_true(match, truth.get(a, ()), truth.get(b, ())) for match in matches)
    ]
    print(f"False pairs: {len(false)}", *false)


def print_losses(library):
    def listed(path, name):
        return json.loads(output(PROVENA, "--library", path, name, "--format", "json"))

    print(f"Reclaimable bytes: {listed(library, 'report')[-1]['reclaimable_bytes']}")
    marked = shutil.copy(library, library.with_stem("marked"))
    output(PROVENA, "--library", marked, "suggest", "--level", "edited")
    lost = [Path(row["path"]).name for row in listed(marked, "decisions") if row["decision"] == "drop"]
    print(f"Lost at the boldest level: {len(lost)}", *lost)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("footage", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--insets", type=int, default=24)
    parser.add_argument("--splits", type=int, default=8, help="videos of two clips, side by side or stacked")
    parser.add_argument("--half", choices=["even", "odd"], help="use every second clip, and keep the rest unseen")
    parser.add_argument("--misses", action="store_true", help="list each clip that is not located")
    arguments = parser.parse_args()
    folders, truth = make_library(arguments)
    with tempfile.TemporaryDirectory() as scratch:
        videos, library = Path(scratch, "videos"), Path(scratch, "library.sqlite")
        shutil.copytree(folders[0], videos)
        for path in (path for path in folders[1].iterdir() if path.name in truth):
            shutil.copy(path, videos)
        output(PROVENA, "--library", library, "scan", videos)
        print_matches(copies_in(library), truth, arguments.misses)
        print_losses(library)


if __name__ == "__main__":
    main()
