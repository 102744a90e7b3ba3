"""Putting together the list of a photo's parts."""

import struct
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from provena_desktop.media.parts.raw import MOST_PARTS, RawFile
from provena_desktop.media.photos.decoding import decode_stored, format_in
from provena_desktop.media.photos.parts.bmp import bmp_parts
from provena_desktop.media.photos.parts.camera_raw import raw_parts
from provena_desktop.media.photos.parts.gif import gif_parts
from provena_desktop.media.photos.parts.heif import heif_parts
from provena_desktop.media.photos.parts.jpeg import jpeg_parts
from provena_desktop.media.photos.parts.jxl import jxl_parts
from provena_desktop.media.photos.parts.names import FINE_LEVELS, TRANSPARENCY
from provena_desktop.media.photos.parts.png import png_parts
from provena_desktop.media.photos.parts.psd import psd_parts
from provena_desktop.media.photos.parts.samples import sample_parts
from provena_desktop.media.photos.parts.tiff import tiff_parts
from provena_desktop.media.photos.parts.webp import webp_parts
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.messages import Message
from provena_desktop.model.parts import CAPTURE_TIME, Part, Parts
from provena_desktop.model.rules.tag_parts import tidied
from provena_desktop.system.status import check_reach

_LISTERS: dict[str, Callable[[RawFile], Iterator[Part]]] = {
    "jpeg": jpeg_parts,
    "png": png_parts,
    "webp": webp_parts,
    "heif": heif_parts,
    "jxl": jxl_parts,
    "tiff": tiff_parts,
    "raw": raw_parts,
    "psd": psd_parts,
    "gif": gif_parts,
    "bmp": bmp_parts,
}
_IN_SAMPLES = (TRANSPARENCY, FINE_LEVELS)


def list_photo_parts(path: Path, in_full: bool, on_progress: Callable[[], None]) -> Parts:
    """Lists what a photo holds besides its main picture, or raises `Unreadable` if the file cannot be opened.

    With `in_full` every byte is accounted for; otherwise only the headers are read. A file whose layout is damaged
    counts by all of its bytes.
    """
    check_reach(path)
    try:
        with path.open("rb") as file:
            raw = RawFile(file, in_full, on_progress)
            parts = list(islice(_parts(raw), MOST_PARTS + 1))
            if len(parts) > MOST_PARTS:
                parts[MOST_PARTS:] = [raw.unknown(Message("too many parts to list"), (0, raw.size))]
    except OSError as error:
        raise Unreadable(str(error.strerror)) from error
    return Parts(tuple(_with_each_date_once(tidied(parts))), in_full)


def _parts(raw: RawFile) -> Iterator[Part]:
    needs_decoding = False
    try:
        for part in _LISTERS[format_in(raw)](raw):
            if raw.in_full and part in _IN_SAMPLES:
                needs_decoding = True
            else:
                yield part
        if needs_decoding:
            yield from sample_parts(decode_stored(raw.read(0, raw.size)))
    except (ValueError, LookupError, struct.error, Unreadable):
        yield raw.unknown(Message("data that cannot be listed"), (0, raw.size))


def _with_each_date_once(parts: list[Part]) -> Iterator[Part]:
    """EXIF, IPTC and XMP repeat a date, with and without its time and zone."""
    dates = {part.content for part in parts if part.name == CAPTURE_TIME}
    for part in parts:
        if part.name != CAPTURE_TIME or not any(date.startswith(part.content) for date in dates - {part.content}):
            yield part
