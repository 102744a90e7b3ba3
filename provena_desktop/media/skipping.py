"""Which frames a decoder may pass over, when only one is wanted every so many seconds."""

import math
from typing import Any

from av.video.stream import VideoStream

# Seconds by which a frame may start late and still be wanted, since containers round timestamps to the millisecond.
_SLACK = 0.004
_PROGRESSIVE = (0, 1)  # field orders; half of an interlaced frame cannot be skipped


def can_skip(stream: VideoStream) -> bool:
    decoder = stream.codec_context
    return decoder.name in ("h264", "hevc") and decoder.field_order in _PROGRESSIVE and stream.start_time is not None


class Skipper:
    """Tells a decoder which frames it may skip.

    It goes by the packets alone. Frames come out later with more threads, and the choice must not depend on that.
    """

    def __init__(self, stream: VideoStream, interval: float, frame_seconds: float) -> None:
        self._decoder, self._interval, self._frame_seconds = stream.codec_context, interval, frame_seconds
        self._first, self._tick = stream.start_time or 0, float(stream.time_base or 0)
        self.reached = -math.inf
        """Where the last frame that may have been passed over ends, on the container's clock."""

    def prepare(self, packet: Any) -> None:
        """Lets the decoder skip this packet's frame if it is not wanted, unless later frames refer to it."""
        is_wanted = True
        if packet.pts is not None and not packet.is_discard:
            start = (packet.pts - self._first) * self._tick
            is_wanted = math.ceil((start - _SLACK) / self._interval) * self._interval < start + self._frame_seconds
            self.reached = max(self.reached, packet.pts * self._tick + self._frame_seconds)
        self._decoder.skip_frame = "DEFAULT" if is_wanted else "NONREF"
