"""Laying two sketches over each other, to hear how far two sounds agree beyond their landmarks."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from provena_desktop.kinds.audio.align.seeds import middle_of
from provena_desktop.kinds.audio.align.subject import Line, Subject
from provena_desktop.kinds.audio.fingerprint.fingerprint import (
    BANDS,
    BANDS_AN_OCTAVE,
    DECIBELS_A_LEVEL,
    MOMENT,
    Floats,
    Mask,
    Seconds,
)
from provena_desktop.kinds.sound_check.smoothing import smoothed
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
# Bands by which a pitch must move before both sketches are blurred, and the bands over which they are.
_LEAST_MOVE, _BLUR = 0.03, 0.7
_QUIET = 6.0  # above the inaudible
_BANDS_OF_A_TONE = 3
_MIDDLE = 0.375  # of a moment, since its first frame is centred on its start


class Likeness(NamedTuple):
    """How two sketches compare around a stretch that they share. All levels are in decibels."""

    first: int
    """The moment of `a` at which the next three start."""
    misfit: Floats
    """What no change of level or tone explains."""
    liveliness: Floats
    """How far the bands of `a` rise and fall."""
    is_quiet: Mask
    typical_misfit: float
    """This and the rest are of the shared stretch alone."""
    level: float
    """By how much `b` is louder."""
    riding: float
    """How much that varies, as it does under a compressor."""
    tone: float
    """How much it differs from band to band."""
    movement: float
    """The correlation of how the bands rise and fall."""
    variety: float
    """How far the bands move in other ways than all together, as those of a click or a beep do."""
    purity: float
    """The share of the sound that is one pure tone."""
    fullness: float
    """The share of the moments that have sound."""


def compare_sketches(a: Subject, b: Subject, line: Line, shared: Span, around: Span) -> Likeness:
    """Levels are matched over `shared`, and the misfit is measured over all of `around`."""
    inner, outer = _moments(a, shared), _moments(a, around)
    edges = np.linspace(inner.start, inner.stop, math.ceil(len(inner) / _BLOCK) + 1).astype(int).tolist()
    starts, ends = [min(outer.start, inner.start), *edges[1:-1]], [*edges[1:-1], max(outer.stop, inner.stop)]
    blocks = [
        _compare(a, b, line, np.arange(start, end), slice(edges[block] - start, edges[block + 1] - start))
        for block, (start, end) in enumerate(zip(starts, ends, strict=True))
    ]
    if len(blocks) == 1:
        return blocks[0]
    _, misfits, livelinesses, are_quiet, *figures = zip(*blocks, strict=True)
    each_moment = np.concatenate(misfits), np.concatenate(livelinesses), np.concatenate(are_quiet)
    return Likeness(starts[0], *each_moment, *np.median(figures, axis=1).tolist())


def _moments(a: Subject, span: Span) -> range:
    first = min(int(span.start / MOMENT), len(a.sketch) - 1)
    return range(first, min(max(math.ceil(span.end / MOMENT), first + 1), len(a.sketch)))


def _compare(a: Subject, b: Subject, line: Line, moments: NDArray[np.intp], shared: slice) -> Likeness:
    own = a.sketch[moments] * np.float32(DECIBELS_A_LEVEL)
    other, places = _at(b, line, moments), np.arange(BANDS, dtype=float)
    is_pure = (own > own.max(axis=1)[:, None] - _MASKED).sum(axis=1) <= _BANDS_OF_A_TONE
    if is_moved := abs(moved := BANDS_AN_OCTAVE * math.log2(line.pitch)) > _LEAST_MOVE:
        own, other = _blurred(own, places), _blurred(other, places + moved)
    has_band = np.abs(places + moved / 2 - (BANDS - 1) / 2) < BANDS / 2 - is_moved
    is_loud = (loudest := own[shared].max(axis=1)) >= loudest.max() - _MASKED
    gains, usual = _typical((other - own)[shared][is_loud]), own[shared][is_loud].mean(axis=0)
    is_strong = has_band & (usual >= usual[has_band].max() - _MASKED)
    level = middle_of(gains[is_strong])
    is_heard = has_band & (np.abs(gains - level) < _FILTERED)
    own, other = own[:, is_heard], (other - gains)[:, is_heard]

    bottom = max(float(own[shared].max()) - _INAUDIBLE, _QUIET)
    floors = [np.maximum(each.max(axis=1) - _MASKED, bottom)[:, None] for each in (own, other)]
    floor, is_quiet = np.maximum(*floors), np.maximum(own, other).max(axis=1) < bottom + _QUIET
    # Smoothing cancels most of the error of moments that fall between those of the other sketch.
    differences = smoothed(np.maximum(other, floor) - np.maximum(own, floor), 3)
    riding = differences.mean(axis=1).clip(-_RIDING, _RIDING)
    misfit = np.abs(differences - riding[:, None]).mean(axis=1)

    lively = _movement(np.maximum(own, floors[0]))
    moving, others = lively[shared], _movement(np.maximum(other, floors[1]))[shared]
    return Likeness(
        int(moments[0]),
        misfit,
        np.abs(lively).mean(axis=1),
        is_quiet,
        typical_misfit=middle_of(misfit[shared][is_loud]),
        level=level,
        riding=float(smoothed(riding[shared][is_loud], _SLOW).std()),
        tone=float(np.ptp(smoothed(gains[is_strong], 3))),
        movement=float(np.vdot(moving, others) / math.sqrt(np.vdot(moving, moving) * np.vdot(others, others) + 1e-6)),
        variety=math.sqrt(max(np.linalg.eigvalsh(moving.T @ moving)[:-2].sum(), 0) / moving.size),
        purity=float(is_pure[shared][is_loud].mean()),
        fullness=float(is_loud.mean()),
    )


def _at(b: Subject, line: Line, moments: NDArray[np.intp]) -> Floats:
    """The decibels of `b` at these moments of `a`."""
    rows = (line.offset / MOMENT + line.stretch * (moments + _MIDDLE) - _MIDDLE).clip(0, len(b.sketch) - 1)
    before, onward = rows.astype(int), (rows % 1).astype(np.float32)[:, None]
    levels = b.sketch[before] * (1 - onward) + b.sketch[np.minimum(before + 1, len(b.sketch) - 1)] * onward
    return np.asarray(levels * np.float32(DECIBELS_A_LEVEL))


def _blurred(decibels: Floats, bands: Seconds) -> Floats:
    """Wider bands, around any places. A note that moves between narrow bands changes them too much to compare."""
    weights = np.exp(-0.5 * ((np.arange(BANDS)[:, None] - bands) / _BLUR) ** 2)
    return np.asarray(10 * np.log10(10 ** (decibels / 10) @ (weights / weights.sum(axis=0)).astype(np.float32)))


def _typical(values: Floats) -> Floats:
    """The mean of each column's middle half: a median that is finer than the steps between levels."""
    quarter = len(values) // 4
    return np.asarray(np.sort(values.T, axis=1)[:, quarter : len(values) - quarter].mean(axis=1))


def _movement(levels: Floats) -> Floats:
    return levels - smoothed(levels, _SLOW)
