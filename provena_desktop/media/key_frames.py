"""Reading a few key frames of a video, and as little else of it as can be."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

import av

from provena_desktop.media.container import Source, list_streams, open_container, picture_stream, refuse_overlong
from provena_desktop.media.picture import Display, Picture
from provena_desktop.media.reader import TICK
from provena_desktop.model.content import Facts
from provena_desktop.model.errors import Unreadable

RUN = 3
"""Packets, from a key frame on, whose sizes together mark a place in a stream. Fewer would agree by chance."""

# Bytes that FFmpeg may read to learn about the streams. By default it reads and decodes 5 MB.
_PROBE_BYTES = 100_000
# Packets that are read in search of one picture. Fewer gives up on long groups of pictures in a file with no index.
_MOST_PACKETS = 600
_PROGRESSIVE = 1  # a field order


class KeyFrame(NamedTuple):
    """A picture that was decoded by itself, and the sizes of the packets from it on unless the index has them."""

    picture: Picture
    sizes: Sequence[int]


class KeyFrames:
    """One open video. Raises `Unreadable` if it cannot be opened."""

    def __init__(self, source: Source) -> None:
        self._container = container = open_container(
            source, probing={"probesize": str(_PROBE_BYTES), "skip_frame": "all"}
        )
        try:
            self._stream = stream = picture_stream(container)
            self._tick = float(stream.time_base or 0)
            self.seconds: float = (stream.duration or 0) * self._tick or (container.duration or 0) / av.time_base
            """As the headers state them, or 0."""
            refuse_overlong(self.seconds)
        except Unreadable:
            container.close()
            raise
        stream.codec_context.thread_count = 1
        stream.codec_context.options = {"skip_loop_filter": "all"}
        self._first = stream.start_time or 0
        self._is_indexed = len(stream.index_entries) >= stream.frames > 0
        self._display: Display | None = None
        self._decoded: set[int] = set()
        self.size = container.size or 0
        self.bytes_read = _PROBE_BYTES

    def close(self) -> None:
        self._container.close()

    def before(self, time: float) -> KeyFrame | None:
        """The key frame at or shortly before a time, unless it has been given already or cannot be decoded."""
        with suppress(av.FFmpegError, IndexError):  # PyAV raises IndexError at a stream that appears in mid-file
            packets = self._packets_from(time)
            if (key := next((packet for packet in packets if packet.is_keyframe), None)) is None:
                return None
            if key.pos not in self._decoded:
                self._decoded.add(key.pos)
                fields = 1 if self._stream.codec_context.field_order == _PROGRESSIVE else 2  # each may be a packet
                run = [key, *islice(packets, (fields if self._is_indexed else RUN) - 1)]
                for frame in (frame for packet in (*run[:fields], None) for frame in self._stream.decode(packet)):
                    return KeyFrame(self._picture(frame), [packet.size for packet in run if len(run) == RUN])
        return None

    def exactly_at(self, time: float) -> Picture | None:
        """The picture that is shown at a time. It decodes from the key frame before."""
        with suppress(av.FFmpegError, IndexError):
            for packet in self._packets_from(time):
                for frame in self._stream.decode(packet):
                    if (picture := self._picture(frame)).time > time - TICK:
                        return picture
        return None

    def indexed_sizes(self) -> Iterator[Sequence[int]]:
        """The sizes of the packets from each key frame on, if the file's index lists every packet."""
        entries: Any = self._stream.index_entries
        if self._is_indexed:
            for place in range(len(entries) - RUN + 1):
                if entries[place].is_keyframe:
                    yield [entries[place + step].size for step in range(RUN)]

    def facts(self) -> Facts | None:
        """What the headers state, once a picture has been decoded."""
        if (display := self._display) is None:
            return None
        stream, streams = self._stream, list_streams(self._container)
        return Facts(
            seconds=round(self.seconds, 3),
            width=display.width,
            height=display.height,
            frame_rate=round(float(stream.average_rate or stream.guessed_rate or 0), 3),
            codec=stream.codec_context.codec.canonical_name,
            bit_rate=stream.codec_context.bit_rate or 0,
            depth=display.depth,
            hdr=display.transfer is not None,
            audible=any(each.kind == "audio" for each in streams),
            streams=streams,
        )

    def _packets_from(self, time: float) -> Iterator[Any]:
        if self._display or self._decoded or time:
            self._container.seek(self._first + round(time / (self._tick or 1)), stream=self._stream)
        for packet in islice(self._container.demux(), _MOST_PACKETS * len(self._container.streams)):
            self.bytes_read += packet.size
            if packet.size and packet.stream_index == self._stream.index:
                yield packet

    def _picture(self, frame: av.VideoFrame) -> Picture:
        self._display = self._display or Display(frame, self._stream.sample_aspect_ratio)
        return Picture(((frame.pts or 0) - self._first) * self._tick, 0.0, frame, self._display)
