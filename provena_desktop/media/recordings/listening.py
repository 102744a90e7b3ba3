"""Hearing a file as one channel at a low rate, for its fingerprint."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple, cast

import av
import numpy as np
from av.container import InputContainer
from av.stream import Disposition
from numpy.typing import NDArray

from provena_desktop.media.container import (
    REORDERING,
    Source,
    default_among,
    list_streams,
    longest_gap_in,
    open_container,
    refuse_overlong,
)
from provena_desktop.media.reader import Reader
from provena_desktop.media.sound import form_of
from provena_desktop.model.content import Facts
from provena_desktop.model.errors import Unreadable

Floats = NDArray[np.float32]

# Samples of all channels that are mixed at once. More are quicker, and take more memory.
_RUN = 1 << 18
# Reading stops after more than this. Higher values get past longer damage, but spend longer on a hopeless file.
_MAX_BAD_PACKETS_IN_A_ROW = 2000
# Seconds by which a soundtrack may stray from its timestamps before it is put back. Lower values follow their jitter.
_STRAY = 0.06
# Seconds by which a whole file may fall short of its stated length. Lower values mark more files as damaged.
_MISSING_END = 1.0
# Formats whose length FFmpeg may guess from their size.
_UNMEASURED = frozenset({"mp3", "aac", "ac3", "mpeg", "mpegts"})
# Channels cancel if their sum keeps less than this share of their power. Higher values take wide stereo for that.
_CANCELLED = 0.1
# Samples a second that a track may have. Outside this, a header is broken, and resampling takes without bound.
_RATES = range(1000, 3_000_000)
# Half of FFmpeg's usual filter, which is twice as quick, and keeps out enough for a fingerprint.
_RESAMPLING = {"filter_size": "16", "kaiser_beta": "6", "cutoff": "0.95"}
_LOUDEST = 1e4  # floating-point sound may pass full scale, but its square must stay finite


class Run(NamedTuple):
    """The next stretch of a file's sound."""

    samples: Floats
    heights: Floats
    """The highest value of any channel in each tenth of a second or so, before mixing and at the full rate."""
    seconds: float


class Listener:
    """Decodes the track that a player would play. That of a video is laid on the timeline of its pictures."""

    def __init__(self, source: Source, rate: int, on_progress: Callable[[float], None]) -> None:
        self._source, self._rate, self._on_progress = source, rate, on_progress
        self._seconds, self._bytes, self._damaged = 0.0, 0, False
        self.facts = Facts()
        """Set once every run has been read."""

    def runs(self) -> Iterator[Run]:
        """Raises `Unreadable` if there is no sound."""
        with open_container(self._source) as container:
            stream = _played(container)
            if all(each.disposition & Disposition.attached_pic for each in container.streams.video):
                yield from self._read(container, stream, None)
                return
        with Reader(self._source) as reader:
            next(reader.pictures(), None)
        with open_container(self._source) as container:
            yield from self._read(container, _played(container), reader.origin)

    def _read(self, container: InputContainer, stream: av.AudioStream, zero: float | None) -> Iterator[Run]:
        is_measured = zero is None and container.format.name not in _UNMEASURED
        stated = float((stream.duration or 0) * (stream.time_base or 0)) if is_measured else 0.0
        refuse_overlong(stated)
        longest_gap = longest_gap_in(container)
        mixer, depth = None, 0
        for frame in self._frames(container, stream):
            if mixer is None or not mixer.takes(frame):
                yield from mixer.drain() if mixer else ()
                mixer, depth = _Mixer(frame, self._rate), max(depth, _depth(stream, frame))
            if zero is not None and frame.time is not None:
                late = frame.time - zero - self._seconds
                if late > longest_gap or (late < -REORDERING and self._seconds):
                    zero += late
                elif late > (_STRAY if self._seconds else 0):
                    yield from mixer.drain()
                    yield from self._silence(late)
                elif late < -(_STRAY if self._seconds else frame.samples / frame.rate / 2):
                    continue
            self._seconds += frame.samples / frame.rate
            if run := mixer.add(frame):
                refuse_overlong(self._seconds)
                yield run
        if mixer is None or not self._seconds:
            raise Unreadable("no sound in it could be decoded")
        yield from mixer.drain()
        self.facts = Facts(
            seconds=round(self._seconds, 3) or 0.001,
            codec=stream.codec_context.codec.canonical_name,
            bit_rate=round(8 * self._bytes / self._seconds),
            depth=depth,
            damaged=self._damaged or stated - self._seconds > _MISSING_END,
            streams=list_streams(container),
        )

    def _frames(self, container: InputContainer, stream: av.AudioStream) -> Iterator[av.AudioFrame]:
        size, bad_packets, packets = max(container.size or 0, 1), 0, 0
        for other in container.streams:
            if other is not stream:
                other.discard = av.stream.Discard.all
        try:
            for packets, packet in enumerate(container.demux(stream)):
                if not packets % 256:
                    self._on_progress(min((packet.pos or 0) / size, 1.0))
                self._bytes += packet.size
                try:
                    frames: list[Any] = packet.decode()
                except (av.FFmpegError, ValueError):
                    bad_packets += 1
                    if bad_packets > _MAX_BAD_PACKETS_IN_A_ROW:
                        break
                    continue
                for frame in frames:
                    self._damaged |= bad_packets > 0 or frame.rate not in _RATES
                    bad_packets = 0
                    if frame.samples and frame.rate in _RATES:
                        yield frame
        except (av.FFmpegError, IndexError):  # PyAV raises IndexError at a stream that appears in mid-file
            self._damaged = True
        self._damaged |= bad_packets > 1  # a tag at the end of an MP3 is often taken for one last packet

    def _silence(self, seconds: float) -> Iterator[Run]:
        self._seconds += seconds
        refuse_overlong(self._seconds)
        heights = np.zeros(max(round(seconds * 10), 1), np.float32)
        yield Run(np.zeros(round(seconds * self._rate), np.float32), heights, seconds)


