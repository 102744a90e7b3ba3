"""The tags of an MP4 or QuickTime file. FFmpeg shows only those that it knows, and only one for each key."""

import struct
from collections.abc import Iterator

from provena_desktop.media.parts.boxes import Box, boxes
from provena_desktop.media.parts.raw import SMALL, RawFile, unknown_name
from provena_desktop.model.parts import Part, PartKind
from provena_desktop.model.rules.tag_parts import bytes_part, tag_parts
from provena_desktop.model.rules.tag_values import iso_place

# The keys that FFmpeg gives these tags, and so those that they have once they are copied to another container.
_CODES = {
    "title": "©nam titl name",
    "artist": "©ART ©aut auth perf",
    "album": "©alb albm",
    "album_artist": "aART",
    "comment": "©cmt ©inf ©des desc dscp",
    "composer": "©wrt ©com",
    "copyright": "©cpy cprt",
    "date": "©day date",
    "encoder": "©too ©swr ©enc",
    "genre": "©gen gnre",
    "grouping": "©grp",
    "keywords": "keyw ©key",
    "location": "©xyz",
    "lyrics": "©lyr",
    "make": "©mak",
    "model": "©mod ©mdl",
    "rating": "rtng",
    "synopsis": "ldes",
    "show": "tvsh",
    "network": "tvnn",
    "episode_id": "tven",
    "timecode": "©TIM",
}
_KEYS = {code: key for key, codes in _CODES.items() for code in codes.split()}
# Streaming hints, a timecode's scale and a player's window.
_EMPTY = {"hinf", "hnti", "hinv", "©TSC", "©TSZ", "WLOC", "SelO", "AllF"}
# Numbers that FFmpeg shows in full.
_SHOWN = {"trkn", "disk", "tves", "tvsn", "stik", "hdvd", "pgap", "cpil", "gnre"}
_THIRD_GENERATION = {"titl", "auth", "perf", "albm", "dscp", "cprt", "gnre"}
_UTF8, _UTF16, _SIGNED, _UNSIGNED, _FLOAT = 1, 2, 21, 22, 23
_COVER_FORMATS = (13, 14, 27)


def user_data(raw: RawFile, parent: Box, track: PartKind | None) -> Iterator[Part]:
    """The parts in a `udta` box."""
    for box in boxes(raw, parent.start, parent.end):
        if box.code == "meta":
            yield from keyed_data(raw, box, track)
        elif box.code == "XMP_":
            yield from raw.xmp(box.start, box.end)
        elif box.code in ("free", "skip"):
            yield from raw.padding(box.start, box.end)
        elif box.code == "chpl" and not track:
            yield raw.unknown("chpl", (box.start, box.end), kind=PartKind.CHAPTERS)
        elif box.code not in _EMPTY and not raw.is_blank(box.start, box.end):
            try:
                if box.end - box.start > SMALL:
                    raise ValueError("too long for a tag")
                tags = list(_user_texts(box.code, raw.read(box.start, box.end)))
            except (ValueError, struct.error):
                yield raw.unknown(unknown_name(box.code), (box.start, box.end))
            else:
                yield from (part for key, text in tags for part in tag_parts(key, text, track))


def _user_texts(code: str, data: bytes) -> Iterator[tuple[str, str]]:
    key = _KEYS.get(code, code)
    if data[4:8] == b"data" and int.from_bytes(data[:4]) == len(data):
        yield key, data[16:].decode()
    elif code.startswith("©"):
        while data:  # once for each language
            size, language = struct.unpack_from(">HH", data)
            if size > len(data) - 4:
                raise ValueError("not text")
            text, data = data[4 : 4 + size], data[4 + size :]
            is_old_mac = language < 0x400 and "\ufffd" in text.decode(errors="replace")
            yield key, text.decode("mac-roman" if is_old_mac else "utf-8")
            data = data if data.strip(b"\0") else b""
    elif code in _THIRD_GENERATION:
        yield key, data[6:].decode("utf-16" if data[6:8] == b"\xfe\xff" else "utf-8")
    elif code in ("name", "date"):
        yield key, data.decode()
    elif code == "loci":
        name, _, rest = data[6:].partition(b"\0")
        east, north, height = (each / 65536 for each in struct.unpack_from(">xiii", rest))
        yield "location", iso_place(north, east, height)
        yield "location.name", name.decode()
        yield "location.note", rest[13:].partition(b"\0")[2].decode()
    else:
        raise ValueError("not a known tag")


def keyed_data(raw: RawFile, parent: Box, track: PartKind | None) -> Iterator[Part]:
    """The parts in a `meta` box."""
    has_version = raw.read(parent.start, parent.start + 4) == bytes(4)  # as in MP4, but not in QuickTime
    children = list(boxes(raw, parent.start + 4 * has_version, parent.end))
    keys = [
        raw.read(key.start, min(key.end, key.start + SMALL)).decode(errors="replace")
        for box in children
        if box.code == "keys"
        for key in boxes(raw, box.start + 8, box.end)
    ]
    for box in children:
        if box.code == "ilst":
            for item in boxes(raw, box.start, box.end):
                number = int.from_bytes(item.code.encode("latin-1"))
                key = keys[number - 1] if 0 < number <= len(keys) else _KEYS.get(item.code, item.code)
                yield from _item(raw, item, key, track)
        elif box.code in ("free", "skip"):
            yield from raw.padding(box.start, box.end)
        elif box.code not in ("hdlr", "keys"):
            yield from raw.unless_blank(unknown_name(box.code), box.start, box.end)


def _item(raw: RawFile, item: Box, key: str, track: PartKind | None) -> Iterator[Part]:
    for box in boxes(raw, item.start, item.end):
        data = raw.read(box.start, min(box.end, box.start + SMALL))
        form, value = int.from_bytes(data[:4]), data[8:]
        if box.code == "name":
            key = data[4:].decode(errors="replace")
        elif box.code == "mean" or (item.code in _SHOWN and not track):
            continue
        elif item.code == "covr" and form in _COVER_FORMATS:
            continue  # FFmpeg shows it as a track
        elif box.code != "data" or len(data) == SMALL:
            yield from raw.unless_blank(unknown_name(key), box.start, box.end)
        elif form in (_UTF8, _UTF16):
            yield from tag_parts(key, value.decode("utf-8" if form == _UTF8 else "utf-16-be", "replace"), track)
        elif form in (_SIGNED, _UNSIGNED) and len(value) <= 8:
            yield from tag_parts(key, str(int.from_bytes(value, signed=form == _SIGNED)), track)
        elif form == _FLOAT and len(value) == 4:
            yield from tag_parts(key, f"{struct.unpack('>f', value)[0]:f}", track)
        else:
            yield bytes_part(unknown_name(key), data)
