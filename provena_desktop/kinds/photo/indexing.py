"""The hashes of a photo that go into the index."""

from collections.abc import Sequence

import numpy as np

from provena_desktop.index.native import Rows
from provena_desktop.index.rows import as_rows
from provena_desktop.model.content import Packed
from provena_desktop.model.errors import DamagedFingerprint

# The least PDQ quality of a hash that is indexed. Lower values let the arbitrary bits of flat pictures propose pairs.
_LEAST_QUALITY = 5


def index_rows(fingerprints: Sequence[tuple[int, Packed]]) -> Rows:
    """A row's time is its place among its photo's hashes, so that a candidate's slices tell how many agree."""
    if any(len(packed.hashes) != 32 * len(packed.quality) for _, packed in fingerprints):
        raise DamagedFingerprint("A stored fingerprint is damaged ({0}). A scan takes it again.", "a hash is missing")
    hashes = np.frombuffer(b"".join(packed.hashes for _, packed in fingerprints), np.uint8).reshape(-1, 32)
    quality = np.frombuffer(b"".join(packed.quality for _, packed in fingerprints), np.uint8)
    counts = [len(packed.quality) for _, packed in fingerprints]
    owners = np.array([serial for serial, _ in fingerprints], np.uint32).repeat(counts)
    places = np.concatenate([np.arange(count, dtype=np.float32) for count in counts])
    return as_rows(hashes, places, owners)[quality >= _LEAST_QUALITY]
