"""The parts of a WebP."""

from collections.abc import Iterator

from provena_desktop.media.parts.raw import TRAILER, RawFile, unknown_name
from provena_desktop.media.photos.parts.embedded import profile_parts, xmp_parts
from provena_desktop.media.photos.parts.exif import exif_parts
from provena_desktop.media.photos.parts.names import ANIMATION, CREDENTIALS, TRANSPARENCY
from provena_desktop.media.photos.structure.chunks import webp_chunks
from provena_desktop.model.parts import Part, PartKind

_USES_ALPHA = 0x10


def webp_parts(raw: RawFile) -> Iterator[Part]:
    frames, has_picture = [], False
    for code, start, end in webp_chunks(raw):
        if code in ("VP8 ", "VP8L") and not has_picture:
            has_picture = True
            if code == "VP8L" and int.from_bytes(raw.read(start + 4, start + 5)) & _USES_ALPHA:
                yield TRANSPARENCY
        elif code == "ALPH":
            yield TRANSPARENCY
        elif code in ("ANIM", "ANMF"):
            frames.append((start, end))
        elif code == "EXIF":
            yield from exif_parts(raw.read(start, end), raw.in_full)
        elif code == "XMP ":
            yield from xmp_parts(raw.read(start, end))
        elif code == "ICCP":
            yield from profile_parts(raw.read(start, end))
        elif code == "C2PA":
            yield raw.unknown(CREDENTIALS, (start, end), kind=PartKind.TAG)
        elif code != "VP8X":
            yield from raw.unless_blank(unknown_name(code) if code else TRAILER, start, end)
    if frames:
        yield raw.joined(ANIMATION, frames, PartKind.DATA)
