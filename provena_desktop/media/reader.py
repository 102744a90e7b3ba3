"""Decoding a video as a player would: past bad packets, and on one steady timeline."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from types import TracebackType
from typing import Any, Self

import av

from provena_desktop.media.container import (
    REORDERING,
    Source,
    list_streams,
    longest_gap_in,
    open_container,
    picture_stream,
    refuse_overlong,
    refuse_oversized,
    stated_end,
    stated_seconds,
)
from provena_desktop.media.picture import Display, Picture
from provena_desktop.media.skipping import Skipper, can_skip
from provena_desktop.media.sound import Sound, SoundDecoder
from provena_desktop.model.content import Facts
from provena_desktop.model.errors import Unreadable

TICK = 0.002
"""Containers round timestamps to the millisecond, so times this close are the same moment."""

# Seconds by which a whole file may fall short of its stated length. Lower values mark more files as damaged.
_MISSING_END = 1.0
# Reading stops after more than this. Higher values get past longer damage, but spend longer on a hopeless file.
_MAX_BAD_PACKETS_IN_A_ROW = 2000
# Packets of sound, a few seconds' worth, that are decoded together. Smaller batches are slower.
_SOUND_BATCH = 200
# Pixels in a frame from which sampling skips the loop filter, for speed. Below this, its absence shows in a sketch.
_HURRY_FROM_PIXELS = 1280 * 720


class Reader:
    """One open video. With `interval`, only a frame every so many seconds is sure to be decoded."""

    def __init__(
        self, source: Source, interval: float | None = None, threads: int = 1, device: str | None = None
    ) -> None:
        self._container = open_container(source, device)
        try:
            self._stream = picture_stream(self._container)
            start = (self._container.start_time or 0) / av.time_base
            refuse_overlong(stated_seconds(self._stream) or stated_end(self._container) - start)
        except Unreadable:
            self._container.close()
            raise
        self._decoder = self._stream.codec_context
        self._decoder.thread_count = threads
        if threads != 1:
            self._decoder.thread_type = "AUTO"
        rate = self._stream.guessed_rate or self._stream.average_rate
        self._frame_seconds = float(1 / rate) if rate and 0.01 < rate < 1000 else 0.04
        self._tick = float(self._stream.time_base or 0)
        average = self._stream.average_rate
        self._is_steady = bool(average and abs(average * self._frame_seconds - 1) < 0.02)
        may_skip = self._is_steady and can_skip(self._stream)
        self._skipper = Skipper(self._stream, interval, self._frame_seconds) if interval and may_skip else None
        if interval and self._decoder.width * self._decoder.height >= _HURRY_FROM_PIXELS:
            self._decoder.options = {"skip_loop_filter": "all"}
        self._longest_gap = longest_gap_in(self._container)

        self.origin = 0.0
        """The container's clock at the first frame."""
        self.on_packet: Callable[[float], None] = lambda share: None
        """Is told the share of the file that has been read."""
        self._display: Display | None = None
        self._zero = 0.0  # the container's clock at time 0, which moves when timestamps jump
        self._lead_in: float | None = None  # the clock of a first packet that is not a key frame
        self._first_clock: float | None = None
        self._previous: Picture | None = None
        self._end = 0.0
        self._last_clock: defaultdict[int, float] = defaultdict(float)  # where each stream's packets end
        self._frames = 0
        self._bytes = 0
        self._damaged = False
        self._seekable = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None) -> None:
        self.close()

    def close(self) -> None:
        self._container.close()

    def pictures(self) -> Iterator[Picture]:
        return (item for item in self.read() if isinstance(item, Picture))

    def read(self, sound_rate: int | None = None) -> Iterator[Picture | Sound]:
        """The pictures in order and, given a rate, every sound track in mono."""
        tracks = self._container.streams.audio if sound_rate else ()
        sounds = {
            stream.index: SoundDecoder(track, sound_rate or 0, "mono", _SOUND_BATCH)
            for track, stream in enumerate(tracks)
            if stream.codec_context is not None
        }
        bad_packets = 0
        for packet in self._packets([self._stream.index, *sounds]):
            if packet.stream_index in sounds:
                yield from sounds[packet.stream_index].decode(packet)
                continue
            if not self._bytes and not packet.is_keyframe and not packet.is_discard and packet.pts is not None:
                self._lead_in = packet.pts * self._tick
            self._bytes += packet.size
            if self._skipper:
                self._skipper.prepare(packet)
            frames = self._decode(packet)
            bad_packets = bad_packets + 1 if frames is None else 0
            if bad_packets > _MAX_BAD_PACKETS_IN_A_ROW:
                break
            yield from map(self._place, frames or ())
        yield from map(self._place, self._decode(None) or ())
        if self._skipper and 0 < self._skipper.reached - self._zero - self._end < REORDERING:
            self._end = self._skipper.reached - self._zero
        for decoder in sounds.values():
            yield from decoder.flush()

    def seek(self, time: float) -> bool:
        """Goes to a key frame near `time`, if the file allows it. At least one picture must have been read."""
        try:
            self._container.seek(round((self.origin + time) / self._tick), stream=self._stream)
        except av.FFmpegError:
            return False
        self._previous = None
        return True

    def facts(self) -> Facts:
        """The video's length, size, format and state. Call it once everything has been read."""
        if self._display is None:
            raise Unreadable("no picture in it could be decoded")
        missing = max(
            stated_seconds(self._stream) - max(self._end, self._last_clock[self._stream.index]),
            stated_end(self._container) - max(self._last_clock.values()),
        )
        is_cut_off = missing > _MISSING_END and self._seekable
        return Facts(
            seconds=round(self._end, 3),
            width=self._display.width,
            height=self._display.height,
            frame_rate=round(1 / self._frame_seconds if self._is_steady else self._frames / self._end, 3),
            codec=self._decoder.codec.canonical_name,
            bit_rate=round(8 * self._bytes / self._end),
            depth=self._display.depth,
            hdr=self._display.transfer is not None,
            damaged=self._damaged or is_cut_off,
            seekable=self._seekable,
            streams=list_streams(self._container),
        )

    def _packets(self, indexes: list[int]) -> Iterator[Any]:
        """The packets of these streams, the first of which holds the pictures."""
        size, reached = max(self._container.size or 0, 1), 0
        tick_of = [float(stream.time_base or 0) for stream in self._container.streams]
        try:
            for packet in self._container.demux():
                index = packet.stream_index
                if index == indexes[0]:
                    reached = max(reached, packet.pos or 0)
                self.on_packet(min(reached / size, 1.0))
                if ticks := packet.pts or packet.dts:
                    end = (ticks + (packet.duration or 0)) * tick_of[index]
                    self._last_clock[index] = max(self._last_clock[index], end)
                if packet.size and index in indexes:
                    yield packet
        except (av.FFmpegError, IndexError):  # PyAV raises IndexError at a stream that appears in mid-file
            self._damaged = True

    def _decode(self, packet: Any) -> list[av.VideoFrame] | None:
        # Errors before the first picture are usual in a recording that starts between key frames.
        has_begun = self._display is not None
        try:
            frames = self._decoder.decode(packet)
        except av.EOFError:
            return []
        except av.FFmpegError:
            self._damaged |= has_begun
            return None
        if packet is not None:
            self._damaged |= packet.is_corrupt
        self._damaged |= any(frame.is_corrupt for frame in frames)
        return frames

    def _place(self, frame: av.VideoFrame) -> Picture:
        refuse_oversized(frame.width, frame.height)
        clock = None if frame.pts is None else frame.pts * self._tick
        if self._display is None:
            self._display = Display(frame, self._stream.sample_aspect_ratio)
            self._first_clock = clock
            self.origin = self._zero = self._start(clock or 0.0)
        previous = self._previous
        time = (previous.time + previous.seconds if previous else 0.0) if clock is None else clock - self._zero
        if previous and clock is not None:
            if not -REORDERING < time - previous.time < self._longest_gap:
                time = previous.time + previous.seconds
                self._zero, self._seekable = clock - time, False
            elif time <= previous.time:
                time = previous.time + min(previous.seconds, self._frame_seconds)
        refuse_overlong(time)
        self._frames += 1
        seconds = (frame.duration or 0) * self._tick
        if not TICK < seconds < self._longest_gap:  # not stated, or stated as one tick of the clock
            step = time - previous.time if previous and not self._is_steady else 0.0
            seconds = step if 0 < step < 0.1 else self._frame_seconds
        if previous is None and clock == self._first_clock:
            time, seconds = 0.0, time + seconds
        self._previous = Picture(time, seconds, frame, self._display)
        self._end = max(self._end, time + seconds)
        return self._previous

    def _start(self, clock: float) -> float:
        """The clock at time 0. A recording that starts between key frames holds its first picture from there."""
        return self._lead_in if self._lead_in is not None and 0 < clock - self._lead_in < self._longest_gap else clock
