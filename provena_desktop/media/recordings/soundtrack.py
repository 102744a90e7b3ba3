"""The sound of a recording or a video at any time, for playing and drawing."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from av.stream import Discard
from numpy.typing import NDArray

from provena_desktop.media.container import default_among, open_container
from provena_desktop.media.reader import Reader
from provena_desktop.media.sound import Sound, SoundDecoder
from provena_desktop.model.content import Facts
from provena_desktop.model.errors import Unreadable

RATE = 48_000
CHANNELS = 2
Samples = NDArray[np.float32]
"""A row for each moment, and a column for each channel."""

# Seconds that are decoded before the time sought, for the decoder to settle. More makes each seek slower.
_RUN_UP = 0.5
# Samples by which a run may miss the end of the last, and still follow it. More closes real gaps in the sound.
_JITTER = RATE // 20
# The loudness, in LUFS, that FFmpeg gives for silence.
_GATE = -70.0


class Soundtrack:
    """A file's default track, in stereo. Time starts at a video's first picture, or a recording's first sample."""

    def __init__(self, path: Path, facts: Facts) -> None:
        # A recording's seconds are counted in samples, so its timestamps are of no use past a hole.
        self._path, self._is_seekable = path, facts.seekable and not (facts.damaged and facts.is_recording)
        self._origin: float | None = None
        if facts.width:
            with Reader(path) as reader:
                next(reader.pictures(), None)
                self._origin = reader.origin
        self._container = open_container(path)
        self._runs = self._placed(is_from_start=True)
        self._read_to = 0
        try:
            self._run = next(self._runs)
        except StopIteration:
            self.close()
            raise Unreadable("none of its sound can be decoded") from None

    def close(self) -> None:
        self._container.close()

    def read(self, start: int, count: int, is_stale: Callable[[], bool] = lambda: False) -> Samples:
        """`count` samples from sample `start` on, with silence where the file has none. Reading in order is fastest."""
        if start < self._read_to or (self._is_seekable and start > self._read_to + 2 * RATE):
            self._seek(start / RATE - _RUN_UP)
        self._read_to = end = start + count
        samples = np.zeros((count, CHANNELS), np.float32)
        while True:
            at, run = self._run
            if (first := max(start, at)) < (last := min(end, at + len(run))):
                samples[first - start : last - start] = run[first - at : last - at]
            if at + len(run) >= end or is_stale() or (following := next(self._runs, None)) is None:
                return samples
            self._run = following

    @property
    def _stream(self) -> av.AudioStream | None:
        tracks = self._container.streams.audio
        return default_among(tracks) if tracks else None

    def _seek(self, time: float) -> None:
        self._run = 0, np.zeros((0, CHANNELS), np.float32)
        if time > 0 and self._is_seekable and (stream := self._stream):
            with suppress(av.FFmpegError):
                self._container.seek(round(((self._origin or 0) + time) / (stream.time_base or 1)), stream=stream)
                self._runs = self._placed(is_from_start=False)
                return
        self._container.close()
        self._container = open_container(self._path)
        self._runs = self._placed(is_from_start=True)

    def _placed(self, is_from_start: bool) -> Iterator[tuple[int, Samples]]:
        """Each run, after the number of its first sample."""
        end: int | None = None
        for sound in self._decoded():
            if self._origin is None:
                self._origin = sound.clock
            at = round((sound.clock - self._origin) * RATE)
            if end is not None and (abs(at - end) < _JITTER or (is_from_start and not self._is_seekable)):
                at = end
            run = sound.samples.reshape(-1, CHANNELS)
            end = at + len(run)
            yield at, run

    def _decoded(self) -> Iterator[Sound]:
        decoder = SoundDecoder(0, RATE, "stereo")
        for stream in self._container.streams.video:
            stream.discard = Discard.all
        with suppress(av.FFmpegError):
            if track := self._stream:
                for packet in self._container.demux(track):
                    yield from decoder.decode(packet)
        yield from decoder.flush()


def loudness(samples: Samples) -> float | None:
    """How loud they sound, in LUFS (EBU R 128). None for silence, and for less than 0.4 seconds."""
    graph = av.filter.Graph()
    source = graph.add_abuffer(format="flt", sample_rate=RATE, layout="stereo", time_base=Fraction(1, RATE))
    graph.link_nodes(source, graph.add("ebur128", "metadata=1"), graph.add("abuffersink")).configure()
    frame = av.AudioFrame.from_ndarray(samples.reshape(1, -1), format="flt", layout="stereo")
    frame.rate, frame.pts = RATE, 0
    graph.push(frame)
    graph.push(None)
    measured = _GATE
    with suppress(av.EOFError):
        while True:
            measured = float(graph.pull().metadata.get("lavfi.r128.I", measured))
    return measured if measured > _GATE else None
