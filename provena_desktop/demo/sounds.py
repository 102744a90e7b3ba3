"""Made-up music and speech. The same seed gives the same sound, and a longer one starts like a shorter one."""

import numpy as np
from numpy.typing import NDArray

from provena_desktop.media.channels import Samples

RATE = 44_100
_SCALE = np.array([0, 2, 3, 5, 7, 9, 10, 12, 14, 15, 17, 19])
_VOWELS = np.array([(730, 1090, 2440), (270, 2290, 3010), (300, 870, 2240), (530, 1840, 2480), (570, 840, 2410)])


def music(seed: int, seconds: float, rate: int = RATE) -> Samples:
    """In stereo: a bass, a tune and a descant, each in its own place, over a brushed drum."""
    mix = np.zeros((2, round(seconds * rate)), np.float32)
    key, beat = np.random.default_rng([seed, 0]).uniform((80, 0.14), (130, 0.2))
    for voice, (octave, left) in enumerate(((1, 0.5), (4, 0.8), (8, 0.25), (0, 0.6)), 1):
        random, start = np.random.default_rng([seed, voice]), 0.0
        while start < seconds:
            length = beat * random.choice([1, 1, 2, 3]) * random.uniform(0.95, 1.05)
            age = np.arange(round(length * rate), dtype=np.float32) / rate
            angle = age * np.float32(2 * np.pi * key * octave * 2 ** (random.choice(_SCALE) / 12))
            if octave:
                note = sum(np.sin(angle * overtone) * random.uniform(0.3, 1) / overtone for overtone in range(1, 5))
            else:
                note = 0.25 * random.standard_normal(len(age), np.float32) * np.exp(-30 * age)
            note *= random.uniform(0.08, 0.2) * np.minimum(np.minimum(age, length - age) * 150, 1) * np.exp(-4 * age)
            _add(mix, round(start * rate), np.outer((left, 1 - left), note))
            start += length
    return mix


def speech(seed: int, seconds: float, rate: int = RATE) -> Samples:
    """In mono: syllables of a gliding voice, with pauses, in a quiet room."""
    mix = 3e-4 * np.random.default_rng([seed, 5]).standard_normal((1, round(seconds * rate)), np.float32)
    random, start = np.random.default_rng([seed, 6]), 0.0
    pitch = random.uniform(100, 220)
    while start < seconds:
        length = random.uniform(0.12, 0.3)
        first, last = random.uniform(0.8, 1.3, 2)
        pitches = pitch * np.linspace(first, last, round(length * rate), dtype=np.float32)
        angle = np.cumsum(pitches) * np.float32(2 * np.pi / rate)
        formants = random.choice(_VOWELS) * random.uniform(0.9, 1.1, 3)
        overtones = np.arange(1, int(3600 / pitch))
        weights = (1 / (1 + ((overtones[:, None] * pitches.mean() - formants) / 120) ** 2)).sum(axis=1) / overtones**0.5
        syllable = weights.astype(np.float32) @ np.sin(np.outer(overtones.astype(np.float32), angle))
        syllable += 0.03 * random.standard_normal(len(angle), np.float32)
        _add(mix, round(start * rate), random.uniform(0.1, 0.25) * np.hanning(len(angle)) ** 0.5 * syllable[None])
        start += length + random.choice([0, 0, 0.03, 0.08, 0.3])
    return mix


def _add(mix: Samples, start: int, sound: NDArray[np.floating]) -> None:
    room = mix[:, start : start + sound.shape[1]]
    room += sound[:, : room.shape[1]]
