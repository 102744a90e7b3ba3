"""Which of two photos is the later generation. Each test needs evidence, and without any the answer is neither."""

from functools import cached_property

import numpy as np

from provena_desktop.kinds.photo.pictures import is_blank
from provena_desktop.kinds.photo.verify.detail import Detail, extra_detail, sharpness_ratio
from provena_desktop.kinds.photo.verify.full_size import Decoded, FullSize
from provena_desktop.kinds.photo.verify.lattice import Lattice
from provena_desktop.kinds.photo.verify.window import Window
from provena_desktop.model.match import Change, Side
from provena_desktop.model.proof import Later

# The share of strays with which a JPEG is still a rounding of the other picture, and with which it may be one.
_FITS, _NEARLY_FITS = 0.05, 0.15
# The share from which a JPEG has things that the other picture lacks.
_HAS_MORE = 0.2
# Gathering that is more than chance, and that is plain to see. Lower values take a screenshot's lines for a lattice.
_TRACE, _GATHERS = 0.08, 0.4
# The ratio within which two pictures have one size.
_SAME_SIZE = 1.02
# The ratio of two JPEGs' steps, or of two files' sizes, from which one is clearly the finer or the heavier.
_CLEARLY = 1.25
# What detail must come to, to be real: see `Detail`. Lower values take an enlargement for the source.
_LEAST_LEVELS, _LEAST_SHARE, _LEAST_TEXTURE, _MOST_GAIN = 0.7, 0.35, 1.4, 1.15
# The share of it that must be finer than a smaller picture's pixels, where nothing else vouches for it.
_BEYOND = 0.65
# The ratio within which two pictures are equally sharp.
_AS_SHARP = 1.02
# Edits that destroy something, so that the side which shows them came later. Lettering could have been painted out.
_ONE_WAY = frozenset({Change.CROPPED, Change.BARS, Change.RECOLOURED})


def later_of(pair: FullSize) -> Later:
    dropped, kept = pair.dropped.photo, pair.kept.photo
    if dropped.is_raw or kept.is_raw or dropped.damaged or kept.damaged:
        return Later.NEITHER
    sides = (
        _Rival(pair.dropped, pair.kept, pair.scale, pair.match.a),
        _Rival(pair.kept, pair.dropped, 1 / pair.scale, pair.match.b),
    )
    for test in (
        (_is_unpacked,) if pair.has_same_pixels else (_is_rounded, _repeats_faults, _is_enlarged, _is_poorer, _is_edit)
    ):
        if (is_dropped := test(*sides)) != test(*sides[::-1]):
            return Later.DROPPED if is_dropped else Later.KEPT
    return Later.NEITHER


class _Rival:
    """One of the two, with what is measured on its pixels."""

    def __init__(self, own: Decoded, other: Decoded, scale: float, side: Side) -> None:
        self.photo, self.file_bytes, self.edits, self._sides = own.photo, own.file_bytes, side.edits, (own, other)
        self.scale = scale
        """How many of the other's pixels lie along one of its own."""

    @cached_property
    def window(self) -> Window:
        return Window(*self._sides)

    @cached_property
    def lattice(self) -> Lattice:
        """With no lattice to go by, nothing gathers and nothing fits."""
        return (self.window.lattice if self.photo.steps else None) or Lattice(0.0, 1.0)

    @cached_property
    def detail(self) -> Detail:
        return extra_detail(self.window, max(1 / self.scale, 1))

    @property
    def has_real_detail(self) -> bool:
        found, is_larger = self.detail, self.scale < 1 / _SAME_SIZE
        is_detail = found.levels >= _LEAST_LEVELS and found.texture >= _LEAST_TEXTURE and found.gain <= _MOST_GAIN
        return is_detail and (found.share >= _LEAST_SHARE or not is_larger)

    @property
    def is_smaller(self) -> bool:
        return self.scale > _SAME_SIZE

    def is_deeper(self, other: "_Rival") -> bool:
        return self.photo.depth > other.photo.depth or self.photo.hdr > other.photo.hdr


def _is_unpacked(one: _Rival, other: _Rival) -> bool:
    """Of two with the same pixels: a lossless file that holds just what a lossy one decodes to."""
    return (
        one.photo.is_lossless
        and not other.photo.is_lossless
        and other.photo.depth <= 8
        and not is_blank(one.photo.pixels)
    )


