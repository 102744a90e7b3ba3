"""Fingerprints as rows for the C library."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from provena_desktop.fingerprint.fingerprint import Bytes, Fingerprint
from provena_desktop.fingerprint.views import View
from provena_desktop.matching import native
from provena_desktop.matching.native import Rows

VOTING_QUALITY = 50
"""Below this PDQ quality, a hash alone is not evidence."""

_PROPOSING_QUALITY = 5  # enough for a hash whose proposal the sketches will check
_FEWEST_BITS = 100  # a flat view has no median to split at, and would agree with every other flat view
_STILL_BITS = 10
STILL_SECONDS = 2.0
"""A picture that does not change keeps one row this often."""


def _bit_moves(places: NDArray[np.intp]) -> NDArray[np.uint64]:
    """For each byte of a hash and each value of it, the four words once bit i has moved to places[i]."""
    bits = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")
    moved = np.zeros((32, 256, 256), np.uint8)
    for byte in range(32):
        moved[byte][:, places[byte * 8 : byte * 8 + 8]] = bits
    return np.packbits(moved, axis=2, bitorder="little").view("<u8")


def _place(row: NDArray[np.intp], column: NDArray[np.intp]) -> NDArray[np.intp]:
    """A key holds every fourth DCT row and column, so a flip keeps or inverts all its bits alike."""
    word, key = row % 2 * 2 + column % 2, row // 2 % 2 * 2 + column // 2 % 2
    return np.asarray(word * 64 + key * 16 + row // 4 * 4 + column // 4)


# pdqhash lists the DCT cells from last to first, and packbits fills each byte from its top.
_ROW, _COLUMN = np.divmod(255 - (np.arange(256) ^ 7), 16)
_FROM_PDQ = _bit_moves(_place(_ROW, _COLUMN))
_TRANSPOSED = _bit_moves(_place(_COLUMN, _ROW)[np.argsort(_place(_ROW, _COLUMN))])


def _moved(hashes: Bytes, moves: NDArray[np.uint64]) -> NDArray[np.uint64]:
    planes = np.empty((4, len(hashes)), np.uint64)
    for first in range(0, len(hashes), 4096):  # in blocks that stay in the processor's cache
        block = hashes[first : first + 4096]
        words = moves[0].take(block[:, 0], axis=0)
        for byte in range(1, 32):
            words |= moves[byte].take(block[:, byte], axis=0)
        planes[:, first : first + 4096] = words.T
    return planes


def as_rows(hashes: Bytes, times: NDArray[np.float32], owners: NDArray[np.uint32] | None = None) -> Rows:
    return Rows(_moved(hashes, _FROM_PDQ), times, np.zeros(len(times), np.uint32) if owners is None else owners)


def voting_rows(fingerprint: Fingerprint) -> Rows:
    """The whole-frame hashes of good quality. Their bits stay in PDQ's order, so they serve for no flip or key."""
    is_usable = fingerprint.quality >= VOTING_QUALITY
    times = fingerprint.times[is_usable]
    planes = np.ascontiguousarray(fingerprint.hashes[is_usable].view(np.uint64).T)
    return Rows(planes, times, np.zeros(len(times), np.uint32))


def transposed(rows: Rows) -> Rows:
    """The rows of the same pictures with their rows and columns swapped."""
    return Rows(_moved(np.ascontiguousarray(rows.planes.T).view(np.uint8), _TRANSPOSED), rows.times, rows.owners)


class ViewRows(NamedTuple):
    """The hashes that can propose a match, with the sample and view of each."""

    rows: Rows
    samples: NDArray[np.uint32]
    views: Bytes

    def only(self, chosen: NDArray[np.bool_]) -> "ViewRows":
        return ViewRows(self.rows[chosen], self.samples[chosen], self.views[chosen])


def usable_samples(fingerprint: Fingerprint) -> NDArray[np.bool_]:
    return fingerprint.quality >= (_PROPOSING_QUALITY if fingerprint.looks else VOTING_QUALITY)


def _usable(fingerprint: Fingerprint) -> tuple[Bytes, NDArray[np.uint32], Bytes]:
    looks = fingerprint.looks
    is_usable = usable_samples(fingerprint)
    samples = np.flatnonzero(is_usable).astype(np.uint32)
    hashes, views = fingerprint.hashes[is_usable], np.full(len(samples), View.FRAME, np.uint8)
    if looks is None:
        return hashes, samples, views
    samples = np.concatenate([samples, looks.view_samples])
    order = np.argsort(samples, kind="stable")
    order = order[is_usable[samples[order]]]
    hashes, views = np.concatenate([hashes, looks.view_hashes]), np.concatenate([views, looks.view_kinds])
    order = order[np.bitwise_count(hashes).sum(axis=1)[order] >= _FEWEST_BITS]
    return hashes[order], samples[order], views[order]


def view_rows(fingerprints: Sequence[tuple[int, Fingerprint]]) -> ViewRows:
    """The rows of one or more videos, each given with its ID, in rising order of that."""
    hashes, samples, views = zip(*(_usable(fingerprint) for _, fingerprint in fingerprints), strict=True)
    times = np.concatenate(
        [fingerprint.times[used] for (_, fingerprint), used in zip(fingerprints, samples, strict=True)]
    )
    owners = np.repeat(np.array([video for video, _ in fingerprints], np.uint32), [len(used) for used in samples])
    return _thinned(as_rows(np.concatenate(hashes), times, owners), np.concatenate(samples), np.concatenate(views))


def frame_rows(together: Fingerprint, owners: NDArray[np.uint32]) -> ViewRows:
    """The rows of imported videos that are laid end to end, with the owner of each sample."""
    hashes, samples, views = _usable(together)
    return _thinned(as_rows(hashes, together.times[samples], owners[samples]), samples, views)


def _thinned(rows: Rows, samples: NDArray[np.uint32], views: Bytes) -> ViewRows:
    return ViewRows(rows, samples, views).only(native.thin(rows, views, _STILL_BITS, STILL_SECONDS))
