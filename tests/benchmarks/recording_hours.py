"""Indexes and matches ever more hours of made-up fingerprints, to see how the time grows.

    python tests/benchmarks/recording_hours.py [--hours 10 100]

Half are music, on one scale and a steady beat, whose keys meet by chance far more often than those of speech do.
One in twenty is an excerpt of another. Making the fingerprints is not timed.
"""

import argparse
import time

import numpy as np

from provena_desktop.index.sounds.landmarks import RANKS, TICKS_A_SECOND, Landmarks
from provena_desktop.index.sounds.table import Table
from provena_desktop.index.sounds.voting import propose
from provena_desktop.kinds.audio.fingerprint.fingerprint import BANDS, MOMENT, Fingerprint
from provena_desktop.kinds.audio.indexing import landmarks
from provena_desktop.kinds.steps import compare
from provena_desktop.model.content import Facts, Fingerprinted
from provena_desktop.model.thresholds import Thresholds

SECONDS = 240
COPY_EVERY = 20
SCALE = np.array([0, 2, 4, 5, 7, 9, 11])


def made_up(seed):
    random, count = np.random.default_rng(seed), SECONDS * RANKS
    times, octaves = random.uniform(0, SECONDS - 1, count), random.normal(random.uniform(8.7, 10), 1.1, count)
    octaves = np.where((octaves < 7.25) | (octaves > 11.85), random.uniform(7.25, 11.85, count), octaves)
    if seed % 2:
        beat, key = random.uniform(0.1, 0.25), random.integers(12)
        times = np.round(times / beat) * beat + random.gamma(2, 0.015, count)
        notes = np.log2(110) + ((SCALE + key) / 12 + np.arange(-1, 6)[:, None]).ravel()
        is_note = random.random(count) < 0.7  # the rest are drums, voices and overtones off the scale
        octaves = np.where(is_note, notes[notes.searchsorted(octaves)] + random.normal(0, 0.002, count), octaves)
    ticks = np.sort(np.rint(times * TICKS_A_SECOND).astype(np.int32))
    peaks = Landmarks(ticks, np.rint(2**octaves).astype(np.int32), random.integers(0, RANKS, count, np.uint8))
    return Fingerprint(SECONDS, peaks, random.normal(35, 2, (round(SECONDS / MOMENT), BANDS)).astype(np.uint8))


def excerpt(whole):
    start = round(500 * MOMENT * TICKS_A_SECOND)
    ticks, pitches, ranks = (each[whole.landmarks.ticks >= start] for each in whole.landmarks)
    stays = np.random.default_rng(0).random(len(ticks)) < 0.85
    peaks = Landmarks(ticks[stays] - start, pitches[stays], ranks[stays])
    return Fingerprint(SECONDS - 500 * MOMENT, peaks, whole.sketch[500:])


def run(hours):
    count = round(hours * 3600 / SECONDS)
    prints = (excerpt(made_up(n // 2 - 1)) if n % COPY_EVERY == COPY_EVERY - 1 else made_up(n) for n in range(count))
    contents = [Fingerprinted(serial, Facts(), each.pack()) for serial, each in enumerate(prints)]
    began = time.process_time()
    sounds = [(content.content, landmarks(content.packed)) for content in contents]
    proposals = propose(sounds, [table := Table.of(sounds)])
    proposed = time.process_time()
    found = [each for each in proposals if compare(contents[each.query], contents[each.target], Thresholds())]
    spent = time.process_time() - began
    false = sum(each.query % COPY_EVERY != COPY_EVERY - 1 for each in found)
    pairs = f"{len(proposals)} candidates, {len(found) - false} of {count // COPY_EVERY} copies, {false} false"
    print(f"{hours:g} hours: {spent:.1f} CPU s, {proposed - began:.1f} in the index of {len(table):,} rows; {pairs}")
    return spent / hours


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--hours", type=float, nargs="+", default=[10, 100])
    costs = [run(hours) for hours in parser.parse_args().hours]
    print(f"An hour costs {costs[-1] / costs[0]:.2f} times as much in the largest as in the smallest")


if __name__ == "__main__":
    main()
