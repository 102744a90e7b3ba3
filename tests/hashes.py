"""Fingerprint folders of made-up hashes, written as another tool would write them."""

import numpy as np


def random_hashes(seed, count=20):
    return np.random.default_rng(seed).integers(0, 256, (count, 32), np.uint8)


def arrays_of(videos):
    """`videos` gives each ID's hashes, four to a second."""
    lengths = [len(hashes) for hashes in videos.values()]
    return {
        "ids": np.array(list(videos)),
        "durations": np.array(lengths, np.float32) / 4,
        "owner": np.repeat(np.arange(len(videos), dtype=np.int32), lengths),
        "offset": np.concatenate([np.arange(length, dtype=np.float32) / 4 for length in lengths]),
        "pdq": np.concatenate(list(videos.values())),
        "quality": np.full(sum(lengths), 100, np.uint8),
    }


def write_shard(folder, videos, number=0, **changed):
    folder.mkdir(parents=True, exist_ok=True)
    arrays = {name: array for name, array in (arrays_of(videos) | changed).items() if array is not None}
    np.savez(folder / f"shard_p0000_{number:05}.npz", **arrays)
    return folder


def with_copies(originals):
    """Each original, and seconds 1 to 4 of every third."""
    videos = {f"v{number:04}": random_hashes(number) for number in range(originals)}
    return videos | {f"{name}-cut": hashes[4:16] for name, hashes in list(videos.items())[::3]}
