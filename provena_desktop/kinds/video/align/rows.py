"""Fingerprints as rows for the C library."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from provena_desktop.index import native
from provena_desktop.index.native import Rows
from provena_desktop.index.rows import as_rows
from provena_desktop.kinds.video.fingerprint.fingerprint import Bytes, Fingerprint
from provena_desktop.kinds.video.fingerprint.views import FEWEST_BITS, View

VOTING_QUALITY = 50
"""The PDQ quality, of 100, below which a hash alone is not evidence. Lower values let plain frames match."""

# The least PDQ quality, of 100, for a hash whose proposal the sketches will check. Higher values miss dim footage.
_PROPOSING_QUALITY = 5
# Bits within which a hash repeats the last one kept of its view, and is dropped. Higher values shrink the index, and
# leave fewer hashes to propose with.
_STILL_BITS = 10
STILL_SECONDS = 2.0
"""Seconds between the rows that an unchanging picture keeps. Higher values shrink the index, and give fewer seeds."""


def voting_rows(fingerprint: Fingerprint) -> Rows:
    """The whole-frame hashes of good quality. Their bits stay in PDQ's order, so they serve for no flip or key."""
    is_usable = fingerprint.quality >= VOTING_QUALITY
    times = fingerprint.times[is_usable]
    planes = np.ascontiguousarray(fingerprint.hashes.view(np.uint64).compress(is_usable, axis=0).T)
    return Rows(planes, times, np.zeros(len(times), np.uint32))


class ViewRows(NamedTuple):
    """The hashes that can propose a match, with the sample and view of each."""

    rows: Rows
    samples: NDArray[np.uint32]
    views: Bytes

    def only(self, chosen: NDArray[np.bool_]) -> "ViewRows":
        return ViewRows(self.rows[chosen], self.samples[chosen], self.views[chosen])


def usable_samples(fingerprint: Fingerprint) -> NDArray[np.bool_]:
    return fingerprint.quality >= (_PROPOSING_QUALITY if fingerprint.features else VOTING_QUALITY)


def _usable(fingerprint: Fingerprint) -> tuple[Bytes, NDArray[np.uint32], Bytes]:
    features = fingerprint.features
    is_usable = usable_samples(fingerprint)
    samples = np.flatnonzero(is_usable).astype(np.uint32)
    hashes, views = fingerprint.hashes.take(samples, axis=0), np.full(len(samples), View.FRAME, np.uint8)
    if features is None:
        return hashes, samples, views
    samples = np.concatenate([samples, features.view_samples])
    order = np.argsort(samples, kind="stable")
    order = order[is_usable[samples[order]]]
    hashes, views = np.concatenate([hashes, features.view_hashes]), np.concatenate([views, features.view_kinds])
    order = order[np.bitwise_count(hashes).sum(axis=1)[order] >= FEWEST_BITS]
    return hashes[order], samples[order], views[order]


def view_rows(fingerprints: Sequence[tuple[int, Fingerprint]]) -> ViewRows:
    """The rows of one or more videos, each given with its ID, in rising order of that."""
    hashes, samples, views = zip(*(_usable(fingerprint) for _, fingerprint in fingerprints), strict=True)
    times = np.concatenate(
        [fingerprint.times[used] for (_, fingerprint), used in zip(fingerprints, samples, strict=True)]
    )
    owners = np.repeat(np.array([content for content, _ in fingerprints], np.uint32), [len(used) for used in samples])
    return _thinned(as_rows(np.concatenate(hashes), times, owners), np.concatenate(samples), np.concatenate(views))


def frame_rows(together: Fingerprint, owners: NDArray[np.uint32]) -> ViewRows:
    """The rows of imported videos that are laid end to end, with the owner of each sample."""
    hashes, samples, views = _usable(together)
    return _thinned(as_rows(hashes, together.times.take(samples), owners.take(samples)), samples, views)


def _thinned(rows: Rows, samples: NDArray[np.uint32], views: Bytes) -> ViewRows:
    return ViewRows(rows, samples, views).only(native.thin(rows, views, _STILL_BITS, STILL_SECONDS))
