"""The C library, with NumPy arrays for pointers. See native/provena.h."""

from dataclasses import dataclass
from itertools import count, takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from provena_desktop.index._native import ffi, lib

# The 16-bit parts of a hash. The index compares two hashes only if they share one. Fixed by the C library.
KEYS = 16
CANDIDATE = np.dtype([("query", "u4"), ("target", "u4"), ("slices", "i8")])  # signed, as SQLite stores it
TALLY = np.dtype([("votes", "u4"), ("a_row", "u4"), ("b_row", "u4"), ("distance", "u2"), ("flip", "u2"), ("_", "f4")])

KERNELS: dict[str, Any] = {
    ffi.string(kernel.name).decode(): kernel for kernel in takewhile(bool, map(lib.pv_kernel_at, count()))
}
FASTEST = next(iter(KERNELS))


@dataclass(frozen=True)
class Rows:
    """Hashes in the C library's layout, in order of owner and then of time."""

    planes: NDArray[np.uint64]
    times: NDArray[np.float32]
    owners: NDArray[np.uint32]

    def __len__(self) -> int:
        return len(self.times)

    def __getitem__(self, chosen: NDArray[Any] | slice) -> "Rows":
        places = np.arange(len(self))[chosen]  # `take` is several times as fast as indexing across planes
        return Rows(self.planes.take(places, axis=1), self.times.take(places), self.owners.take(places))


def _pointer(kind: str, array: NDArray[Any]) -> Any:
    return ffi.from_buffer(f"{kind}[]", array)


def _struct(rows: Rows) -> Any:
    """Valid for as long as `rows` lives."""
    arrays = _pointer("uint64_t", rows.planes), _pointer("float", rows.times), _pointer("uint32_t", rows.owners)
    return ffi.new("pv_rows *", (len(rows), *arrays))


def _checked(result: int) -> int:
    if result < 0:
        raise MemoryError
    return result


def move_bits(hashes: NDArray[np.uint8], moves: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """The planes of these hashes. `moves` has the four words for each of 32 bytes and each of its 256 values."""
    planes, given = np.empty((4, len(hashes)), np.uint64), _pointer("uint8_t", np.ascontiguousarray(hashes))
    lib.pv_move_bits(given, len(hashes), _pointer("uint64_t", moves), _pointer("uint64_t", planes))
    return planes


def sort_by_key(rows: Rows, key: int) -> NDArray[np.uint32]:
    order = np.empty(len(rows), np.uint32)
    _checked(lib.pv_sort_by_key(_struct(rows), key, _pointer("uint32_t", order)))
    return order


def join(
    queries: Rows,
    query_order: NDArray[np.uint32],
    targets: Rows,
    target_order: NDArray[np.uint32],
    key: int,
    radius: int,
    crowd: int,
    kernel: str = FASTEST,
) -> NDArray[Any]:
    found = ffi.new("pv_candidate **")
    sides = _struct(queries), _pointer("uint32_t", query_order), _struct(targets), _pointer("uint32_t", target_order)
    return _taken(_checked(lib.pv_join(KERNELS[kernel], *sides, key, radius, crowd, found)), found)


def sweep(queries: Rows, targets: Rows, radius: int, kernel: str = FASTEST) -> NDArray[Any]:
    found = ffi.new("pv_candidate **")
    return _taken(_checked(lib.pv_sweep(KERNELS[kernel], _struct(queries), _struct(targets), radius, found)), found)


def _taken(length: int, found: Any) -> NDArray[Any]:
    candidates = np.frombuffer(ffi.buffer(found[0], length * CANDIDATE.itemsize)[:] if length else b"", CANDIDATE)
    lib.pv_free(found[0])
    return candidates


def vote(
    a: Rows,
    voters: range,
    b: Rows,
    radius: int,
    shifts: tuple[float, float, float],
    slack: float,
    flips: bool = False,
    kernel: str = FASTEST,
) -> NDArray[Any]:
    """A tally for each shift (b's time minus a's) in `shifts`: the lowest, the highest and the step."""
    lowest, highest, step = shifts
    board = np.empty(int((highest - lowest) / step) + 2, TALLY)
    rules = radius, 4 if flips else 1, lowest, step, round(slack / step)
    sides = _struct(a), voters.start, voters.stop, _struct(b)
    _checked(lib.pv_vote(KERNELS[kernel], *sides, *rules, _pointer("pv_tally", board), len(board)))
    return board


def nearest(a: Rows, b: Rows, shift: float, reach: float, most: int) -> tuple[NDArray[np.uint32], NDArray[np.uint16]]:
    """For each row of `a`, the closest row of `b` within `reach` seconds of `shift`, and their distance or 65535."""
    rows, distances = np.empty(len(a), np.uint32), np.empty(len(a), np.uint16)
    results = _pointer("uint32_t", rows), _pointer("uint16_t", distances)
    lib.pv_nearest(_struct(a), _struct(b), shift, reach, most, *results)
    return rows, distances


def thin(rows: Rows, views: NDArray[np.uint8], radius: int, gap: float) -> NDArray[np.bool_]:
    kept = np.empty(len(rows), np.bool_)
    lib.pv_thin(_struct(rows), _pointer("uint8_t", views), radius, gap, _pointer("uint8_t", kept))
    return kept
