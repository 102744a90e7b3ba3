"""The chunks of PNG and WebP."""

import zlib
from collections.abc import Iterator
from contextlib import suppress

from provena_desktop.media.parts.boxes import Box
from provena_desktop.media.parts.raw import RawFile
from provena_desktop.model.xmp import MAX_XMP_BYTES


def png_chunks(raw: RawFile) -> Iterator[Box]:
    """Then whatever is left, with no code. The picture's data may be cut short."""
    at, code = 8, ""
    while code != "IEND":
        head = raw.read(at, at + 8)
        code, end = head[4:].decode("latin-1"), at + 8 + int.from_bytes(head[:4])
        if len(code) < 4 or not code.isalpha() or (end > raw.size and code != "IDAT"):
            break
        yield Box(code, at + 8, min(end, raw.size))
        at = end + 4
    yield Box("", min(at, raw.size), raw.size)


def inflated(data: bytes) -> bytes:
    """A PNG's compressed text or profile. Raises `ValueError` if it is damaged or too long."""
    stream = zlib.decompressobj()
    with suppress(zlib.error):
        contents = stream.decompress(data, MAX_XMP_BYTES)
        if stream.eof and not stream.unused_data:
            return contents
    raise ValueError("damaged or too long")


def webp_chunks(raw: RawFile, start: int = 12, end: int | None = None) -> Iterator[Box]:
    """Those of the file, or of one frame in it. Then whatever is left of the file, with no code."""
    end = min(raw.size, end or 8 + int.from_bytes(raw.read(4, 8), "little"))
    while start + 8 <= end:
        head = raw.read(start, start + 8)
        stop = start + 8 + int.from_bytes(head[4:], "little")
        if stop > end or not head[:3].isalnum():
            break
        yield Box(head[:4].decode("latin-1"), start + 8, stop)
        start = stop + stop % 2
    yield Box("", min(start, raw.size), raw.size)
