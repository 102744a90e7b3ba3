"""How well the detail of two registered pictures agrees, whatever their brightness and contrast."""

from typing import NamedTuple

import numpy as np

from provena_desktop.kinds.photo.align.overlay import Overlay
from provena_desktop.kinds.photo.pictures import Floats, block_means, blurred

# The blurs between which detail lies, in pixels. Finer detail is mostly a codec's, and coarser is any shot's.
_FINE, _COARSE = 0.7, 2.5
_BLOCK = 16
# Luma levels of detail that a block needs to count. Lower values compare noise.
_LEAST_CONTRAST = 1.5
# Blocks that count in any case, the boldest first. With fewer, a plain picture agrees by chance.
_FEWEST_BLOCKS = 8
# The power of a preview's own noise, which is all the detail that a wall or a fog has. It is forgiven where the
# outlines agree so well. Higher values take two shots of one wall for copies.
_NOISE, _SAME_OUTLINE = 1.5, 0.985


class Likeness(NamedTuple):
    """Correlations, up to 1, over the blocks that have the most detail."""

    typical: float = 0.0
    """The median."""
    weak: float = 0.0
    """That which a fifth of the blocks fall below."""
    outline: float = 0.0
    """Of the broad shapes, over all that is shared. It stays high when the subject or the camera has moved a little."""
    blocks: int = 0
    agreeing: int = 0


def measure(overlay: Overlay) -> Likeness:
    side = int(np.clip(min(overlay.size) // 8, 4, _BLOCK))
    is_shared = block_means(overlay.is_shared, side) > 0.99
    if is_shared.sum() < _FEWEST_BLOCKS:
        return Likeness()
    smooth = [blurred(luma, _COARSE) for luma in overlay.lumas]
    own, laid = (blurred(luma, _FINE) - each for luma, each in zip(overlay.lumas, smooth, strict=True))
    both, *powers = (block_means(each, side)[is_shared] for each in (own * laid, own * own, laid * laid))
    power, shown = np.sqrt(powers[0] * powers[1]), np.minimum(*powers)  # lettering is bold on one side alone
    counted = max(min(len(power) // 2, int((shown >= _LEAST_CONTRAST**2).sum())), _FEWEST_BLOCKS)
    outline = _outline(smooth, overlay)
    noise = _NOISE if outline >= _SAME_OUTLINE else 0.0
    correlations = ((both + noise) / (power + noise + 1e-3))[np.argsort(-shown, kind="stable")[:counted]]
    weak, typical = np.quantile(correlations, [0.2, 0.5]).tolist()
    return Likeness(typical, weak, outline, counted, int((correlations >= 0.7).sum()))


def _outline(smooth: list[Floats], overlay: Overlay) -> float:
    step = max(min(overlay.size) // 48, 1)
    own, laid = (
        (each - blurred(each, 4))[overlay.is_shared[::step, ::step]] for each in (x[::step, ::step] for x in smooth)
    )
    return float(own @ laid / (np.linalg.norm(own) * np.linalg.norm(laid) + 1e-3))
