"""One pass through all the packets of a file."""

from collections.abc import Callable
from typing import Any, cast

import av
import numpy as np
from av.container import InputContainer

from provena_desktop.media.parts.picture import MainPicture
from provena_desktop.media.parts.tracks import Track
from provena_desktop.media.parts.unplayed import Played

_PACKETS_PER_REPORT = 256


class Reading:
    """Hands each packet to its track, and notes when the pictures start and which bytes are played."""

    def __init__(
        self,
        container: InputContainer,
        picture: MainPicture | None,
        tracks: list[Track],
        on_progress: Callable[[], None],
    ) -> None:
        self.played = Played()
        self.end = 0
        """The furthest byte of any packet."""
        self.last_start = 0
        """Where the last packet starts."""
        self.count = self.size = 0
        """The number of packets, and of their bytes that are not zero."""
        self.is_broken = False
        self._first_shown = self._first_needed = float("inf")
        by_index = {track.stream.index: track for track in tracks}
        packets = enumerate(container.demux())
        while True:
            try:
                count, packet = next(packets)
            except (StopIteration, IndexError):  # PyAV raises the second at the end, if a stream started late
                break
            except av.FFmpegError:
                self.is_broken = True
                break
            if count % _PACKETS_PER_REPORT == 0:
                on_progress()
            if not packet.size:
                continue
            self.count, self.size = (
                self.count + 1,
                self.size + int(np.count_nonzero(np.frombuffer(memoryview(packet), np.uint8))),
            )
            if track := by_index.get(packet.stream.index):
                track.add(packet)
            elif picture:
                picture.add(cast("av.Packet[Any]", packet))
                self._note_time(packet)
            if packet.pos is not None and packet.pos >= 0:
                self.end, self.last_start = max(self.end, packet.pos + packet.size), packet.pos
                if not packet.is_discard or (track and not track.is_decoded):  # or it is in that track's digest
                    self.played.add(packet.pos, packet.size)
        if picture:
            picture.decode(None)

    def _note_time(self, packet: "av.Packet[Any]") -> None:
        if packet.pts is not None:
            time = packet.pts * float(packet.stream.time_base or 0)
            self._first_needed = min(self._first_needed, time)
            if not packet.is_discard:
                self._first_shown = min(self._first_shown, time)

    @property
    def origin(self) -> float:
        """The time of the first picture that is shown."""
        return self._first_shown if self._first_shown < float("inf") else 0.0

    @property
    def run_up(self) -> float:
        """The seconds before it that are decoded only to reach it."""
        return max(0.0, self.origin - self._first_needed)
