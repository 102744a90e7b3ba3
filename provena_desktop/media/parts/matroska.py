"""What the elements of a Matroska or WebM file hold besides what FFmpeg shows."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from provena_desktop.media.parts.picture import DISPLAY, LIGHT_LEVELS, dolby_vision
from provena_desktop.media.parts.raw import SMALL, TRAILER, RawFile, unknown_name
from provena_desktop.model.messages import Message
from provena_desktop.model.parts import PROJECTION, Part, PartKind
from provena_desktop.model.rules.tag_parts import tag_parts

_HEADER, _SEGMENT, _CLUSTER, _VOID, _CHECKSUM = 0x1A45DFA3, 0x18538067, 0x1F43B675, 0xEC, 0xBF
_INFO, _TRACKS, _TRACK, _VIDEO, _COLOUR, _MAPPING = 0x1549A966, 0x1654AE6B, 0xAE, 0xE0, 0x55B0, 0x41E4
_TAGS, _TAG, _SIMPLE_TAG, _TAG_NAME, _TAG_TEXT = 0x1254C367, 0x7373, 0x67C8, 0x45A3, 0x4487
_CHAPTERS, _EDITION, _CHAPTER, _CHAPTER_TITLE, _MAPPING_DATA = 0x1043A770, 0x45B9, 0xB6, 0x80, 0x41ED
_ATTACHMENTS, _ATTACHMENT, _TRACK_TYPE = 0x1941A469, 0x61A7, 0x83
# For each element that holds others: those in it that hold others again, and those that FFmpeg shows or that only
# lay out the tracks. The numbers are those of RFC 9559.
_LAYOUT = {
    _SEGMENT: ({_INFO, _TRACKS, _TAGS, _ATTACHMENTS}, "114D9B74 1C53BB6B 1F43B675 A3 A0 E7 A7 AB"),
    _INFO: (set(), "73A4 2AD7B1 4489 4461 7BA9 4D80 5741"),
    _TRACKS: ({_TRACK}, ""),
    _TRACK: (
        {_VIDEO},
        "D7 73C5 83 B9 88 55AA 55AB 55AC 55AD 55AE 55AF 9C 6DE7 6DF8 23E383 234E7A 23314F 55EE 536E 22B59C 22B59D 86 "
        "63A2 258688 AA 56AA 56BB E1 6D80 7446",
    ),
    _VIDEO: ({_COLOUR}, "9A 9D 53B8 53C0 B0 BA 54AA 54BB 54CC 54DD 54B0 54BA 54B2 54B3 2EB524 2383E3"),
    _COLOUR: (set(), "55B1 55B2 55B3 55B4 55B5 55B6 55B7 55B8 55B9 55BA 55BB"),
    _ATTACHMENTS: ({_ATTACHMENT}, ""),
    _ATTACHMENT: (set(), "467E 466E 4660 465C 46AE"),
    _TAGS: ({_TAG}, ""),
    _TAG: ({_SIMPLE_TAG}, "63C0"),
    _SIMPLE_TAG: (set(), "45A3 4487 447A 447B 4484 44B4"),
}
_NAMED = {0x7670: PROJECTION, 0x55D0: DISPLAY, 0x55BC: LIGHT_LEVELS, 0x55BD: LIGHT_LEVELS}
_TURN_ONLY = {0x7671, 0x7673, 0x7674, 0x7675}  # a flat projection with a pose is how Matroska stores a rotation
_DEEPEST = 12


class _Element(NamedTuple):
    code: int
    """Zero for bytes that are not an element."""
    start: int
    end: int


def matroska_parts(raw: RawFile, shown: set[str]) -> Iterator[Part]:
    """`shown` has the text of every tag that FFmpeg shows. It keeps only the last of those that share a name."""
    for element in _elements(raw, 0, raw.size):
        if element.code == _SEGMENT:
            yield from _walk(raw, element, shown, 0)
            yield from raw.unless_blank(TRAILER, element.end, raw.size)
            return
        if element.code != _HEADER:
            yield from raw.unless_blank(TRAILER, element.start, element.end)


def track_types(raw: RawFile) -> list[int]:
    """For each track, 1 if it has pictures, 2 if it has sound, and so on."""
    segments = (each for each in _elements(raw, 0, raw.size) if each.code == _SEGMENT)
    for segment in islice(segments, 1):
        for element in _elements(raw, segment.start, segment.end):
            if element.code == _TRACKS:
                tracks = (each for each in _children(raw, element) if each.code == _TRACK)
                return [int.from_bytes(_values(raw, each).get(_TRACK_TYPE, b"")) for each in tracks]
    return []


def _elements(raw: RawFile, start: int, end: int) -> Iterator[_Element]:
    while start < end:
        head = raw.read(start, start + 12).ljust(12, b"\0")
        code_size = 9 - head[0].bit_length()
        size_size = 9 - head[code_size].bit_length()
        code, limit = int.from_bytes(head[:code_size]), (1 << 7 * size_size) - 1
        size, body = int.from_bytes(head[code_size : code_size + size_size]) & limit, start + code_size + size_size
        if size == limit:  # of no stated length, as when recorded live: a cluster's blocks then follow as siblings
            size = 0 if code == _CLUSTER else end - body
        if code in (_SEGMENT, _CLUSTER, 0xA3, 0xA0):  # may be cut off
            size = min(size, end - body)
        if code_size > 4 or size_size > 8 or size < 0 or body + size > end:
            yield _Element(0, start, end)
            return
        yield _Element(code, body, body + size)
        start = body + size


def _children(raw: RawFile, parent: _Element) -> list[_Element]:
    return list(_elements(raw, parent.start, parent.end))


def _values(raw: RawFile, parent: _Element) -> dict[int, bytes]:
    return {each.code: raw.read(each.start, min(each.end, each.start + SMALL)) for each in _children(raw, parent)}


def _walk(raw: RawFile, parent: _Element, shown: set[str], depth: int) -> Iterator[Part]:
    nested, codes = _LAYOUT[parent.code]
    layout = {_CHECKSUM, *(int(code, 16) for code in codes.split())}
    if parent.code == _SIMPLE_TAG:
        nested = {_SIMPLE_TAG} if depth < _DEEPEST else set()
        values = _values(raw, parent)
        key, text = (values.get(code, b"").rstrip(b"\0").decode(errors="replace") for code in (_TAG_NAME, _TAG_TEXT))
        if text not in shown:
            yield from tag_parts(key, text)
    for element in _elements(raw, parent.start, parent.end):
        code, start, end = element
        if code == _CLUSTER:
            if not raw.in_full:  # each would take a seek
                return
            raw.on_progress()
        elif code in nested:
            yield from _walk(raw, element, shown, depth + 1)
        elif code == _VOID:
            yield from raw.padding(start, end)
        elif code == _CHAPTERS:
            if not _are_plain_chapters(raw, element):
                yield raw.unknown(Message("editions and nested chapters"), (start, end))
        elif code == _MAPPING:
            values = _values(raw, element)
            if values.get(0x41E7) in (b"dvcC", b"dvvC", b"dvwC"):
                yield dolby_vision(values.get(_MAPPING_DATA, b""))
            elif _MAPPING_DATA in values:
                yield raw.unknown(unknown_name(f"{code:X}"), (start, end))
        elif code in _NAMED:
            values = _values(raw, element) if _NAMED[code] == PROJECTION else {0: b""}
            if values.keys() - _TURN_ONLY or any(values.get(0x7671, b"")):
                yield raw.unknown(_NAMED[code], (start, end), kind=PartKind.TAG)
        elif code not in layout:
            yield from raw.unless_blank(unknown_name(f"{code:X}") if code else TRAILER, start, end)


def _are_plain_chapters(raw: RawFile, chapters: _Element) -> bool:
    """Whether FFmpeg shows all of them: one edition, with no chapter inside another and one title for each."""
    editions = [each for each in _children(raw, chapters) if each.code == _EDITION]
    for chapter in (each for edition in editions for each in _children(raw, edition) if each.code == _CHAPTER):
        codes = [each.code for each in _children(raw, chapter)]
        if _CHAPTER in codes or codes.count(_CHAPTER_TITLE) > 1:
            return False
    return len(editions) <= 1
