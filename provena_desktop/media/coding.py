"""What an encoder spent on each picture: its bytes and, where the decoder tells, its quantiser."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import av
import numpy as np

from provena_desktop.media.picture import Picture
from provena_desktop.media.reader import Reader

# Packets whose sizes are remembered until their pictures come out. No decoder holds back so many.
_REMEMBERED_PACKETS = 256
# Where a block's own quantiser lies in FFmpeg's AVVideoBlockParams, in 32-bit words.
_DELTA_WORD = 4


class Coding(NamedTuple):
    """How one picture was stored."""

    size: int
    """In bytes."""
    is_key: bool
    quantiser: float | None
    """The mean over its blocks, on H.264's scale, where 6 more is twice as coarse. None for other codecs."""


class CodingReader(Reader):
    """A reader that also tells how each picture was stored."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._sizes: dict[int | None, int] = {}
        self._has_quantisers = self._decoder.codec.canonical_name == "h264"
        if self._has_quantisers:
            self._decoder.options = {"export_side_data": "venc_params"}

    def coded_pictures(self) -> Iterator[tuple[Picture, Coding]]:
        for picture in self.pictures():
            frame = picture.frame
            size = self._sizes.get(frame.pts) or next(reversed(self._sizes.values()), 1)
            yield picture, Coding(size, bool(frame.key_frame), _quantiser(frame) if self._has_quantisers else None)

    def _decode(self, packet: Any) -> list[av.VideoFrame] | None:
        if packet is not None:
            self._sizes.pop(packet.pts, None)
            self._sizes[packet.pts] = packet.size
            if len(self._sizes) > _REMEMBERED_PACKETS:
                del self._sizes[next(iter(self._sizes))]
        return super()._decode(packet)


def _quantiser(frame: av.VideoFrame) -> float | None:
    side_data: Any = frame.side_data
    found = side_data.get("VIDEO_ENC_PARAMS")
    if found is None or not found.nb_blocks:
        return None
    words = np.frombuffer(bytes(found), np.int32, found.nb_blocks * found.block_size // 4, found.blocks_offset)
    deltas = words.reshape(found.nb_blocks, -1)[:, _DELTA_WORD]
    return float(found.qp + deltas.mean()) - 6 * (frame.format.components[0].bits - 8)
