"""The hashes of a video that go into the index."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from provena_desktop.index.crowd import SLICES
from provena_desktop.index.native import Rows
from provena_desktop.index.rows import as_rows
from provena_desktop.index.segments import concatenated
from provena_desktop.kinds.video.align.rows import ViewRows, frame_rows, view_rows
from provena_desktop.kinds.video.fingerprint.fingerprint import Fingerprint
from provena_desktop.kinds.video.fingerprint.rhythm import hash_rhythm
from provena_desktop.kinds.video.fingerprint.views import View
from provena_desktop.model.content import Packed


def index_rows(fingerprints: Sequence[tuple[int, Fingerprint]]) -> Rows:
    """The index's rows for videos that are given with their serials, in rising order."""
    serials = np.array([serial for serial, _ in fingerprints])
    ends = np.array([fingerprint.times[-1] if len(fingerprint.times) else 0 for _, fingerprint in fingerprints])
    with_insets = [(serial, each) for serial, own in fingerprints for each in (own, *map(own.of_inset, own.insets))]
    rows = concatenated([_sliced(each, serials, ends) for each in (view_rows(with_insets), _rhythms(fingerprints))])
    return rows[np.argsort(rows.owners, kind="stable")]


def _rhythms(fingerprints: Sequence[tuple[int, Fingerprint]]) -> ViewRows:
    """A row for each video's rhythm, which must agree as closely as a landmark."""
    known = {serial: rhythm for serial, own in fingerprints if (rhythm := hash_rhythm(own)) is not None}
    hashes, firsts = np.array(list(known.values()), np.uint8).reshape(-1, 32), np.zeros(len(known), np.uint32)
    rows = as_rows(hashes, firsts.astype(np.float32), np.array(list(known), np.uint32))
    return ViewRows(rows, firsts, np.full(len(known), View.LANDMARK, np.uint8))


def packed_rows(fingerprints: Sequence[tuple[int, Packed]]) -> Rows:
    """`index_rows` for packed fingerprints. Imported videos come by the million, so they are unpacked together."""
    numbers, packed = zip(*fingerprints, strict=True)
    if any(each.features for each in packed):
        return index_rows([(serial, Fingerprint.unpack(each)) for serial, each in fingerprints])
    times, hashes, quality, *_ = zip(*packed, strict=True)
    together = Fingerprint.unpack(Packed(b"".join(times), b"".join(hashes), b"".join(quality)))
    serials, counts = np.array(numbers, np.uint32), np.array(list(map(len, quality)))
    ends = np.append(np.float32(0), together.times)[counts.cumsum()]
    return _sliced(frame_rows(together, serials.repeat(counts)), serials, ends)


def _sliced(viewed: ViewRows, serials: NDArray[Any], ends: NDArray[Any]) -> Rows:
    rows, _, views = viewed
    slices = rows.times * SLICES / (ends[serials.searchsorted(rows.owners)] + 0.25)
    # Any two round spots look somewhat alike, so landmarks must agree twice as closely, or most videos would be
    # compared with most. An inverted word keeps them from meeting other views, which have the full radius.
    is_landmark = views >= View.LANDMARK
    rows.planes[3, is_landmark] = ~rows.planes[3, is_landmark]
    return Rows(rows.planes, (slices.clip(0, SLICES - 1) + SLICES * is_landmark).astype(np.float32), rows.owners)
