"""The streams of an MPEG-TS file that FFmpeg does not show, because they start late or no table lists them."""

import hashlib
from collections import Counter
from collections.abc import Iterator

import numpy as np

from provena_desktop.media.parts.raw import RawFile
from provena_desktop.model.messages import Message
from provena_desktop.model.parts import Form, Part, PartKind
from provena_desktop.model.rules.tag_parts import tag_parts

_SYNC, _PACKET = 0x47, 188
_STRIDES = (188, 192, 204)
_SERVICES, _PROGRAMME_MAP = 0x11, 2
# The tables that list the streams or tell the time, and filling.
_LAYOUT = {0x00, 0x01, 0x10, _SERVICES, 0x14, 0x1E, 0x1F, 0x1FFF}
_PACKETS_AT_ONCE = 8192
# Packets in a row that must start with the sync byte to be believed. Fewer would find packets in other data.
_RUN = 5


def transport_parts(raw: RawFile, shown: set[int]) -> Iterator[Part]:
    """`shown` has the identifiers of the streams that FFmpeg lists."""
    skipped = _LAYOUT | shown
    digests: dict[int, hashlib._Hash] = {}
    sizes: Counter[int] = Counter()
    kinds: dict[int, PartKind] = {}
    stray: list[tuple[int, int]] = []
    titles: set[str] = set()
    for rows in _packets(raw, stray):
        ids = (rows[:, 1].astype(int) & 0x1F) << 8 | rows[:, 2]
        titles.update(_service_name(row.tobytes()) for row in rows[ids == _SERVICES][:1])
        for index in np.flatnonzero(~np.isin(ids, list(skipped)) & (rows[:, 3] & 0x10 > 0)):
            number, packet = int(ids[index]), rows[index].tobytes()
            payload = packet[5 + packet[4] :] if packet[3] & 0x20 else packet[4:]
            if packet[1] & 0x40 and payload[:2] == bytes([0, _PROGRAMME_MAP]) and number not in digests:
                skipped.add(number)
            if number in skipped:
                continue
            if packet[1] & 0x40 and payload[:3] == b"\0\0\1" and len(payload) > 3:
                kinds[number] = {0xE: PartKind.PICTURE, 0xC: PartKind.SOUND}.get(payload[3] >> 4, PartKind.DATA)
            digests.setdefault(number, hashlib.sha256()).update(payload)
            sizes[number] += len(payload)
    for count, number in enumerate(sorted(digests), 1):
        name, size = Message("late or unlisted track {0}", count), Message("{0} bytes", sizes[number])
        yield Part(kinds.get(number, PartKind.DATA), name, size, Form.BYTES, digests[number].hexdigest())
    for title in sorted(titles - {"Service01"}):
        yield from tag_parts("title", title)
    if stray := [each for each in stray if not raw.is_blank(*each)]:
        yield raw.joined(Message("data between the packets"), stray)


def _packets(raw: RawFile, stray: list[tuple[int, int]]) -> Iterator[np.ndarray]:
    """Yields packets as the rows of arrays, and adds the bytes that are in none to `stray`."""
    at, stride = 0, _PACKET
    while at < raw.size:
        raw.on_progress()
        data = raw.read(at, at + _PACKETS_AT_ONCE * stride)
        skip, found = _next_run(data)
        if skip == len(data) and data[0] == _SYNC and len(data) < _RUN * stride:
            skip = 0  # the last few
        elif skip:
            if skip >= _PACKET or (at and not found):  # less is the rest of a packet that was cut
                stray.append((stray.pop()[0] if stray and stray[-1][1] == at else at, at + skip))
            at += skip
            continue
        stride = found or stride
        rows = np.frombuffer(data + bytes(-len(data) % stride), np.uint8).reshape(-1, stride)
        count = int(np.argmin(np.append(rows[:, 0] == _SYNC, False)))
        yield rows[:count, :_PACKET]
        at += count * stride


def _next_run(data: bytes) -> tuple[int, int]:
    """Where packets next start, and their spacing. The end and zero if they do not."""
    at = data.find(_SYNC)
    while at >= 0:
        for stride in _STRIDES:
            if data[at : at + _RUN * stride : stride] == bytes([_SYNC] * _RUN):
                return at, stride
        at = data.find(_SYNC, at + 1)
    return len(data), 0


def _service_name(packet: bytes) -> str:
    """The name of the first service in a service table, where FFmpeg writes a title."""
    if not packet[1] & 0x40 or packet[21] != 0x48:
        return ""
    name = packet[25 + packet[24] :]
    return name[1 : 1 + name[0]].lstrip(b"\x15").decode(errors="replace") if name else ""
