"""The few moments of a match at which it is surveyed."""

import numpy as np

from provena_desktop.kinds.video.verify.cursor import WORTH_A_SEEK
from provena_desktop.kinds.video.verify.frames import Frame, FrameSource, Sources
from provena_desktop.kinds.video.verify.placing import Spot
from provena_desktop.model.spans import Span

TIME_ERROR = 0.25
"""How far from its stated place a frame's counterpart may lie, in seconds. Higher values forgive worse timing."""

# The most and the fewest moments at which a match is surveyed. More give a steadier allowance, and are slower.
_SPOTS = 9
_FEWEST_SPOTS = 3
# The most frames of one file that are tried at a spot. Fewer are faster, but may leave out the counterpart.
_MOST_CHOICES = 32
# Seconds after a key frame at which a spot lies. Lower values are faster, but see less noise than other frames have.
_AFTER_KEY = 0.6


def lie_far_apart(span: Span) -> bool:
    """Whether a match's spots are reached by seeking. Otherwise, to reach them is to decode all of it."""
    return span.seconds / _SPOTS > WORTH_A_SEEK


def visit_spots(sources: Sources, span: Span) -> list[Spot]:
    """Goes to each spot. In a long match, it moves back to the nearest key frames, from which decoding must start."""
    found = []
    for share in _shares(span):
        time = share.middle
        if lie_far_apart(span):
            landed = max(share.start, *(source.approach(time) for source in sources))
            time = min(landed + _AFTER_KEY, time)
        frames = map(FrameSource.frames, sources, _spans_at(sources, time))
        a, b = ([frame.detached() for frame in side] for side in frames)
        found.append((a, b))
    return _thinned(found)


class PassingSpots:
    """Picks the spots' frames out of those of a walk."""

    def __init__(self, sources: Sources, span: Span) -> None:
        self._spans = [_spans_at(sources, share.middle) for share in _shares(span)]
        self._frames: list[tuple[list[Frame], list[Frame]]] = [([], []) for _ in self._spans]

    def offer(self, side: int, frame: Frame) -> None:
        for spans, frames in zip(self._spans, self._frames, strict=True):
            if frame.span.start <= spans[side].end and frame.span.end > spans[side].start:
                frames[side].append(frame.detached())

    def found(self) -> list[Spot]:
        return _thinned(self._frames)


def _shares(span: Span) -> list[Span]:
    """Equal parts of a match, one for each spot."""
    count = int(np.clip(span.seconds / (2.5 * TIME_ERROR), _FEWEST_SPOTS, _SPOTS))
    return list(map(Span, edges := np.linspace(*span, count + 1).tolist(), edges[1:]))


def _spans_at(sources: Sources, time: float) -> tuple[Span, Span]:
    """One frame of the file that has fewer, since only that is sure of a counterpart, and the other's around it."""
    moment, around = Span(time, time), Span(time, time).widened(TIME_ERROR)
    return (around, moment) if sources[1].frame_seconds > sources[0].frame_seconds else (moment, around)


def _thinned(found: list[tuple[list[Frame], list[Frame]]]) -> list[Spot]:
    return [(a[:: 1 + len(a) // _MOST_CHOICES], b[:: 1 + len(b) // _MOST_CHOICES]) for a, b in found if a and b]
