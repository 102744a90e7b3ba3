"""Scans an edit library, and prints what is found of each edit, beside the peer's result, and what is suggested.

python tests/benchmarks/edits.py EDITS BENCH [--peer PEER/bin/provena-audit] [--misses]

BENCH holds score.py and peer_pairs.py, and make_library.py, which makes EDITS. Nothing is written to either.
"""

import argparse
import csv
import json
import runpy
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from timing import PROVENA

from provena_desktop.model import spans

PLAIN_EDITS = ("exact", "remux", "trim", "hevc", "half_heavy")


def output(*command):
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True).stdout


def listing(library, name):
    path = library.with_suffix(f".{name}.csv")
    path.write_text(output(PROVENA, "--library", library, name, "--format", "csv"))
    return path


def print_table(scores):
    print("| Edit | Copies |", *(f"{tool}: found | located |" for tool in scores))
    print("|---" * (2 + 2 * len(scores)) + "|")
    tallies = [{**score["edits"], "all": score["total"]} for score in scores.values()]
    for edit, ours in tallies[0].items():
        print(
            f"| {edit} | {ours['copies']} |",
            *(f"{each[edit]['found']} | {each[edit]['located']} |" for each in tallies),
        )
    print()
    for tool, score in scores.items():
        false = score["false"]
        print(f"False pairs of {tool}: {false['other_moment']} other moments, {false['other_source']} other sources")


def count_plain_drops(edits, decisions):
    """An exact copy or a remux is as good as its master, so either of the two may go."""
    with decisions.open(newline="", encoding="utf-8-sig") as file:
        dropped = {Path(row["path"]).name for row in csv.DictReader(file) if row["decision"] == "drop"}
    clips = [clip for clip in json.loads((edits / "truth.json").read_text()) if clip["edit"] in PLAIN_EDITS]
    names = {clip["name"] for clip in clips} | {parent for clip in clips for parent in clip["parents"]}
    return len(names & dropped)


def true_duplicate_seconds(edits, bench, pairs):
    """By the truth's own seconds, for the pairs that were found: each file's that lie in a longer one."""
    shared = runpy.run_path(str(bench / "score.py"))["shared"]
    clips = {clip["name"]: clip for clip in json.loads((edits / "truth.json").read_text())}
    repeated = defaultdict(list)
    for row in csv.DictReader(pairs.read_text().splitlines()):
        both = (Path(row[side]).name for side in "ab")
        short, long = sorted(both, key=lambda name: (clips[name]["pieces"][-1]["end"], name))
        if row["kind"] != "similar":
            repeated[short] += [spans.Span(*ends[:2]) for ends in shared(clips[short], clips[long])]
    return sum(spans.total(spans.merge(each)) for each in repeated.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("edits", type=Path)
    parser.add_argument("bench", type=Path)
    parser.add_argument("--peer", type=Path)
    parser.add_argument("--misses", action="store_true", help="list each miss and false pair")
    arguments = parser.parse_args()
    edits, bench = arguments.edits, arguments.bench

    def score(*files):
        return json.loads(output(sys.executable, bench / "score.py", edits, *files, "--json"))

    with tempfile.TemporaryDirectory() as scratch:
        library = Path(scratch, "library.sqlite")
        output(PROVENA, "--library", library, "scan", edits / "videos")
        pairs = listing(library, "pairs")
        scores = {"Provena Desktop": score(pairs)}
        ours = scores["Provena Desktop"]
        if arguments.peer:
            theirs = Path(scratch, "peer.csv")
            output(
                sys.executable, bench / "peer_pairs.py", edits / "videos", theirs, "--peer", arguments.peer.resolve()
            )
            scores["provena-audit"] = score(theirs)
        print_table(scores)
        if arguments.misses:
            print(*ours["misses"], sep="\n")
        files = listing(library, "files").read_text().splitlines()
        hours = sum(float(row["seconds"] or 0) for row in csv.DictReader(files)) / 3600
        print(f"The library takes {library.stat().st_size / 1e6 / hours:.1f} MB for each hour of footage")
        reported = json.loads(output(PROVENA, "--library", library, "report", "--format", "json"))[-1]
        truth = true_duplicate_seconds(edits, bench, pairs)
        print(f"Duplicate time: {reported['duplicate_seconds']:.0f} s, against {truth:.0f} s by the truth")
        for level in "plain", "edited":
            marked = shutil.copy(library, library.with_stem(level))
            output(PROVENA, "--library", marked, "suggest", "--level", level)
            decisions = listing(marked, "decisions")
            figures = score(pairs, "--decisions", decisions)["decisions"]
            found = sum(ours["edits"][edit]["found"] for edit in PLAIN_EDITS)
            print(
                f"suggest --level {level}:", ", ".join(f"{name} {value}" for name, value in figures.items()), end="; "
            )
            print(f"{count_plain_drops(edits, decisions)} of {found} plain copies dropped")


if __name__ == "__main__":
    main()
