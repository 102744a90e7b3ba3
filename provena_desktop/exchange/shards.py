"""One shard of a fingerprint folder, in the format of provena-audit 0.2.0."""

import io
import zipfile
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from provena_desktop.exchange.places import Place, refusing
from provena_desktop.model.content import MAX_HOURS, Packed
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.messages import Message

# Bytes of the largest shard that is accepted, unpacked: some 24 million samples. Higher values risk more memory.
MAX_BYTES = 1_000_000_000

# Characters that an ID may have. A shard with a longer one is refused.
_LONGEST_ID = 200
# Samples that a video may have: so many for each second, plus so many whatever its length. Higher values admit denser
# shards, which cost more to match.
_MOST_A_SECOND, _MOST_IN_ANY = 64, 256
_KINDS = {"ids": "US", "durations": "fiu", "owner": "iu", "offset": "fiu", "pdq": "u", "quality": "iu"}


class Entry(NamedTuple):
    """One video of a fingerprint folder."""

    id: str
    seconds: float
    packed: Packed
    """Without features."""


class Shard(NamedTuple):
    """A shard's arrays. `ids` and `durations` have a row for each video; the others, for each sample."""

    ids: NDArray[np.str_]
    durations: NDArray[np.float32]
    owner: NDArray[np.int32]
    offset: NDArray[np.float32]
    pdq: NDArray[np.uint8]
    quality: NDArray[np.uint8]


def shard_bytes(entries: Sequence[Entry]) -> bytes:
    times, hashes, quality = (b"".join(column) for column in zip(*(entry.packed[:3] for entry in entries), strict=True))
    shard = Shard(
        np.array([entry.id for entry in entries]),
        np.array([entry.seconds for entry in entries], np.float32),
        np.repeat(np.arange(len(entries), dtype=np.int32), [len(entry.packed.quality) for entry in entries]),
        np.frombuffer(times, "<f4"),
        np.frombuffer(hashes, np.uint8).reshape(-1, 32),
        np.frombuffer(quality, np.uint8),
    )
    data = io.BytesIO()
    np.savez(data, **shard._asdict())
    return data.getvalue()


def read_shard(place: Place) -> Shard:
    """Reads and checks a shard. One that is malformed or oversized is refused by name."""
    with (
        refusing(place, Message("{0} cannot be read as a shard: {1}.")),
        place.open() as file,
        zipfile.ZipFile(file) as archive,
    ):
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise Unreadable("unpacked, it is past the limit of {0} MB", f"{MAX_BYTES // 10**6:,}")
        shard = Shard(*(_array(archive, name) for name in Shard._fields))
        if shard.ids.dtype.kind == "S":
            shard = shard._replace(ids=shard.ids.astype(str))
        _check(shard)
        return shard


def _array(archive: zipfile.ZipFile, name: str) -> NDArray[Any]:
    if f"{name}.npy" not in archive.namelist():
        raise Unreadable("it has no array named {0}", name)
    with archive.open(f"{name}.npy") as member:
        array: NDArray[Any] = np.lib.format.read_array(member, allow_pickle=False)
    if array.size and (array.dtype.kind not in _KINDS[name] or not array.dtype.itemsize):
        raise Unreadable("{0} has the wrong type, {1}", name, array.dtype)
    return array


def _check(shard: Shard) -> None:
    videos, samples = shard.ids.size, shard.owner.size
    for name, array in shard._asdict().items():
        shape = (videos,) if name in ("ids", "durations") else (samples, 32) if name == "pdq" else (samples,)
        if array.shape != shape:
            raise Unreadable("{0} has the shape {1}, not {2}", name, array.shape, shape)
    if shard.pdq.dtype != np.uint8:
        raise Unreadable("pdq has the wrong type, {0}", shard.pdq.dtype)
    longest = MAX_HOURS * 3600
    limits = {"owner": (0, videos - 1), "quality": (0, 255), "durations": (0, longest), "offset": (-1, longest)}
    for name, (lowest, highest) in limits.items():
        values = getattr(shard, name)
        if not ((values >= lowest) & (values <= highest)).all():
            raise Unreadable("{0} holds a value that is not between {1} and {2}", name, lowest, f"{highest:,}")
    ids = shard.ids.tolist()
    if len(set(ids)) < videos or not all(0 < len(id_) <= _LONGEST_ID and id_.isprintable() for id_ in ids):
        raise Unreadable("its IDs must differ from each other, and each have 1 to {0} printable letters", _LONGEST_ID)
    owner, lengths = shard.owner.astype(np.intp), np.zeros(videos)
    np.maximum.at(lengths, owner, shard.offset.astype(float))
    if (np.bincount(owner, minlength=videos) > _MOST_IN_ANY + _MOST_A_SECOND * lengths).any():
        raise Unreadable("a video is past the limit of {0} samples a second", _MOST_A_SECOND)
