"""The parts of a Photoshop document."""

from collections.abc import Iterator

from provena_desktop.media.parts.raw import TRAILER, RawFile
from provena_desktop.media.photos.parts.exif import exif_parts
from provena_desktop.media.photos.parts.names import CMYK, EXTRA_CHANNELS, FINE_LEVELS, LAYERS
from provena_desktop.media.photos.parts.photoshop import resource_parts
from provena_desktop.media.photos.structure import psd as layout
from provena_desktop.model.messages import Message
from provena_desktop.model.parts import Part, PartKind


def psd_parts(raw: RawFile) -> Iterator[Part]:
    psd, exifs = layout.Psd(raw), list[bytes]()
    yield from resource_parts(raw.read(*psd.resources), raw.in_full, exifs)
    for exif in exifs:
        yield from exif_parts(exif, raw.in_full)
    if psd.mode == layout.CMYK:
        yield CMYK
    if psd.mode != layout.INDEXED:
        yield from raw.unless_blank(Message("inks"), *psd.palette)
    if psd.depth > 8:
        yield FINE_LEVELS
    if not raw.is_blank(*psd.layers):
        yield raw.unknown(LAYERS, psd.layers, kind=PartKind.DATA)
    planes = psd.planes()
    if planes[psd.colours :]:
        yield raw.joined(EXTRA_CHANNELS, planes[psd.colours :], PartKind.DATA)
    yield from raw.unless_blank(TRAILER, planes[-1][1], raw.size)
