"""Whether a photo has detail that a smaller or lighter one lacks. Enlarging, sharpening and grain make none."""

from typing import NamedTuple

import cv2
import numpy as np

from provena_desktop.kinds.photo.pictures import Floats, Picture, block_means, blurred, shrunk
from provena_desktop.kinds.photo.verify.window import Window

# Between them, these make nearly any enlargement.
_ENLARGEMENTS = cv2.INTER_NEAREST, cv2.INTER_LINEAR, cv2.INTER_CUBIC, cv2.INTER_LANCZOS4
_BLOCK = 16
_FEWEST_BLOCKS = 12
# The correlation of neighbouring pixels below which they are noise. Higher values take a codec's losses for noise.
_WHITE = 0.08


class Detail(NamedTuple):
    """What is left of a picture after the best that any filter can make of the other."""

    levels: float = 0.0
    """Of luma, in the busier blocks."""
    share: float = 0.0
    """The same, over the other picture's own finest detail."""
    texture: float = 0.0
    """The same, over what is left in plain blocks. Grain lies evenly, and gives 1."""
    beyond: float = 0.0
    """The share of it that is finer than the other's pixels. A codec's errors are mostly not."""
    gain: float = 1.0
    """The contrast of the middling detail that both have, over that in the other."""


def extra_detail(window: Window, zoom: float) -> Detail:
    """`zoom` is how many of the window's pixels lie along one of the other photo's."""
    # Beside black and white, a filter's ringing is cut off, which would pass for detail.
    counts = shrunk(window.is_shared, round(4 * zoom)) & (window.luma > 1) & (window.luma < 254)
    weights = block_means(counts, _BLOCK)
    if (weights > 0.5).sum() < _FEWEST_BLOCKS:
        return Detail()
    soft, softer = blurred(window.laid, 0.8 * zoom), blurred(window.laid, 2.5 * zoom)
    made = [window.laid_by(each) - softer for each in _ENLARGEMENTS[0 if zoom > 1.01 else -1 :]]
    terms, own = np.stack([*made, soft - softer], axis=2), window.luma - blurred(window.luma, 2.5 * zoom)
    sample, target = terms[counts][::3].astype(float), own[counts][::3]
    gains = np.linalg.solve(sample.T @ sample + np.eye(terms.shape[2]), sample.T @ target).astype(np.float32)
    rest = (own - terms @ gains) * counts
    left, fine = (
        (block_means(each * each * counts, _BLOCK) / np.maximum(weights, 0.5))[weights > 0.5]
        for each in (rest, window.laid - soft)
    )
    busy = fine >= np.median(fine)
    levels = float(np.median(left[busy]) ** 0.5)
    middling, own_middling = (soft - softer)[counts], (blurred(window.luma, 0.8 * zoom) - window.luma + own)[counts]
    return Detail(
        levels,
        levels / float(np.median(fine[busy]) ** 0.5 + 0.1),
        1.0
        if window.photo.is_lossless and _is_white(rest)
        else _texture(left, fine, block_means(window.luma, _BLOCK)[weights > 0.5]),
        _share_beyond(rest, 0.5 / zoom),
        float(middling @ own_middling / (middling @ middling + 1e-3)),
    )


def _texture(left: Picture, fine: Picture, luma: Floats) -> float:
    """How much more is left in busy blocks than in plain ones of the same brightness, which grain may follow."""
    busyness = np.log(fine + 0.05)
    terms = np.stack([busyness, np.ones_like(luma), np.log(luma + 2), luma / 255, (luma / 255) ** 2], axis=1)
    slope = np.linalg.lstsq(terms, np.log(left + 0.05), rcond=None)[0][0]
    return float(np.exp(slope * np.ptp(np.quantile(busyness, [0.1, 0.75])) / 2))


def _is_white(luma: Floats) -> bool:
    """Whether each pixel is unrelated to its neighbours, as in noise that a program has added."""
    related = (luma[1:] * luma[:-1]).sum(), (luma[:, 1:] * luma[:, :-1]).sum()
    return bool(np.abs(related).max() < _WHITE * np.square(luma).sum())


def _share_beyond(luma: Floats, frequency: float) -> float:
    power = abs(np.fft.rfft2(luma)) ** 2
    is_beyond = np.maximum.outer(abs(np.fft.fftfreq(luma.shape[0])), np.fft.rfftfreq(luma.shape[1])) > frequency
    return float(power[is_beyond].sum() / (power.sum() + 1e-3))


def sharpness_ratio(window: Window) -> float:
    """The contrast of a window's finest detail, over that of the other photo on the same pixels."""
    own, laid = (
        np.square(luma - blurred(luma, 0.7))[shrunk(window.is_shared, 4)].sum() for luma in (window.luma, window.laid)
    )
    return float((own / (laid + 1e-3)) ** 0.5)
