"""Decoding the first page of a TIFF."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from provena_desktop.media.photos.capture import read_exif
from provena_desktop.media.photos.decoders.stored import Stored, image_of
from provena_desktop.media.photos.limits import check_decoding, check_size
from provena_desktop.media.photos.structure import tiff as tags
from provena_desktop.media.photos.structure.tiff import Directory, Tiff
from provena_desktop.model.errors import Unreadable

_WHITE_IS_ZERO, _BLACK_IS_ZERO, _PALETTE, _CMYK = 0, 1, 3, 5
_COLOUR_MAP, _TILE_WIDTH, _TILE_HEIGHT = 320, 322, 323
_PREMULTIPLIED = 1
_LOSSLESS = (1, 2, 3, 4, 5, 8, 32773, 32946, 34925, 50000)


def decode(data: bytes, least_pixels: int | None) -> Stored:
    import imagecodecs

    tiff = Tiff.of(data)
    page = tiff.directory(tiff.first)
    width, height, photometric = (tiff.integer(page, tag) for tag in (tags.WIDTH, tags.HEIGHT, tags.PHOTOMETRIC))
    depth, channels = tiff.integer(page, tags.BITS, 1), tiff.integer(page, tags.SAMPLES, 1)
    bytes_each = 2 * channels * -(-depth // 8) + 4
    check_decoding(width, height, bytes_each, least_pixels)
    check_size(width, height, tiff.integer(page, _TILE_WIDTH) * tiff.integer(page, _TILE_HEIGHT) * bytes_each)
    if photometric not in tags.MODES:
        raise Unreadable("its colours are of a kind that cannot be decoded")
    if any(end > len(data) for _, end in tiff.pixels(page)):
        raise Unreadable("its picture is cut short or damaged")
    samples = imagecodecs.tiff_decode(_as_stored(data, tiff, page, photometric), index=0)
    if samples.ndim == 3 and samples.shape[:2] != (height, width):  # one plane after another
        samples = np.moveaxis(samples, 0, -1)
    samples = samples.reshape(height, width, -1)
    is_lossless = tiff.integer(page, tags.COMPRESSION, 1) in _LOSSLESS and photometric != _PALETTE
    is_float = samples.dtype.kind == "f"
    profile = tiff.data(page, tags.PROFILE)
    bits = 0 if is_float or samples.dtype.itemsize * 8 < depth else depth
    shown, mode = _shown(samples, tiff, page, photometric, bits)
    image = image_of(shown, mode, 16 if photometric == _PALETTE else bits, is_linear=is_float and not profile)
    capture, turn = read_exif(data, tiff.data(page, tags.XMP))
    return Stored(
        image,
        image.size,
        "tiff",
        capture,
        turn,
        profile,
        depth=max(8, depth),
        hdr=is_float,
        is_lossless=is_lossless,
        samples=samples if depth > 8 else None,
    )


def _as_stored(data: bytes, tiff: Tiff, page: Directory, photometric: int) -> bytearray:
    """With the tags changed by which imagecodecs would turn the picture, or convert CMYK with no profile."""
    changed = bytearray(data)
    for tag in (tags.ORIENTATION, *([tags.PHOTOMETRIC] if photometric == _CMYK else [])):
        if (entry := page.entries.get(tag)) and 0 < (size := entry.end - entry.start) <= 4:
            changed[entry.start : entry.end] = _BLACK_IS_ZERO.to_bytes(size, "little" if tiff.order == "<" else "big")
    return changed


def _shown(samples: NDArray[Any], tiff: Tiff, page: Directory, photometric: int, bits: int) -> tuple[NDArray[Any], str]:
    """The samples of the colours and their alpha, with Pillow's mode for them."""
    mode = tags.MODES[photometric]
    if photometric == _PALETTE:
        return np.array(tiff.integers(page, _COLOUR_MAP), np.uint16).reshape(3, -1).T[samples[..., 0]], "RGB"
    if photometric == _WHITE_IS_ZERO:
        return ~samples if samples.dtype.kind == "b" else (1 << bits) - 1 - samples if bits else 1 - samples, mode
    if tiff.has_alpha(page):
        return samples, mode + ("a" if tiff.integer(page, tags.EXTRA_SAMPLES) == _PREMULTIPLIED else "A")
    return samples, mode
