"""The grade between two registered pictures: one curve from each channel to each, the same all over."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from provena_desktop.kinds.photo.align.overlay import Overlay
from provena_desktop.kinds.photo.pictures import Bytes, Floats, Mask, block_means, luma_of

# The levels at which a curve may bend. With more, it would begin to explain a second exposure.
_KNOTS = np.array([0, 8, 20, 40, 70, 110, 150, 190, 225, 245], np.float32)
_LUMA = np.array([0.299, 0.587, 0.114], np.float32)
_SAMPLES = 5000
_LIGHT_BLOCK, _FEWEST_BLOCKS = 6, 50
# The share of a picture that a band of tones needs to show a grade.
_LEAST_BAND = 0.015
# The share of the blocks, the most even first, on which a grade is judged.
_EVEN = 0.7
# How much a bend costs. Lower values let a curve swing where it has few samples.
_STIFFNESS = 30.0
# Levels by which a grade moves the luma or the colour of some part of the tones. Less is a codec's rounding.
_LEAST_GRADE, _LEAST_TINT = 2.5, 4.0
# Levels of colour below which a picture is grey.
_GREY = 0.6
_DARKEST, _BRIGHTEST = 3, 252
# The share of a picture that must be clipped on one side alone to show that side as the edit.
_CLIPPED = 0.01


class Tones(NamedTuple):
    """How the tones of two pictures compare. Each pair of values is for `own`, and then `laid`."""

    is_graded: bool = False
    has_lost: tuple[bool, bool] = (False, False)
    """Whether that side is grey or clipped where the other is not."""
    light: float = 0.0
    """If graded: levels by which the luma differs, on average."""
    curves: tuple[Floats, ...] = ()
    """If graded, from `laid` to `own` and back: for each channel and level, what it adds to each channel."""

    def matched(self, own: Bytes, laid: Bytes) -> list[tuple[Bytes, Bytes]]:
        """The two pictures in the same tones. Nothing shows which was graded, so each is given those of the other."""
        if not self.curves:
            return [(own, laid)]
        return [(own, _graded(laid, self.curves[0])), (_graded(own, self.curves[1]), laid)]


def compare_tones(overlay: Overlay, margin: float = 1.0) -> Tones:
    """`margin` multiplies what it takes to be a grade."""
    side = max(round((overlay.is_shared.sum() / _SAMPLES) ** 0.5), 3)
    is_shared = block_means(overlay.is_shared, side) > 0.99
    own, laid = (block_means(each, side)[is_shared] for each in (overlay.own, overlay.laid))
    if not len(own):
        return Tones()
    colours = [float(abs(each - (each @ _LUMA)[:, None]).mean()) for each in (own, laid)]
    is_grey = [colour < _GREY and other > 3 * max(colour, _GREY / 2) for colour, other in (colours, colours[::-1])]
    if not any(is_grey) and not _is_graded(own, laid, margin):
        return Tones()
    clips = [_clips(one, other) for one, other in ((own, laid), (laid, own))]
    has_lost = [is_grey[k] or (clips[k] > _CLIPPED and clips[1 - k] < clips[k] / 10) for k in (0, 1)]
    # A curve of a mean is the mean of the curve only where a block is even.
    spread = sum((block_means(luma**2, side) - block_means(luma, side) ** 2)[is_shared] for luma in overlay.lumas)
    is_even = np.asarray(spread <= np.quantile(spread, _EVEN))
    return Tones(
        True,
        (has_lost[0] and not has_lost[1], has_lost[1] and not has_lost[0]),
        float(np.mean(abs((own - laid) @ _LUMA))),
        (_fit(laid, own, is_even), _fit(own, laid, is_even)),
    )


def _fit(source: Floats, target: Floats, is_even: Mask) -> Floats:
    terms = np.column_stack([np.maximum(source[:, :, None] - _KNOTS, 0).reshape(len(source), -1), np.ones(len(source))])
    stiffness = np.diag([_STIFFNESS] * (3 * len(_KNOTS)) + [1e-3])
    trust, is_clipped = np.where(is_even, 1, 0.1)[:, None] * np.ones(3), (target < _DARKEST) | (target > _BRIGHTEST)
    weights = trust * np.where(is_clipped, 0.01, 1)
    for _ in range(3):  # each round leaves out what the last could not explain, such as lettering
        weighted = [terms.T * each for each in weights.T]
        gains = np.stack(
            [np.linalg.solve(each @ terms + stiffness, each @ target[:, k]) for k, each in enumerate(weighted)], 1
        )
        left = np.clip(terms @ gains, 0, 255) - target
        errors = abs(left).max(axis=1, keepdims=True)
        weights = (
            trust
            * np.where(is_clipped & (abs(left) < 4), 0.01, 1)
            / (1 + (errors / (2 * np.quantile(errors, 0.8) + 1)) ** 2)
        )
    bends = np.maximum(np.arange(256)[:, None] - _KNOTS, 0)
    return np.asarray(bends @ gains[:-1].reshape(3, len(_KNOTS), 3) + gains[-1] / 3, np.float32)


def unexplained_light(overlay: Overlay, versions: Sequence[tuple[Bytes, Bytes]]) -> tuple[float, float]:
    """Levels of luma that the better grade leaves where nothing is clipped: the median, and what a tenth exceeds."""
    is_clear = [
        cv2.inRange(each, np.full(3, 2 * _DARKEST), np.full(3, _BRIGHTEST - _DARKEST)) > 0
        for each in (overlay.own, overlay.laid)
    ]
    counts = block_means(overlay.is_shared & is_clear[0] & is_clear[1], _LIGHT_BLOCK) > 0.97
    if counts.sum() < _FEWEST_BLOCKS:
        return 0.0, 0.0
    errors = (abs(block_means(luma_of(own) - luma_of(laid), _LIGHT_BLOCK)[counts]) for own, laid in versions)
    typical, high = min((np.quantile(each, [0.5, 0.9]).tolist() for each in errors), key=sum)
    return typical, high


def _is_graded(own: Floats, laid: Floats, margin: float) -> bool:
    """Whether the darks, the lights or the boldest colours have moved together, which no codec makes them do."""
    moved, colour = (own - laid) / margin, (own + laid) / 2
    colour, tint = colour - (colour @ _LUMA)[:, None], moved - (moved @ _LUMA)[:, None]
    boldness = np.linalg.norm(colour, axis=1)
    boldest = np.argsort(boldness, kind="stable")[-len(own) // 6 :]
    if abs(np.median(((tint * colour).sum(axis=1) / (boldness + 1))[boldest])) > _LEAST_TINT:
        return True
    shifts = np.column_stack([moved @ _LUMA / _LEAST_GRADE, tint / _LEAST_TINT])
    # Lettering or a retouch can fill a band of tones in one picture, but not in both.
    return all(
        any(
            abs(np.median(shifts[bands == band], axis=0)).max() > 1
            for band in np.flatnonzero(np.bincount(bands) > _LEAST_BAND * len(own) + 4)
        )
        for bands in ((each @ _LUMA // 43).astype(int) for each in (own, laid))
    )


def _clips(own: Floats, other: Floats) -> float:
    """The share that is plain black or white here, and shows something in the other."""
    own, other = own @ _LUMA, other @ _LUMA
    clipped = [other[is_end] for is_end in (own < 1, own > 254)]
    return sum(len(shown) for shown in clipped if len(shown) > 4 and np.ptp(np.quantile(shown, [0.2, 0.8])) > 3) / len(
        own
    )


def _graded(rgb: Bytes, curves: Floats) -> Bytes:
    graded = np.empty_like(rgb)
    for top in range(0, len(rgb), 256):
        band = rgb[top : top + 256]
        total = sum(curves[channel].take(band[..., channel], axis=0) for channel in range(3))
        graded[top : top + 256] = cv2.convertScaleAbs(np.maximum(total, 0))
    return graded
