"""Decoding WebP. Of an animation, that is its first frame."""

import io

from PIL.WebPImagePlugin import WebPImageFile

from provena_desktop.media.photos.capture import read_exif
from provena_desktop.media.photos.decoders.stored import Stored, in_memory
from provena_desktop.media.photos.limits import check_decoding
from provena_desktop.media.photos.structure.chunks import webp_chunks

_FRAME_HEADER = 16
_BYTES_EACH = 16  # two canvases, and two copies on the way out


def decode(data: bytes, least_pixels: int | None) -> Stored:
    raw = in_memory(data)
    chunks = {box.code: box for box in reversed(list(webp_chunks(raw)))}

    def contents(code: str) -> bytes:
        return data[chunks[code].start : chunks[code].end] if code in chunks else b""

    if canvas := contents("VP8X"):  # which libwebp makes as it opens the file
        width, height = (1 + int.from_bytes(canvas[at : at + 3], "little") for at in (4, 7))
        check_decoding(width, height, _BYTES_EACH, least_pixels)
    image = WebPImageFile(io.BytesIO(data))
    check_decoding(*image.size, _BYTES_EACH, least_pixels)
    image.load()
    frame = chunks.get("ANMF")
    codes = [box.code for box in webp_chunks(raw, frame.start + _FRAME_HEADER, frame.end)] if frame else list(chunks)
    capture, turn = read_exif(contents("EXIF"), contents("XMP "))
    return Stored(image, image.size, "webp", capture, turn, contents("ICCP"), is_lossless="VP8L" in codes)
