"""A recording's fingerprint, and the bytes that it is stored as."""

import struct
import zlib
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from provena_desktop.index.sounds.landmarks import Landmarks
from provena_desktop.kinds.audio import METHOD
from provena_desktop.model.content import Packed
from provena_desktop.model.errors import DamagedFingerprint

Bytes = NDArray[np.uint8]
Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]
Seconds = NDArray[np.float64]

MOMENT = 0.064
"""The seconds that one row of a sketch stands for."""
BANDS = 22
LOWEST_BAND, BANDS_AN_OCTAVE = 92.0, 4
"""The hertz at the middle of the first band, and how close the others follow."""
DECIBELS_A_LEVEL = 2.0
"""The step between a sketch's levels. Smaller steps are more exact, and compress less well."""
QUIETEST = -106.0
"""Level 0, in decibels of full scale."""

_HEADER = struct.Struct("<dII")


class Fingerprint(NamedTuple):
    """The landmarks by which a sound is found, and the sketch on which a match is checked."""

    seconds: float
    landmarks: Landmarks
    sketch: Bytes
    """The level of each band, for each moment."""

    def pack(self) -> Packed:
        ticks, pitches, ranks = self.landmarks
        steps = np.diff(ticks, prepend=0).astype("<u4").view(np.uint8).reshape(-1, 4)
        changes = np.diff(self.sketch, axis=0, prepend=np.zeros((1, BANDS), np.uint8))
        columns = *steps.T, pitches.astype(np.uint8), (pitches >> 8).astype(np.uint8), ranks, changes
        packer = zlib.compressobj(strategy=zlib.Z_RLE)
        parts = [packer.compress(_HEADER.pack(self.seconds, len(ticks), len(self.sketch)))]
        for column in columns:  # a block for each, which then has codes of its own
            parts += [packer.compress(column.tobytes()), packer.flush(zlib.Z_BLOCK)]
        return Packed(b"", b"", b"", b"".join([*parts, packer.flush()]), METHOD)

    @classmethod
    def unpack(cls, packed: Packed) -> "Fingerprint":
        """The fingerprint that `pack` stored. Raises `DamagedFingerprint` unless the bytes are whole."""
        try:
            body = zlib.decompress(packed.features or b"")
            seconds, count, moments = _HEADER.unpack_from(body)
            values = np.frombuffer(body, np.uint8, offset=_HEADER.size)
            columns, changes = values[: 7 * count].reshape(7, count), values[7 * count :].reshape(moments, BANDS)
        except (zlib.error, struct.error, ValueError) as error:
            raise DamagedFingerprint("A stored fingerprint is damaged ({0}). A scan takes it again.", error) from error
        ticks = np.ascontiguousarray(columns[:4].T).view("<u4")[:, 0].cumsum(dtype=np.int32)
        landmarks = Landmarks(ticks, columns[4] + (columns[5].astype(np.int32) << 8), columns[6].copy())
        return cls(seconds, landmarks, changes.cumsum(axis=0, dtype=np.uint8))
