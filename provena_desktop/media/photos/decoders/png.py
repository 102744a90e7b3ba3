"""Decoding PNG. Of an animation, that is the picture which a still viewer shows."""

import io
import struct
import zlib
from contextlib import suppress

from PIL.PngImagePlugin import PngImageFile

from provena_desktop.media.photos.capture import read_exif
from provena_desktop.media.photos.decoders.stored import Stored, image_of, in_memory
from provena_desktop.media.photos.limits import check_decoding
from provena_desktop.media.photos.profiles import coded_profile
from provena_desktop.media.photos.structure.chunks import inflated, png_chunks

_PICTURE = ("IHDR", "PLTE", "tRNS", "IDAT", "IEND")
_PALETTE = 3


def decode(data: bytes, least_pixels: int | None) -> Stored:
    chunks = list(png_chunks(in_memory(data)))
    first = {code: memoryview(data)[start:end] for code, start, end in reversed(chunks)}
    width, height, depth, kind = struct.unpack_from(">IIBB", first["IHDR"])
    check_decoding(width, height, 24 if depth > 8 else 8, least_pixels)
    # The decoders are given no metadata, since they would warn of some damage there, and fail at other.
    stream = b"".join([data[:8], *(data[start - 8 : end + 4] for code, start, end in chunks if code in _PICTURE)])
    if depth > 8:
        import imagecodecs

        samples = imagecodecs.png_decode(stream)
        image = image_of(samples)
    else:
        samples, image = None, PngImageFile(io.BytesIO(stream))
        image.load()
    profile, transfer = b"", 0
    with suppress(KeyError, ValueError):
        profile = inflated(bytes(first["iCCP"]).partition(b"\0")[2][1:])
    if len(first.get("cICP", b"")) == 4:
        transfer = first["cICP"][1]
        profile = profile or coded_profile(first["cICP"][0], transfer)
    capture, turn = read_exif(bytes(first.get("eXIf", b"")), bytes(first.get("iTXt", b"")))
    is_lossless = kind != _PALETTE
    coded = (memoryview(data)[start - 4 : end + 4] for code, start, end in chunks if code == "IDAT")
    is_damaged = any(zlib.crc32(each[:-4]) != int.from_bytes(each[-4:]) for each in coded)  # which Pillow overlooks
    return Stored(
        image,
        image.size,
        "png",
        capture,
        turn,
        profile,
        transfer,
        max(8, depth),
        damaged=is_damaged,
        is_lossless=is_lossless,
        samples=samples,
    )
