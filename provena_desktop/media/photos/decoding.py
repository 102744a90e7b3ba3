"""Decoding a photo of any format."""

from pathlib import Path
from typing import IO

import numpy as np
from PIL import Image, ImageOps

from provena_desktop.media.photos.photo import Photo


def decode_photo(source: Path | IO[bytes], least_pixels: int | None = None) -> Photo:
    """The main picture, at full size or at any size with `least_pixels` or more. Raises `Unreadable` with the cause."""
    with Image.open(source) as image:
        (width, height), codec = image.size, str(image.format).lower()
        steps = tuple(getattr(image, "quantization", {0: ()})[0])
        if least_pixels:
            share = (least_pixels / (width * height)) ** 0.5
            image.draft("RGB", (int(width * share), int(height * share)))
        upright = ImageOps.exif_transpose(image)
        if upright.size != image.size:
            width, height = height, width
        profile = image.info.get("icc_profile") or b""
        return Photo(
            np.asarray(upright.convert("RGB")), width, height, codec, profile, is_lossless=codec == "png", steps=steps
        )
