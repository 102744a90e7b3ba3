"""How a recording's sound is stored, by its packets alone."""

import hashlib
from array import array
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import av
import numpy as np

from provena_desktop.media.container import open_container
from provena_desktop.model.spans import Span

_PACKETS_PER_REPORT = 256


class StoredSound:
    """The packets of one track."""

    def __init__(self, stream: av.AudioStream) -> None:
        decoder = stream.codec_context
        self.codec: str = decoder.codec.canonical_name
        self._digest = hashlib.sha256(repr((self.codec, decoder.sample_rate, decoder.channels)).encode())
        self._digest.update(decoder.extradata or b"")
        self._times, self._sizes = array("d"), array("q")

    def add(self, packet: "av.Packet[Any]") -> None:
        self._digest.update(packet)
        self._digest.update(b"hidden" * packet.is_discard)
        self._times.append(float((packet.pts or 0) * (packet.time_base or 0)))
        self._sizes.append(packet.size)

    @property
    def digest(self) -> bytes:
        """The same in any container, if the packets and the way to decode them are."""
        return self._digest.digest()

    @property
    def is_steady(self) -> bool:
        """Whether its bit rate is constant. An MP3's frames then differ by a byte."""
        return bool(np.ptp(self._sizes[1:-1] or [0]) <= 1)

    def bit_rate(self, span: Span) -> float:
        """Within seconds that count from the first packet."""
        times = np.array(self._times) - (self._times[0] if self._times else 0)
        inside = np.flatnonzero((times >= span.start) & (times <= span.end))
        seconds = float(np.ptp(times[inside])) if len(inside) else 0.0
        return 8 * float(np.array(self._sizes)[inside[:-1]].sum()) / seconds if seconds else 0.0


def read_stored(path: Path, on_progress: Callable[[], None]) -> tuple[dict[int, StoredSound], bool]:
    """Each track that has a decoder, by its stream's index, and whether the file could be read to its end."""
    with open_container(path) as container:
        streams = [stream for stream in container.streams.audio if stream.codec_context]
        stored = {stream.index: StoredSound(stream) for stream in streams}
        with suppress(av.FFmpegError, IndexError):  # PyAV raises IndexError at a stream that appears in mid-file
            for count, packet in enumerate(container.demux(*streams) if streams else ()):
                if count % _PACKETS_PER_REPORT == 0:
                    on_progress()
                if packet.size:
                    stored[packet.stream.index].add(packet)
            return stored, True
    return stored, False
