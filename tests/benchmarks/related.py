"""Scores related groups on the shared sources, of which the longer are cut into other moments of their scene.

python tests/benchmarks/related.py SOURCES --model NAME|FOLDER [--keep DIR]

It needs ffmpeg. The labels are model-labelled, from the manifest and the pictures, and were fixed before any score.
"""

import argparse
import subprocess
import tempfile
from itertools import combinations
from pathlib import Path

import av

from provena_desktop.jobs.job import Job
from provena_desktop.library.following import add_folder
from provena_desktop.library.library import Library
from provena_desktop.library.review.related import find_relations
from provena_desktop.library.scan.scanning import scan

SHARED_SCENES = {"table_": "table", "talk_two_men_a": "desk", "talk_two_men_b": "desk"}
"""By the start of a name. Every other source is a scene of its own."""
OF_MANY_SCENES = "anim_", "nature_titles_fades", "screen_"
"""These stay whole."""
MOMENT = 4  # seconds


def scene_of(name):
    source = Path(name).stem.partition("@")[0]
    return next((scene for start, scene in SHARED_SCENES.items() if source.startswith(start)), source)


def lay_out(sources, folder):
    folder.mkdir(parents=True)
    for source in sources.iterdir():
        with av.open(str(source)) as container:
            seconds = (container.duration or 0) / av.time_base
        if seconds < 3 * MOMENT or source.name.startswith(OF_MANY_SCENES):
            (folder / source.name).symlink_to(source.resolve())
            continue
        for place in range(3):
            cut = f"-ss {place * (seconds - MOMENT) / 2} -t {MOMENT} -i".split()
            target = folder / f"{source.stem}@{place}.mp4"
            subprocess.run(["ffmpeg", "-v", "fatal", *cut, source, "-an", "-preset", "superfast", target], check=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sources", type=Path)
    parser.add_argument("--model", required=True)
    parser.add_argument("--keep", type=Path, help="a folder in which the clips and the library stay")
    arguments = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as scratch,
        Library(Path(arguments.keep or scratch, "library.sqlite")) as library,
    ):
        if not (folder := library.path.with_name("videos")).exists():
            lay_out(arguments.sources, folder)
        add_folder(library, folder)
        scan(library, Job())
        relations = find_relations(library, Job(), arguments.model, may_download=True)
        names = sorted(file.name for file in library.files())
    same = {(a, b) for a, b in combinations(names, 2) if scene_of(a) == scene_of(b)}
    print(f"{len(names)} files, {len(same)} same-scene pairs\n| Similarity | Joined | Unrelated |\n|---|---|---|")
    for similarity in 0.65, 0.7, 0.75, 0.8:
        groups = (sorted(shot.file.name for shot, _ in group) for group in relations.groups(similarity))
        grouped = {pair for group in groups for pair in combinations(group, 2)}
        print(f"| {similarity} | {len(grouped & same) / len(same):.1%} | {len(grouped - same) / len(grouped):.1%} |")


if __name__ == "__main__":
    main()
