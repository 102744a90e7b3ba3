"""Single pictures from a video, for the optional models to look at."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from provena_desktop.kinds.medium import Scene
from provena_desktop.kinds.video.fingerprint.fingerprint import Fingerprint
from provena_desktop.kinds.video.fingerprint.views import picture_area
from provena_desktop.media.seeker import Seeker
from provena_desktop.model.content import Facts, Fingerprinted
from provena_desktop.model.framing import Rect

# Samples that must show something for a shot to get a picture. Lower values take in flashes and transitions.
_SHORTEST_SHOT = 3
# Standard deviation of a sketch, in luma levels, up to which it shows no scene. Higher values skip dim shots.
_FLAT = 6.0
_THUMBNAIL_BOX = 240, 135
_STILL_BOX = 512, 512


def choose_frames(fingerprint: Fingerprint) -> Iterator[tuple[float, Rect]]:
    """The time of the middle of each shot that shows something, and the picture between its bars."""
    features = fingerprint.features
    assert features is not None
    shots = np.split(np.arange(len(fingerprint.times)), np.flatnonzero(features.cuts))
    for samples in shots:
        showing = [sample for sample in samples.tolist() if features.sketches[sample].std() > _FLAT]
        if len(showing) >= min(_SHORTEST_SHOT, len(fingerprint.times)):
            yield float(fingerprint.times[showing[len(showing) // 2]]), picture_area(features.bars[showing].min(axis=0))


def take_scenes(path: Path, known: Fingerprinted, side: int, on_progress: Callable[[], None]) -> Iterator[Scene]:
    def is_stale() -> bool:
        on_progress()
        return False

    with closing(Seeker(path, known.facts.seekable)) as seeker:
        for time, (left, top, right, bottom) in choose_frames(Fingerprint.unpack(known.packed)):
            picture = seeker.picture_at(time, is_stale)
            # The whole picture is squeezed, not cropped, since a scene shows in its surroundings.
            width, height = int(np.ceil(side / (right - left))), int(np.ceil(side / (bottom - top)))
            x, y = min(round(left * width), width - side), min(round(top * height), height - side)
            yield Scene(time, picture.rgb(width, height)[y : y + side, x : x + side], picture.jpeg(*_THUMBNAIL_BOX))
            on_progress()


def take_stills(path: Path, facts: Facts, times: Sequence[float]) -> list[bytes]:
    with closing(Seeker(path, facts.seekable)) as seeker:
        return [seeker.picture_at(time).jpeg(*_STILL_BOX) for time in times]
