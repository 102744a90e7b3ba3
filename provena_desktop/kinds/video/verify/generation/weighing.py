"""Adding up the evidence of generation, in points. Points above zero say that side `a` is the later one."""

from collections.abc import Sequence

import numpy as np

from provena_desktop.kinds.video.verify.generation.signs import Signs
from provena_desktop.model.match import Change, Match

REFRAMINGS = frozenset({Change.CROPPED, Change.BARS})

# Points that name a side. Lower values name a side more often, and more often wrongly.
ENOUGH = 1.3
# Points that one run may have against the verdict of the other. Higher values overrule more.
_MOST_DISSENT = 0.5

# The most points for each sign. Higher values trust it more.
_RHYTHM_POINTS = 1.5
_LOSS_POINTS = 1.5
_STILLNESS_POINTS = 0.5
_COARSENESS_POINTS = 1.0
_FINGERPRINT_POINTS = 0.6
_DETAIL_POINTS = 1.2
_REFRAMING_POINTS = 1.2

# The correlation over 64 pictures that chance gives, and how much more earns all its points. Lower values heed chance.
_CHANCE_RHYTHM = 0.08
_FULL_RHYTHM = 0.27
# The loss of contrast that earns all its points. Lower values heed smaller losses.
_FULL_LOSS = 1.2
# Each band's share of those points. The broadest follows any slip of levels, a hasty encoder fills the finest with
# blocks, and a scaler lifts the middle ones a little.
_BAND_WEIGHTS = 0.0, 0.7, 0.3, 0.0
_BAND_WEIGHTS_IF_RESIZED = 0.0, 0.25, 0.35, 0.4
# Ratio of real detail from which the sides differ in it. Lower values take noise for detail.
_MORE_DETAIL = 1.15
# The same between pictures of one size, where sharpening, grain and blocks pass for some detail.
_MORE_DETAIL_AT_ONE_SIZE = 1.7
# A difference is a filter's if a filter explains this share of it, and it moves this much contrast. Sharpening one
# side looks like blurring the other, so contrast then shows no direction. Higher values take sharpening for detail.
_FILTERED_SHARE = 0.08
_FILTERED_LOSS = 2.0
# Quantiser steps, or doublings of bytes, by which a side must be coarser for that to count. Lower values heed less.
_COARSER_QUANTISER = 5.0
_FEWER_BITS = 1.3
# Decibels of error, less its quantiser, that an encoder seldom passes. Lower values take bloated copies for sources.
_MOST_ERROR_OVER_QUANTISER = -9.0
# Decibels of error that a file with bits to spare seldom has. Lower values take bloated copies for sources.
_VISIBLE_ERROR = 10.0
# Decibels of error that are little more than rounding, and the doublings of bytes that an encoder can hardly save
# while leaving so little. A lower error, or more doublings, take bloated copies for sources.
_FAINT_ERROR = 0.0
_FAR_FEWER_BITS = 2.0
# Doublings of bytes and quantiser steps within which two files are near equals, and the share of their points that
# counts. Two encoders' habits differ by about as much as one generation does.
_EQUAL_BITS = 0.25
_EQUAL_QUANTISER = 3.0
_AMONG_EQUALS = 0.5


def later_side(match: Match, runs: Sequence[Signs]) -> int | None:
    """0 for `a` and 1 for `b`, if the runs together show that side to be the later one."""
    # A run that earns no points may still dissent, so the runs must agree before any is set aside, too.
    side = _agreed_side([_leaning(match, signs) for signs in runs])
    return side if side == _agreed_side([points(match, signs) for signs in runs]) else None


def _agreed_side(scores: list[float]) -> int | None:
    mean = sum(scores) / max(len(scores), 1)
    if abs(mean) < ENOUGH or any(score * mean < 0 and abs(score) > _MOST_DISSENT for score in scores):
        return None
    return int(mean < 0)


def points(match: Match, signs: Signs) -> float:
    """What a pair of runs counts for: nothing, if it leans against a side that may be the source of a bloated copy."""
    leaning = _leaning(match, signs)
    return 0.0 if leaning * signs.bits > 0 and _may_be_bloated(match, signs) else leaning


def _leaning(match: Match, signs: Signs) -> float:
    """The weight of what the match says and of what a pair of its runs shows."""
    is_filtered = signs.filtering > _FILTERED_SHARE and abs(signs.losses[2]) > _FILTERED_LOSS
    rhythm = signs.rhythm * np.sqrt(min(signs.pictures / 64, 1))
    total = _RHYTHM_POINTS * _within_one(np.sign(rhythm) * max(abs(rhythm) - _CHANCE_RHYTHM, 0) / _FULL_RHYTHM)
    total += _coarseness(signs) + detail_points(match) + reframing_points(match)
    # Softness is a real loss if the soft side has less real detail, and something else points to it too.
    if not is_filtered or detail_points(match) * (rhythm + _coarseness(signs) + _starvation(signs)) > 0:
        weights = _BAND_WEIGHTS_IF_RESIZED if Change.RESIZED in match.changes else _BAND_WEIGHTS
        total += _LOSS_POINTS * float(np.clip(np.divide(signs.losses, _FULL_LOSS), -1, 1) @ weights)
        total += _STILLNESS_POINTS * _within_one(signs.stillness)
        total += _FINGERPRINT_POINTS * ((Change.RE_ENCODED in match.a.edits) - (Change.RE_ENCODED in match.b.edits))
    return total * _AMONG_EQUALS if _are_near_equals(match, signs) else total


def detail_points(match: Match) -> float:
    least = _MORE_DETAIL if Change.RESIZED in match.changes else _MORE_DETAIL_AT_ONE_SIZE
    return _DETAIL_POINTS * ((match.detail > least) - (match.detail < 1 / least))


def reframing_points(match: Match) -> float:
    return _REFRAMING_POINTS * (bool(match.a.edits & REFRAMINGS) - bool(match.b.edits & REFRAMINGS))


def _coarseness(signs: Signs) -> float:
    """Points against the coarser side, unless the finer one is close enough to it to be its bloated copy."""
    if not signs.quantisers:
        return _starvation(signs)
    gap = signs.quantisers[0] - signs.quantisers[1]
    counts = abs(gap) > _COARSER_QUANTISER and signs.error - min(signs.quantisers) > _MOST_ERROR_OVER_QUANTISER
    return _COARSENESS_POINTS * float(np.sign(gap)) * counts


def _starvation(signs: Signs) -> float:
    """Points against the side with far fewer bits, if the sides visibly differ."""
    counts = abs(signs.bits) > _FEWER_BITS and signs.error > _VISIBLE_ERROR
    return _COARSENESS_POINTS * float(np.sign(signs.bits)) * counts


def _may_be_bloated(match: Match, signs: Signs) -> bool:
    """Whether the far heavier side shows next to nothing that the lighter lacks, as a bloated copy of it would."""
    shows_more = max(detail_points(match) * signs.bits, reframing_points(match) * signs.bits) > 0
    return abs(signs.bits) > _FAR_FEWER_BITS and signs.error < _FAINT_ERROR and not shows_more


def _are_near_equals(match: Match, signs: Signs) -> bool:
    one, other = signs.quantisers or (0, 0)
    is_alike = abs(signs.bits) < _EQUAL_BITS and abs(one - other) < _EQUAL_QUANTISER
    return is_alike and match.changes <= {Change.RE_ENCODED, Change.TRIMMED}


def _within_one(value: float) -> float:
    return float(np.clip(value, -1, 1))
