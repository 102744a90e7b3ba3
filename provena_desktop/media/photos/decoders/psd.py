"""Decoding the merged picture of a Photoshop document. Photoshop has already laid what is transparent on white."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from provena_desktop.media.photos.capture import read_exif
from provena_desktop.media.photos.decoders import jpeg
from provena_desktop.media.photos.decoders.stored import Stored, image_of, in_memory, stretched
from provena_desktop.media.photos.limits import check_decoding
from provena_desktop.media.photos.structure import psd as layout
from provena_desktop.media.photos.structure.psd import Psd, resources
from provena_desktop.model.errors import Unreadable

_THUMBNAIL_HEADER = 28
_TYPES = {1: "u1", 8: "u1", 16: "u2", 32: "f4"}
_MODES = {layout.RGB: "RGB", layout.INDEXED: "RGB", layout.CMYK: "CMYK", layout.LAB: "LAB"}


def decode(data: bytes, least_pixels: int | None) -> Stored:
    psd = Psd(in_memory(data))
    check_decoding(psd.width, psd.height, 3 * psd.colours * max(1, psd.depth // 8) + 4, least_pixels)
    found = {number: body for number, _, body in resources(data[slice(*psd.resources)])}
    capture, _ = read_exif(found.get(layout.EXIF, b""))  # Photoshop sets a picture upright as it opens it
    if found.get(layout.VERSION, b"")[4:5] == b"\0":
        return _by_thumbnail(psd, found.get(layout.THUMBNAIL, b""), least_pixels)._replace(capture=capture)
    samples = np.dstack([_plane(psd, data[start:end]) for start, end in psd.planes()[: psd.colours]])
    is_float = samples.dtype.kind == "f"
    image = image_of(_shown(psd, samples, data), _MODES.get(psd.mode, "L"), is_linear=is_float)
    return Stored(
        image,
        image.size,
        "psd",
        capture,
        profile=b"" if is_float else found.get(layout.PROFILE, b""),
        depth=max(8, psd.depth),
        hdr=is_float,
        is_lossless=psd.mode != layout.INDEXED,
        samples=samples if psd.depth > 8 else None,
    )


def _by_thumbnail(psd: Psd, resource: bytes, least_pixels: int | None) -> Stored:
    """For a document that has only its layers. It counts as damaged, so that no whole picture goes for it."""
    if not resource:
        raise Unreadable("it was saved with its layers alone, and no merged picture")
    size = psd.width, psd.height
    image = stretched(jpeg.decode(resource[_THUMBNAIL_HEADER:], None).image, size, least_pixels)
    return Stored(image, size, "psd", depth=max(8, psd.depth), damaged=True)


def _plane(psd: Psd, data: bytes) -> NDArray[Any]:
    import imagecodecs

    if psd.compression == layout.RUNS:
        data = bytes(imagecodecs.packbits_decode(data, out=psd.row_size * psd.height))
    rows = np.frombuffer(data, f">{_TYPES[psd.depth]}").reshape(psd.height, -1).astype(_TYPES[psd.depth])
    return (np.unpackbits(rows, axis=1, count=psd.width) == 0 if psd.depth == 1 else rows).reshape(-1, psd.width)


def _shown(psd: Psd, samples: NDArray[Any], data: bytes) -> NDArray[Any]:
    if psd.mode == layout.INDEXED:
        return np.frombuffer(data[slice(*psd.palette)], np.uint8).reshape(3, 256).T[samples[..., 0].astype(np.uint8)]
    if samples.dtype.kind != "u":
        return samples
    if psd.mode == layout.LAB:  # Pillow takes a and b with a sign
        return np.asarray(samples ^ (np.array([0, 1, 1], samples.dtype) << (psd.depth - 1)))
    return ~samples if psd.mode in (layout.CMYK, layout.MULTICHANNEL) else samples
