"""The parts of a JPEG XL file."""

from collections.abc import Iterator

from provena_desktop.media.parts.picture import COLOUR_PROFILE
from provena_desktop.media.parts.raw import TRAILER, RawFile, unknown_name
from provena_desktop.media.photos.decoding import decode_stored
from provena_desktop.media.photos.parts import names
from provena_desktop.media.photos.parts.embedded import coded_colour_parts, xmp_parts
from provena_desktop.media.photos.parts.exif import exif_parts
from provena_desktop.media.photos.structure.heif import exif_in
from provena_desktop.media.photos.structure.jxl import jxl_boxes, metadata, read_header
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.messages import Message
from provena_desktop.model.parts import Part, PartKind

_CODESTREAM = ("jxlc", "jxlp")
_LAYOUT = ("JXL ", "ftyp", "jxll", "jxli", *_CODESTREAM)
_NAMES = {"jumb": names.CREDENTIALS, "jhgm": names.GAIN_MAP, "jbrd": Message("data to rebuild a JPEG")}


def jxl_parts(raw: RawFile) -> Iterator[Part]:
    boxes = jxl_boxes(raw)
    for box in boxes:
        code, data = metadata(raw, box)
        if code:
            yield from exif_parts(exif_in(data), raw.in_full) if code == "Exif" else xmp_parts(data)
        elif box.code in _NAMES:
            yield raw.unknown(_NAMES[box.code], (box.start, box.end), kind=PartKind.DATA)
        elif box.code not in _LAYOUT:
            yield from raw.unless_blank(unknown_name(box.code) if box.code else TRAILER, box.start, box.end)
    header = read_header(raw, boxes)
    if header.colours:
        yield from coded_colour_parts(*header.colours)
    if header.extra_channels == (0,):
        yield names.TRANSPARENCY
    if header.depth > 8 and not header.is_lossy:
        yield names.FINE_LEVELS
    # Nothing gets these out of the codestream, so they count by all of it.
    inside = {COLOUR_PROFILE: not header.colours, names.ANIMATION: header.is_animated}
    inside[names.EXTRA_CHANNELS] = header.extra_channels not in ((), (0,))
    inside[TRAILER] = raw.in_full and len(boxes) == 1 and not header.is_animated and _has_spare_bytes(raw)
    codestream = [(box.start, box.end) for box in boxes if box.code in _CODESTREAM]
    yield from (raw.joined(name, codestream, PartKind.DATA) for name, is_there in inside.items() if is_there)


def _has_spare_bytes(raw: RawFile) -> bool:
    """A bare codestream does not say where it ends. But one with nothing after it needs even its last byte."""
    try:
        decode_stored(raw.read(0, raw.size - 1))
    except Unreadable:
        return False
    return True
