"""Finding the records that a maker may put between the pictures' own data, in each format that has room for them."""

import re
from collections.abc import Iterator
from contextlib import suppress

from provena_desktop.media.units import wrapping_of
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.messages import Message

Record = tuple[str, bytes]
"""The name of the part that some bytes belong to, and those bytes."""

CAPTIONS = Message("closed captions")
CAMERA_NOTES = Message("camera's date and settings")
HDR10_PLUS, DOLBY_VISION, HDR_VIVID = Message("HDR10+ data"), Message("Dolby Vision data"), Message("HDR Vivid data")
_OTHER = Message("data inside the pictures")

_START_CODE = b"\0\0\1"
_MESSAGE = re.compile(rb"(?:6|39|40) (4|5) ")  # how `Wrapping.unwrap` starts an SEI message with user data
_DOLBY_UNITS = (62, 63)
_REGISTERED = {b"\xb5\0\x3c": HDR10_PLUS, b"\xb5\0\x3b": DOLBY_VISION, b"\x26\0\4": HDR_VIVID}
_ATSC = b"\xb5\0\x31"
_LAYOUT = (b"DTG1", b"GA94\6", b"\x10\x0e")  # where a broadcast has its bars, and where a Super Video CD seeks to
_AVCHD = bytes.fromhex("17ee8c60f84d11d98cd60800200c9a66")
# The UUIDs under which Apple's encoders note their own state, and the most bytes that they take for it.
_APPLE = tuple(map(bytes.fromhex, ("47564adc5c4c433f94efc5113cd143a8", "0387f44ecd0a4bdca1943ac3d49b171f")))
_APPLE_BYTES = 32
_BANNER = re.compile(
    rb"(x26[45]|Lavc|FFmpeg|XviD|DivX|3ivx|Kvazaar|OpenH264|MainConcept|Elecard|Ateme|Intel\(R\)|NVENC|CS=ITU601"
    rb"|(encoded|created) (by|with) (TMPGEnc|MainConcept|Nero))[\t\n\r -~]*\0*",
    re.IGNORECASE,
)
_AV1_METADATA, _AV1_REGISTERED, _AV1_PRIVATE = 5, 4, range(6, 32)
_JPEG_SCAN, _JPEG_NOTES = 0xDA, {*range(0xE1, 0xEE), 0xEF, 0xFE}


class UserData:
    """Finds the records in each packet of one track, but for an encoder's notes about itself."""

    def __init__(self, codec: str, header: bytes) -> None:
        self._codec = codec
        # Some files have start codes in their packets though their header promises lengths.
        self._wrappings = wrapping_of(codec), wrapping_of(codec)
        with suppress(Unreadable):
            self._wrappings[0].configure(header)

    def records(self, packet: bytes) -> Iterator[Record]:
        match self._codec:
            case "h264" | "hevc":
                return self._in_units(packet)
            case "mpeg1video" | "mpeg2video" | "mpeg4":
                return _in_mpeg(packet)
            case "av1":
                return _in_av1(packet)
            case "mjpeg":
                return _in_jpeg(packet)
        return iter(())

    def _in_units(self, packet: bytes) -> Iterator[Record]:
        units: list[bytes] = []
        for wrapping in self._wrappings[: 1 + packet.startswith((_START_CODE, b"\0" + _START_CODE))]:
            with suppress(Unreadable):
                units = units or wrapping.unwrap(packet)[1:]
        for unit in units:
            if found := _MESSAGE.match(unit):
                yield from (_registered if found[1] == b"4" else _unregistered)(unit[found.end() :])
            elif self._codec == "hevc" and unit[0] >> 1 in _DOLBY_UNITS:
                yield DOLBY_VISION, unit


def _registered(data: bytes) -> Iterator[Record]:
    """Data that starts with a country's and a maker's code, as in ITU-T T.35."""
    if data.startswith(_ATSC):
        yield from _plain(data[len(_ATSC) :])
    else:
        yield _REGISTERED.get(data[:3], _OTHER), data


def _unregistered(data: bytes) -> Iterator[Record]:
    maker, note = data[:16], data[16:]
    if maker == _AVCHD and note.startswith(b"MDPM"):
        yield CAMERA_NOTES, note
    elif maker == _AVCHD and note.startswith(b"GA94"):
        yield from _plain(note)
    elif note.strip(b"\0\xff") and not _is_banner(note) and not (maker in _APPLE and len(note) <= _APPLE_BYTES):
        yield _OTHER, data


def _plain(data: bytes) -> Iterator[Record]:
    if data.startswith(b"GA94\3"):  # ATSC A/53 captions, which count less their filling
        triples = (data[at : at + 3] for at in range(7, 7 + 3 * (int.from_bytes(data[5:6]) & 0x1F), 3))
        if text := b"".join(each[1:] for each in triples if each and each[0] & 4 and each[1:].strip(b"\0\x80")):
            yield CAPTIONS, text
    elif data.strip(b"\0\xff") and not data.startswith(_LAYOUT) and not _is_banner(data):
        yield CAPTIONS if data.startswith(b"CC\1\xf8") else _OTHER, data


def _is_banner(note: bytes) -> bool:
    return bool(_BANNER.fullmatch(note))


def _in_mpeg(packet: bytes) -> Iterator[Record]:
    for rest in packet.split(_START_CODE + b"\xb2")[1:]:
        yield from _plain(rest.partition(_START_CODE)[0].rstrip(b"\0"))


def _in_av1(packet: bytes) -> Iterator[Record]:
    at = 0
    while at < len(packet):
        head, size = packet[at], len(packet)
        at += 2 if head & 4 else 1
        if head & 2:
            size = 0
            for place, byte in enumerate(packet[at : at + 8]):
                size, at = size | (byte & 0x7F) << 7 * place, at + 1
                if byte < 0x80:
                    break
        if head >> 3 & 15 == _AV1_METADATA and (data := packet[at : at + size]):
            if data[0] == _AV1_REGISTERED:
                yield from _registered(data[1:].rstrip(b"\0").removesuffix(b"\x80"))
            elif data[0] in _AV1_PRIVATE:
                yield _OTHER, data
        at += size


def _in_jpeg(packet: bytes) -> Iterator[Record]:
    at = 2
    while at + 4 <= len(packet) and packet[at] == 0xFF and (marker := packet[at + 1]) != _JPEG_SCAN:
        start, at = at + 4, at + 2 + int.from_bytes(packet[at + 2 : at + 4])
        if marker in _JPEG_NOTES and not packet.startswith((b"ICC_PROFILE", b"\0\0\0\0mjpg"), start):
            yield from _plain(packet[start:at])
