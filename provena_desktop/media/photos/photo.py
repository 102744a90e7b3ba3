"""A decoded photo, with what its file says of how it was taken and coded."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from provena_desktop.model.framing import Turn


class Capture(NamedTuple):
    """What the camera noted of one exposure. Each is empty where the file does not say."""

    time: str = ""
    """By the camera's clock, to the second, in ISO 8601 and with no zone."""
    subsecond: str = ""
    """The digits after the point."""
    camera: str = ""
    seconds: float = 0.0
    """For which the shutter was open."""
    aperture: float = 0.0
    iso: float = 0.0


class Photo(NamedTuple):
    """The main picture of a file."""

    pixels: NDArray[np.uint8]
    """Rows of RGB, upright and contiguous, in the colours of `profile`. What is transparent lies on white."""
    width: int
    height: int
    """Both at full size and upright, however small `pixels` is."""
    codec: str
    profile: bytes = b""
    """An RGB colour profile, or nothing for sRGB."""
    depth: int = 8
    hdr: bool = False
    damaged: bool = False
    is_lossless: bool = False
    """Whether the file holds these very pixels, with no quantiser and no palette."""
    is_raw: bool = False
    turn: Turn = Turn.NONE
    """What was done to the stored picture to set it upright."""
    steps: tuple[int, ...] = ()
    """For a JPEG in YCbCr or grey: the 64 quantiser steps of its luma, row by row of a stored block."""
    capture: Capture = Capture()
