"""Reading a photo once, at reduced size, for its facts, fingerprint and thumbnail."""

import hashlib
from pathlib import Path
from typing import IO

import cv2
import numpy as np
import pdqhash

from provena_desktop.kinds.photo.fingerprint.fingerprint import Fingerprint
from provena_desktop.kinds.photo.fingerprint.patches import find_patches
from provena_desktop.kinds.photo.fingerprint.views import views_of
from provena_desktop.kinds.photo.pictures import (
    Bytes,
    Floats,
    as_jpeg,
    is_blank,
    luma_of,
    quickly_within,
    resized,
    within,
)
from provena_desktop.media.photos.decoding import decode_photo
from provena_desktop.media.photos.profiles import converted
from provena_desktop.model.content import Facts, Reading
from provena_desktop.model.framing import Warp

# The pixels of a preview: an eighth of 12 megapixels each way, which is what a JPEG gives most cheaply. More tell
# shots apart better, and make the library larger.
_LEAST_PIXELS, _MOST_PIXELS = 150_000, 200_000
_PREVIEW_QUALITY = 80
_THUMBNAIL_PIXELS, _THUMBNAIL_QUALITY = 64_000, 75


def take_fingerprint(source: Path | IO[bytes]) -> Reading:
    """Raises `Unreadable` with the cause."""
    photo = decode_photo(source, _LEAST_PIXELS)
    preview = converted(within(photo.pixels, _MOST_PIXELS), photo.profile)
    luma = luma_of(preview)
    views = views_of(luma)
    view_hashes, view_quality = zip(*map(_blank if is_blank(preview) else _pdq, views.values()), strict=True)
    view_places = [Warp(view.width, 0, view.left, 0, view.height, view.top) for view in views]
    places, hashes = find_patches(luma)
    fingerprint = Fingerprint(
        np.concatenate([np.stack(view_hashes), hashes]),
        np.array([*view_quality, *[100] * len(hashes)], np.uint8),
        np.concatenate([np.array(view_places, np.float32), places]),
        as_jpeg(preview, _PREVIEW_QUALITY),
        photo.capture,
    )
    facts = Facts(
        width=photo.width,
        height=photo.height,
        codec=photo.codec,
        depth=photo.depth,
        hdr=photo.hdr,
        damaged=photo.damaged,
        sharpness=_sharpness(luma),
        is_raw=photo.is_raw,
    )
    return Reading(facts, fingerprint.pack(), thumbnail_of(preview))


def thumbnail_of(rgb: Bytes) -> bytes:
    return as_jpeg(quickly_within(rgb, _THUMBNAIL_PIXELS), _THUMBNAIL_QUALITY)


def _pdq(luma: Floats) -> tuple[Bytes, int]:
    """At exactly 64 by 64, pdqhash skips a blur that shifts the picture."""
    bits, quality = pdqhash.compute(np.repeat(resized(luma, 64, 64).round().astype(np.uint8)[:, :, None], 3, axis=2))
    return np.packbits(bits), int(quality)


def _blank(luma: Floats) -> tuple[Bytes, int]:
    """PDQ's bits for one colour are chance. These are the same for all that are about as bright."""
    return np.frombuffer(hashlib.sha256(bytes([round(luma.mean() / 32)])).digest(), np.uint8), 100


def _sharpness(luma: Floats) -> float:
    """The contrast of the finest detail over that of coarser detail, so that the exposure does not count."""
    fine, coarse = (cv2.norm(cv2.Laplacian(each, cv2.CV_32F)) for each in (luma, cv2.pyrDown(cv2.pyrDown(luma))))
    return round(fine / (4 * coarse + 1e-3), 4) if luma.size > 64 else 0.0
