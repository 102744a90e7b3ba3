"""The items of a HEIF file, which HEIC and AVIF both are."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from provena_desktop.media.parts.boxes import Box, boxes
from provena_desktop.media.parts.raw import Range, RawFile
from provena_desktop.model.framing import Turn

_ALPHA = (b"urn:mpeg:mpegB:cicp:systems:auxiliary:alpha", b"urn:mpeg:hevc:2015:auxid:1")
_TURNS = (Turn.NONE, Turn.TRANSPOSE | Turn.FLIP, Turn.MIRROR | Turn.FLIP, Turn.TRANSPOSE | Turn.MIRROR)
# The most boxes in one box, and bytes in a table of items. Higher values let a damaged file take more time and memory.
_MOST_BOXES, _MOST_BYTES = 1 << 16, 1 << 22


@dataclass
class Item:
    code: str = ""
    media_type: str = ""
    ranges: list[Range] = field(default_factory=list)
    properties: list[tuple[str, bytes]] = field(default_factory=list)
    """Their codes and contents, in the order in which they apply."""
    references: dict[str, list[int]] = field(default_factory=dict)

    def find(self, code: str, *starts: bytes) -> bytes:
        """The contents of its first such property, or nothing."""
        return next((data for each, data in self.properties if each == code and data.startswith(starts or b"")), b"")

    @property
    def size(self) -> tuple[int, int]:
        width, height = struct.unpack_from(">4xII", self.find("ispe"))
        return width, height

    @property
    def role(self) -> bytes:
        """What an auxiliary picture is for."""
        return self.find("auxC")[4:].partition(b"\0")[0]

    @property
    def is_xmp(self) -> bool:
        return self.media_type == "application/rdf+xml"

    @property
    def turn(self) -> Turn:
        turn = Turn.NONE
        for code, data in self.properties:
            if code == "irot":
                turn = _followed(turn, _TURNS[data[0] & 3])
            elif code == "imir":
                turn = _followed(turn, Turn.MIRROR if data[0] & 1 else Turn.FLIP)
        return turn

    @property
    def crop(self) -> tuple[int, int, int, int]:
        """The left, top, right and bottom of what is shown, before it is turned."""
        width, height = self.size
        if data := self.find("clap"):
            numbers = struct.unpack_from(">4IiIiI", data)
            across, down, x, y = (over / (under or 1) for over, under in zip(numbers[::2], numbers[1::2], strict=True))
            left, top = round(x + (width - across) / 2), round(y + (height - down) / 2)
            if 0 <= left < left + int(across) <= width and 0 <= top < top + int(down) <= height:
                return left, top, left + int(across), top + int(down)
        return 0, 0, width, height


class Heif:
    """Raises `ValueError`, `LookupError` or `struct.error` where the boxes are damaged."""

    def __init__(self, raw: RawFile) -> None:
        self._raw = raw
        self.boxes = self._inside(Box("", 0, raw.size))
        meta = {box.code: box for box in reversed(self.boxes)}["meta"]
        self.tables = self._inside(meta, 4)
        """The boxes in the one that describes the items."""
        tables = {box.code: box for box in self.tables}
        self.items = dict(self._listed(tables["iinf"]))
        self._locate(self._fields(tables["iloc"]), tables.get("idat"))
        self._describe(tables["iprp"])
        if "iref" in tables:
            self._connect(tables["iref"])
        fields = self._fields(tables["pitm"])
        self.main = fields.take(4 if fields.version else 2)

    def data(self, item: Item) -> bytes:
        if sum(end - start for start, end in item.ranges) > self._raw.size:
            raise ValueError("an item is larger than its file")
        return b"".join(self._raw.read(*each) for each in item.ranges)

    def attached(self, reference: str, number: int) -> dict[int, Item]:
        """The items that refer to one in this way."""
        return {key: item for key, item in self.items.items() if number in item.references.get(reference, ())}

    def alpha(self, number: int) -> int | None:
        """The item that has a picture's transparency."""
        return next((key for key, item in self.attached("auxl", number).items() if item.role in _ALPHA), None)

    def tiles(self, number: int) -> list[int]:
        """The items that a picture is made of, which is itself unless it is a grid."""
        item = self.items[number]
        return item.references["dimg"] if item.code in ("grid", "iden") else [number]

    def colour(self, number: int, *kinds: bytes) -> bytes:
        """A picture's profile or colour numbers, which a grid may leave to its tiles."""
        return (self.items[number].find("colr", *kinds) or self.items[self.tiles(number)[0]].find("colr", *kinds))[4:]

    def _inside(self, parent: Box, skipped: int = 0) -> list[Box]:
        found = list(islice(boxes(self._raw, parent.start + skipped, parent.end), _MOST_BOXES))
        if len(found) == _MOST_BOXES:
            raise ValueError("too many boxes")
        return found

    def _read(self, box: Box) -> bytes:
        if box.end - box.start > _MOST_BYTES:
            raise ValueError("too long a table")
        return self._raw.read(box.start, box.end)

    def _fields(self, box: Box) -> "_Fields":
        return _Fields(self._read(box))

    def _listed(self, table: Box) -> Iterator[tuple[int, Item]]:
        for box in self._inside(table, 8 if self._fields(table).version else 6):
            fields = self._fields(box)
            number, _, code = fields.take(4 if fields.version > 2 else 2), fields.take(2), fields.take(4)
            media_type = fields.rest().partition(b"\0")[2].rstrip(b"\0")
            yield number, Item(code.to_bytes(4).decode("latin-1"), media_type.decode("latin-1"))

    def _locate(self, fields: "_Fields", inline: Box | None) -> None:
        offset_size, length_size, base_size, index_size = *divmod(fields.take(1), 16), *divmod(fields.take(1), 16)
        wide = 4 if fields.version > 1 else 2
        for _ in range(fields.take(wide)):
            item, method, _ = self.items[fields.take(wide)], fields.take(2 if fields.version else 0), fields.take(2)
            base, count = fields.take(base_size), fields.take(2)
            if method > 1 or (count > 1 and not length_size):
                raise ValueError("an item lies in another")
            origin, end = (inline.start, inline.end) if method and inline else (0, self._raw.size)
            for _ in range(count):
                fields.take(index_size if fields.version else 0)
                start, length = origin + base + fields.take(offset_size), fields.take(length_size)
                item.ranges.append((start, start + length if length else max(start, end)))

    def _describe(self, table: Box) -> None:
        held, *lists = self._inside(table)
        properties = [(box.code, self._read(box)) for box in self._inside(held)]
        for fields in map(self._fields, lists):
            for _ in range(fields.take(4)):
                item = self.items.get(fields.take(4 if fields.version else 2), Item())  # groups have properties too
                places = [
                    fields.take(2) & 0x7FFF if fields.flags & 1 else fields.take(1) & 0x7F
                    for _ in range(fields.take(1))
                ]
                item.properties += [properties[place - 1] for place in places if place]

    def _connect(self, table: Box) -> None:
        wide = 4 if self._fields(table).version else 2
        for box in self._inside(table, 4):
            fields = _Fields(bytes(4) + self._read(box))
            item = self.items.get(fields.take(wide), Item())
            item.references.setdefault(box.code, []).extend(fields.take(wide) for _ in range(fields.take(2)))


class _Fields:
    """The numbers in a box that starts with a version and flags."""

    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 0
        self.version, self.flags = self.take(1), self.take(3)

    def take(self, size: int) -> int:
        self._at += size
        if self._at > len(self._data):
            raise ValueError("a box is cut short")
        return int.from_bytes(self._data[self._at - size : self._at])

    def rest(self) -> bytes:
        return self._data[self._at :]


def exif_in(data: bytes) -> bytes:
    """HEIF and JPEG XL put before their EXIF the number of bytes to skip."""
    return data[4 + int.from_bytes(data[:4]) :]


def _followed(first: Turn, second: Turn) -> Turn:
    if second.transposes and bool(first & Turn.MIRROR) != bool(first & Turn.FLIP):
        first ^= Turn.MIRROR | Turn.FLIP
    return first ^ second
