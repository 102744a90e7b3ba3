"""Which side of a match has the finer picture, and which is the later, lossier generation.

Encoding and scaling take fine contrast away, and never add any that is real. So the two sides' spectra are compared
once their coarse contrast, which a grade changes, has been levelled.
"""

from typing import NamedTuple

import numpy as np

from provena_desktop.kinds.video.align.subject import Samples, Subject, Times
from provena_desktop.kinds.video.align.trace import Trace
from provena_desktop.kinds.video.fingerprint.detail import BANDS_PER_OCTAVE, CYCLES, LEVELS_PER_DECIBEL
from provena_desktop.model.content import Facts
from provena_desktop.model.framing import Rect, Turn

# The most seconds of a match whose spectra are compared. More are steadier, and slower.
_MOST_SECONDS = 256
# Ratio of detail above which the softer side counts as the later one. Lower values mistake noise for detail.
_SAME_DETAIL = 1.15
# Log ratio of pixels along a side below which two pictures are one size. Higher values overlook slight scaling.
_SAME_SIZE = 0.03
# Ratio of blockiness above which a side's extra contrast may be blocks. Lower values mistake detail for blocks.
_BLOCKIER = 1.25

# Ranges of the spectrum, from coarse to fine, in octaves below the finest that both sides' pixels can hold:
_FINEST = 0.9, 0.35  # where noise and blocks lie
_FINE = 1.5, 0.9
_MIDDLING = 2.2, 0.9
_STRONG = 3.0, 1.5  # an encoder takes a little from these, and its noise is too faint to make up for that

# The next nine are in decibels. A band at 0 holds nothing, and one at 40 a variance of one luma level.

# Level above which a band holds detail that shows. Lower values count fainter detail, and noise.
_VISIBLE = 31.0
# Drop in level that means detail was lost. Lower values count milder softening.
_LOST = 4.0
# Fall over about an octave below which a spectrum is a flat floor of noise. Higher values take more detail for noise.
_LEVEL = 3.0
# Fall over the octave in which an enlarged picture runs out of detail. Lower values take soft sources for upscales.
_CLIFF = 7.5
# Least loss of detail that marks a side as the later one. Lower values name a side on weaker evidence.
_LEAST_LOSS = 0.03
# Scatter of that loss between seconds below which a copy is faithful. Higher values count more copies as faithful.
_FAITHFUL = 0.1
# Least lead in the finest bands that can be an encoder's artefacts. Lower values suspect smaller leads.
_LEAST_ARTEFACTS = 0.4
# The lead in the fine bands that blocks alone can explain. Higher values mistake a blocky source for the copy.
_MOST_FROM_BLOCKS = 1.4
# The most lead that real detail has in the finest bands, for each decibel in the strong ones. Lower values mistake
# detail for artefacts.
_DETAIL_AT_FINEST = 3.5
# Loss that shows even through a grade, or when different frames were measured. Lower values mistake those for a loss.
_PLAIN_LOSS = 0.8

# Bits that each codec needs for what H.264 does with one. The others are older, or code each frame alone.
_BITS_NEEDED = {"h264": 1.0, "hevc": 0.7, "vp9": 0.7, "av1": 0.55, "vvc": 0.5, "vp8": 1.1}
_OTHER_BITS_NEEDED = 1.8
# Ratio of bit rates, allowing for the codecs, below which a side has fewer bits. Higher values heed smaller gaps.
_FEWER_BITS = 0.85
# Ratio below which a side's flat finest bands are put down to its encoder's noise. Higher values do so more often.
_FEW_BITS = 0.6
# Ratio above which a side has too many bits for its encoder to have left artefacts. Lower values clear more sides.
_FAR_MORE_BITS = 2.5
# Ratio by which the other side must have more bits for the test of artefacts to be skipped, as it may be a bloated re-
# encode. Lower values skip it more often.
_BLOATED = 4.0


class Generation(NamedTuple):
    """How the two sides of a match compare in size and detail, and which came from the other."""

    pixels: float
    """Pixels of `b` for each of `a`, along a side of the shared picture."""
    detail: float
    """The finest real detail in `b`, as a multiple of that in `a`."""
    later: int | None
    """0 for `a` and 1 for `b`, if one of them evidently came from the other."""


