"""Choosing a graphics device to decode with."""

import numpy as np
from av.codec.hwaccel import hwdevices_available

from provena_desktop.media.container import Source
from provena_desktop.media.reader import Reader
from provena_desktop.model.errors import Unreadable

# Pixels along a side at which the two decoders' pictures are compared.
_SIDE = 32
# Mean RGB levels by which a device's picture may differ from software's. Higher values accept less exact devices.
_SAME_PICTURE = 3.0


def working_device(source: Source) -> str | None:
    """The first kind of device that shows a video's first picture as software does: as large, upright and bright."""
    if (wanted := _first_picture(source, None)) is None:
        return None
    for device in hwdevices_available():
        shown = _first_picture(source, device)
        if shown and shown[0] == wanted[0] and np.abs(shown[1] - wanted[1]).mean() < _SAME_PICTURE:
            return device
    return None


def _first_picture(source: Source, device: str | None) -> tuple[tuple[int, int], np.ndarray] | None:
    try:
        with Reader(source, device=device) as reader:
            for picture in reader.pictures():
                return (picture.display.width, picture.display.height), picture.rgb(_SIDE, _SIDE).astype(np.int16)
    except Unreadable:
        pass
    return None
