"""Counts how often a recording, or somebody's work on it, is suggested for dropping at the level `edited`.

    python tests/benchmarks/recording_keepers.py RECORDINGS [--each 3] [--seed 1] [--only NAME...]

Each case is two files, neither with tags, made from ten seconds of a recording in the folder RECORDINGS. The first must
never go. Where the second is a work, neither may. It needs the ffmpeg program.
"""

import argparse
import random
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from keepers import outcome

from provena_desktop.jobs.job import Job
from provena_desktop.jobs.workers import Workers
from provena_desktop.library.following import add_folder, set_media
from provena_desktop.library.library import Library
from provena_desktop.library.scan.scanning import scan

MIDDLE = "enable='between(t,4,{})'"


def with_sound(source, start, seconds):
    """A filter that lays another sound over a stretch."""
    added = f"{source},atrim=0:{seconds},adelay={start * 1000}:all=1"
    return f"[in]anull[a];{added}[b];[a][b]amix=duration=first:normalize=0"


WORKS = {
    "more bass": "bass=g=2",
    "less treble": "treble=g=-2:f=2500",
    "presence": "equalizer=f=1500:w=1:t=o:g=1.5",
    "rumble removed": "highpass=120",
    "compressed": "acompressor=threshold=0.01:ratio=2:makeup=2",
    "levelled": "dynaudnorm=f=100:g=5",
    "faded out": "afade=out:st=9:d=1",
    "faded in": "afade=in:d=0.7",
    "ducked": f"volume=0.8:{MIDDLE.format(6)}",
    "word muted": f"volume=0:{MIDDLE.format(4.25)}",
    "bleeped": with_sound("sine=1000,volume=0.5", 4, 0.2),
    "voice added": with_sound("aevalsrc='0.02*sin(900*t+9*sin(7*t))*sin(1500*t)*sin(9*t)'", 3, 2),
    "hum added": with_sound("sine=120,volume=0.05", 0, 10),
    "reverb": "aecho=1:1:37|61:0.2|0.1",
    "denoised": "afftdn=nr=20:nf=-30",
    "pause cut out": "asetnsamples=441,aselect='not(between(t,5,5.06))',asetpts=N/SR/TB",
    "balanced": "pan=stereo|c0=c0|c1=0.8*c1",
    "one side delayed": "adelay=0|12",
    "longer at the end": with_sound("anoisesrc=a=0.1:seed=1", 10, 0.3).replace("first", "longest"),
}
STEREO_WORKS = {"widened": "extrastereo=1.4:c=0", "sides swapped": "pan=stereo|c0=c1|c1=c0"}
STEREO_WORKS |= {"voice taken out": "pan=mono|c0=0.5*c0-0.5*c1"}
WORKS |= STEREO_WORKS
# A file is a list of steps: a suffix, and ffmpeg's options. The second starts from the first, unless its steps start
# with None, and then from the recording itself.
FLAC, MP3 = [(".flac", "-sample_fmt s16")], [(".mp3", "-b:a 128k")]
CASES = {name: (FLAC, [(".mp3", f"-b:a 192k -af {change}")]) for name, change in WORKS.items()} | {
    "FLAC of an MP3": (MP3, FLAC),
    "WAV of a loud MP3": ([(".mp3", "-b:a 128k -af dynaudnorm=p=1,volume=1.5")], [(".wav", "")]),
    "quieter FLAC of an MP3": (MP3, [(".flac", "-af volume=0.5")]),
    "CD of an Opus": ([(".opus", "-b:a 96k")], [(".wav", "-ar 44100")]),
    "FLAC of a poorer MP3": (MP3, [None, (".mp3", "-b:a 80k"), *FLAC]),
    "FLAC of a re-encode": ([(".m4a", "-b:a 192k")], [(".mp3", "-b:a 128k"), *FLAC]),
    "FLAC of a second MP3": (MP3, [(".mp3", "-b:a 128k -af adelay=97S:all=1"), *FLAC]),
    "FLAC of an AAC": (MP3, [(".m4a", "-b:a 128k"), *FLAC]),
    "FLAC of an Opus": (MP3, [(".opus", "-b:a 96k"), *FLAC]),
    "FLAC of a second AAC": ([(".m4a", "-b:a 128k")], [(".m4a", "-b:a 128k"), *FLAC]),
    "FLAC of a second Opus": ([(".opus", "-b:a 64k")], [(".opus", "-b:a 64k"), *FLAC]),
    "FLAC of a second Vorbis": ([(".ogg", "-q:a 4")], [(".ogg", "-q:a 4"), *FLAC]),
    "FLAC of a Vorbis's AAC": ([(".ogg", "-q:a 4")], [(".m4a", "-b:a 160k"), *FLAC]),
    "bloated from a re-encode": (MP3, [(".m4a", "-b:a 128k"), (".mp3", "-b:a 256k")]),
    "FLAC of a bloated MP3": (MP3, [(".mp3", "-b:a 256k"), *FLAC]),
    "bloated": (MP3, [(".mp3", "-b:a 320k")]),
    "a little heavier": (MP3, [(".mp3", "-b:a 160k")]),
    "Opus as a heavier MP3": ([(".opus", "-b:a 96k")], [(".mp3", "-b:a 128k")]),
    "heavier AAC": ([(".mp3", "-b:a 96k")], [(".m4a", "-b:a 128k")]),
    "bloated from a poorer one": ([(".ogg", "-q:a 5")], [None, (".mp3", "-b:a 96k"), (".mp3", "-b:a 320k")]),
    "upsampled": (FLAC, [(".flac", "-ar 96000 -sample_fmt s32")]),
    "padded to 24 bits": (FLAC, [(".wav", "-c:a pcm_s24le")]),
    "normalised at 24 bits": (FLAC, [(".flac", "-af volume=0.7 -sample_fmt s32")]),
    "as WAV": (FLAC, [(".wav", "")]),
    "padded with silence": (FLAC, [(".flac", "-af apad=pad_dur=2")]),
    "muffled FLAC": (MP3, [None, (".wav", "-ar 11025"), (".flac", "-ar 44100")]),
    "mono FLAC": (MP3, [None, (".flac", "-ac 1")]),
    "clipped FLAC": (MP3, [None, (".flac", "-af aeval='clip(val(ch),-0.05,0.05)':c=same")]),
    "FLAC with a gap": (MP3, [None, (".flac", f"-af volume=0:{MIDDLE.format(4.1)}")]),
    "FLAC that ends early": (MP3, [None, (".flac", "-t 9.7")]),
    "remastered FLAC": (MP3, [None, (".flac", "-af bass=g=2,acompressor=threshold=0.03")]),
    "cut down from 24 bits": ([(".flac", "-af volume=0.9 -sample_fmt s32")], FLAC),
}
# The tone of a room, so that no edit falls on silence and changes nothing.
MASTERING = "-ar", 44100, "-ac", 2, "-af", with_sound("anoisesrc=c=pink:a=0.01:seed=2", 0, 12)
NEED_STEREO = {*STEREO_WORKS, "mono FLAC"}


