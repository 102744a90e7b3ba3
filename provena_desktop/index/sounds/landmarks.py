"""A sound's landmarks, and the keys that small groups of them make.

A *triplet's* key holds pitches and delays as they are, so it outlasts noise but not a change of speed. A *quad's* key
holds only their ratios, which neither speed nor tempo changes, and has a fourth landmark to make up the bits.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

TICKS_A_SECOND = 250
RANKS = 20
"""Landmarks that are kept of each second. More find a sound under louder noise, and take more disk."""

Ints = NDArray[np.int32]
Words = NDArray[np.uint32]

# The landmarks that follow a group's first, and the ticks after it, from which the others are chosen. A longer reach
# makes keys rarer, and the shortest match longer.
_FOLLOWERS = 32
_NEAREST, _FARTHEST = 12, 400
# The cells to which a key rounds. Larger cells outlast more distortion, and meet more often by chance.
_HERTZ_A_CELL = 20
_TICKS_A_CELL = 24
_CELLS_AN_OCTAVE = 24
_CELLS_OF_A_QUAD = 10
_ANCHORS_AT_ONCE = 8192
_NO_FOLLOWER = np.int16(RANKS * _FOLLOWERS)


class Landmarks(NamedTuple):
    """The peaks of a sound's spectrogram, in order of time."""

    ticks: Ints
    pitches: Ints
    """In hertz."""
    ranks: NDArray[np.uint8]
    """How many stronger peaks lie within half a second. It is less than `RANKS`."""


class Density(NamedTuple):
    """How many keys are made. Higher values find fainter copies; they cost disk if stored, and time if asked."""

    ranks: int
    """Only landmarks of a lower rank start a group."""
    for_triplets: int
    """The strongest followers, of which every two make a triplet."""
    for_quads: int
    leeway: float = 0.0
    """Octaves by which a quad may have moved. Its key names the octave of its first landmark."""


# The strongest groups of one sound are nearly always among the fairly strong groups of its copy. So few are stored,
# and many are asked for.
STORED = Density(7, 3, 3)
ASKED = Density(12, 6, 6, 0.24)


class Keys(NamedTuple):
    """Keys, each with the place among the landmarks of its group's first. A quad's key is odd, a triplet's even."""

    keys: Words
    anchors: Ints


def keys_of(landmarks: Landmarks, density: Density, first: int = 0, end: int | None = None) -> Keys:
    """The keys of the groups that start at the landmarks from `first` to `end`."""
    ticks, pitches, ranks = (each[first : None if end is None else end + _FOLLOWERS] for each in landmarks)
    anchors = np.flatnonzero(ranks[: None if end is None else end - first] < density.ranks).astype(np.int32)
    followers, is_real = _strongest_followers(ticks, ranks, anchors, density.for_triplets)
    delays = np.maximum(ticks[followers] - ticks[anchors, None], 1)

    cells = pitches // _HERTZ_A_CELL
    legs = _scrambled(cells[followers] + ((delays - _NEAREST) // _TICKS_A_CELL << 10) + (cells[anchors, None] << 20))
    one, other = np.triu_indices(density.for_triplets, 1)
    triplets, is_triplet = (legs[:, one] + legs[:, other]) & np.uint32(0xFFFFFFFE), is_real[:, other]

    octaves = np.log2(pitches, dtype=np.float32)
    steps = np.rint(_CELLS_AN_OCTAVE * (octaves[followers] - octaves[anchors, None])).astype(np.int32)
    steps += 512
    trios = np.array(list(combinations(range(density.for_quads), 3))).T
    own = [delays[:, each].astype(np.float32) for each in trios]
    scale = _CELLS_OF_A_QUAD / np.maximum(np.maximum(own[0], own[1]), own[2])
    parts = [
        _scrambled(steps[:, each] + (np.rint(delay * scale).astype(np.int32) << 10))
        for each, delay in zip(trios, own, strict=True)
    ]
    shapes, is_quad = parts[0] + parts[1] + parts[2], is_real[:, trios[2]]
    low, high = ((octaves[anchors, None] + way * density.leeway).astype(np.int32) for way in (-1, 1))
    groups = [(triplets, is_triplet)]
    for octave, is_made in (low, is_quad), (high, is_quad & (high > low)):
        groups.append(((shapes + _scrambled(octave << 20)) | np.uint32(1), is_made))

    starts = [np.repeat(anchors + first, is_made.sum(axis=1)) for _, is_made in groups]
    return Keys(np.concatenate([keys[is_made] for keys, is_made in groups]), np.concatenate(starts))


def keys_in_runs(landmarks: Landmarks, density: Density) -> Iterator[Keys]:
    """All of a sound's keys, a few minutes' worth at a time."""
    for first in range(0, len(landmarks.ticks), _ANCHORS_AT_ONCE):
        yield keys_of(landmarks, density, first, first + _ANCHORS_AT_ONCE)


def _strongest_followers(
    ticks: Ints, ranks: NDArray[np.uint8], anchors: Ints, count: int
) -> tuple[Ints, NDArray[np.bool_]]:
    """Their places for each anchor, strongest first, and whether there is one in each place."""
    padding = np.zeros(_FOLLOWERS + 1, np.int16)
    delays = sliding_window_view(np.concatenate([ticks, padding]), _FOLLOWERS)[anchors + 1] - ticks[anchors, None]
    order = sliding_window_view(np.concatenate([ranks, padding]), _FOLLOWERS)[anchors + 1]
    order = order * np.int16(_FOLLOWERS) + np.arange(_FOLLOWERS, dtype=np.int16)
    order[(delays < _NEAREST) | (delays >= _FARTHEST)] = _NO_FOLLOWER
    best = np.sort(order.astype(np.int32), axis=1)[:, :count]
    is_real = best < _NO_FOLLOWER
    return anchors[:, None] + (best % _FOLLOWERS + 1) * is_real, is_real


def _scrambled(values: Ints) -> Words:
    """Numbers that look random, so that their sum names a set of them in any order."""
    words = values.astype(np.uint32) * np.uint32(0x9E3779B1)
    words ^= words >> 15
    words *= np.uint32(0x85EBCA6B)
    words ^= words >> 13
    return words
