"""Where the raw files of cameras keep their tags, and how long they should be."""

import struct
from contextlib import suppress

from provena_desktop.media.parts.boxes import boxes
from provena_desktop.media.parts.raw import RawFile
from provena_desktop.media.photos.structure.tiff import Tiff

_FUJI_PREVIEW, _FUJI_SENSOR = 84, 100  # where the place and length of each are
_FUJI_EXIF = 12
_MOST_EXIF = 1 << 16


def is_raw(raw: RawFile) -> bool:
    """For a file that starts as a TIFF does."""
    with suppress(ValueError, struct.error):
        return Tiff(raw.read, raw.size).is_raw()
    return False


def tag_blocks(raw: RawFile) -> dict[str, bytes]:
    """For the formats that are not a TIFF themselves: their EXIF, under the names of Canon's boxes for it."""
    if raw.read(0, 4) == b"FUJI":
        start = int.from_bytes(raw.read(_FUJI_PREVIEW, _FUJI_PREVIEW + 4)) + _FUJI_EXIF
        return {"CMT1": raw.read(start, start + _MOST_EXIF)}
    if raw.read(4, 8) != b"ftyp":
        return {}
    return {
        box.code: raw.read(box.start, box.end)
        for movie in boxes(raw, 0, raw.size)
        if movie.code == "moov"
        for own in boxes(raw, movie.start, movie.end)
        if own.code == "uuid"
        for box in boxes(raw, own.start + 16, own.end)
        if box.code in ("CMT1", "CMT2", "CMT4")
    }


def is_cut_short(raw: RawFile) -> bool:
    """Whether its header places data past its end."""
    if raw.read(0, 4) == b"FUJI":
        return sum(int.from_bytes(raw.read(at, at + 4)) for at in (_FUJI_SENSOR, _FUJI_SENSOR + 4)) > raw.size
    if raw.read(4, 8) == b"ftyp":
        at = max((box.end for box in boxes(raw, 0, raw.size) if box.end < raw.size), default=0)  # the last box
        size = int.from_bytes(raw.read(at, at + 4))
        return at + (int.from_bytes(raw.read(at + 8, at + 16)) if size == 1 else size) > raw.size
    with suppress(ValueError, struct.error):
        tiff = Tiff(raw.read, raw.size)
        return any(end > raw.size for directory in tiff.pictures() for _, end in tiff.pixels(directory))
    return False
