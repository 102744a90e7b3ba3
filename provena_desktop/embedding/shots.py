"""One vector for each shot of a video."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import cache
from pathlib import Path

import numpy as np

from provena_desktop.embedding.encoder import Encoder
from provena_desktop.fingerprint.fingerprint import Fingerprint
from provena_desktop.fingerprint.views import picture_area
from provena_desktop.media.seeker import Seeker
from provena_desktop.model.framing import Rect

_SHORTEST_SHOT = 3  # samples
_FLAT = 6.0  # the deviation of luma in a picture that shows no scene
_THUMBNAIL_BOX = 240, 135

encoder_for = cache(Encoder)


def choose_frames(fingerprint: Fingerprint) -> Iterator[tuple[float, Rect]]:
    """The time of the middle of each shot that shows something, and the picture between its bars."""
    looks = fingerprint.looks
    assert looks is not None
    shots = np.split(np.arange(len(fingerprint.times)), np.flatnonzero(looks.cuts))
    for samples in shots:
        showing = [sample for sample in samples.tolist() if looks.sketches[sample].std() > _FLAT]
        if len(showing) >= min(_SHORTEST_SHOT, len(fingerprint.times)):
            yield float(fingerprint.times[showing[len(showing) // 2]]), picture_area(looks.bars[showing].min(axis=0))


def embed_shots(
    path: Path, seekable: bool, frames: Sequence[tuple[float, Rect]], weights: Path, on_shot: Callable[[], None]
) -> list[tuple[float, bytes, bytes]]:
    """Each frame's time, its vector as 16-bit floats, and its thumbnail."""
    encoder, embedded = encoder_for(weights), []
    side = encoder.side

    def is_stale() -> bool:
        on_shot()
        return False

    with closing(Seeker(path, seekable)) as seeker:
        for time, (left, top, right, bottom) in frames:
            picture = seeker.picture_at(time, is_stale)
            # The whole picture is squeezed, not cropped, since a scene shows in its surroundings.
            width, height = int(np.ceil(side / (right - left))), int(np.ceil(side / (bottom - top)))
            x, y = min(round(left * width), width - side), min(round(top * height), height - side)
            vector = encoder.encode(picture.rgb(width, height)[y : y + side, x : x + side])
            embedded.append((time, vector.astype("<f2").tobytes(), picture.jpeg(*_THUMBNAIL_BOX)))
            on_shot()
    return embedded
