"""Passing sound through a lossy codec, to see how much such coding changes it."""

from fractions import Fraction
from typing import Any, NamedTuple

import av
import numpy as np

from provena_desktop.media.channels import Samples

_ENCODERS = {"mp3": "libmp3lame", "opus": "libopus"}
_ENCODERS |= {name: name for name in ("aac", "mp2", "ac3", "pcm_mulaw", "pcm_alaw", "pcm_u8")}
# These have no good encoder here, and come about as close to their source as the one that stands in.
_ENCODERS |= dict.fromkeys(("vorbis", "wmav2", "wmapro"), "libmp3lame")
_OPTIONS = {"aac": {"aac_coder": "fast"}, "libopus": {"vbr": "off"}}


class Coding(NamedTuple):
    """How sound was stored."""

    codec: str
    rate: int
    bit_rate: float
    is_steady: bool


def recoded(samples: Samples, rate: int, coding: Coding) -> tuple[Samples, float] | None:
    """The sound after that coding, later by its delay, and the bits a second that it took. None with no encoder."""
    if coding.codec not in _ENCODERS:
        return None
    name, layout = _ENCODERS[coding.codec], f"{len(samples)}c"
    options = {"abr": str(int(not coding.is_steady))} if name == "libmp3lame" else dict(_OPTIONS.get(name, {}))
    try:
        encoder: Any = av.CodecContext.create(name, "w")
        encoder.sample_rate, encoder.layout, encoder.bit_rate = coding.rate, layout, round(coding.bit_rate)
        encoder.format, encoder.options = encoder.codec.audio_formats[0], options
        frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(samples.T).reshape(1, -1), "flt", layout)
        frame.rate, frame.pts, frame.time_base = rate, 0, Fraction(1, rate)
        packets = [bytes(packet) for packet in (*encoder.encode(frame), *encoder.encode(None))]
        decoder: Any = av.CodecContext.create(encoder.codec.canonical_name, "r")
        decoder.sample_rate, decoder.layout, decoder.extradata = coding.rate, layout, encoder.extradata
        resampler = av.AudioResampler("flt", layout, rate)
        frames = (frame for packet in packets for frame in decoder.decode(av.Packet(packet)))
        runs = [run.to_ndarray()[0] for frame in (*frames, None) for run in resampler.resample(frame)]
        decoded = np.concatenate(runs, dtype=np.float32).reshape(-1, len(samples)).T
    except (av.FFmpegError, ValueError):
        return None
    return decoded, 8 * sum(map(len, packets)) * rate / decoded.shape[1]
