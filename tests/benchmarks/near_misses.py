"""Scans still footage, slides, edit lists and very short clips, and prints which pairs end wrong, and at what cost.

    python tests/benchmarks/near_misses.py SHARED [--seed 1] [--only still slides lists short]

SHARED holds footage/sources and audio/sources. It needs ffmpeg, and about three minutes of one core.
"""

import argparse
import csv
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import PROVENA, measure

sys.path.insert(0, str(Path(__file__).parents[1]))
from edit_lists import Edit, with_edits

STILL = "static_tree.avi", "cctv_car_park_topdown.mp4", "tripod_bottles.mp4", "cctv_room_people.mp4"
X264 = "-preset", "veryfast", "-pix_fmt", "yuv420p", "-threads", 1, "-crf"
LISTS = {
    "empty": ([Edit(2), Edit(4, 0)],) * 2,
    "late_pictures": ([Edit(1.37), Edit(4, 0)], None),
    "late_sound": (None, [Edit(1.2), Edit(2.8, 0)]),
    "early_sound": (None, [Edit(2.8, 1.2)]),
    "offset": ([Edit(0.5), Edit(2.5, 1.3)],) * 2,
    "reordered": ([Edit(1.5, 2.4), Edit(1.5, 0.4)],) * 2,
    "pause": ([Edit(1.5, 0), Edit(1), Edit(1.5, 2)],) * 2,
    "rate": ([Edit(2, 0, 2)],) * 2,
    "short_and_late": ([Edit(1), Edit(1, 0)], [Edit(2, 0)]),
}


class Maker:
    """Each method makes its files, and yields pairs of them with the shift of a copy, or None for no copy."""

    def __init__(self, shared, folder, seed):
        self.footage, self.sounds = shared / "footage/sources", shared / "audio/sources"
        self.folder, self.random = folder, random.Random(seed)

    def made(self, name, *words):
        path = self.folder / name
        subprocess.run(["ffmpeg", "-v", "fatal", "-nostdin", *map(str, words), path], check=True)
        return path

    def spoken(self, name, source, start, said, seconds, width=480):
        inputs = "-ss", start, "-i", self.footage / source, "-ss", said, "-i", self.sounds / "speech-audiobook.ogg"
        picture = "-map", "0:v", "-map", "1:a", "-vf", f"fps=15,scale={width}:-2"
        return self.made(name, *inputs, *picture, "-t", seconds, "-ar", 22050, "-ac", 1, *X264, 20)

    def still(self):
        for source in STILL:
            name, start, cut = Path(source).stem, self.random.uniform(0, 6), self.random.uniform(0.5, 1.9)
            first = self.spoken(f"{name}.mp4", source, start, 0, 6)
            yield self.made(f"{name} again.mp4", "-i", first, "-b:a", "32k", *X264, 30), first, 0
            yield self.made(f"{name} trim.mp4", "-i", first, "-ss", cut, "-t", 4, *X264, 26), first, cut
            yield self.spoken(f"{name} later.mp4", source, start + 14, 7, 6), first, None
            yield self.spoken(f"{name} dubbed.mp4", source, start + 7, 0, 6), first, None

    def slides(self):
        def slide(name, word, start=0):
            text = "drawtext=text='{}':fontsize={}:x=80:y={}"
            lines = text.format("The year in figures", 60, 60), text.format(f"The total is {word} pounds", 18, 600)
            picture = "-f", "lavfi", "-i", ",".join(["color=white:1280x720:5,drawbox=h=180:c=orange:t=fill", *lines])
            music = "-ss", start, "-i", self.sounds / "music-vibe-ace.ogg"
            return self.made(name, *picture, *music, "-t", 6, "-ar", 22050, *X264, 20)

        first, cut = slide("slide.mp4", 1380), self.random.uniform(0.5, 1.9)
        yield self.made("slide small.mp4", "-i", first, "-vf", "scale=640:-2", *X264, 28), first, 0
        yield self.made("slide trim.mp4", "-i", first, "-ss", cut, "-t", 4, *X264, 26), first, cut
        yield slide("slide digit.mp4", 1330), first, None
        yield slide("slide later.mp4", 1380, 21), first, None

    def lists(self):
        sources = sorted([*self.footage.glob("table_*"), *self.footage.glob("tripod_c*")])
        for (name, edits), source in zip(LISTS.items(), self.random.sample(sources, len(LISTS)), strict=True):
            edited = self.spoken(f"{name}.mp4", source, 1, 0, 4, 320)
            with_edits(edited, edited, *edits)
            yield edited, self.made(f"{name} again.mp4", "-i", edited, *X264, 26), ...

    def short(self):
        for frames in 2, 3, 5, 8, 15, 29:
            start = self.random.uniform(0, 0.5) + frames / 3
            source = "-ss", start, "-i", self.footage / "city_bangkok_traffic.mp4"
            first = self.made(f"{frames} frames.mp4", *source, "-an", "-frames:v", frames, *X264, 18)
            yield self.made(f"{frames} frames again.mp4", "-i", first, *X264, 26), first, 0


def copies(library):
    """The shifts at which each two files are copies."""
    text = subprocess.check_output([PROVENA, "--library", library, "pairs", "--format", "csv"], text=True)
    found = {}
    for row in csv.DictReader(text.splitlines()):
        if row["kind"] == "copy":
            found.setdefault((Path(row["a"]), Path(row["b"])), []).append(float(row["shift"]))
            found.setdefault((Path(row["b"]), Path(row["a"])), []).append(-float(row["shift"]))
    return found


def is_right(shifts, true):
    if true is None or not shifts:
        return true is None and not shifts
    return true is ... or any(abs(shift - true) < 0.2 for shift in shifts)


def main():
    parts = "still", "slides", "lists", "short"
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, library = Path(scratch).resolve() / "videos", Path(scratch, "library.sqlite")
        folder.mkdir()
        maker = Maker(arguments.shared.resolve(), folder, arguments.seed)
        cases = {part: list(getattr(maker, part)()) for part in arguments.only}
        for near_misses in 0, 3:  # the second scan has only the settling left to do
            measure(PROVENA, "--library", library, "settings", "--near-misses", near_misses, "--workers", 1)
            cost, found = measure(PROVENA, "--library", library, "scan", folder), copies(library)
            print(f"--near-misses {near_misses}: {cost.cpu_seconds:.1f} s of processor time")
            for part, pairs in cases.items():
                wrong = [a.name for a, b, shift in pairs if not is_right(found.get((a, b)), shift)]
                print(f"  {part}: {len(pairs) - len(wrong)} of {len(pairs)} right", *wrong, sep="; ", flush=True)


if __name__ == "__main__":
    main()
