"""A file's own bytes, and the parts that count only by them."""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import BinaryIO

from provena_desktop.model.messages import Message
from provena_desktop.model.parts import Form, Part, PartKind
from provena_desktop.model.xmp import MAX_XMP_BYTES, read_xmp

Range = tuple[int, int]

TRAILER = Message("data after the end")
MOST_PARTS = 2000
"""A file with more counts by all of its bytes. Higher values make a stored list longer and slower to compare."""
SMALL = 1 << 16
"""The most bytes of one part that count as a header. Higher values slow the scan."""
_BLOCK = 1 << 20
_FILLINGS = (b"", b"\0", b"\xff", b" ", b"0")
# The longest note that a muxer signs its padding with. Higher values overlook text that was put there on purpose.
_SIGNATURE = 80


class RawFile:
    def __init__(self, file: BinaryIO, in_full: bool, on_progress: Callable[[], None]) -> None:
        self.file = file
        self.in_full = in_full
        self.on_progress = on_progress
        self.size = file.seek(0, os.SEEK_END)

    def read(self, start: int, end: int) -> bytes:
        self.file.seek(min(start, self.size))
        return self.file.read(max(0, min(end, self.size) - start))

    def blocks(self, start: int, end: int) -> Iterator[bytes]:
        for at in range(start, min(end, self.size), _BLOCK):
            self.on_progress()
            yield self.read(at, min(end, at + _BLOCK))

    def is_blank(self, start: int, end: int) -> bool:
        """Whether the bytes are only filling."""
        filling = self.read(start, start + 1)
        if filling not in _FILLINGS:
            return start >= end
        return all(block.count(filling) == len(block) for block in self.blocks(start, self._seen(start, end)))

    def unknown(self, name: str, *ranges: Range, kind: PartKind = PartKind.UNKNOWN) -> Part:
        return self.joined(name, ranges, kind)

    def joined(self, name: str, ranges: Iterable[Range], kind: PartKind = PartKind.UNKNOWN) -> Part:
        digest, size = hashlib.sha256(), 0
        for start, end in ranges:
            size += end - start
            for block in self.blocks(start, end) if self.in_full or size <= SMALL else ():
                digest.update(block)
        content = digest.hexdigest() if self.in_full or size <= SMALL else ""
        return Part(kind, name, Message("{0} bytes", size), Form.BYTES, content)

    def unless_blank(self, name: str, start: int, end: int) -> list[Part]:
        return [] if self.is_blank(start, end) else [self.unknown(name, (start, end))]

    def padding(self, start: int, end: int) -> list[Part]:
        """Nothing, unless the padding is filled with data: dashboard cameras keep their GPS tracks there."""
        note = self.read(start, min(end, start + _SIGNATURE)).replace(b"\0", b"")
        is_signed = note.isascii() and note.decode().isprintable()
        if self.is_blank(start, end) or (is_signed and self.is_blank(start + _SIGNATURE, end)):
            return []
        return [self.unknown(Message("data in padding"), (start, end))]

    def xmp(self, start: int, end: int) -> list[Part]:
        return [self.unknown("XMP", (start, end))] if end - start > MAX_XMP_BYTES else read_xmp(self.read(start, end))

    def limited(self, parts: Iterable[Part]) -> list[Part]:
        """The file's parts or, if they are too many, the first of them and all its bytes."""
        listed = list(islice(parts, MOST_PARTS + 1))
        if len(listed) > MOST_PARTS:
            listed[MOST_PARTS:] = [self.unknown(Message("too many parts to list"), (0, self.size))]
        return listed

    def _seen(self, start: int, end: int) -> int:
        return end if self.in_full else min(end, start + SMALL)


def unknown_name(code: str) -> str:
    letters = (char if char.isprintable() else f"\\x{ord(char):02x}" for char in code)
    return Message("unknown data ({0})", "".join(letters))
