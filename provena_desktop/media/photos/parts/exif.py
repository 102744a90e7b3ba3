"""The parts in EXIF, and in the like tags of a TIFF."""

import io
import struct
from collections.abc import Iterator

from provena_desktop.media.parts.raw import Range, RawFile
from provena_desktop.media.photos.parts.embedded import profile_parts, tag_set, text_parts, unused_parts, xmp_parts
from provena_desktop.media.photos.parts.names import CREDENTIALS, LAYERS
from provena_desktop.media.photos.parts.photoshop import iptc_parts, resource_parts
from provena_desktop.media.photos.structure.tiff import (
    ASCII,
    BYTE,
    EXIF,
    GPS,
    MAKE,
    MODEL,
    PROFILE,
    UNDEFINED,
    XMP,
    Directory,
    Tiff,
)
from provena_desktop.model.messages import Message
from provena_desktop.model.parts import CAMERA, CAPTURE_TIME, KEYWORDS, PLACE, RATING, TITLE, Part, PartKind
from provena_desktop.model.rules.tag_parts import DESCRIPTION, MAKER, bytes_part, named_parts, tag_parts
from provena_desktop.model.rules.tag_values import iso_date, iso_place

_SAVED, _TAKEN, _DIGITISED, _COMMENT, _RATING = 306, 36867, 36868, 37510, 18246
_IPTC, _PHOTOSHOP, _COMPATIBILITY = 33723, 34377, 40965
_ZONES = {_SAVED: 36880, _TAKEN: 36881, _DIGITISED: 36882}
_TEXTS = {MAKE: MAKER, MODEL: CAMERA, 270: DESCRIPTION, 315: "artist", 33432: "copyright"}
_WINDOWS_TEXTS = {40091: TITLE, 40092: DESCRIPTION, 40093: "artist", 40094: KEYWORDS, 40095: "subject"}
_BLOCKS = {37500: Message("maker notes"), 37724: LAYERS, 52545: CREDENTIALS}
# How the pixels are laid out and turned, their density, the program, versions, padding, and the finer time of saving.
_EMPTY = {11, *range(254, 260), 262, 263, 266, 273, 274, *range(277, 285), 292, 293, 296, 297, 305, 317, 320}
_EMPTY |= {*range(322, 326), 338, 339, 347, 513, 514, *range(529, 533), 20752, 20753, 20754, 36864, 36880, 37121, 37122}
_EMPTY |= {37520, *range(40960, 40964), 59932, 59933}
_NAMED = {*_ZONES, *_TEXTS, *_WINDOWS_TEXTS, *_BLOCKS, _COMMENT, _RATING, _IPTC, _PHOTOSHOP, XMP, PROFILE}
_POSITION = range(1, 7)
_DCF_SRGB = ("R98", "THM", "")


def exif_parts(data: bytes, in_full: bool) -> list[Part]:
    """For EXIF that another format embeds. Its thumbnail carries nothing."""
    data = data.removeprefix(b"Exif\0\0")
    try:
        tags = Tags(RawFile(io.BytesIO(data), in_full, lambda: None))
        parts = list(tags.parts())
        if in_full:
            tags.note_thumbnail()
            parts += tags.unused(Message("unused data in EXIF"))
    except (ValueError, struct.error):
        return [bytes_part(Message("EXIF that cannot be read"), data)] if any(data) else []
    return parts


