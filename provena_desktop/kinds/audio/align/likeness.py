"""Laying two sketches over each other, to hear how far two sounds agree beyond their landmarks."""

import math
from typing import NamedTuple

import numpy as np

from provena_desktop.kinds.audio.align.subject import Line, Subject
from provena_desktop.kinds.audio.fingerprint.fingerprint import (
    BANDS,
    BANDS_AN_OCTAVE,
    DECIBELS_A_LEVEL,
    MOMENT,
    Floats,
    Mask,
)
from provena_desktop.model.spans import Span

# Moments that have one gain for each band, about two minutes. Fewer forgive more changes of tone.
_BLOCK = 2048
# Decibels below a moment's loudest band, and below the loudest of all, at which encoders put what they like.
_MASKED, _INAUDIBLE = 30.0, 50.0
# A band that lost this many decibels more than most was filtered out, as by a telephone.
_FILTERED = 15.0
# Decibels by which a compressor or a fade may move the level from moment to moment. Higher values forgive more.
_RIDING = 12.0
# Moments over which the slow part of a band's level is taken. What is left is its *movement*.
_SLOW = 9
_MIDDLE = 0.375  # of a moment, since its first frame is centred on its start


class Likeness(NamedTuple):
    """How two sketches compare, for each moment of `a` from the `first`. All levels are in decibels."""

    first: int
    misfit: Floats
    """What no change of level or tone explains."""
    level: Floats
    """By how much `b` is louder."""
    is_quiet: Mask
    tone: Floats
    """For each band, by how much `b` is louder."""
    movement: float
    """The correlation of how the bands rise and fall."""
    variety: float
    """How far the bands move in other ways than all together, as those of a click or a beep do."""


def compare_sketches(a: Subject, b: Subject, line: Line, span: Span) -> Likeness:
    first = min(int(span.start / MOMENT), len(a.sketch) - 1)
    moments = np.arange(first, min(max(math.ceil(span.end / MOMENT), first + 1), len(a.sketch)))
    blocks = [_compare(a, b, line, some) for some in np.array_split(moments, -(-len(moments) // _BLOCK))]
    if len(blocks) == 1:
        return blocks[0]
    _, misfits, levels, are_quiet, tones, movements, varieties = zip(*blocks, strict=True)
    each_moment = np.concatenate(misfits), np.concatenate(levels), np.concatenate(are_quiet)
    return Likeness(first, *each_moment, np.median(tones, axis=0), float(np.mean(movements)), max(varieties))


def _compare(a: Subject, b: Subject, line: Line, moments: "np.typing.NDArray[np.intp]") -> Likeness:
    own = a.sketch[moments] * np.float32(DECIBELS_A_LEVEL)
    other, has_band = _laid(b, line, moments)
    loudest = own.max(axis=1)
    is_loud = loudest >= loudest.max() - _MASKED
    tone = _typical((other - own)[is_loud])
    is_heard = has_band & (np.abs(tone - np.sort(tone)[BANDS // 2]) < _FILTERED)
    is_heard[tone.argsort()[BANDS // 2]] = True
    own, other = own[:, is_heard], (other - tone)[:, is_heard]
    loudest = np.maximum(own.max(axis=1), other.max(axis=1))
    bottom = max(float(own.max()) - _INAUDIBLE, 6.0)
    floor = np.maximum(loudest - _MASKED, bottom)[:, None]
    differences = np.maximum(other, floor) - np.maximum(own, floor)
    riding = smoothed(differences.mean(axis=1), 3).clip(-_RIDING, _RIDING)
    misfit = np.abs(differences - riding[:, None]).mean(axis=1)
    level = riding + np.sort(tone)[BANDS // 2]

    moving, others = (_movement(np.maximum(each, np.maximum(each.max(axis=1) - _MASKED, bottom)[:, None])) for each in (own, other))
    movement = np.vdot(moving, others) / math.sqrt(max(np.vdot(moving, moving) * np.vdot(others, others), 1e-6))
    ways = np.linalg.eigvalsh(moving.T @ moving)
    variety = math.sqrt(max(ways[:-2].sum(), 0) / moving.size)
    return Likeness(int(moments[0]), misfit, level, loudest < bottom + 6, tone, float(movement), variety)


def _laid(b: Subject, line: Line, moments: "np.typing.NDArray[np.intp]") -> tuple[Floats, Mask]:
    """The sketch of `b` at these moments and the pitches of `a`, and which bands it has there."""
    rows = (line.offset / MOMENT + line.stretch * (moments + _MIDDLE) - _MIDDLE).clip(0, len(b.sketch) - 1)
    before, onward = rows.astype(int), (rows % 1).astype(np.float32)[:, None]
    levels = b.sketch[before] * (1 - onward) + b.sketch[np.minimum(before + 1, len(b.sketch) - 1)] * onward
    bands = np.arange(BANDS) + BANDS_AN_OCTAVE * math.log2(line.pitch)
    blend = np.maximum(1 - np.abs(np.arange(BANDS)[:, None] - bands.clip(0, BANDS - 1)), 0) * DECIBELS_A_LEVEL
    return levels @ blend.astype(np.float32), (bands > -0.2) & (bands < BANDS - 0.8)


def _typical(values: Floats) -> Floats:
    """The mean of each column's middle half: a median that is finer than the steps between levels."""
    quarter = len(values) // 4
    return np.asarray(np.sort(values.T, axis=1)[:, quarter : len(values) - quarter].mean(axis=1))


def _movement(levels: Floats) -> Floats:
    return levels - smoothed(levels, _SLOW)


def smoothed(values: Floats, rows: int) -> Floats:
    """The mean over an odd number of rows."""
    padded = values[np.arange(-(rows // 2) - 1, len(values) + rows // 2).clip(0, len(values) - 1)]
    sums = padded.cumsum(axis=0, dtype=np.float64)
    return ((sums[rows:] - sums[:-rows]) / rows).astype(np.float32)
