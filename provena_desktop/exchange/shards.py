"""One shard of a fingerprint folder, in the format of provena-audit 0.2.0."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from provena_desktop.exchange.places import Place, refusing
from provena_desktop.fingerprint.fingerprint import Fingerprint, Packed
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.video import MAX_HOURS

MAX_BYTES = 1_000_000_000
"""Of one shard, unpacked: some 24 million samples."""

_LONGEST_ID = 200
_MOST_A_SECOND, _MOST_IN_ANY = 64, 256  # samples
_KINDS = {"ids": "US", "durations": "fiu", "owner": "iu", "offset": "fiu", "pdq": "u", "quality": "iu"}


class Entry(NamedTuple):
    """One video of a fingerprint folder."""

    id: str
    seconds: float
    packed: Packed
    """Without looks."""


class Shard(NamedTuple):
    ids: NDArray[np.str_]
    durations: NDArray[np.float32]
    owner: NDArray[np.int32]
    offset: NDArray[np.float32]
    pdq: NDArray[np.uint8]
    quality: NDArray[np.uint8]

    def entries(self) -> Iterator[Entry]:
        order = np.lexsort((self.offset, self.owner))
        times = self.offset[order].clip(0).astype("<f4")
        ends = np.bincount(self.owner.astype(np.intp), minlength=len(self.ids)).cumsum().tolist()
        hashes, quality = self.pdq[order], self.quality[order].astype(np.uint8)
        for id_, stated, first, end in zip(self.ids.tolist(), self.durations.tolist(), [0, *ends], ends, strict=False):
            last = float(times[end - 1]) if end > first else 0.0
            packed = Packed(times[first:end].tobytes(), hashes[first:end].tobytes(), quality[first:end].tobytes())
            yield Entry(id_, stated if stated > last or end == first else last + 0.25, packed)


def shard_bytes(entries: Sequence[Entry]) -> bytes:
    fingerprints = [Fingerprint.unpack(entry.packed._replace(looks=None)) for entry in entries]
    shard = Shard(
        np.array([entry.id for entry in entries]),
        np.array([entry.seconds for entry in entries], np.float32),
        np.repeat(np.arange(len(entries), dtype=np.int32), [len(each.times) for each in fingerprints]),
        np.concatenate([each.times for each in fingerprints]),
        np.concatenate([each.hashes for each in fingerprints]),
        np.concatenate([each.quality for each in fingerprints]),
    )
    data = io.BytesIO()
    np.savez(data, **shard._asdict())
    return data.getvalue()


def read_shard(place: Place) -> Shard:
    """Refuses one that is malformed or oversized, by name."""
    with refusing(place, "read as a shard"), place.open() as file, zipfile.ZipFile(file) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise Unreadable(f"unpacked, it is past the limit of {MAX_BYTES // 10**6:,} MB")
        shard = Shard(*(_array(archive, name) for name in Shard._fields))
        if shard.ids.dtype.kind == "S":
            shard = shard._replace(ids=shard.ids.astype(str))
        _check(shard)
        return shard


def _array(archive: zipfile.ZipFile, name: str) -> NDArray[Any]:
    if f"{name}.npy" not in archive.namelist():
        raise Unreadable(f"it has no array named {name}")
    with archive.open(f"{name}.npy") as member:
        array: NDArray[Any] = np.lib.format.read_array(member, allow_pickle=False)
    if array.size and (array.dtype.kind not in _KINDS[name] or not array.dtype.itemsize):
        raise Unreadable(f"{name} has the wrong type, {array.dtype}")
    return array


def _check(shard: Shard) -> None:
    videos, samples = shard.ids.size, shard.owner.size
    for name, array in shard._asdict().items():
        shape = (videos,) if name in ("ids", "durations") else (samples, 32) if name == "pdq" else (samples,)
        if array.shape != shape:
            raise Unreadable(f"{name} has the shape {array.shape}, not {shape}")
    if shard.pdq.dtype != np.uint8:
        raise Unreadable(f"pdq has the wrong type, {shard.pdq.dtype}")
    longest = MAX_HOURS * 3600
    limits = {"owner": (0, videos - 1), "quality": (0, 255), "durations": (0, longest), "offset": (-1, longest)}
    for name, (lowest, highest) in limits.items():
        values = getattr(shard, name)
        if not ((values >= lowest) & (values <= highest)).all():
            raise Unreadable(f"{name} holds a value that is not between {lowest} and {highest:,}")
    ids = shard.ids.tolist()
    if len(set(ids)) < videos or not all(0 < len(id_) <= _LONGEST_ID and id_.isprintable() for id_ in ids):
        raise Unreadable(f"its IDs must differ from each other, and each have 1 to {_LONGEST_ID} printable letters")
    owner, lengths = shard.owner.astype(np.intp), np.zeros(videos)
    np.maximum.at(lengths, owner, shard.offset.astype(float))
    if (np.bincount(owner, minlength=videos) > _MOST_IN_ANY + _MOST_A_SECOND * lengths).any():
        raise Unreadable(f"a video is past the limit of {_MOST_A_SECOND} samples a second")
