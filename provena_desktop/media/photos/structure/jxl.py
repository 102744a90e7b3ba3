"""The boxes of a JPEG XL file, and the header of its codestream, by ISO/IEC 18181."""

from typing import NamedTuple

from provena_desktop.media.parts.boxes import Box, boxes
from provena_desktop.media.parts.raw import SMALL, RawFile
from provena_desktop.model.xmp import MAX_XMP_BYTES

_RATIOS = ((1, 1), (12, 10), (4, 3), (3, 2), (16, 9), (5, 4), (2, 1))
_ALPHA, _SPOT, _FILTER = 0, 2, 5
_GREY, _XYB, _CUSTOM, _D65 = 1, 2, 2, 1
_P3, _DISPLAY_P3 = 11, 12


class Header(NamedTuple):
    width: int
    height: int
    orientation: int = 1
    is_animated: bool = False
    depth: int = 8
    extra_channels: tuple[int, ...] = ()
    """The type of each, where 0 is alpha."""
    is_lossy: bool = True
    colours: tuple[int, int] | None = (1, 13)
    """Primaries and transfer by their numbers in ITU-T H.273, unless only a profile or other numbers give them."""


def jxl_boxes(raw: RawFile) -> list[Box]:
    """A bare codestream is given as one box."""
    if raw.read(0, 2) == b"\xff\x0a":
        return [Box("jxlc", 0, raw.size)]
    found = list(boxes(raw, 0, raw.size))
    head = raw.read(found[-1].start, found[-1].start + 8)
    if not found[-1].code and head.startswith(b"\0\0\0\0jxl"):  # it runs to the end of the file
        found[-1] = Box(head[4:].decode("latin-1"), found[-1].start + 8, raw.size)
    return found


def metadata(raw: RawFile, box: Box) -> tuple[str, bytes]:
    """The code and contents of an EXIF or XMP box, which may be compressed. Any other gives nothing."""
    code = raw.read(box.start, box.start + 4).decode("latin-1") if box.code == "brob" else box.code
    if code not in ("Exif", "xml "):
        return "", b""
    if box.code != "brob":
        return code, raw.read(box.start, box.end)
    import imagecodecs

    try:
        return code, bytes(imagecodecs.brotli_decode(raw.read(box.start + 4, box.end), out=MAX_XMP_BYTES))
    except RuntimeError:
        return "", b""


def read_header(raw: RawFile, found: list[Box]) -> Header:
    """Raises `ValueError` if it is cut short."""
    pieces = [(box.start + 4 * (box.code == "jxlp"), box.end) for box in found if box.code in ("jxlc", "jxlp")]
    bits = _Bits(b"".join(raw.read(start, min(end, start + SMALL)) for start, end in pieces[:4])[2:])
    width, height = bits.size()
    if bits.take(1):
        return Header(width, height)
    orientation, is_animated = _extra_fields(bits) if bits.take(1) else (1, False)
    depth = bits.depth()
    bits.take(1)
    channels = tuple(_extra_channel(bits) for _ in range(bits.choice((0, 0), (1, 0), (2, 4), (1, 12))))
    return Header(width, height, orientation, is_animated, depth, channels, bool(bits.take(1)), _colours(bits))


class _Bits:
    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 0

    def take(self, count: int) -> int:
        start, self._at = self._at, self._at + count
        if self._at > 8 * len(self._data):
            raise ValueError("the header is cut short")
        return int.from_bytes(self._data[start // 8 : self._at // 8 + 1], "little") >> start % 8 & (1 << count) - 1

    def choice(self, *ways: tuple[int, int]) -> int:
        """Two bits choose an offset, and the length of the number to add to it."""
        offset, count = ways[self.take(2)]
        return offset + self.take(count)

    def enum(self) -> int:
        return self.choice((0, 0), (1, 0), (2, 4), (18, 6))

    def size(self) -> tuple[int, int]:
        def side() -> int:
            return 8 * (1 + self.take(5)) if is_small else self.choice((1, 9), (1, 13), (1, 18), (1, 30))

        is_small = self.take(1)
        height, ratio = side(), self.take(3)
        return height * _RATIOS[ratio - 1][0] // _RATIOS[ratio - 1][1] if ratio else side(), height

    def depth(self) -> int:
        if not self.take(1):
            return self.choice((8, 0), (10, 0), (12, 0), (1, 6))
        depth = self.choice((32, 0), (16, 0), (24, 0), (1, 6))
        self.take(4)
        return depth


def _extra_fields(bits: _Bits) -> tuple[int, bool]:
    orientation = 1 + bits.take(3)
    if bits.take(1):
        bits.size()
    if bits.take(1):  # a preview's size
        ways = ((16, 0), (32, 0), (1, 5), (33, 9)) if bits.take(1) else ((1, 6), (65, 8), (321, 10), (1345, 12))
        bits.choice(*ways)
        if not bits.take(3):
            bits.choice(*ways)
    if is_animated := bool(bits.take(1)):
        bits.choice((100, 0), (1000, 0), (1, 10), (1, 30))
        bits.choice((1, 0), (1001, 0), (1, 8), (1, 10))
        bits.choice((0, 0), (0, 3), (0, 16), (0, 32))
        bits.take(1)
    return orientation, is_animated


def _extra_channel(bits: _Bits) -> int:
    if bits.take(1):
        return _ALPHA
    kind = bits.enum()
    bits.depth()
    bits.choice((0, 0), (3, 0), (4, 0), (1, 3))
    bits.take(8 * bits.choice((0, 0), (0, 4), (16, 5), (48, 10)))
    bits.take({_ALPHA: 1, _SPOT: 64}.get(kind, 0))
    if kind == _FILTER:
        bits.choice((1, 0), (0, 2), (3, 4), (19, 8))
    return kind


def _colours(bits: _Bits) -> tuple[int, int] | None:
    if bits.take(1):
        return 1, 13
    has_profile, space = bits.take(1), bits.enum()
    if has_profile or space == _XYB or (white := bits.enum()) == _CUSTOM:
        return None
    primaries = 1 if space == _GREY else bits.enum()
    if primaries == _CUSTOM or bits.take(1):
        return None
    return _DISPLAY_P3 if (primaries, white) == (_P3, _D65) else primaries, bits.enum()
