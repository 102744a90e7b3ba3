"""The parts of a PNG."""

import struct
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from provena_desktop.media.parts.picture import COLOUR_PROFILE, DISPLAY, LIGHT_LEVELS
from provena_desktop.media.parts.raw import TRAILER, Range, RawFile, unknown_name
from provena_desktop.media.photos.parts.embedded import coded_colour_parts, profile_parts, text_parts, xmp_parts
from provena_desktop.media.photos.parts.exif import exif_parts
from provena_desktop.media.photos.parts.names import ANIMATION, CREDENTIALS, FINE_LEVELS, LAYERS, TRANSPARENCY, UNUSED
from provena_desktop.media.photos.parts.photoshop import iptc_parts, resource_parts
from provena_desktop.media.photos.structure.chunks import inflated, png_chunks
from provena_desktop.model.parts import TITLE, Part, PartKind
from provena_desktop.model.rules.tag_parts import DESCRIPTION, tag_parts
from provena_desktop.model.xmp import MAX_XMP_BYTES

# The palette, the density and layout, hints for old screens, and the time of saving.
_EMPTY = ("PLTE", "pHYs", "iDOT", "sRGB", "sBIT", "bKGD", "hIST", "tIME")
_NAMES = dict.fromkeys(("acTL", "fcTL", "fdAT"), ANIMATION) | {"caBX": CREDENTIALS, "mkBT": LAYERS}
_NAMES |= {"mDCV": DISPLAY, "cLLI": LIGHT_LEVELS}
_READ = ("IHDR", "tRNS", "gAMA", "cHRM", "cICP", "iCCP", "eXIf", "tEXt", "zTXt", "iTXt")
_SRGB = {"gAMA": (45455,), "cHRM": (31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000)}
_ROUNDING = 100
_KEYS = {"title": TITLE, "description": DESCRIPTION, "comment": DESCRIPTION, "author": "artist"}
_EMPTY_KEYS = ("software", "date:create", "date:modify", "date:timestamp", "jpeg:colorspace", "jpeg:sampling-factor")
_HAS_ALPHA = 4
_CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
# The first column and row of each pass of an interlaced picture, and its steps.
_PASSES = ((0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2))
_BLOCK = 1 << 20


def png_parts(raw: RawFile) -> Iterator[Part]:
    others: dict[str, list[Range]] = defaultdict(list)
    coded = []
    for code, start, end in png_chunks(raw):
        if code == "IDAT":
            coded.append((start, end))
        elif code in ("", "IEND"):
            yield from raw.unless_blank(TRAILER, start, end)
        elif code in _READ and end - start <= MAX_XMP_BYTES:
            try:
                yield from list(_chunk_parts(code, raw.read(start, end), raw.in_full))
            except (ValueError, IndexError, struct.error):
                others[unknown_name(code)].append((start, end))
        elif code not in _EMPTY:
            others[_NAMES.get(code) or unknown_name(code)].append((start, end))
    if raw.in_full and _has_more_than_its_rows(raw, coded):
        others[UNUSED] = coded
    for name, ranges in others.items():
        yield raw.joined(name, ranges, PartKind.DATA if name in _NAMES.values() else PartKind.UNKNOWN)


def _has_more_than_its_rows(raw: RawFile, coded: list[Range]) -> bool:
    """As when a program crops a picture by writing over the start of its file, or by changing only its header."""
    width, height, depth, kind, is_interlaced = struct.unpack(">IIBB2xB", raw.read(16, 29))
    left, stream = 0, zlib.decompressobj()
    for x, y, across, down in _PASSES if is_interlaced else [(0, 0, 1, 1)]:
        if columns := len(range(x, width, across)):
            left += len(range(y, height, down)) * (1 + -(-columns * depth * _CHANNELS[kind] // 8))
    try:
        for block in (block for each in coded for block in raw.blocks(*each)):
            while left >= 0 and (rows := stream.decompress(block, _BLOCK)):
                block, left = stream.unconsumed_tail, left - len(rows)
            if left < 0 or any(stream.unused_data):
                return True
    except zlib.error:
        return True
    return False


def _chunk_parts(code: str, data: bytes, in_full: bool) -> Iterator[Part]:
    if code == "tRNS" or (code == "IHDR" and data[9] & _HAS_ALPHA):
        yield TRANSPARENCY
    if code == "IHDR" and data[8] > 8:
        yield FINE_LEVELS
    elif code in _SRGB:
        numbers = struct.unpack(f">{len(_SRGB[code])}I", data)
        if any(abs(own - usual) > _ROUNDING for own, usual in zip(numbers, _SRGB[code], strict=True)):
            yield Part(PartKind.TAG, COLOUR_PROFILE, code, content=f"{code} {numbers}")
    elif code == "cICP":
        yield from coded_colour_parts(data[0], data[1])
    elif code == "iCCP":
        yield from profile_parts(inflated(data.partition(b"\0")[2][1:]))
    elif code == "eXIf":
        yield from exif_parts(data, in_full)
    elif code.endswith("Xt"):
        key, _, text = data.partition(b"\0")
        if code == "iTXt":
            _, _, body = text[2:].split(b"\0", 2)
            text = inflated(body) if text[0] else body
        elif code == "zTXt":
            text = inflated(text[1:])
        yield from _text_parts(key.decode("latin-1").lower(), text, in_full)


def _text_parts(key: str, text: bytes, in_full: bool) -> Iterable[Part]:
    # ImageMagick and GIMP write other formats' blocks as hexadecimal text.
    blocks: dict[str, Callable[[bytes], Iterable[Part]]] = {"xmp": xmp_parts, "icc": profile_parts}
    blocks |= dict.fromkeys(("exif", "app1"), lambda data: exif_parts(data, in_full))
    blocks |= dict.fromkeys(
        ("iptc", "8bim"), lambda data: iptc_parts(data) if data[:1] == b"\x1c" else resource_parts(data, in_full)
    )
    if key.startswith("raw profile type ") and (reader := blocks.get(key.split()[-1])):
        return reader(bytes.fromhex(b"".join(text.split()[2:]).decode()))
    if key == "xml:com.adobe.xmp":
        return xmp_parts(text)
    if key == "creation time":
        return tag_parts(key, text.decode())
    return [] if key in _EMPTY_KEYS else text_parts(_KEYS.get(key, key), text)
