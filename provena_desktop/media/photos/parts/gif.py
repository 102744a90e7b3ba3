"""The parts of a GIF."""

from collections.abc import Iterator

from provena_desktop.media.parts.raw import TRAILER, RawFile, unknown_name
from provena_desktop.media.photos.parts.embedded import text_parts
from provena_desktop.media.photos.parts.names import ANIMATION, TRANSPARENCY
from provena_desktop.media.photos.structure import gif
from provena_desktop.model.parts import Part, PartKind
from provena_desktop.model.rules.tag_parts import DESCRIPTION

_LOOPING = b"\x0bNETSCAPE2.0\x03\x01"


def gif_parts(raw: RawFile) -> Iterator[Part]:
    frames = 0
    for code, start, end in gif.gif_blocks(raw):
        head = raw.read(start, min(end, start + len(_LOOPING)))
        frames += code == gif.PICTURE
        if frames > 1:
            yield raw.unknown(ANIMATION, (0, raw.size), kind=PartKind.DATA)
            return
        if code == gif.CONTROL:
            yield from [TRANSPARENCY] if head[1] & 1 else []
        elif code == gif.COMMENT:
            yield from text_parts(DESCRIPTION, gif.joined(raw.read(start, end)))
        elif code != gif.PICTURE and head != _LOOPING:
            label = head[1:12].decode("latin-1") if code == gif.APPLICATION else code
            yield from raw.unless_blank(unknown_name(label) if code else TRAILER, start, end)