class Tags:
    """Lists the tags of the first picture, and notes which bytes are accounted for."""

    def __init__(self, raw: RawFile) -> None:
        self._raw = raw
        self.tiff = Tiff(raw.read, raw.size)
        self.first = self.tiff.directory(self.tiff.first)
        self._used: list[Range] = [(0, self.tiff.header_size)]

    def parts(self, *ignored: int) -> Iterator[Part]:
        tiff, first = self.tiff, self.first
        exif, gps = tiff.child(first, EXIF), tiff.child(first, GPS)
        compatibility = tiff.child(exif, _COMPATIBILITY)
        others, skipped = [], {*ignored, EXIF, GPS, _COMPATIBILITY, *_NAMED, *_EMPTY}
        for directory in (first, exif):
            yield from self._named(directory, exif)
            others += self._values(directory, skipped)
        if tiff.text(compatibility, 1) not in _DCF_SRGB:
            others.append(tiff.data(compatibility, 1))
        yield from tag_set(Message("camera settings"), others, self._raw.in_full)
        place = self.place(gps)
        yield from named_parts(PLACE, place)
        yield from tag_set(
            Message("GPS details"), self._values(gps, {0, *(_POSITION if place else ())}), self._raw.in_full
        )
        if self._raw.in_full:
            for directory in (first, exif, gps, compatibility):
                self.note(directory)

    def note(self, directory: Directory) -> None:
        """Takes a directory and its values as accounted for, unless some of its tags could not be read."""
        if directory.is_whole:
            self._used.append((directory.start, directory.end))
        self._used += [(entry.start, entry.end) for entry in directory.entries.values()]

    def note_pixels(self, directory: Directory) -> list[Range]:
        """Takes a directory's picture as accounted for, and gives its place."""
        ranges = self.tiff.pixels(directory)
        self._used += ranges
        return ranges

    def note_thumbnail(self) -> None:
        try:
            thumbnail = self.tiff.directory(self.first.following)
        except (ValueError, struct.error):
            return
        self.note(thumbnail)
        self.note_pixels(thumbnail)

    def unused(self, name: str) -> list[Part]:
        return unused_parts(self._raw, self._used, 0, self._raw.size, name)

    def _values(self, directory: Directory, skipped: set[int]) -> list[bytes]:
        """Each tag with its value, the same in either byte order. The headers alone only count them."""
        tags = [tag for tag in directory.entries if tag not in skipped]
        return (
            [b"%d %b" % (tag, self.value(directory, tag)) for tag in tags] if self._raw.in_full else [b""] * len(tags)
        )

    def value(self, directory: Directory, tag: int) -> bytes:
        form = directory.entries[tag].form
        if form not in (BYTE, ASCII, UNDEFINED) and (numbers := self.tiff.numbers(directory, tag)):
            return repr(numbers).encode()
        data = self.tiff.data(directory, tag)
        return data.rstrip(b"\0 ") if form == ASCII else data

    def _named(self, directory: Directory, exif: Directory) -> Iterator[Part]:
        for tag in sorted(_NAMED & directory.entries.keys()):
            if tag in _BLOCKS:
                entry = directory.entries[tag]
                yield self._raw.unknown(_BLOCKS[tag], (entry.start, entry.end), kind=PartKind.TAG)
            elif tag in _ZONES:
                yield from self._date(tag, self.tiff.text(directory, tag), exif)
            elif tag == _RATING:
                yield from named_parts(RATING, str(self.tiff.integer(directory, tag)))
            else:
                yield from self._block(tag, self.tiff.data(directory, tag))

    def _block(self, tag: int, data: bytes) -> Iterator[Part]:
        if tag in _TEXTS:
            yield from text_parts(_TEXTS[tag], data.partition(b"\0")[0] if tag in (MAKE, MODEL) else data)
        elif tag in _WINDOWS_TEXTS:
            yield from text_parts(_WINDOWS_TEXTS[tag], _wide(data, "utf-16-le"))
        elif tag == _COMMENT and data.startswith(b"UNICODE\0"):
            is_big = data[8::2].count(0) > data[9::2].count(0)  # writers do not agree that it follows the file's order
            yield from text_parts(DESCRIPTION, _wide(data[8:], "utf-16-be" if is_big else "utf-16-le"))
        elif tag == _COMMENT:
            yield from text_parts(DESCRIPTION, data.removeprefix(b"ASCII\0\0\0"))
        elif tag == _PHOTOSHOP:
            yield from resource_parts(data, self._raw.in_full)
        else:
            yield from {XMP: xmp_parts, PROFILE: profile_parts, _IPTC: iptc_parts}[tag](data)

    def _date(self, tag: int, text: str, exif: Directory) -> list[Part]:
        zoned = text + (self.tiff.text(exif, _ZONES[tag]) or self.tiff.text(exif, _ZONES[_TAKEN]))
        text = zoned if iso_date(zoned) else text
        if not text.strip(": "):
            return []
        return named_parts(CAPTURE_TIME, text) if tag == _TAKEN else tag_parts("creation_time", text)

    def place(self, gps: Directory) -> str:
        north, east, height = (
            sum(number / 60**step for step, number in enumerate(self.tiff.numbers(gps, tag)[:3])) for tag in (2, 4, 6)
        )
        if not (abs(north) <= 90 and abs(east) <= 180 and abs(height) < 1e6):
            return ""
        is_south, is_west, is_below = (
            self.tiff.text(gps, 1) == "S",
            self.tiff.text(gps, 3) == "W",
            self.tiff.integer(gps, 5) == 1,
        )
        return iso_place(-north if is_south else north, -east if is_west else east, -height if is_below else height)


def _wide(data: bytes, encoding: str) -> bytes | str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return data
