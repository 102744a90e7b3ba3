"""The parts of a JPEG."""

import struct
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from provena_desktop.media.parts.raw import Range, RawFile, unknown_name
from provena_desktop.media.photos.parts.embedded import profile_parts, text_parts, xmp_parts
from provena_desktop.media.photos.parts.exif import exif_parts
from provena_desktop.media.photos.parts.names import CMYK, CREDENTIALS, GAIN_MAP, UNUSED, picture_name
from provena_desktop.media.photos.parts.photoshop import resource_parts
from provena_desktop.media.photos.parts.trailer import SamsungNotes, trailer_parts
from provena_desktop.media.photos.structure import jpeg
from provena_desktop.media.photos.structure.tiff import Tiff
from provena_desktop.model.messages import Message
from provena_desktop.model.parts import Part, PartKind
from provena_desktop.model.rules.tag_parts import DESCRIPTION

_MORE_XMP = b"http://ns.adobe.com/xmp/extension/\0"
_PHOTOSHOP, _INDEX = b"Photoshop 3.0\0", b"MPF\0"
_JFIF, _THUMBNAIL, _ADOBE, _QUALITY = b"JFIF\0", b"JFXX\0", b"Adobe", b"Ducky\0\1\0\4"
_CREDENTIALS, _GAIN = b"JP", b"urn:iso:std:iso:ts:21496"
# How each kind of segment starts, and how many more bytes come before its contents.
_HEADS = {
    jpeg.EXIF: 1,
    jpeg.XMP: 0,
    _MORE_XMP: 40,
    jpeg.PROFILE: 2,
    _PHOTOSHOP: 0,
    _INDEX: 0,
    _CREDENTIALS: 0,
    _GAIN: 0,
}
# These carry nothing, unless they are longer than so many bytes.
_EMPTY = {_JFIF: 18, _THUMBNAIL: 1 << 16, _ADOBE: 12, _QUALITY: 15}
_INDEX_ROWS = 0xB002
_TAIL = 4096


def jpeg_parts(raw: RawFile) -> Iterator[Part]:
    notes, at = SamsungNotes(raw), 2
    found: dict[bytes, list[Range]] = defaultdict(list)
    unknown: dict[str, list[Range]] = defaultdict(list)
    for marker, start, at in jpeg.segments(raw, 0, notes.start):
        if marker in jpeg.APPLICATIONS:
            head = raw.read(start, min(at, start + 40))
            if kind := next(filter(head.startswith, _HEADS), None):
                found[kind].append((min(at, start + len(kind) + _HEADS[kind]), at))
            elif not _is_empty(raw, head, start, at):
                unknown[unknown_name(_label(marker, head))].append((start, at))
        elif marker == jpeg.COMMENT:
            yield from text_parts(DESCRIPTION, raw.read(start, at))
        elif marker == jpeg.STRAY and not raw.is_blank(start, at):
            unknown[UNUSED].append((start, at))
        elif marker in jpeg.FRAMES and raw.read(start + 5, start + 6) == b"\4":
            yield CMYK
        elif marker == jpeg.SCAN and not raw.in_full and (end := _likely_end(raw, found[_INDEX], notes.start)) > at:
            at = end
            break
    yield from _known(raw, found)
    yield from (raw.joined(name, ranges) for name, ranges in unknown.items())
    yield from trailer_parts(raw, at, notes.start)
    yield from notes.parts()


def _is_empty(raw: RawFile, head: bytes, start: int, end: int) -> bool:
    return any(head.startswith(kind) and end - start <= most for kind, most in _EMPTY.items()) or raw.is_blank(
        start, end
    )


def _label(marker: int, head: bytes) -> str:
    word = head.partition(b"\0")[0][:20]
    return f"APP{marker - jpeg.APPLICATIONS.start} {word.decode() if word.isalnum() else ''}".strip()


def _known(raw: RawFile, found: dict[bytes, list[Range]]) -> Iterator[Part]:
    def contents(kind: bytes) -> list[bytes]:
        return [raw.read(*each) for each in found[kind]]

    for data in contents(jpeg.EXIF):
        yield from exif_parts(data, raw.in_full)
    for data in contents(jpeg.XMP):
        yield from xmp_parts(data)
    yield from profile_parts(b"".join(contents(jpeg.PROFILE)))
    if found[_PHOTOSHOP]:
        yield from resource_parts(b"".join(contents(_PHOTOSHOP)), raw.in_full)
    if more := found[_MORE_XMP]:
        name = picture_name(raw.read(more[0][0], more[0][0] + 512), Message("extended XMP"))
        yield raw.joined(name, more, PartKind.TAG)
    if found[_CREDENTIALS]:
        yield raw.joined(CREDENTIALS, found[_CREDENTIALS], PartKind.TAG)
    if any(end - start > 8 for start, end in found[_GAIN]):  # the main picture has only a version
        yield raw.joined(GAIN_MAP, found[_GAIN], PartKind.TAG)


def _likely_end(raw: RawFile, indexes: list[Range], end: int) -> int:
    """Where the main picture seems to end, without reading through it. It is 0 if nothing shows that."""
    for start, stop in indexes[:1]:
        with suppress(ValueError, struct.error):
            index = Tiff.of(raw.read(start, stop))
            (second,) = struct.unpack_from(f"{index.order}24xI", index.data(index.directory(index.first), _INDEX_ROWS))
            if start + second < end:
                return start + second if raw.read(start + second, start + second + 3) == jpeg.START else 0
    return end if raw.read(max(0, end - _TAIL), end).rstrip(b"\0\xff").endswith(b"\xff\xd9") else 0
