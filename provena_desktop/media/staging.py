"""What a container adds to its pictures: how they are turned, cropped, lit and projected.

PyAV does not give a track's side data, so it is taken from one picture, and from a header that is written anew.
"""

import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

import av

from provena_desktop.media.container import open_container, picture_stream

# Packets within which a first picture must appear. More get past a longer lead-in, and spend longer on a broken file.
_FIRST_PICTURE_WITHIN = 5000
_ON_PICTURES = ("DISPLAYMATRIX", "ICC_PROFILE", "AMBIENT_VIEWING_ENVIRONMENT")
_PARENTS = (0x18538067, 0x1654AE6B, 0xAE, 0xE0, 0x55B0)
"""Matroska's segment, tracks, track, video and colour."""
_STAGING = (0x54AA, 0x54BB, 0x54CC, 0x54DD, 0x53B8, 0x53C0, 0x7670, 0x55BC, 0x55BD, 0x55D0, 0x41E4)
"""Its four crops, stereo, alpha, projection, light levels, mastering display and Dolby Vision."""


def read_staging(path: Path) -> list[object] | None:
    """Values that are equal for files that stage their pictures alike, or None if that cannot be told."""
    with open_container(path) as container, suppress(av.FFmpegError, ValueError, IndexError):
        stream = picture_stream(container)
        stream.codec_context.thread_count = 1
        stated = list(_elements(_as_matroska(stream)))
        for packet in islice(container.demux(stream), _FIRST_PICTURE_WITHIN):
            if packet.is_keyframe and (frame := _decoded_alone(stream, packet)):
                sides: Any = frame.side_data
                return [*stated, *(None if (side := sides.get(name)) is None else bytes(side) for name in _ON_PICTURES)]
    return None


def _decoded_alone(stream: Any, packet: Any) -> av.VideoFrame | None:
    bare = av.Packet(packet.size)  # without the flag by which an edit list hides its picture
    bare.update(bytes(packet))
    frames = []
    with suppress(av.FFmpegError):
        frames = [*stream.codec_context.decode(bare), *stream.codec_context.decode(None)]
    stream.codec_context.flush_buffers()
    return frames[0] if frames else None


def _as_matroska(stream: Any) -> bytes:
    header = io.BytesIO()
    with av.open(header, "w", "matroska", options={"allow_raw_vfw": "1"}) as made:
        made.add_stream_from_template(stream, opaque=True)
        made.start_encoding()
    return header.getvalue()


def _elements(header: bytes) -> Iterator[tuple[int, bytes]]:
    at = 0
    while at < len(header):
        size_at = at + 9 - header[at].bit_length()
        width = 9 - header[size_at].bit_length()
        name, start = int.from_bytes(header[at:size_at]), size_at + width
        at = start if name in _PARENTS else start + int.from_bytes(header[size_at:start]) % (1 << 7 * width)
        if name in _STAGING:
            yield name, header[start:at]
