"""What a packet says, apart from how its container wraps it."""

from collections.abc import Iterator
from hashlib import sha256
from typing import Protocol

from provena_desktop.model.errors import Unreadable

_START_CODE = b"\0\0\1"
_ENCODERS = (bytes.fromhex("dc45e9bde6d948b7962cd820d923eeef"), bytes.fromhex("2ca2de09b51747dbbb55a4fe7fc2fc4e"))
"""The UUIDs under which x264 and x265 write their name and settings."""
_FILLER, _UNREGISTERED = 3, 5
_LASTING = (137, 144, 147, 148)
"""The SEI messages of static HDR, which may lie in the header or before each key frame."""
_MOST_SETTINGS = 1024  # a stream has a few hundred at most, so more is damage
_NO_SBR = b"\x56\xe5\0"


class Wrapping(Protocol):
    """Unwraps the packets of one track, in order."""

    def configure(self, header: bytes) -> None: ...

    def unwrap(self, packet: bytes) -> list[bytes]:
        """The packet's content, with the settings under which it is decoded."""


def wrapping_of(codec: str) -> Wrapping:
    return _Nal(codec == "hevc") if codec in ("h264", "hevc") else _Aac() if codec == "aac" else _Plain()


class _Plain:
    _header = b""

    def configure(self, header: bytes) -> None:
        self._header = sha256(header).digest()

    def unwrap(self, packet: bytes) -> list[bytes]:
        return [self._header, packet]


class _Aac:
    _header = b""

    def configure(self, header: bytes) -> None:
        self._header = header[:2] if header[2:] == _NO_SBR else header

    def unwrap(self, packet: bytes) -> list[bytes]:
        is_adts = len(packet) > 9 and packet[0] == 0xFF and packet[1] & 0xF6 == 0xF0
        if not is_adts:
            return [self._header, packet]
        kind, rate, channels = (packet[2] >> 6) + 1, packet[2] >> 2 & 15, int.from_bytes(packet[2:4]) >> 6 & 7
        return [(kind << 11 | rate << 7 | channels << 3).to_bytes(2), packet[7 if packet[1] & 1 else 9 :]]


class _Nal:
    """H.264 and HEVC, whose parameter sets count where they are in force, not where they are stored."""

    def __init__(self, is_hevc: bool) -> None:
        self._is_hevc, self._header_size = is_hevc, 1 + is_hevc
        self._sets = {32, 33, 34} if is_hevc else {7, 8, 15}
        self._messages = {39, 40} if is_hevc else {6}
        self._padding = {35, 38} if is_hevc else {9, 12}
        self._length_size = 0  # or 0 where start codes part the units
        self._settings: dict[tuple[int, ...], bytes] = {}
        self._in_force = b""

    def configure(self, header: bytes) -> None:
        if not header or header.startswith((_START_CODE, b"\0" + _START_CODE)):
            self._length_size, units = 0, header.split(_START_CODE)
        elif len(header) < (23 if self._is_hevc else 7):
            raise Unreadable("its video header is damaged")
        else:
            self._length_size, units = (header[21 if self._is_hevc else 4] & 3) + 1, list(self._listed(header))
        for place, other in enumerate(self._content(units)):
            self._set((-2, place), other)

    def unwrap(self, packet: bytes) -> list[bytes]:
        units = _prefixed(packet, self._length_size) if self._length_size else packet.split(_START_CODE)
        content = self._content(units)
        self._in_force = self._in_force or sha256(repr(sorted(self._settings.items())).encode()).digest()
        return [self._in_force, *content]

    def _listed(self, header: bytes) -> Iterator[bytes]:
        """The units in an `avcC` or `hvcC` record."""
        at = 23 if self._is_hevc else 5
        for array in range(header[22] if self._is_hevc else 2):
            if self._is_hevc:
                count, at = int.from_bytes(header[at + 1 : at + 3]), at + 3
            else:
                count, at = int.from_bytes(header[at : at + 1]) & (255 if array else 31), at + 1
            for _ in range(count):
                end = at + 2 + int.from_bytes(header[at : at + 2])
                if end > len(header):
                    raise Unreadable("its video header is damaged")
                yield header[at + 2 : end]
                at = end

    def _content(self, units: list[bytes]) -> list[bytes]:
        content = []
        for unit in filter(None, (unit.rstrip(b"\0") for unit in units)):
            kind = unit[0] >> 1 & 63 if self._is_hevc else unit[0] & 31
            if kind in self._sets:
                self._set(self._place_of(kind, unit), unit)
            elif kind in self._messages:
                for number, message in _sei_messages(_unescaped(unit[self._header_size :])):
                    if number in _LASTING:
                        self._set((-1, number), message)
                    elif number != _FILLER and not (number == _UNREGISTERED and message.startswith(_ENCODERS)):
                        content.append(b"%d %d " % (kind, number) + message)
            elif kind not in self._padding:
                content.append(unit)
        return content

    def _set(self, place: tuple[int, ...], value: bytes) -> None:
        if self._settings.get(place) != (digest := sha256(value).digest()):
            self._settings[place], self._in_force = digest, b""
        if len(self._settings) > _MOST_SETTINGS:
            raise Unreadable("its video header is damaged")

    def _place_of(self, kind: int, unit: bytes) -> tuple[int, ...]:
        """What a parameter set replaces: the one of the same kind, layer and ID."""
        bits = "".join(f"{byte:08b}" for byte in _unescaped(unit[self._header_size : 160]))
        if not self._is_hevc:
            return kind, _golomb(bits[0 if kind == 8 else 24 :])
        layer = int.from_bytes(unit[:2]) >> 3 & 63
        if kind == 32:
            return kind, layer, int(bits[:4] or "0", 2)
        if kind == 33:
            sublayers = int(bits[4:7] or "0", 2)
            flags = bits[104 : 104 + 2 * sublayers]
            bits = bits[104 + 16 * bool(sublayers) + 88 * flags[::2].count("1") + 8 * flags[1::2].count("1") :]
        return kind, layer, _golomb(bits)


def _golomb(bits: str) -> int:
    return int(bits[: 2 * bits.find("1") + 1], 2) - 1 if "1" in bits else -1


def _unescaped(data: bytes) -> bytes:
    return data.replace(b"\0\0\3", b"\0\0")


def _prefixed(packet: bytes, length_size: int) -> list[bytes]:
    units, at = [], 0
    while at < len(packet):
        start = at + length_size
        at = start + int.from_bytes(packet[at:start])
        if at > len(packet):
            raise Unreadable("a packet of its video is damaged")
        units.append(packet[start:at])
    return units


def _sei_messages(data: bytes) -> Iterator[tuple[int, bytes]]:
    """The type and payload of each message. What cannot be parsed comes whole, with the type -1."""
    at = 0
    while at < len(data) and (at, data[at]) != (len(data) - 1, 0x80):
        number, after = _sei_number(data, at)
        size, start = _sei_number(data, after)
        if start + size > len(data):
            yield -1, data[at:]
            return
        at = start + size
        yield number, data[start:at]


def _sei_number(data: bytes, at: int) -> tuple[int, int]:
    end = at
    while data[end : end + 1] == b"\xff":
        end += 1
    return sum(data[at : end + 1]), end + 1
