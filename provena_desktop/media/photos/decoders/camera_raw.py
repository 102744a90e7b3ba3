"""Decoding the raw files of cameras: by the JPEG that they embed where it is large enough, or else by LibRaw."""

import io
import os
import struct
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from provena_desktop.media.parts.raw import RawFile
from provena_desktop.media.photos.capture import TURNS, read_exif
from provena_desktop.media.photos.decoders import jpeg
from provena_desktop.media.photos.decoders.stored import Stored, image_of, in_memory, stretched
from provena_desktop.media.photos.limits import check_decoding, check_size, shrinking
from provena_desktop.media.photos.photo import Capture
from provena_desktop.media.photos.structure.camera_raw import is_cut_short, tag_blocks
from provena_desktop.media.photos.structure.tiff import BITS, Tiff
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.framing import Turn

if TYPE_CHECKING:
    import rawpy

_ORIENTATIONS = (1, 2, 4, 3, 5, 8, 6, 7)  # EXIF's, by LibRaw's number
_BYTES_EACH = 16
_USUAL_DEPTH = 12
# The share by which a preview's shape may differ from the sensor's. With more, a cropped one would stand for it.
_SAME_SHAPE = 0.02
# The share of the pixels that are asked for which a preview must have. With fewer, it would be stretched visibly.
_ENOUGH = 0.9
_SILENCING = threading.Lock()

_Size = tuple[int, int]


def decode(data: bytes, least_pixels: int | None) -> Stored:
    import rawpy

    raw = in_memory(data)
    if is_cut_short(raw):
        raise Unreadable("its sensor data is cut short")
    try:
        with rawpy.imread(io.BytesIO(data)) as sensor:
            turn = TURNS.get(_ORIENTATIONS[sensor.sizes.flip & 7], Turn.NONE)
            stored = _picture(sensor, least_pixels)
    except rawpy.LibRawFileUnsupportedError as error:
        raise Unreadable("its sensor data is missing, or of a kind that cannot be decoded") from error
    except rawpy.LibRawError as error:
        raise Unreadable("its sensor data is cut short or damaged") from error
    image, size = stretched(stored.image, stored.size, least_pixels), stored.size
    return Stored(image, size, "raw", _capture(data, raw), turn, stored.profile, depth=_depth(data), is_raw=True)


def _picture(sensor: "rawpy.RawPy", least_pixels: int | None) -> Stored:
    import rawpy

    sizes = sensor.sizes
    size = round(sizes.width * max(sizes.pixel_aspect, 1)), round(sizes.height / min(sizes.pixel_aspect, 1))
    check_size(*size)
    check_decoding(sizes.raw_width, sizes.raw_height, _BYTES_EACH, least_pixels)
    preview, pixels = _preview(sensor, size, least_pixels), size[0] * size[1]
    if preview and preview.size[0] * preview.size[1] >= _ENOUGH * min(least_pixels or pixels, pixels):
        return preview._replace(size=size)
    try:
        with _silence():
            is_halved = shrinking(*size, least_pixels) > 1
            image = image_of(sensor.postprocess(use_camera_wb=True, half_size=is_halved, user_flip=0))
    except rawpy.LibRawFileUnsupportedError:
        if not preview:
            raise
        return preview._replace(size=size)
    # Some sensors lie at an angle, and give another shape than they have.
    scale = max(1, round(max(size) / max(image.size)))
    return Stored(image, size if _is_same_shape(image.size, size) else (image.width * scale, image.height * scale), "")


def _preview(sensor: "rawpy.RawPy", size: _Size, least_pixels: int | None) -> Stored | None:
    import rawpy

    with suppress(rawpy.LibRawError, Unreadable, OSError, SyntaxError, ValueError, LookupError):
        thumbnail = sensor.extract_thumb()
        if isinstance(thumbnail.data, bytes):
            preview = jpeg.decode(thumbnail.data, least_pixels)
            return preview if _is_same_shape(preview.size, size) and not preview.damaged else None
    return None


def _is_same_shape(one: _Size, other: _Size) -> bool:
    return abs(one[0] * other[1] / (one[1] * other[0]) - 1) < _SAME_SHAPE


def _capture(data: bytes, raw: RawFile) -> Capture:
    blocks = tag_blocks(raw)
    first, second = (read_exif(each)[0] for each in (blocks.get("CMT1", data), blocks.get("CMT2", b"")))
    return second._replace(camera=first.camera) if "CMT2" in blocks else first


def _depth(data: bytes) -> int:
    with suppress(ValueError, struct.error):
        tiff = Tiff.of(data)
        depths = (tiff.integer(each, BITS) for each in tiff.pictures() if tiff.has_sensor_data(each))
        return max(depths, default=0) or _USUAL_DEPTH
    return _USUAL_DEPTH


@contextmanager
def _silence() -> Iterator[None]:
    """LibRaw prints what it also raises, and has no setting for that."""
    with _SILENCING, Path(os.devnull).open("wb") as nowhere:
        try:
            errors = os.dup(2)
        except OSError:  # a program with only a window has no such stream
            yield
            return
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(errors, 2)
            os.close(errors)
