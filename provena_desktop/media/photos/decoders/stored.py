"""A picture as its file stores it, and the steps that make a `Photo` of it."""

import io
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from provena_desktop.media import hdr
from provena_desktop.media.parts.raw import RawFile
from provena_desktop.media.photos.limits import shrinking
from provena_desktop.media.photos.photo import Capture, Photo
from provena_desktop.media.photos.profiles import in_rgb
from provena_desktop.model.framing import Turn

TRANSPOSES = {
    Turn.MIRROR: Image.Transpose.FLIP_LEFT_RIGHT,
    Turn.FLIP: Image.Transpose.FLIP_TOP_BOTTOM,
    Turn.MIRROR | Turn.FLIP: Image.Transpose.ROTATE_180,
    Turn.TRANSPOSE: Image.Transpose.TRANSPOSE,
    Turn.TRANSPOSE | Turn.MIRROR: Image.Transpose.ROTATE_270,
    Turn.TRANSPOSE | Turn.FLIP: Image.Transpose.ROTATE_90,
    Turn.TRANSPOSE | Turn.MIRROR | Turn.FLIP: Image.Transpose.TRANSVERSE,
}
# Rows that are converted in one go. More take more memory, and are no faster.
_BAND = 64


class Stored(NamedTuple):
    """Most fields are those of `Photo`."""

    image: Image.Image
    """In any mode, and perhaps smaller than `size`."""
    size: tuple[int, int]
    codec: str
    capture: Capture = Capture()
    turn: Turn = Turn.NONE
    profile: bytes = b""
    """For any colour space."""
    transfer: int = 0
    """Its number in ITU-T H.273, where the file gives one."""
    depth: int = 8
    hdr: bool = False
    damaged: bool = False
    is_lossless: bool = False
    is_raw: bool = False
    steps: tuple[int, ...] = ()
    samples: NDArray[Any] | None = None
    """The picture's own numbers, where they have more than 8 bits and no loss."""


def in_memory(data: bytes) -> RawFile:
    return RawFile(io.BytesIO(data), True, lambda: None)


def as_photo(stored: Stored, least_pixels: int | None) -> Photo:
    image = plain(stored.image)
    if (factor := shrinking(*image.size, least_pixels)) > 1:
        image = _reduced(image, factor)
    if image.mode in ("RGBA", "LA"):
        image, clear = Image.new(image.mode[:-1], image.size, "white"), image
        image.paste(clear, mask=clear)
    is_hdr = stored.transfer in hdr.TRANSFERS
    image, profile = in_rgb(image, b"" if is_hdr else stored.profile)
    if stored.turn:
        image = image.transpose(TRANSPOSES[stored.turn])
    pixels = _tone_mapped(np.asarray(image), stored.transfer) if is_hdr else np.asarray(image)
    width, height = stored.size[::-1] if stored.turn.transposes else stored.size
    return Photo(
        pixels,
        width,
        height,
        stored.codec,
        profile,
        stored.depth,
        hdr=is_hdr or stored.hdr,
        damaged=stored.damaged,
        is_lossless=stored.is_lossless,
        is_raw=stored.is_raw,
        turn=stored.turn,
        steps=stored.steps,
        capture=stored.capture,
    )


def stretched(image: Image.Image, size: tuple[int, int], least_pixels: int | None) -> Image.Image:
    """A preview that stands for a picture of `size`, with as many pixels as were asked for."""
    if least_pixels and image.width * image.height >= least_pixels:
        return image
    factor = shrinking(*size, least_pixels)
    return image.resize((-(-size[0] // factor), -(-size[1] // factor)), Image.Resampling.BICUBIC)


def image_of(samples: NDArray[Any], mode: str = "", bits: int = 0, is_linear: bool = False) -> Image.Image:
    """Rows of integers that fill their type or `bits`, or of floats from 0 to 1, as a picture of 8 bits."""
    samples = samples.reshape(*samples.shape[:2], -1)
    mode = mode or ("L", "LA", "RGB", "RGBA")[min(samples.shape[2], 4) - 1]
    samples = samples[..., : Image.getmodebands(mode)]
    if samples.dtype != np.uint8 or 0 < bits < 8:
        bands = range(0, len(samples), _BAND)
        samples = np.concatenate([_eight_bits(samples[at : at + _BAND], bits, is_linear) for at in bands])
    return Image.frombytes(mode, samples.shape[1::-1], np.ascontiguousarray(samples).data)


def _eight_bits(samples: NDArray[Any], bits: int, is_linear: bool) -> NDArray[np.uint8]:
    if is_linear and samples.dtype.kind == "u":
        samples = samples / np.float32(2**bits - 1)
    if samples.dtype.kind == "f":
        shares = np.nan_to_num(samples).clip(0, 1).astype(np.float32)
        if is_linear:
            light = shares[..., : 3 if shares.shape[2] > 2 else 1]  # not the alpha
            light[:] = np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)
        return np.asarray(shares * 255 + 0.5, np.uint8)
    bits = bits or (1 if samples.dtype.kind == "b" else int(np.iinfo(samples.dtype).max).bit_length())
    levels = samples >> (bits - 8) if bits >= 8 else samples.astype(np.uint16) * 255 // (2**bits - 1)
    return np.asarray(levels.clip(0), np.uint8)


def plain(image: Image.Image) -> Image.Image:
    """In L, LA, RGB, RGBA, CMYK or LAB."""
    if image.mode.startswith("I"):
        return image_of(np.asarray(image), bits=16)
    if image.has_transparency_data:
        mode = "LA" if image.mode in ("1", "L", "LA", "La") else "RGBA"
    else:
        mode = image.mode if image.mode in ("L", "CMYK", "LAB") else "L" if image.mode == "1" else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    """A whole factor is fastest, but where it does not divide a side it would stretch the frame."""
    if image.width % factor or image.height % factor:
        return image.resize((-(-image.width // factor), -(-image.height // factor)), Image.Resampling.BOX)
    return image.reduce(factor)


def _tone_mapped(pixels: NDArray[np.uint8], transfer: int) -> NDArray[np.uint8]:
    bands = (pixels[at : at + _BAND].astype(np.uint16) * np.uint16(257) for at in range(0, len(pixels), _BAND))
    return np.concatenate([hdr.tone_map(band, transfer) for band in bands])