def _is_rounded(one: _Rival, other: _Rival) -> bool:
    """A JPEG that is the other picture, rounded to its steps, while the other knows nothing of those steps."""
    own, others = one.lattice, other.lattice
    # On the same blocks, two lattices meet wherever their steps divide.
    chance = _GATHERS if other.photo.steps and one.window.is_on_same_blocks else _TRACE
    return own.strays <= _FITS and own.gathering < chance and others.strays > max(_FITS, 3 * own.strays)


def _repeats_faults(one: _Rival, other: _Rival) -> bool:
    """A picture that gathers at the other's lattice, and adds nothing to it."""
    own, others = one.lattice, other.lattice
    if not one.photo.steps:
        return others.gathering >= (_GATHERS if one.is_deeper(other) else 2 * _TRACE) and _adds_nothing(one, other)
    if own.strays > _NEARLY_FITS:
        return False
    if not one.window.is_on_same_blocks:
        return others.gathering >= own.gathering + _TRACE
    is_finer = np.mean(other.photo.steps) > _CLEARLY * np.mean(one.photo.steps)
    return bool(is_finer and others.gathering >= _GATHERS and max(own.strays, others.strays) <= _FITS)


def _adds_nothing(one: _Rival, other: _Rival) -> bool:
    """An enlargement to which a model has added detail is somebody's work."""
    return not other.is_smaller or not one.has_real_detail


def _is_poorer(one: _Rival, other: _Rival) -> bool:
    """A smaller or much lighter picture that lacks real detail of the other."""
    if other.is_smaller or one.is_deeper(other) or one.lattice.gathering >= _TRACE:
        return False
    if other.photo.steps and other.lattice.strays < _HAS_MORE:
        return False
    if one.photo.steps and one.lattice.strays > _NEARLY_FITS:
        return False
    # A sensor's noise looks like added grain, but a camera's tags are seldom added. They support, and prove nothing.
    is_stripped = (
        bool(other.photo.capture.time) and not any(one.photo.capture) and _CLEARLY * _weight(one) < _weight(other)
    )
    if is_stripped and other.detail.levels >= _LEAST_LEVELS and other.detail.gain <= _MOST_GAIN and other.photo.steps:
        return True
    if one.is_smaller:
        # With no lattice to rule it out, what a codec did to an enlargement looks like detail, but for its scale.
        is_checked = not one.photo.is_lossless and (bool(other.photo.steps) or other.photo.is_lossless)
        is_softer = is_checked and sharpness_ratio(one.window) <= _AS_SHARP
        return other.has_real_detail and (is_softer or other.detail.beyond >= _BEYOND)
    is_lighter = not one.photo.is_lossless and (other.photo.is_lossless or _CLEARLY * _weight(one) < _weight(other))
    return is_lighter and sharpness_ratio(one.window) <= _AS_SHARP and other.has_real_detail


def _is_enlarged(one: _Rival, other: _Rival) -> bool:
    """A larger picture that a filter makes from the other, to within its own rounding, and that is the softer."""
    if not other.is_smaller or one.is_deeper(other) or one.lattice.gathering >= _TRACE:
        return False
    is_made = one.lattice.strays <= _FITS if one.photo.steps else 0 < one.detail.levels < _LEAST_LEVELS
    return is_made and other.lattice.strays > _FITS and sharpness_ratio(other.window) > _AS_SHARP


def _is_edit(one: _Rival, other: _Rival) -> bool:
    is_no_better = not other.is_smaller and not one.is_deeper(other)
    # A collage may show no seam, and its source would then pass for a crop. A true edit has also been coded again.
    if one.photo.steps:
        is_no_better &= one.lattice.strays <= min(_NEARLY_FITS, other.lattice.strays + _FITS / 2)
    else:
        is_no_better &= other.lattice.strays > _NEARLY_FITS and sharpness_ratio(one.window) < 1 / _AS_SHARP
    return (
        is_no_better and bool(one.edits & _ONE_WAY) and Change.OVERLAY not in one.edits and not other.edits & _ONE_WAY
    )


def _weight(one: _Rival) -> float:
    """Bytes for each pixel."""
    return one.file_bytes / (one.photo.width * one.photo.height)
