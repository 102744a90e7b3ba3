"""Fingerprints seeded corruptions of small clips. Anything but a reading or `Unreadable` is a fault.

PYTHONPATH=tests python tests/benchmarks/corruptions.py [--first 0] [--count 1000] [--recordings [--also FOLDER]]

Each corrupted recording also has its parts listed, and is matched with the whole file and proven against it.
"""

import argparse
import faulthandler
import random
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import suppress
from functools import cache
from pathlib import Path

from clips import make_clip
from recording_tags import every_format

from provena_desktop.kinds import steps
from provena_desktop.kinds.audio.prove import prove
from provena_desktop.kinds.video.fingerprint.take import take_fingerprint
from provena_desktop.model.content import Fingerprinted
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.settings import Settings

PATIENCE = 60  # seconds for one file, after which it counts as a hang
CLIPS = {
    "h264.mp4": {"sound": 1, "rotation": 90},
    "hevc.mov": {"codec": "libx265", "sound": 1, "sound_codec": "pcm_s16le"},
    "h264.mkv": {"sound": [1, 2], "subtitles": "Hello"},
    "vp9.webm": {"codec": "libvpx-vp9", "sound": 1, "sound_codec": "libopus"},
    "mpeg4.avi": {"codec": "mpeg4", "sound": 1, "sound_codec": "libmp3lame"},
    "h264.ts": {"sound": 1},
    "mpeg2.mpg": {"codec": "mpeg2video", "sound": 1, "sound_codec": "mp2"},
    "h264.flv": {"sound": 1},
    "wmv2.asf": {"codec": "wmv2", "sound": 1, "sound_codec": "wmav2"},
    "moving.gif": {"codec": "gif", "pixel_format": "rgb8"},
}


def corrupted(clean, seed):
    """Scattered bytes changed, a run blanked, lost or repeated, or the end cut off. Headers lie near the ends."""
    chance, data = random.Random(seed), bytearray(clean)

    def place():
        near_an_end = chance.randrange(-1500, 1500) % len(data)
        return near_an_end if chance.random() < 0.6 else chance.randrange(len(data))

    start, length = place(), chance.choice([4, 64, 2000])
    match chance.choice(["bytes", "bytes", "number", "blank", "lose", "repeat", "cut"]):
        case "bytes":
            for _ in range(chance.choice([1, 8, 64])):
                data[place()] = chance.randrange(256)
        case "number":
            for start in [place() for _ in range(6)]:
                data[start : start + 4] = chance.choice([0, 1, 2**31 - 1, 2**31, 2**32 - 1]).to_bytes(4)
        case "blank":
            data[start : start + length] = bytes(length)
        case "lose":
            del data[start : start + length]
        case "repeat":
            data[start:start] = data[start : start + length]
        case "cut":
            del data[start:]
    return data


def make_recordings(folder, also=None):
    files = every_format(folder, 2) | {path.name: path.read_bytes() for path in (also.iterdir() if also else ())}
    for name, data in files.items():
        (folder / name).write_bytes(data)
    return [folder / name for name in sorted(files)]


@cache
def whole_recording(path):
    return Fingerprinted(1, *steps.fingerprint_file(path, Settings(), 1)[:2])


def read_recording(path, whole, seed):
    """Its facts. Half of the files are proven as the keeper."""
    with suppress(Unreadable):
        steps.list_parts(path, False)
        steps.list_parts(path, True)
    sides = [
        (path, Fingerprinted(2, *steps.fingerprint_file(path, Settings(), 1)[:2])),
        (whole, whole_recording(whole)),
    ]
    (dropped, a), (kept, b) = sides if random.Random(seed).random() < 0.5 else sides[::-1]
    if matches := steps.compare(a, b, Settings().thresholds):
        prove(dropped, kept, matches, (a.facts, b.facts), lambda: None)
    return sides[0][1].facts


def run(folder, seeds, on_file=lambda seed: None, recordings=()):
    """How many files were whole, damaged or unreadable, and each fault."""
    clips = recordings or [make_clip(folder / name, 1, 3, size=(96, 64), rate=24, **how) for name, how in CLIPS.items()]
    outcomes = Counter()
    for seed in seeds:
        on_file(seed)
        clip = clips[seed % len(clips)]
        (path := clip.with_stem("corrupt")).write_bytes(corrupted(clip.read_bytes(), seed))
        try:
            facts = read_recording(path, clip, seed) if recordings else take_fingerprint(path).facts
            outcomes["damaged" if facts.damaged else "whole"] += 1
        except Unreadable:
            outcomes["unreadable"] += 1
        except Exception as error:
            traceback.print_exc()
            outcomes[f"FAULT: seed {seed}, {clip.name}: {error!r}"] += 1
    return outcomes


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--recordings", action="store_true", help="corrupt recordings, and not clips")
    parser.add_argument("--also", type=Path, help="a folder of real recordings, to corrupt as well as the made ones")
    arguments = parser.parse_args()
    seeds, starts = range(arguments.first, arguments.first + arguments.count), []

    def on_file(_seed):
        faulthandler.dump_traceback_later(PATIENCE, exit=True)
        starts.append(time.process_time())

    faulthandler.enable()
    with tempfile.TemporaryDirectory() as folder:
        recordings = make_recordings(Path(folder), arguments.also) if arguments.recordings else ()
        outcomes = run(Path(folder), seeds, on_file, recordings)
    ends = [*starts[1:], time.process_time()]
    seconds, seed = max((end - start, seed) for start, end, seed in zip(starts, ends, seeds, strict=True))
    print(*(f"{count:5} {outcome}" for outcome, count in outcomes.most_common()), sep="\n")
    print(f"The slowest was seed {seed}, at {seconds:.2f} CPU seconds.")
    sys.exit(any(outcome.startswith("FAULT") for outcome in outcomes))


if __name__ == "__main__":
    main()
