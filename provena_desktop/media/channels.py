"""Decoding each channel of a sound track apart, on the picture's clock."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import av
import numpy as np
from numpy.typing import NDArray

from provena_desktop.media.container import REORDERING, longest_gap_in, may_jump, open_container, refuse_overlong
from provena_desktop.media.reader import Reader
from provena_desktop.media.sound import form_of
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.spans import Span

Samples = NDArray[np.float32]
"""A row for each channel."""

# Seconds by which a timestamp may run ahead before silence is put in. Lower values take rounding for gaps.
_JITTER = 0.03
# Seconds that are decoded ahead of the place that was sought, so that the decoder has settled by then.
_RUN_UP = 2.0
# Times full scale at which a sample is cut off, so that a broken one cannot overflow a sum.
_LOUDEST = 1e3
# Codecs that FFmpeg calls lossless, though they keep only eight bits of each sample.
_COARSE = ("pcm_u8", "pcm_s8", "pcm_s8_planar", "pcm_alaw", "pcm_mulaw")


class Track(NamedTuple):
    """A sound track that has a decoder."""

    path: Path
    stream: int
    origin: float
    """The container's clock at the first picture."""
    rate: int
    channels: int
    is_lossless: bool
    is_deep: bool
    """Whether it is lossless with more than 16 bits to a sample."""


def sound_tracks(path: Path) -> list[Track]:
    """The tracks that have a decoder. Raises `Unreadable`."""
    with Reader(path) as reader:
        next(reader.pictures(), None)
        return tracks_from(path, reader.origin)


def tracks_from(path: Path, origin: float) -> list[Track]:
    """The tracks that have a decoder, with their seconds counted from `origin`. Raises `Unreadable`."""
    tracks = []
    with open_container(path) as container:
        for stream in container.streams.audio:
            if (decoder := stream.codec_context) is None:
                continue
            codec = decoder.codec
            is_lossless = codec.lossless and codec.canonical_name not in _COARSE
            if codec.canonical_name == "dts":
                is_lossless = "MA" in (decoder.profile or "")
            is_deep = is_lossless and bool(decoder.format) and decoder.format.bits > 16
            # A track that starts late states no format. It is read as stereo, and anything more is noted as unread.
            rate, channels = decoder.sample_rate or 48_000, decoder.channels or 2
            tracks.append(Track(path, stream.index, origin, rate, channels, is_lossless, is_deep))
    return tracks


