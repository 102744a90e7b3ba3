"""What a photo's EXIF says of its exposure, and of which way is up."""

import math
import re
import struct

from provena_desktop.media.photos.photo import Capture
from provena_desktop.media.photos.structure.tiff import EXIF, MODEL, ORIENTATION, Directory, Tiff
from provena_desktop.model.framing import Turn
from provena_desktop.model.rules.tag_values import iso_date

TURNS = {
    2: Turn.MIRROR,
    3: Turn.MIRROR | Turn.FLIP,
    4: Turn.FLIP,
    5: Turn.TRANSPOSE,
    6: Turn.TRANSPOSE | Turn.MIRROR,
    7: Turn.TRANSPOSE | Turn.MIRROR | Turn.FLIP,
    8: Turn.TRANSPOSE | Turn.FLIP,
}
"""What sets a picture upright, by its EXIF orientation."""

_SECONDS, _APERTURE, _ISO, _TAKEN, _SUBSECOND = 33434, 33437, 34855, 36867, 37521
_WIDTH, _HEIGHT = 40962, 40963
_XMP_ORIENTATION = re.compile(rb"""tiff:Orientation(?:=["']|>)(\d)""")
_TO_THE_SECOND = len("2000-01-01T00:00:00")


def read_exif(exif: bytes, xmp: bytes = b"") -> tuple[Capture, Turn]:
    """XMP's orientation counts only where EXIF has none. Damaged EXIF says nothing."""
    try:
        tiff = Tiff.of(exif.removeprefix(b"Exif\0\0"))
        first = tiff.directory(tiff.first)
        capture, orientation = _capture_in(tiff, first), tiff.integer(first, ORIENTATION)
    except (ValueError, struct.error):
        capture, orientation = Capture(), 0
    if not orientation and (found := _XMP_ORIENTATION.search(xmp)):
        orientation = int(found[1])
    return capture, TURNS.get(orientation, Turn.NONE)


def noted_size(exif: bytes) -> tuple[int, ...]:
    """The stored picture's width and height when the EXIF was written, or nothing."""
    try:
        tiff = Tiff.of(exif.removeprefix(b"Exif\0\0"))
        tags = tiff.child(tiff.directory(tiff.first), EXIF)
    except (ValueError, struct.error):
        return ()
    return tiff.integer(tags, _WIDTH), tiff.integer(tags, _HEIGHT)


def _capture_in(tiff: Tiff, first: Directory) -> Capture:
    tags = Directory(first.entries | tiff.child(first, EXIF).entries)
    time = (iso_date(tiff.text(tags, _TAKEN)) or "")[:_TO_THE_SECOND]
    subsecond = tiff.text(tags, _SUBSECOND)
    seconds, aperture, iso = (
        float(next(filter(math.isfinite, tiff.numbers(tags, tag)), 0)) for tag in (_SECONDS, _APERTURE, _ISO)
    )
    return Capture(
        time if len(time) == _TO_THE_SECOND else "",
        subsecond if subsecond.isascii() and subsecond.isdigit() else "",
        tiff.text(tags, MODEL),
        seconds,
        aperture,
        iso,
    )
