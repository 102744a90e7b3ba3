"""A photo's fingerprint, and the bytes that it is stored as."""

import json
import zlib
from typing import NamedTuple

import numpy as np

from provena_desktop.kinds.photo import METHOD
from provena_desktop.kinds.photo.pictures import Bytes, Floats
from provena_desktop.media.photos.photo import Capture
from provena_desktop.model.content import Packed
from provena_desktop.model.errors import DamagedFingerprint


class Fingerprint(NamedTuple):
    """The hashes of a photo's whole picture and of parts of it, with a preview on which a match is verified."""

    hashes: Bytes
    """32 bytes each. The first is the PDQ hash of the whole picture."""
    quality: Bytes
    """Of each hash, up to 100. One of a flat picture has 0."""
    places: Floats
    """For each hash, the `Warp` from what it shows into the picture."""
    preview: bytes
    """A small JPEG picture in sRGB."""
    capture: Capture = Capture()

    def pack(self) -> Packed:
        told = json.dumps(self.capture).encode()
        body = b"".join([told, b"\n", self.places.astype("<f4").tobytes(), self.preview])
        features = zlib.crc32(body).to_bytes(4) + body
        return Packed(b"", self.hashes.tobytes(), self.quality.tobytes(), features, METHOD)

    @classmethod
    def unpack(cls, packed: Packed) -> "Fingerprint":
        """The fingerprint that `pack` stored. Raises `DamagedFingerprint` unless the bytes are whole."""
        features, count = packed.features or b"", len(packed.quality)
        try:
            if zlib.crc32(features[4:]).to_bytes(4) != features[:4]:
                raise ValueError("its checksum is wrong")
            told, rest = features[4:].split(b"\n", 1)
            hashes = np.frombuffer(packed.hashes, np.uint8).reshape(count, 32)
            places = np.frombuffer(rest, "<f4", count * 6).reshape(count, 6)
            preview = rest[places.nbytes :]
            return cls(hashes, np.frombuffer(packed.quality, np.uint8), places, preview, Capture(*json.loads(told)))
        except ValueError as error:
            raise DamagedFingerprint("A stored fingerprint is damaged ({0}). A scan takes it again.", error) from error
