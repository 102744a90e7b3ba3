"""Decoding a photo of any format."""

import logging
import os
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO

from provena_desktop.media.parts.raw import RawFile
from provena_desktop.media.photos.decoders import bitmaps, camera_raw, heif, jpeg, jxl, png, psd, tiff, webp
from provena_desktop.media.photos.decoders.stored import Stored, as_photo, in_memory
from provena_desktop.media.photos.limits import MAX_MEMORY
from provena_desktop.media.photos.photo import Photo
from provena_desktop.media.photos.signatures import HEAD, format_of
from provena_desktop.media.photos.structure.camera_raw import is_raw
from provena_desktop.model.errors import Unreadable
from provena_desktop.system.status import check_reach

_DECODERS: dict[str, Callable[[bytes, int | None], Stored]] = {
    "jpeg": jpeg.decode,
    "png": png.decode,
    "webp": webp.decode,
    "heif": heif.decode,
    "jxl": jxl.decode,
    "tiff": tiff.decode,
    "raw": camera_raw.decode,
    "psd": psd.decode,
    "gif": bitmaps.decode_gif,
    "bmp": bitmaps.decode_bmp,
}
# What our own parsers, Pillow and imagecodecs raise at bad data.
_DAMAGE = (OSError, ValueError, LookupError, ArithmeticError, EOFError, SyntaxError, RuntimeError, struct.error)

logging.getLogger("imagecodecs").setLevel(logging.ERROR)  # its warnings name no file, and the result says as much


def decode_photo(source: Path | IO[bytes], least_pixels: int | None = None) -> Photo:
    """The main picture, at full size or at any size with `least_pixels` or more. Raises `Unreadable` with the cause."""
    if isinstance(source, Path):
        check_reach(source)
    try:
        with source.open("rb") if isinstance(source, Path) else nullcontext(source) as file:
            data = _contents(file)
    except OSError as error:
        raise Unreadable(str(error.strerror or error)) from error
    with _blaming_the_file():
        return as_photo(decode_stored(data, least_pixels), least_pixels)


def decode_stored(data: bytes, least_pixels: int | None = None) -> Stored:
    """The main picture as the file stores it. Raises `Unreadable` with the cause."""
    if not (name := format_in(in_memory(data))):
        raise Unreadable("it is not a picture in a known format" if data else "it is empty")
    with _blaming_the_file():
        return _DECODERS[name](data, least_pixels)


def format_in(raw: RawFile) -> str:
    """As `format_of`, but it tells a raw file from the TIFF that it starts as."""
    name = format_of(raw.read(0, HEAD))
    return "raw" if name == "tiff" and is_raw(raw) else name


def _contents(file: IO[bytes]) -> bytes:
    if file.seek(0, os.SEEK_END) > MAX_MEMORY:
        raise Unreadable("it is larger than {0} GiB", MAX_MEMORY >> 30)
    file.seek(0)
    return b"".join(iter(file.read, b""))


@contextmanager
def _blaming_the_file() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise Unreadable("its picture is cut short or damaged") from error
    except MemoryError as error:
        raise Unreadable("there is not enough memory to decode it") from error
