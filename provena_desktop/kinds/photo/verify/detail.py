"""Whether a photo has detail that a smaller or lighter one lacks. Enlarging, sharpening and grain make none."""

from typing import NamedTuple

import cv2
import numpy as np

from provena_desktop.kinds.photo.pictures import Floats, block_means, blurred, shrunk
from provena_desktop.kinds.photo.verify.window import Window

# Between them, these make nearly any enlargement.
_ENLARGEMENTS = cv2.INTER_NEAREST, cv2.INTER_LINEAR, cv2.INTER_CUBIC, cv2.INTER_LANCZOS4
_BLOCK = 16
_FEWEST_BLOCKS = 12


class Detail(NamedTuple):
    """What is left of a picture after the best that any filter can make of the other."""

    levels: float = 0.0
    """Of luma, in the busier blocks."""
    share: float = 0.0
    """The same, over the other picture's own finest detail."""
    texture: float = 0.0
    """The same, over what is left in the plainest blocks. Grain lies evenly, and gives 1."""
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
    order = np.argsort(fine, kind="stable")
    plain, busy = order[: len(order) // 5], order[len(order) // 2 :]
    levels = float(np.median(left[busy]) ** 0.5)
    middling, own_middling = (soft - softer)[counts], (blurred(window.luma, 0.8 * zoom) - window.luma + own)[counts]
    return Detail(
        levels,
        levels / float(np.median(fine[busy]) ** 0.5 + 0.1),
        levels / float(np.median(left[plain]) ** 0.5 + 0.1),
        _share_beyond(rest, 0.5 / zoom),
        float(middling @ own_middling / (middling @ middling + 1e-3)),
    )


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
