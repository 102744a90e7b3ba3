"""The parts of a BMP."""

import struct
from collections.abc import Iterator

from provena_desktop.media.parts.picture import COLOUR_PROFILE
from provena_desktop.media.parts.raw import Range, RawFile
from provena_desktop.media.photos.parts.embedded import unused_parts
from provena_desktop.media.photos.parts.names import EXTRA_CHANNELS, TRANSPARENCY
from provena_desktop.model.parts import Part, PartKind

_FILE_HEADER, _OLDEST, _WITH_COLOURS = 14, 12, 108
_RUNS, _MASKED = (1, 2), 3
_SRGB = (b"BGRs", b" niW")


def bmp_parts(raw: RawFile) -> Iterator[Part]:
    start, header = struct.unpack("<II", raw.read(10, 18))
    if header == _OLDEST:
        width, height, bits, compression, size = *struct.unpack("<HHxxH", raw.read(18, 26)), 0, 0
    else:
        width, height, bits, compression, size = struct.unpack("<IixxHII", raw.read(18, 38))
    pixels = start, start + (size if compression in _RUNS else (width * bits + 31) // 32 * 4 * abs(height))
    tables = _FILE_HEADER + header + (4 << bits if bits <= 8 else 12 * (compression == _MASKED))
    if header >= _WITH_COLOURS and raw.read(70, 74) not in _SRGB and not raw.is_blank(74, 122):
        yield raw.unknown(COLOUR_PROFILE, (70, 122), kind=PartKind.TAG)
    if bits == 32 and compression == _MASKED:
        yield TRANSPARENCY
    elif bits == 32 and raw.in_full and _uses_spare_bytes(raw, pixels):
        yield raw.unknown(EXTRA_CHANNELS, pixels, kind=PartKind.DATA)
    yield from unused_parts(raw, [(0, tables), pixels], 0, raw.size)


def _uses_spare_bytes(raw: RawFile, pixels: Range) -> bool:
    """Some programs keep alpha in the fourth byte of each pixel, though the header does not say so."""
    return len({level for block in raw.blocks(*pixels) for level in set(block[3::4])}) > 1
