"""Decoding JPEG, at down to an eighth of its size."""

import io

from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile

from provena_desktop.media.photos.capture import read_exif
from provena_desktop.media.photos.decoders.stored import Stored
from provena_desktop.media.photos.limits import check_size, shrinking
from provena_desktop.model.errors import Unreadable

_END = b"\xff\xd9"
_RGB_CHANNELS = list(b"RGB")


def decode(data: bytes, least_pixels: int | None) -> Stored:
    image, size = _opened(data, least_pixels)
    is_cut = not _loads(image)
    if is_cut:
        image, _ = _opened(data + _END, least_pixels)  # at which libjpeg fills the rest with grey
        if not _loads(image) or image.convert("L").getextrema() == (128, 128):
            raise Unreadable("its picture is cut short or damaged")
    info = image.info
    capture, turn = read_exif(info.get("exif", b""), info.get("xmp", b""))
    profile = info.get("icc_profile") or b""
    return Stored(image, size, "jpeg", capture, turn, profile, damaged=is_cut, steps=_steps(image))


def _opened(data: bytes, least_pixels: int | None) -> tuple[JpegImageFile, tuple[int, int]]:
    image = JpegImageFile(io.BytesIO(data))
    width, height = image.size
    factor = shrinking(width, height, least_pixels)
    image.draft(None, (width // factor, height // factor))
    # Unless one scan has it all, libjpeg keeps two bytes for each sample of the full size.
    areas = [across * down for _, across, down, _ in image.layer]
    kept = 2 * width * height * sum(areas) / max(1, *areas) if image.info.get("progressive") else 0
    check_size(width, height, kept + len(data), image.width * image.height)
    image.decodermaxblock = len(data)
    return image, (width, height)


def _loads(image: Image.Image) -> bool:
    try:
        image.load()
    except OSError:
        return False
    return True


def _steps(image: JpegImageFile) -> tuple[int, ...]:
    is_rgb = image.info.get("adobe_transform") == 0 or [layer[0] for layer in image.layer] == _RGB_CHANNELS
    if image.mode == "CMYK" or (image.mode == "RGB" and is_rgb):
        return ()
    return tuple(image.quantization.get(image.layer[0][3], ()))
