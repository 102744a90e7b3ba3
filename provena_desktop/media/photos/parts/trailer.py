"""What follows a JPEG's picture: further pictures, the video of a motion photo, and Samsung's notes."""

import struct
from collections.abc import Iterator
from itertools import takewhile

from provena_desktop.media.parts.boxes import boxes
from provena_desktop.media.parts.raw import SMALL, TRAILER, Range, RawFile, unknown_name
from provena_desktop.media.photos.parts.embedded import unused_parts
from provena_desktop.media.photos.parts.names import VIDEO, picture_name
from provena_desktop.media.photos.structure.jpeg import START, picture_end, video_start
from provena_desktop.model.parts import Part, PartKind

_VIDEO_BOXES = ("ftyp", "moov", "mdat", "free", "wide", "skip", "uuid", "meta", "moof", "mfra", "sidx")
# Bytes at the start of a picture or note in which its name is looked for.
_DESCRIPTION = 4096


def trailer_parts(raw: RawFile, at: int, end: int) -> Iterator[Part]:
    while not raw.is_blank(at, end):
        head = raw.read(at, min(end, at + SMALL))
        filling = len(head) - len(head.lstrip(b"\0"))
        video = video_start(head, len(head))
        if head.startswith(START, filling):
            start, at = at + filling, picture_end(raw, at + filling, end)
            yield raw.unknown(
                picture_name(head[filling : min(at - start, _DESCRIPTION) + filling]), (start, at), kind=PartKind.DATA
            )
        elif video is not None and (stop := _video_end(raw, at + video, end)):
            yield from raw.unless_blank(TRAILER, at, at + video)
            yield raw.unknown(VIDEO, (at + video, stop), kind=PartKind.ATTACHMENT)
            at = stop
        else:
            yield raw.unknown(TRAILER, (at, end))
            return


def _video_end(raw: RawFile, start: int, end: int) -> int:
    return max((box.end for box in takewhile(lambda box: box.code in _VIDEO_BOXES, boxes(raw, start, end))), default=0)


class SamsungNotes:
    """The blocks that Samsung's phones put at the end of a file, and list there."""

    def __init__(self, raw: RawFile) -> None:
        self._raw = raw
        self._blocks: list[Range] = []
        self.start = self._index = raw.size
        tail = raw.read(max(0, raw.size - 8), raw.size)
        size = int.from_bytes(tail[:4], "little")
        index = raw.size - 8 - size
        if (
            tail[4:] == b"SEFT"
            and index > 0
            and size % 12 == 0
            and size < SMALL
            and raw.read(index, index + 4) == b"SEFH"
        ):
            rows = struct.iter_unpack("<4xII", raw.read(index + 12, index + size))
            self._blocks = [(index - back, index - back + length) for back, length in rows if length <= back < index]
            self._index, self.start = index, min(self._blocks, default=(index,))[0]

    def parts(self) -> Iterator[Part]:
        raw = self._raw
        for start, end in self._blocks:
            head = raw.read(start, min(end, start + _DESCRIPTION))
            name = head[8:][: min(64, int.from_bytes(head[4:8], "little"))]
            if video_start(head, len(head)) == 8 + len(name):
                yield raw.unknown(VIDEO, (start + 8 + len(name), end), kind=PartKind.ATTACHMENT)
            else:
                yield raw.unknown(picture_name(name, unknown_name(name.decode("latin-1"))), (start, end))
        yield from unused_parts(raw, self._blocks, self.start, self._index, TRAILER)
