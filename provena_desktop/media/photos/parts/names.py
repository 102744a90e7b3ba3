"""What the parts of a photo are called, whichever format holds them."""

from provena_desktop.model.messages import Message
from provena_desktop.model.parts import Form, Part, PartKind

ANIMATION = Message("animation frames")
CREDENTIALS = Message("content credentials")
DEPTH_MAP = Message("depth map")
EXTRA_CHANNELS = Message("extra channels")
GAIN_MAP = Message("HDR gain map")
LAYERS = Message("layers")
VIDEO = Message("embedded video")
UNUSED = Message("unused data")
PRESENT = Message("present")

CMYK = Part(PartKind.TAG, Message("colour model"), "CMYK", Form.SETTING, "CMYK")
# The headers show only that there is room for these two. A full reading decodes the picture to see.
TRANSPARENCY = Part(PartKind.PICTURE, Message("transparency"), PRESENT)
FINE_LEVELS = Part(PartKind.PICTURE, Message("levels finer than 8 bits"), PRESENT)

_SIGNS = {
    GAIN_MAP: (b"gainmap", b"gain-map", b"urn:iso:std:iso:ts:21496"),
    DEPTH_MAP: (b"depth", b"disparity", b"urn:mpeg:hevc:2015:auxid:2"),
    Message("mask"): (b"matte",),
}


def picture_name(description: bytes, otherwise: str = Message("another picture")) -> str:
    """The name for a further picture, by the words in its header. It is only shown: the bytes are what counts."""
    words = description.lower()
    return next((name for name, signs in _SIGNS.items() if any(sign in words for sign in signs)), otherwise)
