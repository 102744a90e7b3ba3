"""The frames of an ID3v2 tag, of versions 2.2 to 2.4."""

import re
from collections.abc import Iterator

from provena_desktop.media.parts.chapters import Chapter, chapter_parts
from provena_desktop.media.parts.raw import RawFile, unknown_name
from provena_desktop.media.recordings.parts.genres import genre_names
from provena_desktop.media.recordings.parts.names import DAMAGED_TAG, cover_parts, in_any_encoding
from provena_desktop.model.messages import Message
from provena_desktop.model.parts import Part, PartKind
from provena_desktop.model.rules.tag_parts import bytes_part, tag_parts
from provena_desktop.model.xmp import read_xmp

LONGEST_TAG = 64 << 20
"""Bytes above which a tag counts by its bytes alone. Higher values let one file take more memory."""

_HEAD = 10
_HEADER = re.compile(rb"ID3[\x02-\x04].[\0-\xff][\0-\x7f]{4}", re.DOTALL)
_CODE = re.compile(rb"[A-Z0-9]{3}[A-Z0-9 \0]?")
_OLD_CODES = {"TXX": "TXXX", "COM": "COMM", "ULT": "USLT", "TCO": "TCON", "TYE": "TYER", "TDA": "TDAT", "TIM": "TIME"}
_NAMED = {"SYLT": Message("timed lyrics"), "GEOB": Message("a program's own data"), "POPM": Message("rating and plays")}
_NAMED |= {"PRIV": _NAMED["GEOB"]}
_DATE = "TYER", "TDAT", "TIME"
_ROLES = "producer", "engineer", "arranger", "mix"

_Frame = tuple[str, bytes]
"""Its code is empty if it cannot be read."""


def id3_end(raw: RawFile, start: int) -> int:
    """Where the tag that starts here ends, or `start` if there is none."""
    head = raw.read(start, start + _HEAD)
    if not _HEADER.match(head):
        return start
    has_footer = head[3] == 4 and bool(head[5] & 0x10)
    return min(start + _HEAD + _seven_bit(head[6:]) + _HEAD * has_footer, raw.size)


def id3_parts(raw: RawFile, start: int, end: int) -> Iterator[Part]:
    """The parts in a range that should hold one tag."""
    stop = id3_end(raw, start)
    if not start < stop <= min(end, start + LONGEST_TAG):
        yield from raw.unless_blank(DAMAGED_TAG, start, end)
        return
    yield from raw.unless_blank(DAMAGED_TAG, stop, end)
    head = raw.read(start, start + _HEAD)
    version, flags, data = head[3], head[5], raw.read(start + _HEAD, start + _HEAD + _seven_bit(head[6:]))
    if flags & 0x80 and version < 4:
        data = data.replace(b"\xff\0", b"\xff")
    if flags & 0x40 and version > 2:  # a further header, which holds a checksum or limits
        data = data[4 + int.from_bytes(data[:4]) if version == 3 else _seven_bit(data[:4]) :]
    chapters: list[Chapter] = []
    date: dict[str, str] = {}
    for code, body in _frames(data, version):
        try:
            if code == "CHAP":
                yield from _chapter(body, version, chapters)
            elif code == "CTOC":
                yield from _contents(body, version)
            elif code in _DATE and code not in date:
                (date[code],) = _texts(body) or [""]
            else:
                yield from list(_frame_parts(code, body))
        except (ValueError, IndexError):
            yield bytes_part(unknown_name(code), body)
    yield from _date_parts(*(date.get(code, "") for code in _DATE))
    yield from chapter_parts(sorted(chapters, key=lambda chapter: chapter[0]))


def _frames(data: bytes, version: int) -> Iterator[_Frame]:
    at, width, head = (0, 3, 6) if version == 2 else (0, 4, _HEAD)
    while at + head <= len(data) and _CODE.fullmatch(code := data[at : at + width]):
        stated = data[at + width : at + 2 * width]
        end = at + head + (_seven_bit(stated) if version == 4 else int.from_bytes(stated))
        if end > len(data):
            break
        flags, body, at = data[at + 9] if version > 2 else 0, data[at + head : end], end
        if version == 4 and flags in (1, 2, 3):  # it states its length, or has a zero after each 0xff
            body, flags = (body.replace(b"\xff\0", b"\xff") if flags & 2 else body)[4 * (flags & 1) :], 0
        if flags:  # compressed, encrypted or grouped
            yield "", body
        elif body.strip(b"\0"):
            yield _OLD_CODES.get(name := code.decode().rstrip(" \0"), name), body
    if rest := data[at:].strip(b"\0"):
        yield "", rest


