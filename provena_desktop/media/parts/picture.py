"""The main picture track, and what travels inside it: HDR and 3D settings, captions and a camera's notes."""

import hashlib
import struct
from collections.abc import Iterator

import av
from av.stream import Disposition
from av.video.stream import VideoStream

from provena_desktop.media.parts.carried import Carried
from provena_desktop.media.parts.dv import timecode
from provena_desktop.media.parts.user_data import DOLBY_VISION, HDR10_PLUS, HDR_VIVID
from provena_desktop.model.messages import Message
from provena_desktop.model.parts import PROJECTION, TIMECODE, Form, Part, PartKind
from provena_desktop.model.rules.tag_parts import STEREO, bytes_part, named_parts

DISPLAY = Message("HDR mastering display")
LIGHT_LEVELS = Message("HDR light levels")
AMBIENT_LIGHT = Message("HDR ambient light")
COLOUR_PROFILE = Message("colour profile")
_PRESENT = Message("present")
# FFmpeg's numbers for a frame's side data. The first are the same all through a track, and the others change.
_STEREO, _DISPLAY, _GROUP_TIMECODE, _PROFILE, _TIMECODES = 2, 11, 12, 15, 16
_STEADY = {_STEREO: STEREO, _DISPLAY: DISPLAY, 13: PROJECTION, 14: LIGHT_LEVELS, 26: AMBIENT_LIGHT}
_CHANGING = {17: HDR10_PLUS, 23: DOLBY_VISION, 25: HDR_VIVID}
# How the setup of an H.264 track starts in the profiles that allow only 8 bits and 4:2:0.
_PLAIN_H264 = [bytes([1, profile]) for profile in (66, 77, 88, 100)]
# Packets that are tried for a first frame. More helps only a recording that starts far from a key frame.
_MOST_TRIED = 300


def dolby_vision(record: bytes) -> Part:
    """The part for a Dolby Vision configuration, whose level is left out as it only follows the picture's size."""
    profile = f"{int.from_bytes(record[2:3]) >> 1}.{int.from_bytes(record[4:5]) >> 4}"
    return Part(PartKind.TAG, Message("Dolby Vision"), profile, Form.SETTING, profile)


def pixel_format(stream: VideoStream) -> av.VideoFormat | None:
    """The format of the pixels, if it is known without decoding any more."""
    codec = stream.codec_context
    record = codec.extradata or b""
    if codec.format is None and codec.name == "h264" and record[:2] in _PLAIN_H264 and codec.width:
        return av.VideoFormat("yuv420p")
    return codec.format


