"""Decoding JPEG, at down to an eighth of its size."""

import io
from collections.abc import Iterable
from itertools import takewhile

from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile

from provena_desktop.media.photos.capture import read_exif
from provena_desktop.media.photos.decoders.stored import Stored, in_memory
from provena_desktop.media.photos.limits import check_size, shrinking
from provena_desktop.media.photos.structure import jpeg
from provena_desktop.media.photos.structure.jpeg import Segment, segments
from provena_desktop.model.errors import Unreadable

_START, _END, _SCAN = b"\xff\xd8", b"\xff\xd9", b"\xff\xda"
_PROGRESSIVE, _RESTARTS = 0xC2, 0xDD
_COLOUR_HINTS = {0xE0: b"JFIF\0\1", 0xEE: b"Adobe"}
_RGB_CHANNELS = list(b"RGB")
_EIGHTH = 8
# The most scans in a progressive picture. Coders write about ten, and each takes a pass over all of it.
_MOST_SCANS = 100
# The share of its rows that a picture must have left to be read. With less, it is grey with a line along one edge.
_LEAST_LEFT = 0.02
_GREY = 128


def decode(data: bytes, least_pixels: int | None) -> Stored:
    raw = in_memory(data)
    header = list(takewhile(lambda segment: segment.marker != jpeg.SCAN, segments(raw, 0, raw.size)))
    # Pillow is given no metadata, since it would warn of some damage there, and fail at other.
    tables = _START + _joined(data, (each for each in header if _is_needed(data, each)))
    frame = next((each for each in header if each.marker in jpeg.FRAMES), None)
    if not frame or not data.startswith(_SCAN, header[-1].end):
        raise Unreadable("its header is cut short or damaged")
    if data[frame.start] != 8:
        raise Unreadable("a JPEG of {0} bits cannot be decoded", data[frame.start])
    height, width = (int.from_bytes(data[at : at + 2]) for at in (frame.start + 1, frame.start + 3))
    check_size(width, height)
    factor = shrinking(width, height, least_pixels)
    if frame.marker == _PROGRESSIVE:
        stream = tables + _scans(data, list(segments(raw, 0, raw.size))[len(header) :], factor >= _EIGHTH)
    else:
        stream = b"".join((tables, memoryview(data)[header[-1].end :]))
    image, is_cut = _loaded(stream, factor)
    is_cut = is_cut or (frame.marker != _PROGRESSIVE and _ends_early(image, stream, factor, header))
    if is_cut and _share_left(image) < _LEAST_LEFT:
        raise Unreadable("its picture is cut short or damaged")

    def blocks(head: bytes) -> list[bytes]:
        found = (each for each in header if each.marker in jpeg.APPLICATIONS and data.startswith(head, each.start))
        return [data[each.start + len(head) : each.end] for each in found]

    capture, turn = read_exif(b"".join(blocks(jpeg.EXIF))[1:], b"".join(blocks(jpeg.XMP)))
    profile = b"".join(block[2:] for block in sorted(blocks(jpeg.PROFILE)))
    return Stored(
        _trimmed(image, (width, height)),
        (width, height),
        "jpeg",
        capture,
        turn,
        profile,
        damaged=is_cut,
        steps=_steps(image),
    )


def _is_needed(data: bytes, segment: Segment) -> bool:
    if hint := _COLOUR_HINTS.get(segment.marker):
        return data.startswith(hint, segment.start) and segment.end - segment.start >= 12
    return segment.marker not in (*jpeg.APPLICATIONS, jpeg.COMMENT, jpeg.STRAY)


def _joined(data: bytes, chosen: Iterable[Segment]) -> bytes:
    heads = {jpeg.CODED: 0, jpeg.END: 2}
    return b"".join(data[start - heads.get(marker, 4) : end] for marker, start, end in chosen)


def _scans(data: bytes, rest: list[Segment], is_coarse: bool) -> bytes:
    """An eighth of the size needs only the mean of each block of luma, and the coarsest detail of chroma."""
    if sum(each.marker == jpeg.SCAN for each in rest) > _MOST_SCANS:
        raise Unreadable("it has more than {0} scans", _MOST_SCANS)
    chosen, is_wanted = [], True
    for segment in rest:
        if segment.marker == jpeg.SCAN:
            first, _, bits = data[segment.end - 3 : segment.end]
            is_wanted = not is_coarse or first == 0 or (first == 1 and bits >> 4 == 0)
        if is_wanted if segment.marker in (jpeg.SCAN, jpeg.CODED) else _is_needed(data, segment):
            chosen.append(segment)
    return _joined(data, chosen)


def _loaded(stream: bytes, factor: int) -> tuple[JpegImageFile, bool]:
    """The picture, and whether it lacked its end, where libjpeg then fills the rest with grey."""
    try:
        return _load(stream, factor), stream.rfind(_END) < 0
    except OSError:
        return _load(stream[: jpeg.picture_end(in_memory(stream), 0, len(stream))] + _END, factor), True


def _load(stream: bytes, factor: int) -> JpegImageFile:
    image = JpegImageFile(io.BytesIO(stream))
    width, height = image.size
    image.draft(None, (width // factor, height // factor))
    # Unless one scan has it all, libjpeg keeps two bytes for each sample of the full size.
    areas = [across * down for _, across, down, _ in image.layer]
    kept = 2 * width * height * sum(areas) / max(1, *areas) if image.info.get("progressive") else 0
    check_size(width, height, kept + 2 * len(stream), image.width * image.height)
    image.decodermaxblock = len(stream)
    image.load()
    return image


def _ends_early(image: Image.Image, stream: bytes, factor: int, header: list[Segment]) -> bool:
    """libjpeg does not say so. But then the last pixel is grey, and more data before the end would be shown."""
    if set(image.crop((image.width - 1, image.height - 1, *image.size)).tobytes()) != {_GREY}:
        return False
    if any(segment.marker == _RESTARTS for segment in header):
        return True
    end = max(each.end for each in segments(in_memory(stream), 0, len(stream)) if each.marker == jpeg.CODED)
    return _load(stream[:end] + bytes(4096) + _END, factor).tobytes() != image.tobytes()


def _share_left(image: Image.Image) -> float:
    box = image.convert("L").point(lambda level: level != _GREY).getbbox()
    return box[3] / image.height if box else 0.0


def _steps(image: JpegImageFile) -> tuple[int, ...]:
    is_rgb = image.info.get("adobe_transform") == 0 or [layer[0] for layer in image.layer] == _RGB_CHANNELS
    if image.mode == "CMYK" or (image.mode == "RGB" and is_rgb):
        return ()
    return tuple(image.quantization.get(image.layer[0][3], ()))


def _trimmed(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """A reduced decode rounds its sides up, which would stretch the frame by a part of a pixel."""
    factor = next(each for each in (1, 2, 4, 8) if image.size == (-(-size[0] // each), -(-size[1] // each)))
    box = 0, 0, size[0] / factor, size[1] / factor
    return image if box[2:] == image.size else image.resize(image.size, Image.Resampling.BICUBIC, box)
