"""Writing a video from pictures and sound that are held in arrays."""

import heapq
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.container import OutputContainer
from av.video.reformatter import VideoReformatter
from numpy.typing import NDArray

from provena_desktop.media.picture import Pixels

SOUND_RATE = 24_000
REPEATABLE_X264 = {"x264opts": "cpu-independent"}
"""Without it, x264 writes other bytes from run to run on a processor with AVX-512."""


@dataclass(frozen=True)
class Encoding:
    """How a video is stored. The file's extension chooses the container."""

    rate: float | Fraction = 25
    codec: str = "libx264"
    pixel_format: str = "yuv420p"
    options: Mapping[str, str] = field(default_factory=dict)
    """FFmpeg's options for the encoder."""
    sound_codec: str = "aac"
    rotation: int = 0
    """The rotation tag, in degrees anticlockwise."""
    pixel_shape: Fraction = Fraction(1)


def resized(pixels: Pixels, width: int, height: int) -> Pixels:
    frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(pixels), "rgb24")
    method = "AREA" if width <= frame.width else "BICUBIC"
    return np.asarray(frame.reformat(width, height, interpolation=method, threads=1).to_ndarray(), np.uint8)


def write_video(
    path: Path, pictures: Iterable[Pixels], encoding: Encoding, tracks: Sequence[NDArray[np.float32]] = ()
) -> None:
    """Writes RGB pictures, scaled to the size of the first, and mono sound tracks at `SOUND_RATE`."""
    with av.open(str(path.absolute()), "w", options={"fflags": "+bitexact"}) as container:
        streams = [_encode_pictures(container, iter(pictures), encoding)]
        streams += [_encode_sound(container, samples, encoding.sound_codec) for samples in tracks]
        for packet in heapq.merge(*streams, key=lambda packet: (packet.dts or 0) * packet.time_base):
            container.mux(packet)


def _encode_pictures(container: OutputContainer, pictures: Iterator[Pixels], encoding: Encoding) -> Iterator[Any]:
    first = next(pictures)
    rate = Fraction(encoding.rate).limit_denominator(1001)
    options = dict(encoding.options) | (REPEATABLE_X264 if encoding.codec == "libx264" else {})
    stream: Any = container.add_stream(encoding.codec, rate, options)
    encoder = stream.codec_context
    encoder.height, encoder.width = (side - side % 2 for side in first.shape[:2])
    encoder.pix_fmt = encoding.pixel_format
    encoder.thread_count = 1
    encoder.sample_aspect_ratio = encoding.pixel_shape
    if encoding.rotation:
        stream.set_display_rotation(encoding.rotation)
    scaler = VideoReformatter()

    def packets() -> Iterator[Any]:
        for number, pixels in enumerate(chain([first], pictures)):
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(pixels), "rgb24")
            frame = scaler.reformat(frame, encoder.width, encoder.height, encoding.pixel_format, threads=1)
            frame.pts, frame.time_base = number, 1 / rate
            yield from stream.encode(frame)
        yield from stream.encode(None)

    return packets()


def _encode_sound(container: OutputContainer, samples: NDArray[np.float32], codec: str) -> Iterator[Any]:
    options = {"aac_coder": "fast"} if codec == "aac" else {}
    stream: Any = container.add_stream(codec, SOUND_RATE, options, layout="mono", bit_rate=48_000)
    frame = av.AudioFrame.from_ndarray(samples[None], "flt", "mono")
    frame.rate, frame.pts, frame.time_base = SOUND_RATE, 0, Fraction(1, SOUND_RATE)
    return chain(stream.encode(frame), stream.encode(None))
