"""Vorbis comments, and the other blocks that come before the sound in FLAC and Ogg files."""

import base64
import re
from collections.abc import Iterator
from io import BytesIO
from typing import Literal

from provena_desktop.media.parts.chapters import chapter_parts
from provena_desktop.media.parts.others.pages import ogg_headers
from provena_desktop.media.parts.raw import MOST_PARTS, RawFile, unknown_name
from provena_desktop.media.recordings.parts.names import CUE_SHEET, DAMAGED_TAG, cover_parts, in_any_encoding
from provena_desktop.model.messages import Message
from provena_desktop.model.parts import Part, PartKind
from provena_desktop.model.rules.tag_parts import bytes_part, tag_parts

_STREAM_INFO, _PADDING, _APPLICATION, _SEEK_TABLE, _COMMENTS, _CUE_SHEET, _PICTURE = range(7)
_CHAPTER = re.compile(r"chapter(\d{1,4})(name)?")
_CLOCK = re.compile(r"(\d{1,3}):(\d\d):(\d\d(?:\.\d{1,9})?)")


def flac_parts(raw: RawFile, start: int) -> tuple[list[Part], int]:
    """The parts in the blocks after `fLaC`, and where the sound begins."""
    parts: list[Part] = []
    at = start + 4
    for _ in range(MOST_PARTS):
        head = raw.read(at, at + 4)
        if len(head) < 4 or (end := at + 4 + int.from_bytes(head[1:])) > raw.size:
            break
        parts += raw.limited(_block_parts(head[0] & 0x7F, raw.read(at + 4, end)))
        at = end
        if head[0] & 0x80:
            break
    return parts, at


def ogg_parts(raw: RawFile) -> Iterator[Part]:
    streams = [packets for packets in ogg_headers(raw) if packets and not packets[0].startswith(b"fishead")]
    for first, *others in streams:
        if first.startswith(b"\x7fFLAC"):
            yield from (part for each in others if each[0] != 0xFF for part in _block_parts(each[0] & 0x7F, each[4:]))
        elif others:
            yield from _comment_parts(others[0].removeprefix(b"\3vorbis").removeprefix(b"OpusTags"))
    if not streams or any(len(packets) < 2 for packets in streams):
        yield raw.unknown(DAMAGED_TAG, (0, raw.size))


def _block_parts(kind: int, data: bytes) -> Iterator[Part]:
    if kind == _COMMENTS:
        yield from _comment_parts(data)
    elif kind == _PICTURE:
        yield from _picture_parts(data)
    elif kind == _CUE_SHEET:
        yield bytes_part(CUE_SHEET, data, PartKind.DATA)
    elif kind == _APPLICATION:
        yield bytes_part(unknown_name(data[:4].decode("latin-1")), data)
    elif kind not in (_STREAM_INFO, _SEEK_TABLE) and data.strip(b"\0"):
        yield bytes_part(Message("data in padding") if kind == _PADDING else unknown_name(str(kind)), data)


def _comment_parts(data: bytes) -> Iterator[Part]:
    source = BytesIO(data)
    try:
        _field(source, "little")  # the encoder's name
        comments = [_field(source, "little") for _ in range(int.from_bytes(source.read(4), "little"))]
    except ValueError:
        yield bytes_part(DAMAGED_TAG, data)
        return
    starts: dict[int, float] = {}
    titles: dict[int, str] = {}
    for comment in comments:
        key, is_keyed, text = in_any_encoding(comment).partition("=")
        chapter = _CHAPTER.fullmatch(key.lower())
        if key.lower() == "metadata_block_picture":
            yield from _coded_picture_parts(text)
        elif chapter and chapter[2] and int(chapter[1]) in starts.keys() - titles.keys():
            titles[int(chapter[1])] = text
        elif chapter and not chapter[2] and int(chapter[1]) not in starts and (clock := _CLOCK.fullmatch(text)):
            starts[int(chapter[1])] = 3600 * int(clock[1]) + 60 * int(clock[2]) + float(clock[3])
        else:
            yield from tag_parts(key, text) if is_keyed else tag_parts("comment", key)
    yield from chapter_parts([(start, {"title": titles.get(each, "")}) for each, start in sorted(starts.items())])
    if rest := source.read().removeprefix(b"\1").strip(b"\0"):  # Vorbis ends its comments with one set bit
        yield bytes_part(Message("data in padding"), rest)


def _coded_picture_parts(text: str) -> list[Part]:
    try:
        return _picture_parts(base64.b64decode(text, validate=True))
    except ValueError:
        return [bytes_part(DAMAGED_TAG, text.encode())]


def _picture_parts(data: bytes) -> list[Part]:
    source = BytesIO(data[4:])
    try:
        _, description = _field(source, "big"), _field(source, "big")
        source.read(16)  # its size and depth
        return cover_parts(_field(source, "big") + source.read(), in_any_encoding(description))
    except ValueError:
        return [bytes_part(DAMAGED_TAG, data)]


def _field(source: BytesIO, order: Literal["little", "big"]) -> bytes:
    """The bytes that follow their length. Raises `ValueError` if they are cut short."""
    length = int.from_bytes(stated := source.read(4), order)
    if len(stated) < 4 or len(data := source.read(length)) < length:
        raise ValueError("cut short")
    return data
