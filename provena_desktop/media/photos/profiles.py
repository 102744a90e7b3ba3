"""Taking pixels from one colour profile to another."""

import io
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageCms

# Profiles and transforms that are remembered. A library has few, and each takes milliseconds to build.
_REMEMBERED = 16
# Levels by which a profile may move any colour, and still be sRGB. Its many versions differ by rounding; with more,
# a plain gamma of 2.2 would pass.
_SAME_LEVELS = 3
_SPACES = {b"RGB ": "RGB", b"GRAY": "L", b"CMYK": "CMYK"}

_SRGB_CURVE = (2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045)
_D65 = (0.3127, 0.3290)
# White, red, green and blue, and then gammas, by their numbers in ITU-T H.273. Other curves are shown as sRGB's.
_PRIMARIES = {
    1: (_D65, (0.64, 0.33), (0.3, 0.6), (0.15, 0.06)),
    9: (_D65, (0.708, 0.292), (0.17, 0.797), (0.131, 0.046)),
    11: ((0.314, 0.351), (0.68, 0.32), (0.265, 0.69), (0.15, 0.06)),
    12: (_D65, (0.68, 0.32), (0.265, 0.69), (0.15, 0.06)),
}
_GAMMAS = {4: 2.2, 5: 2.8, 8: 1.0, 17: 2.6}
_MADE_AT = slice(24, 36)


def converted(pixels: NDArray[np.uint8], profile: bytes, to_profile: bytes = b"") -> NDArray[np.uint8]:
    """The same colours under another RGB profile. An empty profile is sRGB, and so is one that cannot be read."""
    if profile == to_profile or not pixels.size:
        return pixels
    transform = _transform("RGB", profile, to_profile) or _transform("RGB", profile, b"")
    transform = transform or _transform("RGB", b"", to_profile)
    return np.asarray(transform.apply(Image.fromarray(pixels))) if transform else pixels


def in_rgb(image: Image.Image, profile: bytes) -> tuple[Image.Image, bytes]:
    """An opaque picture in RGB, with the profile that it is then in. Grey, CMYK and Lab become sRGB."""
    if image.mode == "RGB":
        return image, profile if _mode_of(profile) == "RGB" and _shift(profile) else b""
    if image.mode == "L" and _mode_of(profile) == "RGB":
        return in_rgb(image.convert("RGB"), profile)
    is_described = image.mode == "LAB" or (_mode_of(profile) == image.mode and not is_srgb(profile))
    transform = _transform(image.mode, profile, b"") if is_described else None
    return transform.apply(image) if transform else image.convert("RGB"), b""


def is_srgb(profile: bytes) -> bool:
    """Whether a profile is shown to give the colours or greys that no profile would."""
    return _shift(profile) is False


def coded_profile(primaries: int, transfer: int, gamma: float | None = None) -> bytes:
    """The profile for the numbers of ITU-T H.273, as HEIF, PNG and JPEG XL give them."""
    gamma = gamma or _GAMMAS.get(transfer)
    known = primaries if primaries in _PRIMARIES else 1
    return _built(_PRIMARIES[known], gamma) if known != 1 or gamma else b""


@lru_cache(_REMEMBERED)
def _built(points: tuple[tuple[float, float], ...], gamma: float | None) -> bytes:
    import imagecodecs

    signal = np.linspace(0, 1, 1024)
    power, scale, offset, slope, knee = _SRGB_CURVE
    light = signal**gamma if gamma else np.where(signal < knee, signal * slope, (signal * scale + offset) ** power)
    white, *colours = ((*point, 1.0) for point in points)
    curve = np.round(light * 65535).astype(np.uint16)
    profile = bytearray(
        imagecodecs.cms_profile("rgb", whitepoint=white, primaries=sum(colours, ()), transferfunction=curve)
    )
    profile[_MADE_AT] = bytes(12)  # so that equal profiles are equal bytes
    return bytes(profile)


def _mode_of(profile: bytes) -> str:
    return _SPACES.get(profile[16:20], "")


@lru_cache(_REMEMBERED)
def _shift(profile: bytes) -> bool | None:
    """Whether a profile shows other colours than sRGB does. It is None for one that cannot be used."""
    mode = _mode_of(profile)
    if mode not in ("RGB", "L") or not (transform := _transform(mode, profile, b"")):
        return None
    levels = np.linspace(0, 255, 16).astype(np.uint8)
    chart = Image.fromarray(np.stack(np.meshgrid(levels, levels, levels), -1).reshape(64, 64, 3)).convert(mode)
    given, shown = (np.asarray(each, np.float32) for each in (chart.convert("RGB"), transform.apply(chart)))
    # Beside a bright channel, a trace of light moves a dark one by many levels, and nobody sees it.
    brightest = given.max(axis=2, keepdims=True) + _SAME_LEVELS
    return bool((np.abs(shown**2 - given**2) / (2 * brightest)).max() > _SAME_LEVELS)


@lru_cache(_REMEMBERED)
def _transform(mode: str, profile: bytes, to_profile: bytes) -> ImageCms.ImageCmsTransform | None:
    def opened(data: bytes) -> ImageCms.ImageCmsProfile:
        return ImageCms.ImageCmsProfile(io.BytesIO(data) if data else ImageCms.createProfile("sRGB"))

    try:
        source = ImageCms.ImageCmsProfile(ImageCms.createProfile("LAB")) if mode == "LAB" else opened(profile)
        # Without its cache of one pixel, a transform can be shared by threads.
        return ImageCms.ImageCmsTransform(source, opened(to_profile), mode, "RGB", flags=ImageCms.Flags.NOCACHE)
    except (OSError, ValueError, ImageCms.PyCMSError):
        return None
