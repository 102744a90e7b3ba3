"""Passing sound through a lossy codec, to see how much such coding changes it."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

import av
import numpy as np

from provena_desktop.media.channels import Samples

_ENCODERS = {"mp3": "libmp3lame", "opus": "libopus"}
_ENCODERS |= {name: name for name in ("aac", "mp2", "ac3", "pcm_mulaw", "pcm_alaw", "pcm_u8")}
# These have no good encoder here, and come about as close to their source as the one that stands in.
_ENCODERS |= dict.fromkeys(("vorbis", "wmav2", "wmapro"), "libmp3lame")
_DECODERS = {"libmp3lame": "mp3float", "mp2": "mp2float", "libopus": "opus"}  # those that a player picks
# Encoders of one codec can differ widely. These settings stand for them, the quickest first.
_SETTINGS: dict[str, list[dict[str, str]]] = {
    "libmp3lame": [{"compression_level": "7"}, {}],
    "aac": [{"aac_coder": "fast"}, {"aac_coder": "twoloop"}],
}
_STEADY, _VARYING = {"libopus": {"vbr": "off"}}, {"libmp3lame": {"abr": "1"}}
# The share by which an encoder may miss a bit rate before it is asked again, for more or less. Lower values are slower.
_NEAR_RATE = 0.1


class Coding(NamedTuple):
    """How sound was stored."""

    codec: str
    rate: int
    bit_rate: float
    is_steady: bool


def recodings(samples: Samples, rate: int, coding: Coding) -> Iterator[tuple[Samples, float]]:
    """The sound after that coding, later by its delay, and the bits a second that it took, for each encoder at hand."""
    if not (name := _ENCODERS.get(coding.codec)):
        return
    for settings in _SETTINGS.get(name, [{}]):
        options = settings | (_STEADY if coding.is_steady else _VARYING).get(name, {})
        with suppress(av.FFmpegError, ValueError):  # not every encoder takes every rate or number of channels
            sound, spent = _recoded(samples, rate, coding, name, options)
            yield sound, spent
            if abs(spent / coding.bit_rate - 1) > _NEAR_RATE:
                yield _recoded(samples, rate, coding._replace(bit_rate=coding.bit_rate**2 / spent), name, options)


def _recoded(samples: Samples, rate: int, coding: Coding, name: str, options: dict[str, str]) -> tuple[Samples, float]:
    layout = f"{len(samples)}c"
    encoder: Any = av.CodecContext.create(name, "w")
    encoder.sample_rate, encoder.layout, encoder.bit_rate = coding.rate, layout, round(coding.bit_rate)
    encoder.format, encoder.options = encoder.codec.audio_formats[0], options
    frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(samples.T).reshape(1, -1), "flt", layout)
    frame.rate, frame.pts, frame.time_base = rate, 0, Fraction(1, rate)
    packets = [bytes(packet) for packet in (*encoder.encode(frame), *encoder.encode(None))]
    decoder: Any = av.CodecContext.create(_DECODERS.get(name, name), "r")
    decoder.sample_rate, decoder.layout, decoder.extradata = coding.rate, layout, encoder.extradata
    resampler = av.AudioResampler("flt", layout, rate)
    frames = (frame for packet in packets for frame in decoder.decode(av.Packet(packet)))
    runs = [run.to_ndarray()[0] for frame in (*frames, None) for run in resampler.resample(frame)]
    decoded = np.concatenate(runs, dtype=np.float32).reshape(-1, len(samples)).T
    return decoded, 8 * sum(map(len, packets)) * rate / decoded.shape[1]
