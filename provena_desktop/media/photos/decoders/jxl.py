"""Decoding JPEG XL. Of an animation, that is its first frame."""

from contextlib import suppress

from provena_desktop.media.photos.capture import TURNS, read_exif
from provena_desktop.media.photos.decoders import jpeg
from provena_desktop.media.photos.decoders.stored import Stored, image_of, in_memory
from provena_desktop.media.photos.limits import check_decoding
from provena_desktop.media.photos.profiles import coded_profile
from provena_desktop.media.photos.structure.heif import exif_in
from provena_desktop.media.photos.structure.jxl import jxl_boxes, metadata, read_header
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.framing import Turn

_LINEAR = 8
_BYTES_EACH = 6  # for each sample: libjxl's float, and the result


def decode(data: bytes, least_pixels: int | None) -> Stored:
    import imagecodecs

    raw = in_memory(data)
    boxes = jxl_boxes(raw)
    header = read_header(raw, boxes)
    check_decoding(header.width, header.height, _BYTES_EACH * (3 + len(header.extra_channels)), least_pixels)
    turn = TURNS.get(header.orientation, Turn.NONE)
    if was_jpeg := any(box.code == "jbrd" for box in boxes):
        with suppress(RuntimeError, ValueError, Unreadable):  # so that it has the very pixels and steps of that JPEG
            return jpeg.decode(bytes(imagecodecs.jpegxl_decode_jpeg(data, numthreads=1)), least_pixels)._replace(
                codec="jxl", turn=turn
            )
    samples = imagecodecs.jpegxl_decode(data, index=0, keeporientation=True, numthreads=1)
    if samples.ndim == 3 and samples.shape[:2] != (header.height, header.width):  # grey, and further channels
        samples = samples[0]
    primaries, transfer = header.colours or (0, 0)
    is_float, is_lossless = samples.dtype.kind == "f", not header.is_lossy and not was_jpeg
    is_linear = transfer == _LINEAR and header.depth > 8
    image = image_of(samples, bits=0 if is_float else header.depth, is_linear=is_linear)
    capture, _ = read_exif(exif_in(dict(metadata(raw, box) for box in boxes).get("Exif", b"")))
    return Stored(
        image,
        image.size,
        "jxl",
        capture,
        turn,
        coded_profile(primaries, 0 if is_linear else transfer),
        transfer,
        max(8, header.depth),
        hdr=is_float,
        is_lossless=is_lossless,
        samples=samples if header.depth > 8 and is_lossless else None,
    )
