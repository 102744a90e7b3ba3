"""Decoding a photo of any format."""

from pathlib import Path
from typing import IO

from provena_desktop.media.photos.decoders import jpeg, plain
from provena_desktop.media.photos.decoders.stored import Stored, as_photo
from provena_desktop.media.photos.photo import Photo
from provena_desktop.media.photos.signatures import format_of
from provena_desktop.model.errors import Unreadable


def decode_photo(source: Path | IO[bytes], least_pixels: int | None = None) -> Photo:
    """The main picture, at full size or at any size with `least_pixels` or more. Raises `Unreadable` with the cause."""
    try:
        if isinstance(source, Path):
            data = source.read_bytes()
        else:
            source.seek(0)
            data = b"".join(iter(source.read, b""))
        return as_photo((jpeg if format_of(data) == "jpeg" else plain).decode(data, least_pixels), least_pixels)
    except (OSError, ValueError, SyntaxError) as error:
        raise Unreadable("its picture is cut short or damaged") from error


def decode_stored(data: bytes) -> Stored:
    try:
        return (jpeg.decode if format_of(data) == "jpeg" else plain.decode)(data, None)
    except (OSError, ValueError, SyntaxError) as error:
        raise Unreadable("its picture is cut short or damaged") from error
