"""Finding the frame that a still picture was taken from: roughly by the sketches, and then by decoding."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np
from PIL import Image

from provena_desktop.kinds.medium import Frame
from provena_desktop.kinds.video.fingerprint.fingerprint import Bytes, Fingerprint, Floats
from provena_desktop.kinds.video.fingerprint.views import SIDE, picture_area
from provena_desktop.media.picture import Picture, turned
from provena_desktop.media.seeker import Seeker
from provena_desktop.model.content import Fingerprinted
from provena_desktop.model.framing import WHOLE, Rect, Turn
from provena_desktop.model.spans import Span, merge

# The correlation with a sketch from which its neighbourhood is decoded. A frame between two samples may be far from
# both, so higher values miss fast footage; lower ones decode in vain.
_LEAST_LIKENESS = 0.6
# The most samples whose neighbourhoods are decoded, and how many times as unlike the picture as the closest one each
# may be. More find the very frame in quiet footage more often, and take longer.
_MOST_SAMPLES, _RIVAL = 16, 6
_LEAST_STEP = 0.004  # seconds
_BLOCK = 4096  # sketches worked on at once, which bounds the memory


def closest_frame(
    path: Path, known: Fingerprinted, pictures: Sequence[Floats], on_progress: Callable[[], None]
) -> Frame | None:
    fingerprint = Fingerprint.unpack(known.packed)
    if fingerprint.features is None or not len(fingerprint.times):
        return None
    sketches, inside = fingerprint.features.sketches, picture_area(np.median(fingerprint.features.bars, axis=0))
    ways = [
        (np.ascontiguousarray(turned(picture, Turn(turn))), area)
        for picture in pictures
        for turn in range(8)
        for area in dict.fromkeys([WHOLE, inside])
    ]
    by_sample = [_likeness(sketches, *way) for way in ways]
    likeness, way = max(zip(by_sample, ways, strict=True), key=lambda each: each[0].max())
    least = max(_LEAST_LIKENESS, 1 - _RIVAL * max(1 - likeness.max(), 1e-4))
    samples = [each for each in np.argsort(-likeness)[:_MOST_SAMPLES].tolist() if likeness[each] >= least]
    if not samples:
        return None
    edges = [0.0, *fingerprint.times.tolist(), known.facts.seconds]
    around = merge(Span(edges[sample], edges[sample + 2]) for sample in samples)
    with closing(Seeker(path, known.facts.seekable)) as seeker:
        frames = (frame for span in around for frame in frames_in(seeker, span, on_progress))
        best = max(frames, key=lambda frame: _likeness(frame.luma(SIDE, SIDE)[None], *way)[0])
        return Frame(best.time, best.jpeg(known.facts.width, known.facts.height))


def frames_in(seeker: Seeker, span: Span, on_progress: Callable[[], None]) -> Iterator[Picture]:
    time, last = span.start, None
    while time <= span.end:
        on_progress()
        if (frame := seeker.picture_at(time)).time != last:
            yield frame
        # At a varying rate, a frame may be shown for longer than it states.
        time, last = max(frame.time + frame.seconds, time + _LEAST_STEP), frame.time


def _likeness(frames: Bytes, picture: Floats, area: Rect) -> Floats:
    """The correlation of a picture with an area of each of these square frames, over the cells wholly in it."""
    side = frames.shape[1]
    (left, top), (right, bottom) = np.ceil(np.multiply(area[:2], side)), np.floor(np.multiply(area[2:], side))
    cells = Rect(left / side, top / side, right / side, bottom / side).within(area).clipped(WHOLE)
    height, width = picture.shape
    box = cells.left * width, cells.top * height, cells.right * width, cells.bottom * height
    shrunk = Image.fromarray(picture).resize((int(right - left), int(bottom - top)), Image.Resampling.BOX, box)
    wanted, parts = _unit(np.asarray(shrunk)[None])[0], frames[:, int(top) : int(bottom), int(left) : int(right)]
    return np.concatenate([_unit(parts[first : first + _BLOCK]) @ wanted for first in range(0, len(parts), _BLOCK)])


def _unit(pictures: Bytes | Floats) -> Floats:
    rows = pictures.reshape(len(pictures), -1).astype(np.float32)
    rows -= rows.mean(axis=1, keepdims=True)
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-3))