class _Spectrum(NamedTuple):
    """Contrast from coarse to fine along one direction of the shared picture, by octaves of cycles across it."""

    octaves: Times
    decibels: Times
    """For each second and band."""
    limit: float
    """The finest that its pixels can hold."""

    def between(self, coarse: float, fine: float) -> Times:
        """Each second's level over a range of octaves."""
        return np.asarray(self.at(np.linspace(coarse, fine, 9)).mean(axis=1))

    def at(self, octaves: Times) -> Times:
        """The level at each of these places, for each second."""
        places = np.clip(octaves, self.octaves[0], self.octaves[-1])
        return np.asarray(self.decibels @ np.maximum(1 - np.abs(self.octaves[:, None] - places) * BANDS_PER_OCTAVE, 0))

    def fall(self, coarse: float, fine: float) -> float:
        levels = self.at(np.array([coarse, min(fine, self.limit - 0.35)])).mean(axis=0)
        return float(levels[0] - levels[1])

    @property
    def reach(self) -> float:
        """The finest detail that shows."""
        visible = self.octaves[self.decibels.mean(axis=0) > _VISIBLE]
        return min(float(visible[-1]) + 1 / BANDS_PER_OCTAVE, self.limit) if len(visible) else self.limit


def compare_generations(trace: Trace, shared: tuple[Rect, Rect], is_same_picture: bool, is_graded: bool) -> Generation:
    """The sides' relative size and detail, and which is the later generation.

    `is_same_picture` is false if detail was measured on different pictures, as in a crop or under a title.
    """
    a, b = trace.pair.a, trace.pair.b
    seconds = np.arange(np.ceil(trace.span.start - 0.01), trace.span.end - 0.1)
    (start, end), nearest = trace.line.span(trace.span), np.round(trace.line.at(seconds))
    is_inside = (nearest > start - 0.01) & (nearest < end - 0.05)
    is_same_picture &= bool(is_inside.any())
    seconds = seconds[is_inside] if is_inside.any() else np.array([trace.span.middle])
    seconds = seconds[:: len(seconds) // _MOST_SECONDS + 1]
    in_b = trace.line.at(seconds)
    b_spectra = _spectra(b, np.round(in_b).astype(np.intp), shared[1])
    b_spectra = b_spectra[::-1] if Turn.TRANSPOSE in trace.framing.turn else b_spectra
    pairs = list(zip(_spectra(a, seconds.astype(np.intp), shared[0]), b_spectra, strict=True))
    pixels = 2 ** float(np.mean([y.limit - x.limit for x, y in pairs]))
    bits = _bits(b.facts) * trace.line.pace / _bits(a.facts)
    is_same_frames = not is_graded and bool(np.abs(in_b - np.round(in_b)).max() < 0.015)
    is_same_size = abs(np.log(pixels)) < _SAME_SIZE
    if is_same_picture and is_same_size and is_same_frames:
        blocks = _blockiness(a, seconds), _blockiness(b, in_b)
        if _has_artefacts(pairs, bits, blocks):
            return Generation(pixels, 1.0, 1)
        if _has_artefacts([pair[::-1] for pair in pairs], 1 / bits, blocks[::-1]):
            return Generation(pixels, 1.0, 0)
    detail = 2 ** float(np.mean([_lead(y, x, is_same_picture) - _lead(x, y, is_same_picture) for x, y in pairs]))
    if abs(np.log(detail)) > np.log(_SAME_DETAIL):
        return Generation(pixels, detail, int(detail < 1))
    if not is_same_picture:
        return Generation(pixels, detail, None)
    # A scaler sharpens the strong bands a little, which would pass for detail.
    tilts = np.mean([_tilts(x, y, _STRONG if is_same_size else _MIDDLING) for x, y in pairs], axis=0)
    return Generation(pixels, detail, _later(tilts, bits, is_same_frames))


def _spectra(subject: Subject, seconds: Samples, shared: Rect) -> list[_Spectrum]:
    levels = subject.features.detail[np.clip(seconds, 0, len(subject.features.detail) - 1)] / LEVELS_PER_DECIBEL
    sides = (shared.width, subject.facts.width), (shared.height, subject.facts.height)
    return [
        _Spectrum(np.log2(CYCLES * share), levels[:, direction], float(np.log2(pixels * share / 2)))
        for direction, (share, pixels) in enumerate(sides)
    ]


def _coarse(limit: float, *spectra: _Spectrum) -> tuple[float, float]:
    start = max(limit - 5, *(float(spectrum.octaves[0]) for spectrum in spectra))
    return start, max(limit - 3.3, start + 0.3)


def _tilts(x: _Spectrum, y: _Spectrum, below_limit: tuple[float, float] = _MIDDLING) -> Times:
    """How much more detail `y` has in each second, over some octaves."""
    limit = min(x.limit, y.limit)
    octaves, coarse = (limit - below_limit[0], limit - below_limit[1]), _coarse(limit, x, y)
    return y.between(*octaves) - x.between(*octaves) - (y.between(*coarse) - x.between(*coarse))


def _blockiness(subject: Subject, times: Times) -> float:
    return float(np.median(subject.features.blockiness.take(np.round(times).astype(np.intp), mode="clip")))


def _has_artefacts(pairs: list[tuple[_Spectrum, _Spectrum]], bits: float, blockiness: tuple[float, float]) -> bool:
    """Whether the second side's extra fine contrast is a hasty encoder's blocks and noise, and not detail."""
    if not 1 / _BLOATED < bits < _FAR_MORE_BITS:
        return False
    finest, fine, strong = (np.median([_tilts(x, y, part) for x, y in pairs]) for part in (_FINEST, _FINE, _STRONG))
    if finest < _LEAST_ARTEFACTS + _DETAIL_AT_FINEST * max(strong, 0):
        return False
    x_fall, y_fall = np.mean([[each.fall(each.limit - 1.4, each.limit) for each in pair] for pair in pairs], axis=0)
    # A source is also blockier than a blurred copy, but leads that in the fine bands too.
    has_blocks = blockiness[1] > _BLOCKIER * blockiness[0] + 2 and fine < max(_MOST_FROM_BLOCKS, 0.3 * finest)
    return bool(has_blocks or (bits < _FEW_BITS and y_fall < _LEVEL < x_fall))


def _lead(x: _Spectrum, y: _Spectrum, is_same_picture: bool) -> float:
    """Octaves of real detail that `x` has and `y` lacks."""
    limit, has_more_pixels = min(x.limit, y.limit), x.limit > y.limit + 0.1
    if has_more_pixels and _looks_enlarged(x, limit) and (not is_same_picture or np.median(_tilts(y, x)) < 0.1):
        return 0.0
    if not is_same_picture:
        return max(x.reach - y.limit, 0.0)
    if not has_more_pixels and not _looks_blurred(y, x, limit):
        return 0.0
    coarse, octaves = _coarse(limit, x, y), np.arange(limit - 3, limit - 0.34, 0.05)
    losses = x.at(octaves) - y.at(octaves) - (x.between(*coarse) - y.between(*coarse))[:, None]
    # One frame may be blurred by motion; a loss of resolution shows in nearly all.
    is_lost = np.sort(losses, axis=0)[len(losses) // 5] > _LOST
    return max(x.reach - (float(octaves[is_lost.argmax()]) if is_lost.any() else y.limit), 0.0)


def _looks_enlarged(x: _Spectrum, limit: float) -> bool:
    """Whether its detail runs out at the smaller picture's limit: to nothing, or to a level floor of noise."""
    has_cliff = x.fall(limit - 0.5, limit + 0.5) > _CLIFF * min((x.limit - limit + 0.15) / 0.85, 1)
    return has_cliff or (x.fall(limit - 1, limit) > _LOST and x.fall(limit, limit + 1) < _LEVEL)


def _looks_blurred(y: _Spectrum, x: _Spectrum, limit: float) -> bool:
    """Whether the detail of `y` breaks off. If it does not, whatever `x` has beyond it is noise or lettering."""
    steepest = max(y.fall(coarse, coarse + 1) for coarse in np.arange(limit - 3.5, limit - 1.3, 1 / 3).tolist())
    is_noisy = x.fall(limit - 1.4, limit) < _LEVEL
    return steepest > _CLIFF * (1.8 if is_noisy else 1.2)


def _bits(facts: Facts) -> float:
    return max(facts.bit_rate, 1) / _BITS_NEEDED.get(facts.codec, _OTHER_BITS_NEEDED)


def _later(tilts: Times, bits: float, is_same_frames: bool) -> int | None:
    """The side that has lost detail, if that is evident.

    A low bit rate alone proves nothing, as the other side may be a bloated re-encode.
    """
    tilt = float(np.mean(np.clip(tilts, *np.quantile(tilts, [0.25, 0.75]))))
    doubt = float(np.median(np.abs(tilts - tilt))) * 2 / np.sqrt(len(tilts))
    lossier = int(tilt < 0)
    has_fewer_bits = (bits if lossier else 1 / bits) < _FEWER_BITS
    has_more_bits = (1 / bits if lossier else bits) < _FEWER_BITS
    if has_more_bits and not is_same_frames:
        return None
    # So many bits make a faithful copy. If the sides scatter, it was the other's encoder that did it.
    is_faithful = is_same_frames and np.abs(tilts - tilt).mean() < _FAITHFUL
    if is_faithful and (bits if lossier else 1 / bits) > _FAR_MORE_BITS:
        return lossier if abs(tilt) > _LEAST_LOSS / 3 else None  # all those bits bought nothing
    needed = _PLAIN_LOSS if not is_same_frames and not has_fewer_bits else _LEAST_LOSS * (3 if has_more_bits else 1)
    return lossier if abs(tilt) > needed + doubt else None
