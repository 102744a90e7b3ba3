"""The boxes of an MP4 or QuickTime file."""

from collections.abc import Iterator
from typing import NamedTuple

from provena_desktop.media.parts.raw import RawFile


class Box(NamedTuple):
    code: str
    """Its four letters, or none for bytes that are not a box."""
    start: int
    """Where its contents start."""
    end: int


def boxes(raw: RawFile, start: int, end: int) -> Iterator[Box]:
    """The boxes in a range, then whatever is left of it."""
    while start < end:
        head = raw.read(start, start + 16)
        size, code, head_size = int.from_bytes(head[:4]), head[4:8].decode("latin-1"), 8
        if size == 1:
            size, head_size = int.from_bytes(head[8:]), 16
        if code == "mdat" and (size == 0 or start + size > end):  # still being written, or cut off
            size = end - start
        if size < head_size or start + size > end:
            yield Box("", start, end)
            return
        yield Box(code, start + head_size, start + size)
        start += size
