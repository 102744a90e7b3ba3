"""Measures the README's figures, beside the peer.

python tests/benchmarks/headlines.py SHARED EDITS --peer PEER/bin/provena-audit

SHARED holds bench/ and footage/sources/. EDITS is an edit library, which is made with seed 6083 if it is not there.
"""

import argparse
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("edits", type=Path)
    parser.add_argument("--peer", type=Path, required=True)
    arguments = parser.parse_args()
    bench, sources, peer = arguments.shared / "bench", arguments.shared / "footage/sources", ("--peer", arguments.peer)
    clip = sorted(sources.glob("*.mp4"), key=lambda path: path.stat().st_size)
    steps = [
        [HERE / "edits.py", arguments.edits, bench, *peer],
        [HERE / "scan_speed.py", sources, *peer],
        [HERE / "million.py", bench, clip[len(clip) // 2], *peer],
    ]
    if not arguments.edits.exists():
        steps.insert(0, [bench / "make_library.py", sources, arguments.edits, "--seed", "6083"])
    for step in steps:
        print(f"\n## {step[0].name}\n", flush=True)
        subprocess.run([sys.executable, *step], check=True)


if __name__ == "__main__":
    main()
