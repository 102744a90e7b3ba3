"""Decoding BMP, and the first frame of a GIF."""

import io
import struct

from PIL.BmpImagePlugin import BmpImageFile
from PIL.GifImagePlugin import GifImageFile

from provena_desktop.media.photos.decoders.stored import Stored, in_memory
from provena_desktop.media.photos.limits import check_decoding
from provena_desktop.media.photos.structure.gif import PICTURE, gif_blocks
from provena_desktop.model.errors import Unreadable

_BYTES_EACH = 8


def decode_bmp(data: bytes, least_pixels: int | None) -> Stored:
    image = BmpImageFile(io.BytesIO(data))
    check_decoding(*image.size, _BYTES_EACH, least_pixels)
    image.load()
    return Stored(image, image.size, "bmp", is_lossless=image.mode != "P")


def decode_gif(data: bytes, least_pixels: int | None) -> Stored:
    blocks = gif_blocks(in_memory(data))
    if not (frame := next((block for block in blocks if block.code == PICTURE), None)):
        raise Unreadable("its picture is cut short or damaged")
    # Pillow widens the picture to hold its first frame, and may fill all that as it opens the file.
    width, height, left, top, across, down = struct.unpack("<6H", data[6:10] + data[frame.start : frame.start + 8])
    check_decoding(max(width, left + across), max(height, top + down), _BYTES_EACH, least_pixels)
    image = GifImageFile(io.BytesIO(data))
    image.load()
    return Stored(image, image.size, "gif")