def _played(container: InputContainer) -> av.AudioStream:
    if not container.streams.audio:
        raise Unreadable("holds no sound")
    stream = default_among(container.streams.audio)
    if stream.codec_context is None:
        raise Unreadable("no decoder for its sound format")
    return stream


def _depth(stream: av.AudioStream, frame: av.AudioFrame) -> int:
    """Bits in a sample, or 0 for a lossy format. FFmpeg decodes 24 bits into 32."""
    codec = stream.codec_context.codec
    if not codec.lossless:
        return 0
    is_padded = frame.format.packed.name == "s32" and not codec.name.startswith("pcm_s32")
    return 24 if is_padded else frame.format.bits


class _Mixer:
    """Gathers frames of one format, and turns them into runs. Frames are small, and costly to handle one by one."""

    def __init__(self, first: av.AudioFrame, rate: int) -> None:
        self._given, self._rate = form_of(first), rate
        self._channels = first.layout.nb_channels
        self._waiting = av.AudioFifo()
        self._to_floats = av.AudioResampler("flt", threads=1)
        self._to_rate = self._new_resampler()

    def _new_resampler(self) -> av.AudioResampler:
        return av.AudioResampler("flt", "mono", self._rate, options=_RESAMPLING, threads=1)

    def takes(self, frame: av.AudioFrame) -> bool:
        return form_of(frame) == self._given

    def add(self, frame: av.AudioFrame) -> Run | None:
        frame.pts = None
        self._waiting.write(frame)
        return self._mix() if self._waiting.samples * self._channels >= _RUN else None

    def drain(self) -> Iterator[Run]:
        if self._waiting.samples:
            yield self._mix()
        with suppress(av.FFmpegError):
            yield Run(_joined(self._to_rate.resample(None)), np.empty(0, np.float32), 0.0)
        self._to_rate = self._new_resampler()

    def _mix(self) -> Run:
        gathered, rate = self._waiting.read(), self._given[2]
        try:
            samples = _joined(self._to_floats.resample(gathered))
        except (av.FFmpegError, ValueError) as error:
            raise Unreadable("no sound in it could be decoded") from error
        tenths = max(round(10 * len(samples) / self._channels / rate), 1)
        edges = np.arange(tenths) * len(samples) // tenths
        heights = np.maximum.reduceat(np.abs(samples), edges)
        if not heights.max() <= _LOUDEST:
            samples = np.clip(np.nan_to_num(samples), -_LOUDEST, _LOUDEST)
            heights = np.maximum.reduceat(np.abs(samples), edges)
        mono = av.AudioFrame.from_ndarray(_mixed(samples.reshape(-1, self._channels))[None], "flt", "mono")
        mono.rate = rate
        return Run(_joined(self._to_rate.resample(mono)), heights, mono.samples / rate)


def _joined(frames: list[av.AudioFrame]) -> Floats:
    parts = [
        np.frombuffer(cast(bytes, each.planes[0]), np.float32, each.samples * each.layout.nb_channels)
        for each in frames
    ]
    return parts[0] if len(parts) == 1 else np.concatenate([np.empty(0, np.float32), *parts])


def _mixed(channels: Floats) -> Floats:
    """The mean of the channels. Where they cancel, those wired against the loudest are turned over first."""
    count = channels.shape[1]
    mean: Floats = channels @ np.full(count, 1 / count, np.float32)
    if count > 1 and np.vdot(mean, mean) * count**2 < _CANCELLED * np.vdot(channels, channels):
        products = channels.T @ channels
        mean = channels @ np.where(products[products.diagonal().argmax()] < 0, -1 / count, 1 / count).astype(np.float32)
    return mean
