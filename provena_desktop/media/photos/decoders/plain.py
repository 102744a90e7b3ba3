"""Decoding the formats that Pillow reads by itself."""

import io

from PIL import Image

from provena_desktop.media.photos.capture import read_exif
from provena_desktop.media.photos.decoders.stored import Stored
from provena_desktop.media.photos.limits import check_decoding


def decode(data: bytes, least_pixels: int | None) -> Stored:
    image: Image.Image = Image.open(io.BytesIO(data), formats=["PNG", "WEBP", "AVIF", "TIFF", "GIF", "BMP"])
    check_decoding(*image.size, 8, least_pixels)
    image.load()
    codec = str(image.format).lower()
    capture, turn = read_exif(data if codec == "tiff" else image.info.get("exif", b""))
    if codec == "tiff" and turn:
        from provena_desktop.media.photos.decoders.stored import TRANSPOSES

        image = image.transpose(TRANSPOSES[turn.undone])
    is_lossless = (codec in ("png", "bmp", "tiff") or data[12:16] == b"VP8L") and image.mode != "P"
    return Stored(
        image, image.size, codec, capture, turn, image.info.get("icc_profile") or b"", is_lossless=is_lossless
    )