def ffmpeg(*arguments):
    subprocess.run(["ffmpeg", "-v", "error", "-y", *map(str, arguments)], check=True)


def is_stereo(path):
    """Whether its channels differ."""
    difference = ["-t", "10", "-af", "aformat=cl=stereo,pan=mono|c0=c0-c1,volume=-30dB", "-f", "u8", "-"]
    return len(set(subprocess.check_output(["ffmpeg", "-v", "error", "-i", path, *difference]))) > 2


def make_case(recording, name, folder):
    """The two files."""

    def made(source, steps, stem):
        for number, (suffix, options) in enumerate(steps, 1):
            target = folder / f"{stem}{suffix}" if number == len(steps) else Path(scratch, f"{number}{suffix}")
            ffmpeg("-i", source, *options.split(), target)
            source = target
        return source

    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        master = Path(scratch, "master.wav")
        ffmpeg("-ss", 2, "-i", recording, "-t", 10, "-vn", "-map_metadata", -1, *MASTERING, master)
        first, steps = made(master, CASES[name][0], "first"), CASES[name][1]
        return first, made(first, steps, "second") if steps[0] else made(master, steps[1:], "second")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("recordings", type=Path)
    parser.add_argument("--each", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", default=CASES, choices=CASES, metavar="NAME")
    arguments = parser.parse_args()
    every = sorted(arguments.recordings.iterdir())
    stereo = list(filter(is_stereo, every)) if NEED_STEREO.intersection(arguments.only) else []
    with tempfile.TemporaryDirectory() as scratch, Library(Path(scratch, "library.sqlite")) as library:
        top, cases = Path(scratch, "recordings").resolve(), {}
        for name in arguments.only:
            rng = random.Random(f"{name}{arguments.seed}")
            chosen = rng.sample(stereo if name in NEED_STEREO else every, arguments.each)
            cases[name] = {path.stem: make_case(path, name, top / name / path.stem) for path in chosen}
        add_folder(library, top)
        set_media(library, [top], ("audio",))
        scan(library, Job())
        inventory = library.inventory()
        with Workers(library.settings().workers, Job()) as workers:
            for name, pairs in cases.items():
                counts = Counter()
                for source, paths in pairs.items():
                    pair = list(map(inventory.file_at, paths))
                    is_matched = all(pair) and pair[1].content in inventory.partners(pair[0].content)
                    result = outcome(library, workers, inventory, *pair) if is_matched else "not matched"
                    is_wrong = result == "source dropped" or (result == "copy dropped" and name in WORKS)
                    counts[f"WRONG: {result}, {source}" if is_wrong else result] += 1
                print(f"{name:26}", *(f"{result} {count};" for result, count in sorted(counts.items())), flush=True)


if __name__ == "__main__":
    main()
