"""Counts how often a source is suggested for dropping in favour of its own upscale, bloated re-encode or small copy.

python tests/benchmarks/keepers.py FOOTAGE... [--only PATTERN...] [--keep DIR]

FOOTAGE is clips, or folders of them. `--only 'table_*'` chooses among them by name.
It needs ffmpeg. Each source is the newest of its files and has the longest path, so only its picture can save it.
"""

import argparse
import subprocess
import tempfile
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path

from provena_desktop.jobs.job import Job
from provena_desktop.jobs.workers import Workers
from provena_desktop.library.following import add_folder
from provena_desktop.library.gathering import Gatherer
from provena_desktop.library.library import Library
from provena_desktop.library.scan.scanning import scan
from provena_desktop.model.inventory import Inventory
from provena_desktop.model.rules.suggestions import Level, suggest

SECONDS = "5"
EVEN = "scale=trunc(iw/2)*2:trunc(ih/2)*2"
COPIES = {
    "half": "-vf scale=trunc(iw/4)*2:-2 -preset veryfast",
    "half, quickly": "-vf scale=trunc(iw/4)*2:-2 -preset ultrafast",
    "two thirds, rich": "-vf scale=trunc(iw/3)*2:-2 -preset ultrafast -crf 15",
    "upscale": "-vf scale=trunc(iw*3/4)*2:-2 -preset superfast -crf 18",
    "shrunk and enlarged": f"-vf scale=iw/2:ih/2,scale=iw*2:ih*2,{EVEN} -preset veryfast -crf 18",
    "bloated": f"-vf {EVEN} -preset superfast -crf 12",
    "re-encode": f"-vf {EVEN} -preset veryfast",
    "poor": f"-vf {EVEN} -preset veryfast -crf 32",
    "poor, quickly": f"-vf {EVEN} -preset ultrafast -crf 30",
    "bars": f"-vf pad=iw*4/3:ih:-1:-1,{EVEN} -preset superfast -crf 18",
    "trim": f"-ss 1.3 -vf {EVEN} -preset veryfast",
}


def make_files(source, folder):
    def ffmpeg(given, options, made):
        subprocess.run(["ffmpeg", "-v", "fatal", "-nostdin", "-i", given, *options.split(), made], check=True)

    folder.mkdir(parents=True)
    ffmpeg(source, f"-t {SECONDS} -map 0:v:0 -c copy", master := folder / f"the source itself{source.suffix}")
    for name, options in COPIES.items():
        ffmpeg(master, f"-c:v libx264 -pix_fmt yuv420p {options}", folder / f"{name}.mp4")
    master.touch()


def outcome(library, workers, inventory, source, copy):
    """What `provena suggest --level edited` does with these two files alone."""
    matches = inventory.partners(source.content).get(copy.content, [])
    alone = Inventory([inventory.content_of(source), inventory.content_of(copy)], [source, copy], matches)
    found = Gatherer(library, alone).answer_with(workers, partial(suggest, marks={}, level=Level.EDITED))
    dropped = [each.file for each in found.suggestions]
    return "source dropped" if source in dropped else "copy dropped" if dropped else "both stay"


def count_outcomes(library, top, names):
    """By kind of copy, over the folders of the named clips."""
    inventory, counts = library.inventory(), defaultdict(Counter)
    files = [file for file in inventory.files.values() if file.path.parent.name in names]
    sources = {file.path.parent: file for file in files if file.path.stem not in COPIES}
    with Workers(library.settings().workers, Job()) as workers:
        for file in sorted(files, key=lambda file: file.name):
            if file.path.stem in COPIES and file.path.parent in sources:
                result = outcome(library, workers, inventory, sources[file.path.parent], file)
                counts[file.path.stem][result] += 1
                if result == "source dropped":
                    print("The source loses to", file.path.relative_to(top))
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("footage", type=Path, nargs="+")
    parser.add_argument("--only", nargs="+", default=["*"], metavar="PATTERN")
    parser.add_argument("--keep", type=Path, help="a folder in which the files stay, for the next run")
    arguments = parser.parse_args()
    clips = [clip for path in arguments.footage for clip in (sorted(path.iterdir()) if path.is_dir() else [path])]
    clips = [clip for clip in clips if clip.suffix != ".rm" and any(map(clip.match, arguments.only))]
    with tempfile.TemporaryDirectory() as scratch, Library(Path(scratch, "library.sqlite")) as library:
        top = Path(arguments.keep or scratch, "videos").resolve()
        for clip in clips:
            if not (top / clip.stem).exists():
                make_files(clip, top / clip.stem)
            add_folder(library, top / clip.stem)
        scan(library, Job())
        counts = count_outcomes(library, top, {clip.stem for clip in clips})
    results = "copy dropped", "both stay", "source dropped"
    print("| Copy |", *(f"{result} |" for result in results), "\n|---|---|---|---|")
    for name, count in [*counts.items(), ("all", sum(counts.values(), Counter()))]:
        print(f"| {name} |", *(f"{count[result]} |" for result in results))


if __name__ == "__main__":
    main()
