"""The items of an MXF file that FFmpeg passes over: descriptive metadata, embedded documents and makers' own."""

from collections.abc import Iterator

from provena_desktop.media.parts.raw import Range, RawFile

_SMPTE = bytes.fromhex("060e2b34")
# What follows the first eight bytes of a key, for partitions and indexes, structural sets, and essence.
_LAYOUT = tuple(map(bytes.fromhex, ("0d010201", "0d0101010101", "0d010301")))
# Structural sets that hold a comment or a marker.
_NOTES = tuple(map(bytes.fromhex, ("0d01010101010800", "0d01010101014100")))
_FILL = bytes.fromhex("0301021001")
_KEY = 16


def mxf_extras(raw: RawFile) -> Iterator[Range]:
    at = 0
    while at < raw.size:
        raw.on_progress()
        head = raw.read(at, at + _KEY + 9)
        if not head.startswith(_SMPTE) or len(head) <= _KEY:
            yield at, raw.size
            return
        width = head[_KEY] - 0x80 if head[_KEY] >= 0x80 else 0
        body, name = at + _KEY + 1 + width, head[8:_KEY]
        end = min(raw.size, body + (int.from_bytes(head[_KEY + 1 :][:width]) if width else head[_KEY]))
        if name.startswith(_FILL):
            yield body, end
        elif name in _NOTES or not name.startswith(_LAYOUT):
            yield at, end
        at = end
