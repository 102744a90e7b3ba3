"""The blocks of a GIF."""

from collections.abc import Iterator

from provena_desktop.media.parts.boxes import Box
from provena_desktop.media.parts.raw import RawFile

PICTURE, CONTROL, COMMENT, APPLICATION = "2c", "f9", "fe", "ff"


def gif_blocks(raw: RawFile) -> Iterator[Box]:
    """Each with its label in hexadecimal. Then whatever is left, with no code."""
    at = 13 + _palette_size(raw.read(10, 11))
    while (head := raw.read(at, at + 10))[:1] in (b",", b"!"):
        is_picture = head.startswith(b",")
        start = at + (1 if is_picture else 2)
        at = at + 11 + _palette_size(head[9:]) if is_picture else start
        while size := int.from_bytes(raw.read(at, at + 1)):
            at += 1 + size
        at = min(at + 1, raw.size)
        raw.on_progress()
        yield Box(PICTURE if is_picture else head[1:2].hex(), start, at)
    yield Box("", at + head.startswith(b";"), raw.size)


def joined(data: bytes) -> bytes:
    """The contents of a run of sub-blocks."""
    at, pieces = 0, []
    while at < len(data):
        pieces.append(data[at + 1 : at + 1 + data[at]])
        at += 1 + data[at]
    return b"".join(pieces)


def _palette_size(flags: bytes) -> int:
    return 6 << (flags[0] & 7) if flags >= b"\x80" else 0
