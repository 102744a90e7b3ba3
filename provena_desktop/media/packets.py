"""A file's picture and sound tracks as packets, which can be compared without decoding them."""

import math
from array import array
from collections.abc import Callable, Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any

import av

from provena_desktop.media.container import open_container, picture_stream
from provena_desktop.media.units import wrapping_of
from provena_desktop.model.errors import Unreadable

# Packets that are listed of one file, at 17 bytes each. More let longer files be compared, and take more memory.
_MOST_PACKETS = 12_000_000
_PACKAGING = ("skip_samples", "mpegts_stream_id", "new_extradata", "cpb_properties")
"""Side data that says nothing of its own."""
_PROGRESSIVE = 1
_PLAIN_LAYOUTS = {"1 channels": "mono", "2 channels": "stereo"}


class Track:
    """The packets of a track that have been read so far, in the order in which they are decoded."""

    def __init__(self, stream: Any) -> None:
        context = stream.codec_context
        codec = context.codec.canonical_name if context else ""
        self.index: int = stream.index
        self.form = _form(stream) if context else None
        """What its container says of how it is played, or None if its format is not known."""
        self.digests, self.times, self.is_hidden = array("Q"), array("d"), array("b")
        self.end = -math.inf
        """When its last packet stops showing."""
        self.is_whole = True
        """False if a packet was damaged."""
        self.sample_size = _sample_size(codec) * context.channels if codec.startswith("pcm_") else 0
        """Bytes for each moment of raw sound, which containers cut into packets as they please. Otherwise 0."""
        self.rate: int = context.sample_rate if self.sample_size else 0
        self._tick, self._wrapping = float(stream.time_base or 0), wrapping_of(codec)
        self._wrapping.configure((context.extradata if context else None) or b"")

    def add(self, packet: Any) -> None:
        sides = {side.data_type: bytes(side) for side in packet.iter_sidedata()}
        if "new_extradata" in sides:
            self._wrapping.configure(sides["new_extradata"])
        carried = [name.encode() + data for name, data in sorted(sides.items()) if name not in _PACKAGING]
        digest = sha256()
        for part in [*self._wrapping.unwrap(bytes(packet)), *carried]:
            digest.update(len(part).to_bytes(8))
            digest.update(part)
        time = _time_of(packet, self._tick)
        self.digests.append(int.from_bytes(digest.digest()[:8]))
        self.times.append(time)
        self.is_hidden.append(packet.is_discard)
        self.is_whole &= not packet.is_corrupt
        if not packet.is_discard:
            self.end = max(self.end, time + (packet.duration or 0) * self._tick)


class Packets:
    """One open file, whose tracks fill as it is read. Close it after use."""

    def __init__(self, path: Path, on_progress: Callable[[], None]) -> None:
        self.path, self._on_progress, self._container = path, on_progress, open_container(path)
        try:
            stream = picture_stream(self._container)
            self.pictures, self.sounds = Track(stream), [Track(sound) for sound in self._container.streams.audio]
        except Unreadable:
            self.close()
            raise
        self._tracks = {track.index: track for track in (self.pictures, *self.sounds) if not track.sample_size}
        self._stated = stream.frames if self._container.format.name.startswith("mov") else 0
        self._packets, self._count = _demux(self._container, on_progress), 0

    def close(self) -> None:
        self._container.close()

    def read(self, pictures: float = math.inf, seconds: float = math.inf) -> None:
        """Reads on, until there are so many packets of pictures, or so many seconds of them."""
        times = self.pictures.times
        for packet in self._packets:
            if track := self._tracks.get(packet.stream_index):
                track.add(packet)
                self._count += 1
            if self._count > _MOST_PACKETS:
                raise Unreadable("too long to compare packet by packet")
            if len(times) >= pictures or (times and times[-1] - times[0] > seconds):
                return

    @property
    def has_unread_pictures(self) -> bool:
        """Whether its index lists more than was read, as when an edit list leaves footage out."""
        return self._stated > len(self.pictures.times)

    def raw_sound(self, track: Track) -> Iterator[tuple[float, bytes]]:
        """The time and samples of each packet that is played."""
        with open_container(self.path) as container:
            tick = float(container.streams[track.index].time_base or 0)
            for packet in _demux(container, self._on_progress):
                if packet.stream_index == track.index and not packet.is_discard:
                    yield _time_of(packet, tick), bytes(packet)


def _demux(container: Any, on_progress: Callable[[], None]) -> Iterator[Any]:
    try:
        for packet in container.demux():
            on_progress()
            if packet.size:
                yield packet
    except (av.FFmpegError, IndexError) as error:  # PyAV raises IndexError at a stream that appears in mid-file
        raise Unreadable("it cannot be read to its end") from error


def _time_of(packet: Any, tick: float) -> float:
    ticks = packet.dts if packet.pts is None else packet.pts
    return math.nan if ticks is None else float(ticks * tick)


def _sample_size(codec: str) -> int:
    """Bytes in one channel's sample of a format such as `pcm_s24le`, or 0 if its packets are more than samples."""
    bits = codec[5:].removesuffix("le").removesuffix("be")
    return int(bits) // 8 if bits.isdigit() else int(codec in ("pcm_alaw", "pcm_mulaw"))


def _form(stream: Any) -> tuple[object, ...]:
    context = stream.codec_context
    codec = context.codec.canonical_name
    if stream.type == "audio":
        return codec, context.sample_rate, _PLAIN_LAYOUTS.get(context.layout.name, context.layout.name)
    colours = context.color_range, context.color_primaries, context.color_trc, context.colorspace
    shape = context.width, context.height, round(float(stream.sample_aspect_ratio or 1), 3)
    return codec, context.pix_fmt, context.field_order or _PROGRESSIVE, *shape, *colours
