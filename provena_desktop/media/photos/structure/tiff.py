"""The directories of tags in which TIFF, EXIF and most raw files are written."""

import struct
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple, Self

SUBFILE, WIDTH, HEIGHT, BITS, COMPRESSION, PHOTOMETRIC = 254, 256, 257, 258, 259, 262
MAKE, MODEL, ORIENTATION, SAMPLES, PLANAR, SUB_DIRECTORIES, EXTRA_SAMPLES = 271, 272, 274, 277, 284, 330, 338
XMP, EXIF, PROFILE, GPS, DNG_VERSION = 700, 34665, 34675, 34853, 50706
BYTE, ASCII, UNDEFINED = 1, 2, 7
RATIONALS = (5, 10)
MODES = {0: "L", 1: "L", 2: "RGB", 3: "P", 5: "CMYK", 6: "RGB", 8: "LAB"}
"""Pillow's mode for each photometric interpretation, once it is decoded."""
PIXELS = {273: 279, 324: 325, 513: 514}
"""The tags for the places and lengths of strips, of tiles, and of a JPEG."""

_CODES = dict(zip((1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 16, 17, 18, 129), "BBHIIbBhiifdIQqQB", strict=True))
_SIZES = {form: struct.calcsize(f"<{code}") * (2 if form in RATIONALS else 1) for form, code in _CODES.items()}
# The most tags in a directory, and numbers in a tag. Higher values let a damaged count take more time and memory.
_MOST_TAGS, _MOST_NUMBERS = 4096, 1 << 20
# The most directories that are searched for sensor data. Raw files have up to about eight.
_MOST_SEARCHED = 16
_SENSOR_PHOTOMETRICS = (32803, 34892)
_SENSOR_COMPRESSIONS = (32767, 32769, 32770, 32772, 32867, 34713, 65000, 65535)
_SENSOR_TAGS = (33422, 34310)  # the pattern of colour filters, and Leaf's data


class Entry(NamedTuple):
    tag: int
    form: int
    start: int
    end: int
    """With `start`, where its value lies. That may be past the end of a damaged file."""


class Directory(NamedTuple):
    entries: dict[int, Entry]
    start: int = 0
    end: int = 0
    following: int = 0
    is_whole: bool = True
    """False if a tag was repeated, or is of a type that the format does not have."""


class Tiff:
    """Raises `ValueError` or `struct.error` at a header or directory that is damaged."""

    def __init__(self, read: Callable[[int, int], bytes], size: int) -> None:
        self.read, self.size = read, size
        head = read(0, 16)
        if head[:2] not in (b"II", b"MM"):
            raise ValueError("no byte order")
        self.order = "<" if head[:2] == b"II" else ">"
        is_big = head[2:4] in (b"+\0", b"\0+")
        self.header_size = 16 if is_big else 8
        self._count, self._entry, self._offset = (
            struct.Struct(self.order + codes) for codes in (("Q", "HHQQ", "Q") if is_big else ("H", "HHII", "I"))
        )
        self.first: int = self._offset.unpack_from(head, self._offset.size)[0]

    @classmethod
    def of(cls, data: bytes) -> Self:
        return cls(lambda start, end: data[start:end], len(data))

    def directory(self, start: int) -> Directory:
        at, step, inline = start + self._count.size, self._entry.size, self._offset.size
        (count,) = self._count.unpack(self.read(start, at))
        if count > _MOST_TAGS or at + count * step > self.size or start < self.header_size:
            raise ValueError("not a directory")
        table = self.read(at, at + count * step + inline)
        entries = {}
        for tag, form, values, offset in self._entry.iter_unpack(table[: count * step]):
            at += step
            if size := _SIZES.get(form):
                place = offset if size * values > inline else at - inline
                entries[tag] = Entry(tag, form, place, place + size * values)
        (following,) = self._offset.unpack(table[count * step :].ljust(inline, b"\0"))
        return Directory(entries, start, at + inline, following, len(entries) == count)

    def data(self, directory: Directory, tag: int) -> bytes:
        entry = directory.entries.get(tag)
        return self.read(entry.start, entry.end) if entry else b""

    def text(self, directory: Directory, tag: int) -> str:
        return self.data(directory, tag).partition(b"\0")[0].decode(errors="replace").strip()

    def numbers(self, directory: Directory, tag: int) -> tuple[float, ...]:
        """A fraction over zero, which stands for an unknown value, is given as 0."""
        entry = directory.entries.get(tag)
        if not entry or entry.end > self.size or entry.end - entry.start > _MOST_NUMBERS * _SIZES[entry.form]:
            return ()
        count = (entry.end - entry.start) // _SIZES[entry.form] * (2 if entry.form in RATIONALS else 1)
        values = struct.unpack(f"{self.order}{count}{_CODES[entry.form]}", self.read(entry.start, entry.end))
        if entry.form in RATIONALS:
            return tuple(over / under if under else 0.0 for over, under in zip(values[::2], values[1::2], strict=True))
        return values

    def integers(self, directory: Directory, tag: int) -> tuple[int, ...]:
        return tuple(each for each in self.numbers(directory, tag) if isinstance(each, int) and each >= 0)

    def integer(self, directory: Directory, tag: int, default: int = 0) -> int:
        return next(iter(self.integers(directory, tag)), default)

    def child(self, directory: Directory, tag: int) -> Directory:
        """The directory that a tag points to, or an empty one."""
        with suppress(ValueError, struct.error):
            return self.directory(self.integer(directory, tag))
        return Directory({})

    def pictures(self) -> Iterator[Directory]:
        """The first few directories that can be read, with those below them."""
        waiting = [self.first]
        for _ in range(_MOST_SEARCHED):
            with suppress(ValueError, struct.error, IndexError):
                directory = self.directory(waiting.pop(0))
                waiting += filter(None, (*self.integers(directory, SUB_DIRECTORIES), directory.following))
                yield directory

    def pixels(self, directory: Directory) -> list[tuple[int, int]]:
        """Where the data of a directory's picture starts and ends, piece by piece."""
        return [
            (start, start + size)
            for starts, sizes in PIXELS.items()
            for start, size in zip(self.integers(directory, starts), self.integers(directory, sizes), strict=False)
        ]

    def has_alpha(self, directory: Directory) -> bool:
        """Whether the channel after a picture's grey or RGB is its transparency."""
        colours = {1: 1, 2: 3}.get(self.integer(directory, PHOTOMETRIC), 0)
        return 0 < colours < self.integer(directory, SAMPLES) and self.integer(directory, EXTRA_SAMPLES, 2) in (1, 2)

    def has_sensor_data(self, directory: Directory) -> bool:
        return (
            self.integer(directory, PHOTOMETRIC) in _SENSOR_PHOTOMETRICS
            or self.integer(directory, COMPRESSION) in _SENSOR_COMPRESSIONS
            or any(tag in directory.entries for tag in _SENSOR_TAGS)
        )

    def is_raw(self) -> bool:
        first = self.directory(self.first)
        is_thumbnail = self.integer(first, SUBFILE) & 1 or WIDTH not in first.entries
        if DNG_VERSION in first.entries or (is_thumbnail and {MAKE, SUB_DIRECTORIES} <= first.entries.keys()):
            return True
        return any(map(self.has_sensor_data, self.pictures()))
