"""Cuts exports from five real clips each, writes their timelines, reads those back and renders them.

PYTHONPATH=tests python tests/benchmarks/timeline.py FOOTAGE [--exports 8] [--seed 0] [--keep DIR]

It needs FFmpeg and OpenTimelineIO. Every second export has a title card, for which there must be a gap.
"""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
import opentimelineio as otio

from provena_desktop.jobs.job import Job
from provena_desktop.library import following
from provena_desktop.library.editing.tracing import save_timeline, trace_timeline
from provena_desktop.library.library import Library
from provena_desktop.library.scan.scanning import scan

WIDTH, HEIGHT = 640, 360
FITTED = f"scale={WIDTH}:{HEIGHT}:force_original_aspect_ratio=decrease,pad={WIDTH}:{HEIGHT}:-1:-1,setsar=1"
SHORTEST_SOURCE = 6


class Piece(NamedTuple):
    path: Path | None
    start: float
    frames: int


def ffmpeg(*words):
    command = ["ffmpeg", "-nostdin", "-v", "fatal", "-y", *map(str, words)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def render(pieces, rate, *output):
    inputs, chains = [], []
    for number, (path, start, frames) in enumerate(pieces):
        inputs += ["-i", path] if path else ["-f", "lavfi", "-i", "smptebars=d=10"]
        cut = f"setpts=PTS-STARTPTS,trim=start={max(start - 0.002, 0)},setpts=PTS-STARTPTS,fps={rate}"
        chains.append(f"[{number}:v:0]{cut},trim=end_frame={frames},scale=iw*sar:ih,{FITTED},format=yuv420p[{number}]")
    joined = "".join(f"[{number}]" for number in range(len(pieces))) + f"concat={len(pieces)},setpts=N/{rate}/TB"
    return ffmpeg(*inputs, "-filter_complex", ";".join([*chains, joined]), "-r", rate, "-an", *output)


def pictures(pieces, rate):
    raw = render(pieces, rate, "-s", "160x90", "-pix_fmt", "gray", "-f", "rawvideo", "-")
    return np.frombuffer(raw, np.uint8).reshape(-1, 160 * 90).astype(np.float32)


def read_back(path, rate, by_name):
    (track,) = otio.adapters.read_from_file(str(path), **({"rate": rate} if path.suffix == ".edl" else {})).tracks
    # An edit list has no gaps: one that starts late is read as a track that starts late.
    late = abs(track.source_range.start_time.to_frames(rate)) if track.source_range else 0
    return [Piece(None, 0, late)] * bool(late) + [
        Piece(by_name.get(each.name), each.source_range.start_time.to_seconds(), each.duration().to_frames(rate))
        for each in track
    ]


def worst_error(true, found, rate):
    """In frames, over each cut's place in the export and in its source. Infinite if the sources are not the same."""
    if [each.path for each in true] != [each.path for each in found]:
        return float("inf")
    ends = (np.cumsum([each.frames for each in pieces]) for pieces in (true, found))
    starts = [abs(one.start - other.start) * rate for one, other in zip(true, found, strict=True) if one.path]
    return max(*abs(np.subtract(*ends)), *starts)


def try_export(library, sources, chance, out, has_title):
    rate, true = chance.choice([24, 25, 30]), []
    for path, facts in chance.sample(sources, 5):
        seconds = chance.uniform(2.5, 4.5)
        start = chance.randrange(int((facts.seconds - seconds - 0.2) * facts.frame_rate)) / facts.frame_rate
        true.append(Piece(path, start, round(seconds * rate)))
    if has_title:
        true.insert(chance.randrange(5), Piece(None, 0, chance.randrange(10, 50)))
    render(true, rate, "-preset", "veryfast", "-crf", 23, out)
    began = time.perf_counter()
    timeline = trace_timeline(library, Job(), out)
    seconds, errors = time.perf_counter() - began, []
    for suffix in ".edl", ".xml", ".otio":
        save_timeline(timeline, out.with_suffix(suffix), overwrite=True)
        found = read_back(out.with_suffix(suffix), rate, {path.name: path for path, _ in sources})
        errors.append(worst_error(true, found, rate))
    wanted, got = pictures(true, rate), pictures(found, rate)
    same = np.abs(wanted - got).max(axis=1) == 0 if wanted.shape == got.shape else np.zeros(1)
    worst = ", ".join(f"{error:.2f}" for error in errors)
    print(f"{out.name} at {rate}: worst cut {worst} frames off (EDL, XML, OTIO);", end=" ")
    print(f"{same.mean():.1%} of {len(wanted)} rendered frames identical; {seconds:.1f} s", flush=True)
    if max(errors) > 1:
        for name, pieces in ("true", true), ("found", found):
            print(f"  {name}:", *(f"{path and path.stem} {start:.3f} {frames};" for path, start, frames in pieces))
    return max(errors) <= 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("footage", type=Path)
    parser.add_argument("--exports", type=int, default=8)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, Library((top := args.keep or Path(scratch)) / "library") as library:
        following.add_folder(library, args.footage)
        scan(library, Job())
        files = sorted((file for file in library.files() if file.content), key=lambda file: file.name)
        contents = library.contents(file.content for file in files)
        every = ((file.path, contents[file.content].facts) for file in files)
        sources = [(path, facts) for path, facts in every if facts.seconds >= SHORTEST_SOURCE]
        seeds = range(args.seed, args.seed + args.exports)
        right = [try_export(library, sources, random.Random(seed), top / f"{seed}.mp4", seed % 2) for seed in seeds]
    print(f"{sum(right)} of {len(right)} exports have every cut within one frame, from {len(sources)} clips.")
    sys.exit(not all(right))


if __name__ == "__main__":
    main()
