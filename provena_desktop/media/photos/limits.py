"""How large a photo may be. Both limits are checked from its header, before any pixel is decoded."""

from PIL import Image

from provena_desktop.model.errors import Unreadable

MAX_PIXELS = 1_000_000_000
"""The most pixels in a photo. Higher values let a small file keep a worker busy for longer."""
MAX_MEMORY = 3 << 30
"""The most bytes that one decode is reckoned to take. Higher values let larger photos be read at full size."""

Image.MAX_IMAGE_PIXELS = None  # Pillow's own limit is lower than a large panorama

# Bytes for each pixel that is handed over: Pillow's RGB, and the pieces and whole of its copy for NumPy.
_HANDING_OVER = 10


def check_size(width: int, height: int, working: float = 0, handed: int = 0) -> None:
    """Raises `Unreadable` unless a decoder may take `working` bytes, and then hand over that many pixels."""
    if width <= 0 or height <= 0:
        raise Unreadable("its header is damaged")
    if width * height > MAX_PIXELS:
        raise Unreadable("{0} × {1} pixels is past the limit of {2} megapixels", width, height, MAX_PIXELS // 10**6)
    if working + handed * _HANDING_OVER > MAX_MEMORY:
        raise Unreadable("decoding {0} × {1} pixels would take more than {2} GiB", width, height, MAX_MEMORY >> 30)


def shrinking(width: int, height: int, least_pixels: int | None) -> int:
    """The largest whole number by which each side can be divided, and leave `least_pixels`."""
    return max(1, min(width, height, int((width * height / least_pixels) ** 0.5))) if least_pixels else 1


def check_decoding(width: int, height: int, bytes_each: float, least_pixels: int | None) -> None:
    """As `check_size`, for a decoder that first gives every pixel."""
    pixels = max(0, width * height)
    check_size(
        width, height, pixels * bytes_each, pixels // shrinking(max(width, 1), max(height, 1), least_pixels) ** 2
    )
