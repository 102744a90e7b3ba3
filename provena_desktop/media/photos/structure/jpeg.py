"""The segments of a JPEG."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from provena_desktop.media.parts.raw import RawFile

START = b"\xff\xd8\xff"
STRAY, CODED = 0, 1
"""These stand where a marker would: for bytes between segments, and for the data of a scan."""
END, SCAN, COMMENT = 0xD9, 0xDA, 0xFE
FRAMES = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
APPLICATIONS = range(0xE0, 0xF0)
EXIF, XMP, PROFILE = b"Exif\0", b"http://ns.adobe.com/xap/1.0/\0", b"ICC_PROFILE\0"
"""How the segments that hold them start."""

_WITH_LENGTH = frozenset((*range(0xC0, 0xD0), *range(SCAN, 0xE0), *APPLICATIONS, COMMENT))
_MARKER = re.compile(rb"\xff[^\0\xd0-\xd7\xff]")
_VIDEO = re.compile(rb"ftyp(?<=\0\0\0.ftyp)", re.DOTALL)
_VIDEO_HEAD = 8
# Bytes that are searched at first, and at most. A file of many short scans must not be read many times over.
_FIRST_BLOCK, _LAST_BLOCK = 1 << 10, 1 << 20


class Segment(NamedTuple):
    marker: int
    start: int
    """Where its contents start."""
    end: int


def segments(raw: RawFile, start: int, end: int) -> Iterator[Segment]:
    """Those of the picture that starts here. The last is `END`, unless it is cut short or damaged."""
    at = start + 2
    while len(head := raw.read(at, min(end, at + _VIDEO_HEAD))) > 1 and not _VIDEO.search(head):
        marker, stop = head[1], at + 2 + int.from_bytes(head[2:4])
        if not _MARKER.match(head):
            segment = Segment(STRAY, at, _next_marker(raw, at + 1, end))
        elif marker == END:
            yield Segment(END, at + 2, at + 2)
            return
        elif marker in _WITH_LENGTH and at + 4 <= stop <= end:
            segment = Segment(marker, at + 4, stop)
        else:
            return
        yield segment
        at = segment.end
        if segment.marker == SCAN:
            at = _next_marker(raw, at, end)
            yield Segment(CODED, segment.end, at)


def picture_end(raw: RawFile, start: int, end: int) -> int:
    return max((segment.end for segment in segments(raw, start, end)), default=start + 2)


def video_start(data: bytes, end: int) -> int | None:
    """Where an MP4 file starts in the first bytes of `data`."""
    found = _VIDEO.search(data, 0, end)
    return found.end() - _VIDEO_HEAD if found else None


def _next_marker(raw: RawFile, at: int, end: int) -> int:
    """Or the start of a video, which follows with no marker if a motion photo's picture was cut short."""
    step = _FIRST_BLOCK
    while at < end:
        block = raw.read(at, min(end, at + step + _VIDEO_HEAD))
        found = _MARKER.search(block)
        if (video := video_start(block, found.end() if found else len(block))) is not None:
            return at + video
        if found:
            return at + found.start()
        raw.on_progress()
        at, step = at + step, min(step * 8, _LAST_BLOCK)
    return end