class MainPicture:
    """Is given each packet of the track, if the whole file is read. It decodes only until it has one frame."""

    def __init__(self, stream: VideoStream, has_alpha: bool) -> None:
        self._stream = stream
        self._format = form = pixel_format(stream)
        tags = {key.lower(): text for key, text in stream.metadata.items()}
        self._has_alpha = has_alpha or bool(form and (form.has_palette or any(c.is_alpha for c in form.components)))
        self._is_only_tagged = not self._has_alpha and tags.get("alpha_mode") == "1"
        self._has_alpha |= self._is_only_tagged
        self._digest, self._additions = hashlib.sha256(), hashlib.sha256()
        self._has_additions = False
        self._tried = 0
        self.carried = Carried(stream.codec_context.codec.canonical_name, stream.codec_context.extradata or b"")
        self.settings: list[Part] = []
        """What the first frame says, in a form that is the same in every container."""

    def add(self, packet: "av.Packet[VideoStream]") -> None:
        data = bytes(packet)
        if self._has_alpha:
            self._digest.update(data)
        if packet.has_sidedata("matroska_block_additional"):
            self._has_additions = True
            (self._digest if self._has_alpha else self._additions).update(
                bytes(packet.get_sidedata("matroska_block_additional"))
            )
        self.carried.add(data)
        if self._tried < _MOST_TRIED:
            self.decode(packet)

    def decode(self, packet: "av.Packet[VideoStream] | None") -> None:
        if self._tried >= _MOST_TRIED:
            return
        self._tried += 1
        try:
            frames = self._stream.codec_context.decode(packet)
        except av.FFmpegError:
            return
        for frame in frames[:1]:
            self._tried, self._format = _MOST_TRIED, frame.format
            self.settings = list(_settings(frame))
            if frame.format.has_palette or self._stream.codec_context.name == "gif":  # decoded with alpha, used or not
                self._has_alpha = bool(frame.to_ndarray(format="rgba")[..., 3].min() < 255)

    def parts(self) -> Iterator[Part]:
        codec, form = self._stream.codec_context, self._format
        if self._is_only_tagged and self._tried and not self._has_additions:  # a re-encode copies the tag alone
            self._has_alpha = False
        rate = float(self._stream.guessed_rate or self._stream.average_rate or 0)
        depth = max((each.bits for each in form.components), default=0) if form else 0
        size = codec.codec.canonical_name, codec.width, codec.height, f"{rate:.4g}"
        value = Message("{0}, {1}×{2}, {3} frames a second", *size)
        if form:
            value = Message("{0}, {1} bits, {2}", value, depth, _chroma(form))
        content = self._digest.hexdigest() if self._has_alpha and self._tried else str(value)
        yield Part(PartKind.PICTURE, Message("picture"), value, Form.DECODED, content, has_alpha=self._has_alpha)
        if self._stream.disposition & Disposition.multilayer and not self._has_alpha:
            yield Part(PartKind.TAG, Message("second view"), _PRESENT, Form.SETTING, "present")
        if self._has_additions and not self._has_alpha:
            yield Part(PartKind.DATA, Message("data with each frame"), _PRESENT, content=self._additions.hexdigest())
        carried = list(self.carried.parts())
        yield from carried
        counted = {part.name for part in carried if part.form == Form.BYTES}
        yield from (part for part in self.settings if part.name not in counted)


def _chroma(form: av.VideoFormat) -> str:
    if form.is_rgb or form.has_palette:
        return "RGB"
    if len(form.components) < 3:
        return Message("grey")
    across = form.chroma_width(4)
    return f"4:{across}:{across if form.chroma_height(4) == 4 else 0}"


def _settings(frame: av.VideoFrame) -> Iterator[Part]:
    for each in frame.side_data.values():
        number, data = each.type.value, bytes(each)
        if number in _CHANGING:
            yield Part(PartKind.TAG, _CHANGING[number], _PRESENT, Form.SETTING, "present")
        elif number == _PROFILE:
            yield bytes_part(COLOUR_PROFILE, data, PartKind.TAG)
        elif number in (_GROUP_TIMECODE, _TIMECODES):
            text = _group_timecode(data) if number == _GROUP_TIMECODE else timecode(data[4:8][::-1])
            yield from (part._replace(is_carried=True) for part in named_parts(TIMECODE, text))
        elif number in _STEADY and any(data):
            numbers = struct.unpack(f"{len(data) // 4}i", data[: len(data) // 4 * 4])
            content = str(numbers)
            if _STEADY[number] in (DISPLAY, AMBIENT_LIGHT):  # fractions, which each container scales in its own way
                pairs = zip(numbers[:20:2], numbers[1:20:2], strict=False)
                content = " ".join(f"{over / (under or 1):.3g}" for over, under in pairs)
            yield Part(PartKind.TAG, _STEADY[number], _PRESENT, Form.SETTING, content)


def _group_timecode(data: bytes) -> str:
    """The timecode that MPEG-2 puts before a group of pictures."""
    bits = int.from_bytes(data[:4], "little")
    return (
        f"{bits >> 19 & 31:02}:{bits >> 13 & 63:02}:{bits >> 6 & 63:02}{';' if bits >> 24 & 1 else ':'}{bits & 63:02}"
    )