class ChannelReader:
    """Reads one track forwards, from `start` seconds on. Samples count from the first picture, `rate` to a second."""

    def __init__(self, track: Track, rate: int, start: float, on_progress: Callable[[], None]) -> None:
        self.track, self._rate, self._on_progress = track, rate, on_progress
        self.unread: list[Span] = []
        """Seconds at which some of the sound could not be decoded."""
        self.packets: deque[float] = deque()
        """Where each decoded packet that is held begins, in samples."""
        self._bytes, self._seconds = 0, 0.0
        self._source = self._runs_from(start)
        self._held: list[tuple[int, Samples]] = []
        self.first: int | None = None
        """Where the first sample that was decoded lies."""
        self.reached = -(2**62)
        self.has_ended = False
        self.hold(self.reached, self.reached + 1)

    def close(self) -> None:
        self._source.close()

    @property
    def bit_rate(self) -> float:
        """Of what has been decoded so far."""
        return 8 * self._bytes / self._seconds if self._seconds else 0.0

    def read(self, start: int, end: int) -> Samples:
        """The samples between two places, with silence where there are none. What lies before `start` is let go."""
        self.hold(start, end)
        samples = np.zeros((self.track.channels, end - start), np.float32)
        for at, run in self._held:
            low, high = max(at, start), min(at + run.shape[1], end)
            if low < high:
                samples[: len(run), low - start : high - start] = run[: len(samples), low - at : high - at]
        return samples

    def hold(self, start: int, end: int) -> None:
        """Decodes as far as `end`, and lets go of what lies before `start`."""
        self._held = [(at, run) for at, run in self._held if at + run.shape[1] > start]
        while self.reached < end and not self.has_ended:
            while self.packets and self.packets[0] < start:
                self.packets.popleft()
            if (item := next(self._source, None)) is None:
                self.has_ended = True
                return
            at, run = item
            self.first = at if self.first is None else self.first
            self.reached = at + run.shape[1]
            if self.reached > start:
                self._held.append(item)

    def _runs_from(self, start: float) -> Generator[tuple[int, Samples], None, None]:
        if start > 2 * _RUN_UP:
            with open_container(self.track.path) as container:
                if not may_jump(container) and _seek(container, self.track.origin + start - _RUN_UP):
                    runs = self._runs(container)
                    if (first := next(runs, None)) and first[0] <= start * self._rate:
                        yield first
                        yield from runs
                        return
            self.unread.clear()
            self.packets.clear()
        with open_container(self.track.path) as container:
            yield from self._runs(container)

    def _runs(self, container: Any) -> Iterator[tuple[int, Samples]]:
        longest_gap = longest_gap_in(container) if may_jump(container) else float("inf")
        zero, time = self.track.origin, None
        batch: _Batch | None = None
        for frame in self._frames(container):
            if frame is None:
                self._note_unread(time or 0.0)
                continue
            stated = (time or 0.0) if frame.time is None else frame.time - zero
            if time is not None and not -REORDERING < stated - time < longest_gap:
                zero, stated = zero + stated - time, time
            if batch is None or time is None or form_of(frame) != batch.form or stated - time > _JITTER:
                yield from batch.runs(is_last=True) if batch else ()
                time = stated if time is None else max(stated, time)
                refuse_overlong(abs(time))
                batch = _Batch(frame, self._rate, round(time * self._rate))
            if batch.channels > self.track.channels or frame.rate > max(self.track.rate, self._rate):
                self._note_unread(time)
            time += frame.samples / frame.rate
            self._seconds += frame.samples / frame.rate
            self.packets.append(batch.end)
            if batch.add(frame):
                yield from batch.runs()
        yield from batch.runs(is_last=True) if batch else ()

    def _frames(self, container: Any) -> Iterator[av.AudioFrame | None]:
        """The decoded frames, with None for each fault."""
        has_begun, early_faults = False, 0
        try:
            for count, packet in enumerate(container.demux(container.streams[self.track.stream])):
                if count % 16 == 0:
                    self._on_progress()
                self._bytes += packet.size
                try:
                    frames = packet.decode()
                except (av.FFmpegError, ValueError):
                    early_faults += not has_begun
                    # A recording that starts in mid-stream opens with a broken packet or two.
                    if packet.size and (has_begun or early_faults > 2):
                        yield None
                    continue
                has_begun = has_begun or bool(frames)
                yield from frames
        except (av.FFmpegError, IndexError):  # PyAV raises IndexError at a stream that appears in mid-file
            yield None
        if self._bytes and not has_begun:
            yield None

    def _note_unread(self, time: float) -> None:
        start = self.unread.pop().start if self.unread and time <= self.unread[-1].end else time
        self.unread.append(Span(start, time + 0.1))


def _seek(container: Any, clock: float) -> bool:
    try:
        container.seek(round(clock * av.time_base))
    except av.FFmpegError:
        return False
    return True


class _Batch:
    """Converts frames of one form that follow without a gap. That is far quicker for many at once."""

    def __init__(self, frame: av.AudioFrame, rate: int, at: int) -> None:
        self.form, self.channels, self._at = form_of(frame), frame.layout.nb_channels, at
        self.end, self._stretch = float(at), rate / frame.rate
        self._waiting = av.AudioFifo()
        self._resampler = av.AudioResampler("flt", frame.layout, rate)

    def add(self, frame: av.AudioFrame) -> bool:
        """Says whether enough frames wait."""
        frame.pts = None
        self.end += frame.samples * self._stretch
        self._waiting.write(frame)
        return 2 * self._waiting.samples >= frame.rate

    def runs(self, is_last: bool = False) -> Iterator[tuple[int, Samples]]:
        try:
            runs = self._resampler.resample(self._waiting.read()) if self._waiting.samples else []
            runs += self._resampler.resample(None) if is_last else []
        except (av.FFmpegError, ValueError) as error:
            raise Unreadable("its sound could not be decoded") from error
        for run in runs:
            samples = np.asarray(run.to_ndarray(), np.float32).reshape(run.samples, -1).T
            if not np.abs(samples).max() < _LOUDEST:
                samples = np.clip(np.nan_to_num(samples), -_LOUDEST, _LOUDEST)
            yield self._at, samples
            self._at += run.samples
