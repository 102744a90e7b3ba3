"""What the main picture holds besides the 8 bits of colour by which it is compared."""

import hashlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from provena_desktop.media.photos.decoders.stored import TRANSPOSES, Stored, plain
from provena_desktop.media.photos.parts.names import FINE_LEVELS, PRESENT, TRANSPARENCY
from provena_desktop.model.messages import Message
from provena_desktop.model.parts import Part, PartKind

_HIDDEN = Part(PartKind.PICTURE, Message("picture under the transparent areas"), PRESENT)


def sample_parts(stored: Stored) -> Iterator[Part]:
    """Each counts by a digest of its samples, so only a lossless copy of the same size holds it."""
    if stored.samples is not None and _has_fine_levels(stored.samples, stored.depth):
        yield FINE_LEVELS._replace(content=_digest(stored.samples))
    image = plain(stored.image)
    if image.mode not in ("RGBA", "LA") or image.getchannel("A").getextrema() == (255, 255):
        return
    pixels = np.asarray((image.transpose(TRANSPOSES[stored.turn]) if stored.turn else image).convert("RGBA"))
    yield TRANSPARENCY._replace(content=_digest(pixels[..., 3]))
    hidden = pixels[pixels[..., 3] == 0]
    if stored.is_lossless and (hidden != hidden[:1]).any():
        yield _HIDDEN._replace(content=_digest(hidden))


def _has_fine_levels(samples: NDArray[Any], depth: int) -> bool:
    """False for a picture that was made from one of 8 bits."""
    if samples.dtype != np.uint16:
        return True
    is_used = np.zeros(1 << 16, bool)
    for row in samples:
        is_used[row] = True
    coarse = np.flatnonzero(is_used) >> max(0, depth - 8)
    return len(np.unique(coarse)) < len(coarse)


def _digest(samples: NDArray[Any]) -> str:
    digest = hashlib.sha256(repr(np.squeeze(samples).shape).encode())
    digest.update(np.ascontiguousarray(samples).data)
    return digest.hexdigest()
