"""The tracks other than the main pictures: sound, subtitles, data, more pictures and attachments."""

import hashlib
from collections.abc import Iterator
from typing import Any

import av
from av.stream import Disposition, Stream

from provena_desktop.media.parts.styling import header_styles, read_cue
from provena_desktop.model.messages import Message
from provena_desktop.model.parts import Form, Part, PartKind, piece
from provena_desktop.model.rules.tag_parts import bytes_part, printable

_KINDS = {"video": PartKind.PICTURE, "audio": PartKind.SOUND, "subtitle": PartKind.SUBTITLES}
_KINDS |= {"attachment": PartKind.ATTACHMENT}
# Times that are kept of one track. Later ones go into its digest, where they must match to the millisecond.
_MOST_TIMES = 20_000
_PLACING = ("webvtt_settings", "subtitle_position")


def kind_of(stream: Stream) -> PartKind:
    is_cover = stream.disposition & (Disposition.attached_pic | Disposition.timed_thumbnails)
    return PartKind.ATTACHMENT if is_cover == Disposition.attached_pic else _KINDS.get(stream.type, PartKind.DATA)


class Track:
    """Is given each packet of one stream, if the whole file is read."""

    def __init__(self, stream: Stream) -> None:
        self.stream, self.kind = stream, kind_of(stream)
        codec = stream.codec_context
        self._codec = codec.codec.canonical_name if codec else getattr(stream, "name", None) or ""
        # A stream that a table names, but that has not begun, has no rate yet.
        self.is_decoded = self.kind == PartKind.SOUND and bool(getattr(codec, "sample_rate", 0))
        self._header = (codec.extradata if codec else None) or b""
        self._digest, self._styling = hashlib.sha256(), hashlib.sha256()
        self._styled = 0
        self._times: list[float] = []
        self._pieces: list[str] = []
        self.count = self.size = 0
        if self.stream.type == "attachment":
            self._take(getattr(stream, "data", b""))

    def add(self, packet: "av.Packet[Any]") -> None:
        if self.is_decoded:
            self.count += 1
            return
        data = bytes(packet)
        start = float((packet.pts or 0) * (self.stream.time_base or 0))
        times = [start] if self.kind != PartKind.ATTACHMENT and not self.count else []
        if self.kind == PartKind.SUBTITLES:
            data, styling = read_cue(self._codec, data, self._header)
            styling += b"".join(bytes(side) for side in packet.iter_sidedata() if side.data_type in _PLACING)
            if data and styling:
                self._styled += 1
                self._styling.update(repr((self.count, data, styling)).encode())
            times = [start, start + float((packet.duration or 0) * (self.stream.time_base or 0))]
        if not data:
            return
        if len(self._times) < _MOST_TIMES:
            self._times += times
            self._pieces += [piece(data)] if self.kind == PartKind.SUBTITLES else []
        else:
            data += str([round(time - self._times[0], 3) for time in times]).encode()
        self._take(data)

    def _take(self, data: bytes) -> None:
        self._digest.update(data + b"\0" if self.kind == PartKind.SUBTITLES else data)
        self.count, self.size = self.count + 1, self.size + len(data)

    def parts(self, number: int, origin: float | None) -> Iterator[Part]:
        """`origin` is the time of the first picture, or None if only the headers were read."""
        name, codec = self._name(number), self.stream.codec_context
        if self.is_decoded and isinstance(codec, av.AudioCodecContext):
            value = Message("{0}, {1} Hz, {2}", self._codec, codec.sample_rate, codec.layout.name)
            yield Part(self.kind, name, value, Form.DECODED, str(value))
        elif origin is None:
            yield Part(self.kind, name, self._codec or Message("unknown format"))
        else:
            is_text = self.kind == PartKind.SUBTITLES
            value = Message("{0} cues", self.count) if is_text else Message("{0} bytes", self.size)
            times = tuple(round(max(0.0, time - origin), 3) for time in self._times)
            pieces = "".join(self._pieces) if len(self._pieces) == self.count else ""
            yield Part(self.kind, name, value, Form.BYTES, self._digest.hexdigest(), times, pieces=pieces)
        if styles := header_styles(self._codec, self._header):
            yield bytes_part(Message("subtitle styles"), styles, PartKind.TAG)
        if self._styled:
            value = Message("{0} cues", self._styled)
            yield Part(PartKind.TAG, Message("styling of subtitles"), value, content=self._styling.hexdigest())

    def _name(self, number: int) -> str:
        match self.kind:
            case PartKind.PICTURE:
                return Message("picture track {0}", number + 1)
            case PartKind.SOUND:
                return Message("sound track {0}", number)
            case PartKind.SUBTITLES:
                return Message("subtitle track {0}", number)
            case PartKind.ATTACHMENT if self.stream.type == "video":
                return Message("cover art")
            case PartKind.ATTACHMENT:
                return Message("attachment {0}", printable(self.stream.metadata.get("filename", str(number))))
        return Message("data track {0}", number)
