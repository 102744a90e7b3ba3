"""A video's fingerprint, and the bytes that it is stored as."""

import json
import math
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from provena_desktop.kinds.video import METHOD
from provena_desktop.model.content import Packed
from provena_desktop.model.errors import DamagedFingerprint
from provena_desktop.model.framing import Rect

# The usual rate of sampling. A higher one follows fast motion better, and makes fingerprints larger.
SAMPLES_PER_SECOND = 4.0
SKETCH = 32
"""A sketch's side, in cells."""

Bytes = NDArray[np.uint8]
Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Features:
    """The sketches, view hashes and measurements of a decoded video. They hold tiny pictures, so are never exported."""

    sketches: Bytes
    """Each sample's luma, SKETCH by SKETCH."""
    bars: Bytes
    """Each sample's bars at the sides and at top and bottom, in 128ths of the frame."""
    cuts: NDArray[np.bool_]
    """Whether each sample starts a shot."""
    view_samples: NDArray[np.uint32]
    view_kinds: Bytes
    view_hashes: Bytes
    landmarks: Bytes
    """The edges of each view that is a landmark, in 255ths of the frame."""
    detail: Bytes
    """Each second's contrast at each fineness, across and down."""
    blockiness: Bytes
    """Each second's blockiness, in percent."""
    colours: Bytes
    """Each second's colours, 4 by 4."""
    sound: Bytes
    """The loudness of each track, moment and pitch band."""


class Inset(NamedTuple):
    """What a box showed while it lasted, as if it were a video of its own."""

    area: Rect
    first: int
    """The number of the sample at which it starts."""
    features: Features
    """Only sketches and views, of which `PICTURE` is the whole box."""

    @property
    def samples(self) -> slice:
        return slice(self.first, self.first + len(self.features.sketches))


@dataclass(frozen=True)
class Fingerprint:
    """The time, hash and PDQ quality of each sample of a video, with its features unless it was imported."""

    times: Floats
    hashes: Bytes
    """Each sample's PDQ hash of the whole frame, as 32 bytes."""
    quality: Bytes
    features: Features | None = None
    insets: tuple[Inset, ...] = ()

    def of_inset(self, inset: Inset) -> "Fingerprint":
        """An inset's own fingerprint, on this one's clock. It has no hashes of the whole frame."""
        samples = inset.samples
        return Fingerprint(
            self.times[samples], np.zeros_like(self.hashes[samples]), self.quality[samples], inset.features
        )

    def pack(self) -> Packed:
        features = _pack_features(self.features, self.insets) if self.features else None
        return Packed(
            self.times.astype("<f4").tobytes(), self.hashes.tobytes(), self.quality.tobytes(), features, METHOD
        )

    @classmethod
    def unpack(cls, packed: Packed) -> "Fingerprint":
        """The fingerprint that `pack` stored. Raises `DamagedFingerprint` unless the bytes are whole."""
        try:
            unpacked = cls(
                np.frombuffer(packed.times, "<f4"),
                np.frombuffer(packed.hashes, np.uint8).reshape(-1, 32),
                np.frombuffer(packed.quality, np.uint8),
                *((None, ()) if packed.features is None else _unpack_features(packed.features)),
            )
            columns = unpacked.hashes, unpacked.quality, *([unpacked.features.sketches] if unpacked.features else [])
            if any(len(column) != len(unpacked.times) for column in columns) or not np.isfinite(unpacked.times).all():
                raise ValueError("its columns do not agree")
            if not all(0 <= inset.first < inset.samples.stop <= len(unpacked.times) for inset in unpacked.insets):
                raise ValueError("its columns do not agree")
        except (zlib.error, ValueError, TypeError, LookupError) as error:
            raise DamagedFingerprint("A stored fingerprint is damaged ({0}). A scan takes it again.", error) from error
        return unpacked


# Neighbours along these axes are alike, so their differences compress better than they do.
_DIFFERENCED = {"sketches": 0, "view_samples": 0, "detail": 0, "colours": 0, "sound": 1}
_BLOCK = 1024  # sketches worked on at once, which bounds the memory


def _pack_features(features: Features, insets: Sequence[Inset] = ()) -> bytes:
    arrays: dict[str, NDArray[Any]] = {field.name: getattr(features, field.name) for field in fields(features)}
    for name, axis in _DIFFERENCED.items():
        arrays[name] = np.diff(arrays[name], axis=axis, prepend=np.uint8(0))
    arrays["steps"] = _divide_by_steps(arrays["sketches"], features.sketches)
    for number, inset in enumerate(insets):
        arrays[f"place {number}"] = np.array([inset.first, *inset.area], "<f8")
        arrays[f"inset {number}"] = np.frombuffer(_pack_features(inset.features), np.uint8)
    packer = zlib.compressobj(strategy=zlib.Z_RLE)
    layout = {name: [array.dtype.str, array.shape] for name, array in arrays.items()}
    parts = [packer.compress(json.dumps(layout, separators=(",", ":")).encode() + b"\n")]
    parts += [packer.compress(array.tobytes()) for array in arrays.values()]
    return b"".join([*parts, packer.flush()])


def _divide_by_steps(changes: Bytes, sketches: Bytes) -> Bytes:
    """Divides each sketch's changes, in place, by the longest step that they are all made of, and returns those."""
    steps = np.ones(len(sketches), np.uint8)
    for first in range(1, len(sketches), _BLOCK):
        block = slice(first, first + _BLOCK)
        signed = np.diff(sketches[first - 1 : block.stop].astype(np.int16), axis=0)
        steps[block] = np.maximum(np.gcd.reduce(signed, axis=(1, 2)), 1)
        changes[block] = signed // steps[block, None, None]
    return steps


def _unpack_features(packed: bytes) -> tuple[Features, tuple[Inset, ...]]:
    data = zlib.decompress(packed)
    offset = data.index(b"\n") + 1
    arrays = {}
    for name, (dtype, shape) in json.loads(data[:offset]).items():
        arrays[name] = np.frombuffer(data, dtype, math.prod(shape), offset).reshape(shape).copy()
        offset += arrays[name].nbytes
    arrays["sketches"] *= arrays.pop("steps")[:, None, None]
    for name, axis in _DIFFERENCED.items():
        np.cumsum(arrays[name], axis=axis, dtype=arrays[name].dtype, out=arrays[name])
    insets: list[Inset] = []
    while (inner := arrays.pop(f"inset {len(insets)}", None)) is not None:
        first, *edges = arrays.pop(f"place {len(insets)}").tolist()
        insets.append(Inset(Rect(*edges), int(first), _unpack_features(inner.tobytes())[0]))
    return Features(**arrays), tuple(insets)
