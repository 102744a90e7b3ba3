"""The XMP anywhere in a file, and the bytes that are neither packets nor their container's own."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from provena_desktop.media.parts.others.asf import asf_extras
from provena_desktop.media.parts.others.flv import flv_extras
from provena_desktop.media.parts.others.mxf import mxf_extras
from provena_desktop.media.parts.others.pages import ogg_extras, programme_extras
from provena_desktop.media.parts.packets import Reading
from provena_desktop.media.parts.raw import MOST_PARTS, TRAILER, Range, RawFile
from provena_desktop.model.messages import Message
from provena_desktop.model.parts import Part
from provena_desktop.model.xmp import MAX_XMP_BYTES

_WALKS: dict[str, Callable[[RawFile], Iterator[Range]]] = {"asf": asf_extras, "flv": flv_extras, "mxf": mxf_extras}
_WALKS |= {"ogg": ogg_extras, "mpeg": programme_extras}
_EXTRA = Message("unknown data in the container")
# In a format that is not walked: the bytes of its header, and those around each packet. Higher values overlook more
# data; lower ones keep ordinary copies.
_HEADER_BYTES, _PACKET_BYTES = 2048, 64
# The bytes, and share of the file, that may follow the last packet as an index. Higher values overlook more there.
_INDEX_BYTES, _INDEX_SHARE = 16_384, 0.005
# Bytes around XMP that only name it and give its length. Higher values overlook data that lies beside it.
_XMP_WRAPPING = 64
_XMP_START = re.compile(rb"<\?xpacket begin=|<x:x[am]pmeta[ >]|<rdf:RDF[ >]")
_XMP_ENDS = {b"?": rb"<\?xpacket end=.{3}\?>", b"x": rb"</x:x[am]pmeta>", b"r": rb"</rdf:RDF>"}
_SEARCHED, _OVERLAP = 1 << 20, 32


def unshown_parts(raw: RawFile, form: str, reading: Reading) -> Iterator[Part]:
    """`form` is FFmpeg's name for the container."""
    xmps = list(islice(_find_xmp(raw), MOST_PARTS + 1))
    if len(xmps) > MOST_PARTS:
        yield raw.unknown("XMP", (0, raw.size))
        return
    for start, end in xmps:
        yield from raw.xmp(start, end)
    if walk := _WALKS.get(form):
        extras = (each for each in walk(raw) if not _is_xmp(each, xmps) and not raw.is_blank(*each))
        if ranges := list(islice(extras, MOST_PARTS)):
            yield raw.joined(_EXTRA, ranges if len(ranges) < MOST_PARTS else [(0, raw.size)])
            return
    elif _filled(raw, 0, raw.size, xmps) - reading.size > _HEADER_BYTES + _PACKET_BYTES * reading.count:
        yield raw.unknown(_EXTRA, (0, raw.size))
        return
    if _filled(raw, reading.end, raw.size, xmps) > _INDEX_BYTES + _INDEX_SHARE * raw.size:
        yield raw.unknown(TRAILER, (reading.end, raw.size))


def _filled(raw: RawFile, start: int, end: int, xmps: list[Range]) -> int:
    """The bytes in a range that are not zero, nor XMP."""
    filled = sum(len(block) - block.count(0) for block in raw.blocks(start, end))
    return filled - sum(high - low for low, high in xmps if low >= start)


def _is_xmp(extra: Range, xmps: list[Range]) -> bool:
    start, end = extra
    return any(start <= low and high <= end and end - start - (high - low) <= _XMP_WRAPPING for low, high in xmps)


def _find_xmp(raw: RawFile) -> Iterator[Range]:
    at = 0
    while at < raw.size:
        raw.on_progress()
        if not (found := _XMP_START.search(raw.read(at, at + _SEARCHED + _OVERLAP))):
            at += _SEARCHED
            continue
        start = at + found.start()
        data = raw.read(start, start + MAX_XMP_BYTES)
        end = re.search(_XMP_ENDS[found[0][1:2]], data)
        at = start + (end.end() if end else len(data))
        yield start, at
