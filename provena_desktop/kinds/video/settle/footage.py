"""One video of a near miss, of which only so much may be decoded."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from provena_desktop.kinds.video.settle.quick_motion import SIDE, Run
from provena_desktop.media.picture import Picture
from provena_desktop.media.seeker import Seeker
from provena_desktop.model.content import Facts
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.spans import Span

# Frames of one video that may be decoded for a pair, those on the way from a key frame included. More settle videos
# whose key frames lie far apart, and take longer over those that cannot be sought in.
_MOST_FRAMES = 6000
# The least seconds between the frames of a run. Lower values follow slow-motion footage more closely, and are slower.
_SHORTEST_STEP = 1 / 61


class Footage:
    """An open video. It raises `Unreadable` once its share of frames is spent. Close it after use."""

    def __init__(self, path: Path, facts: Facts, on_frame: Callable[[], None]) -> None:
        self.path, self._facts, self._on_frame = path, facts, on_frame
        self._seeker, self._frames = Seeker(path, facts.seekable), 0

    def close(self) -> None:
        self._seeker.close()

    def picture_at(self, time: float) -> Picture:
        return self._seeker.picture_at(time, self._count)

    def run(self, span: Span) -> Run:
        """The frames of a span. One that is held is given again at the usual rate, as its re-encode has it."""
        time, times, lumas = max(span.start, 0.0), list[float](), []
        step = min(max(1 / max(self._facts.frame_rate, 1), _SHORTEST_STEP), 0.25)
        while not times or time < min(span.end, self._facts.seconds) - step / 4:
            picture = self.picture_at(time)
            is_new = picture.time > (times[-1] if times else time - step)
            times.append(picture.time if is_new else time)
            lumas.append(picture.luma(SIDE, SIDE))
            time = times[-1] + 1.25 * step if is_new else time + step
        return Run(np.array(times), np.array(lumas))

    def _count(self) -> bool:
        self._on_frame()
        self._frames += 1
        if self._frames > _MOST_FRAMES:
            raise Unreadable("too much of it would have to be decoded")
        return False
