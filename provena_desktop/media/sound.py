"""Decoding a sound track into plain samples."""

from collections.abc import Iterator
from typing import NamedTuple

import av
import numpy as np
from numpy.typing import NDArray


class Sound(NamedTuple):
    """A run of samples from one track, with its channels interleaved."""

    track: int
    clock: float
    """When it starts, on the container's clock."""
    samples: NDArray[np.float32]


class SoundDecoder:
    def __init__(self, track: int, rate: int, layout: str) -> None:
        self._track, self._rate, self._layout = track, rate, layout
        self._resampler: av.AudioResampler | None = None
        self._input: tuple[str, str, int] | None = None

    def decode(self, packet: "av.Packet[av.AudioStream]") -> Iterator[Sound]:
        try:
            for frame in packet.decode():
                # A broadcast can change its channels or rate in mid-stream.
                if (given := (frame.format.name, frame.layout.name, frame.rate)) != self._input:
                    yield from self.flush()
                    self._resampler = av.AudioResampler("flt", self._layout, self._rate, frame_size=self._rate // 4)
                    self._input = given
                yield from self._resample(frame)
        except (av.FFmpegError, ValueError):
            return  # a player skips a bad packet of sound, too

    def flush(self) -> Iterator[Sound]:
        yield from self._resample(None)
        self._resampler = self._input = None

    def _resample(self, frame: av.AudioFrame | None) -> Iterator[Sound]:
        for run in self._resampler.resample(frame) if self._resampler else ():
            yield Sound(self._track, run.time or 0.0, np.nan_to_num(run.to_ndarray()[0].astype(np.float32)))
