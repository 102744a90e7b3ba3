"""One side of a comparison, unpacked."""

from functools import cached_property, lru_cache

from provena_desktop.kinds.photo.align.geometry import Size
from provena_desktop.kinds.photo.fingerprint.fingerprint import Fingerprint
from provena_desktop.kinds.photo.pictures import Bytes, Floats, from_jpeg, luma_of
from provena_desktop.model.content import Fingerprinted


class Subject:
    """A photo with its fingerprint. Its preview is decoded only when it is needed."""

    def __init__(self, known: Fingerprinted) -> None:
        self.content, self.facts, self.fingerprint = known.content, known.facts, Fingerprint.unpack(known.packed)

    @property
    def size(self) -> Size:
        """At full size."""
        return self.facts.width, self.facts.height

    @cached_property
    def rgb(self) -> Bytes:
        return from_jpeg(self.fingerprint.preview)

    @cached_property
    def luma(self) -> Floats:
        return luma_of(self.rgb)


unpacked = lru_cache(4)(Subject)