def _frame_parts(code: str, body: bytes) -> Iterator[Part]:
    if code in ("TXXX", "COMM", "USLT"):
        key, *values = _texts(body if code == "TXXX" else body[:1] + body[4:]) or [""]
        key = {"COMM": key or "comment", "USLT": "lyrics"}.get(code, key)
        yield from (part for value in values for part in tag_parts(key, value))
    elif code in ("TIPL", "TMCL", "IPLS"):
        texts = _texts(body)
        for role, name in zip(texts[::2], texts[1::2], strict=True):
            yield from tag_parts(role, name) if role in _ROLES else tag_parts("performer", f"{name} ({role})")
    elif code.startswith("T"):
        texts = [name for text in _texts(body) for name in (genre_names(text) if code == "TCON" else [text])]
        yield from (part for text in texts for part in tag_parts(code, text))
    elif code in ("APIC", "PIC"):
        rest = body[4:] if code == "PIC" else body[body.index(b"\0", 1) + 1 :]
        description, picture = _first_text(body[0], rest[1:])
        yield from cover_parts(picture, description)
    elif code == "UFID" and body.startswith(b"http://musicbrainz.org\0"):
        yield from tag_parts("musicbrainz_trackid", body.partition(b"\0")[2].decode())
    elif code == "PRIV" and body.startswith(b"XMP\0"):
        yield from read_xmp(body[4:])
    elif code in _NAMED:
        yield bytes_part(_NAMED[code], body, PartKind.DATA)
    else:
        yield bytes_part(unknown_name(code) if code else DAMAGED_TAG, body)


def _chapter(body: bytes, version: int, chapters: list[Chapter]) -> Iterator[Part]:
    """Adds it to `chapters`, and gives what it has besides a title, such as a picture or a link."""
    rest = body[body.index(b"\0") + 1 :]
    frames = list(_frames(rest[16:], version))
    title = "\n".join(text for code, each in frames if code == "TIT2" for text in _texts(each))
    chapters.append((int.from_bytes(rest[:4]) / 1000, {"title": title}))
    for code, each in frames:
        if code != "TIT2":
            yield bytes_part(Message("a chapter's picture or link"), rest[:4] + each, PartKind.DATA)


def _contents(body: bytes, version: int) -> Iterator[Part]:
    """A table of chapters only repeats them, unless it has a title of its own."""
    rest = body[body.index(b"\0") + 1 :]
    if any(_frames(rest[2:].split(b"\0", rest[1])[-1], version)):
        yield bytes_part(unknown_name("CTOC"), body)


def _date_parts(year: str, day: str, time: str) -> list[Part]:
    """Before version 2.4, a date lies in three frames, with the day before its month."""
    if re.fullmatch(r"\d{4} \d{4} (\d{4})?", f"{year} {day} {time}"):
        return tag_parts("date", f"{year}-{day[2:]}-{day[:2]}" + f"T{time[:2]}:{time[2:]}" * bool(time))
    return [*tag_parts("date", year), *tag_parts("day", day), *tag_parts("time", time)]


def _texts(body: bytes) -> list[str]:
    """The texts after the byte that names their encoding. Raises `ValueError` if they are not text."""
    if body[0] in (0, 3):
        texts = [in_any_encoding(each) for each in body[1:].rstrip(b"\0").split(b"\0")]
    else:
        is_big = body[0] == 2 or b"\xfe\xff" in (body[1:3], body[3:5])
        whole = body[1 : len(body) - (len(body) % 2 == 0 and not body[-1])]
        texts = whole.decode("utf-16-be" if is_big else "utf-16-le").rstrip("\0").split("\0")
    return [text.lstrip("\ufeff") for text in texts]


def _first_text(encoding: int, data: bytes) -> tuple[str, bytes]:
    """One text, and the bytes after it."""
    found = re.match(rb"(.*?)\0" if encoding in (0, 3) else rb"((?:..)*?)\0\0", data, re.DOTALL)
    if not found:
        raise ValueError("the text has no end")
    return _texts(bytes([encoding]) + found[1])[0], data[found.end() :]


def _seven_bit(data: bytes) -> int:
    return sum((byte & 0x7F) << 7 * place for place, byte in enumerate(reversed(data)))
