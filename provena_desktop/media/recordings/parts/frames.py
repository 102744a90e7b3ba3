"""The bytes of a bare stream that are none of its frames. A decoder skips them in silence."""

from collections.abc import Iterator
from functools import cache

from provena_desktop.media.parts.raw import SMALL, Range, RawFile

_HEAD = 6
_RATES = 44_100, 48_000, 32_000
# Kilobits a second, by whether it is MPEG-1, and by layer.
_KILOBITS = {
    (True, 2): (0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384, 0),
    (True, 3): (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0),
    **dict.fromkeys(((False, 2), (False, 3)), (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0)),
}
# Bytes above which what follows the start of FLAC's last frame cannot be that frame alone.
_LONGEST_FLAC_FRAME = 1 << 20


def outside_mpeg_frames(raw: RawFile, start: int, end: int) -> Iterator[Range]:
    """In MP2, MP3 or AAC. A last frame that is cut short is still a frame."""
    at = start
    while at < end:
        raw.on_progress()
        data, place = raw.read(at, min(at + SMALL, end)), 0
        while place < len(data) and (size := _frame_size(data[place : place + _HEAD])):
            place += size
        if not place:
            place = _next_frame(data)
            yield at, at + place
        at += place


def is_one_flac_frame(raw: RawFile, start: int, end: int) -> bool:
    """FFmpeg gives whatever follows the last frame as part of it. Only the frame's checksum tells where it ends."""
    if end - start > _LONGEST_FLAC_FRAME:
        return False
    check, table = 0, _check_table()
    for byte in raw.read(start, end):
        check = (check << 8 & 0xFFFF) ^ table[check >> 8 ^ byte]
    return not check


def _next_frame(data: bytes) -> int:
    """The first place at which two frames follow each other, or the end."""
    at = 0
    while (at := data.find(b"\xff", at + 1)) > 0:
        if (size := _frame_size(data[at : at + _HEAD])) and _frame_size(data[at + size : at + size + _HEAD]):
            return at
    return len(data)


def _frame_size(head: bytes) -> int:
    """0 if these bytes start no frame."""
    if len(head) < _HEAD or head[0] != 0xFF or head[1] < 0xE0:
        return 0
    if head[1] & 0xF6 == 0xF0:  # AAC
        return size if (size := int.from_bytes(head[3:]) >> 5 & 0x1FFF) > _HEAD else 0
    version, layer, rate = head[1] >> 3 & 3, 4 - (head[1] >> 1 & 3), head[2] >> 2 & 3
    if version == 1 or layer not in (2, 3) or rate == 3:
        return 0
    kilobits, samples = _KILOBITS[version == 3, layer][head[2] >> 4], 1152 if version == 3 or layer == 2 else 576
    return kilobits and samples * 125 * kilobits // (_RATES[rate] >> {3: 0, 2: 1, 0: 2}[version]) + (head[2] >> 1 & 1)


@cache
def _check_table() -> list[int]:
    table = [byte << 8 for byte in range(256)]
    for _ in range(8):
        table = [(value << 1 ^ 0x8005 * (value >> 15)) & 0xFFFF for value in table]
    return table
