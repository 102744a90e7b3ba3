"""The grade between two registered pictures: one curve from each channel to each, the same all over."""

from typing import NamedTuple

import cv2
import numpy as np

from provena_desktop.kinds.photo.align.overlay import Overlay
from provena_desktop.kinds.photo.pictures import Bytes, Floats, Mask, block_means

# The levels at which a curve may bend. With more, it would begin to explain a second exposure.
_KNOTS = np.array([0, 8, 20, 40, 70, 110, 150, 190, 225, 245], np.float32)
_LUMA = np.array([0.299, 0.587, 0.114], np.float32)
_SAMPLES = 5000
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
    unexplained: tuple[float, float] = (0.0, 0.0)
    """Levels of luma that the best grade leaves: the median, and what a tenth of the picture exceeds."""
    curves: tuple[Floats, ...] = ()
    """If graded, from `laid` to `own` and back: for each channel and level, what it adds to each channel."""

    def matched(self, own: Bytes, laid: Bytes) -> list[tuple[Bytes, Bytes]]:
        """The two pictures in the same tones. Nothing shows which was graded, so each is given those of the other."""
        if not self.curves:
            return [(own, laid)]
        return [(own, _graded(laid, self.curves[0])), (_graded(own, self.curves[1]), laid)]


def compare_tones(overlay: Overlay) -> Tones:
    side = max(round((overlay.is_shared.sum() / _SAMPLES) ** 0.5), 3)
    is_shared = block_means(overlay.is_shared, side) > 0.99
    own, laid = (block_means(each, side)[is_shared] for each in (overlay.own, overlay.laid))
    if not len(own):
        return Tones()
    colours = [float(abs(each - (each @ _LUMA)[:, None]).mean()) for each in (own, laid)]
    is_grey = [colour < _GREY and other > 3 * max(colour, _GREY / 2) for colour, other in (colours, colours[::-1])]
    if not any(is_grey) and not _is_graded(own, laid):
        return Tones()
    clips = [_clips(one, other) for one, other in ((own, laid), (laid, own))]
    has_lost = [is_grey[k] or (clips[k] > _CLIPPED and clips[1 - k] < clips[k] / 10) for k in (0, 1)]
    # A curve of a mean is the mean of the curve only where a block is even.
    spread = sum((block_means(luma**2, side) - block_means(luma, side) ** 2)[is_shared] for luma in overlay.lumas)
    is_even = np.asarray(spread <= np.quantile(spread, _EVEN))
    fits = _fit(laid, own, is_even), _fit(own, laid, is_even)
    return Tones(
        True,
        (has_lost[0] and not has_lost[1], has_lost[1] and not has_lost[0]),
        float(np.mean(abs((own - laid) @ _LUMA))),
        min((unexplained for _, unexplained in fits), key=sum),
        tuple(curves for curves, _ in fits),
    )


def _fit(source: Floats, target: Floats, is_even: Mask) -> tuple[Floats, tuple[float, float]]:
    """The curves, and what they leave unexplained."""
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
    curves = bends @ gains[:-1].reshape(3, len(_KNOTS), 3) + gains[-1] / 3
    counts = is_even & ~is_clipped.all(axis=1)
    typical, high = np.quantile(abs(left @ _LUMA)[counts if counts.sum() > 50 else ...], [0.5, 0.9]).tolist()
    return curves.astype(np.float32), (typical, high)


def _is_graded(own: Floats, laid: Floats) -> bool:
    """Whether the darks, the lights or the boldest colours have moved together, which no codec makes them do."""
    mean, moved = (own + laid) / 2, own - laid
    colour, tint = mean - (mean @ _LUMA)[:, None], moved - (moved @ _LUMA)[:, None]
    boldness = np.linalg.norm(colour, axis=1)
    bolder = (tint * colour).sum(axis=1) / (boldness + 1)
    bands = [band for band in np.array_split(np.argsort(mean @ _LUMA, kind="stable"), 6) if len(band)]
    boldest = np.argsort(boldness, kind="stable")[-len(bands[0]) :]
    return bool(
        max(abs(np.median(moved[band] @ _LUMA)) for band in bands) > _LEAST_GRADE
        or max(abs(np.median(tint[band], axis=0)).max() for band in bands) > _LEAST_TINT
        or abs(np.median(bolder[boldest])) > _LEAST_TINT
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
