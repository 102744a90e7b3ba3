"""Decoding a sound track into plain samples."""

from collections.abc import Iterator
from contextlib import suppress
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


def form_of(frame: av.AudioFrame) -> tuple[str, str, int]:
    """What a resampler is set up for. A broadcast can change its channels or rate in mid-stream."""
    return frame.format.name, frame.layout.name, frame.rate


class SoundDecoder:
    """Decodes one track's packets into samples at a given rate and layout.

    Packets wait until there are `batch` of them, since they decode faster in a row than between pictures.
    """

    def __init__(self, track: int, rate: int, layout: str, batch: int = 1) -> None:
        self._track, self._rate, self._layout, self._batch = track, rate, layout, batch
        self._waiting: list[av.Packet[av.AudioStream]] = []
        self._resampler: av.AudioResampler | None = None
        self._input: tuple[str, str, int] | None = None

    def decode(self, packet: "av.Packet[av.AudioStream]") -> list[Sound]:
        self._waiting.append(packet)
        return self._decode_waiting() if len(self._waiting) >= self._batch else []

    def flush(self) -> list[Sound]:
        return [*self._decode_waiting(), *self._drain()]

    def _decode_waiting(self) -> list[Sound]:
        sounds: list[Sound] = []
        for packet in self._waiting:
            with suppress(av.FFmpegError, ValueError):  # a player skips a bad packet of sound, too
                for frame in packet.decode():
                    if (given := form_of(frame)) != self._input:
                        sounds += self._drain()
                        self._resampler = av.AudioResampler("flt", self._layout, self._rate, self._rate // 4)
                        self._input = given
                    sounds += self._resample(frame)
        self._waiting.clear()
        return sounds

    def _drain(self) -> Iterator[Sound]:
        with suppress(av.FFmpegError):
            yield from self._resample(None)
        self._resampler = self._input = None

    def _resample(self, frame: av.AudioFrame | None) -> Iterator[Sound]:
        for run in self._resampler.resample(frame) if self._resampler else ():
            samples = run.to_ndarray()[0]
            yield Sound(self._track, run.time or 0.0, np.where(np.isfinite(samples), samples, np.float32(0)))
