"""The index: which earlier contents share a hash with new ones. It lies on disk in segments that never change."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from provena_desktop.index import native
from provena_desktop.index.native import KEYS, Rows
from provena_desktop.index.rows import PROPOSING_RADIUS, transposed
from provena_desktop.index.saving import save_as_one_array
from provena_desktop.model.inventory import CROWD

# The most contents that one row may propose. It must be enough to tell a crowd; higher values only add work.
_MOST_FOR_A_ROW = CROWD + 28
_NO_LIMIT = 2**32 - 1
# Rows from which a segment's sort orders are stored. Fewer are sorted in milliseconds, which saves two thirds of the
# disk. Higher values trade time for disk.
_ROWS_WORTH_ORDERS = 250_000
# Query rows that between them visit most of a segment. Lower values read a whole segment for a few new contents.
_QUERIES_WORTH_READING = 100_000


class Segment(NamedTuple):
    """The rows of some contents, owned by their serial numbers. A row's time is its slice of the content."""

    rows: Rows
    orders: Callable[[int], NDArray[np.uint32]] | None = None

    def order(self, key: int) -> NDArray[np.uint32]:
        return native.sort_by_key(self.rows, key) if self.orders is None else self.orders(key)


def concatenated(parts: Sequence[Rows]) -> Rows:
    return Rows(
        np.concatenate([np.empty((4, 0), np.uint64), *(part.planes for part in parts)], axis=1),
        np.concatenate([np.empty(0, np.float32), *(part.times for part in parts)]),
        np.concatenate([np.empty(0, np.uint32), *(part.owners for part in parts)]),
    )


def sorted_segment(rows: Rows, threads: int) -> Segment:
    with ThreadPoolExecutor(threads) as pool:
        return Segment(rows, list(pool.map(lambda key: native.sort_by_key(rows, key), range(KEYS))).__getitem__)


def save(segment: Segment, path: Path) -> None:
    """One array of 32-bit columns: eight of hash, the owners, and the sixteen orders if they are worth storing."""
    rows = segment.rows
    orders = [segment.order(key) for key in range(KEYS)] if len(rows) >= _ROWS_WORTH_ORDERS else []
    save_as_one_array(path, [rows.planes, rows.owners, *orders], np.uint32, (9 + len(orders), len(rows)))


def load(path: Path, queries: int = 0) -> Segment:
    """The segment in a file, mapped into memory. Raises `OSError` or `ValueError` if it is lost or cut short.

    For many `queries` it is read instead. NumPy keeps the hashes in large pages, which are quicker to jump about in,
    and each order takes memory only while it is in use.
    """
    mapped = np.lib.format.open_memmap(path, "r")
    width, length = mapped.shape

    def columns(first: int, count: int = 1) -> NDArray[np.uint32]:
        if queries >= _QUERIES_WORTH_READING:
            with suppress(OSError):  # the map outlasts a file that has been deleted since
                return np.fromfile(path, np.uint32, count * length, offset=mapped.offset + 4 * first * length)
        return np.asarray(mapped[first : first + count]).reshape(-1)

    # Only a query's times are ever read.
    rows = Rows(columns(0, 8).view(np.uint64).reshape(4, -1), np.zeros(length, np.float32), columns(8))
    return Segment(rows, (lambda key: columns(9 + key)) if width > 9 else None)


def find_candidates(
    queries: Segment,
    target: Segment,
    may_turn: bool,
    threads: int,
    on_step: Callable[[], None],
    exhaustive: bool = False,
) -> NDArray[Any]:
    """Each pair of a query and an earlier content that share a hash, with the query's slices in which they do."""
    turns = [queries, sorted_segment(transposed(queries.rows), threads)] if may_turn else [queries]

    def probe(asking: Segment, key: int) -> NDArray[Any]:
        on_step()
        if exhaustive:
            return native.sweep(asking.rows[np.arange(key, len(asking.rows), KEYS)], target.rows, PROPOSING_RADIUS)
        sides = asking.rows, asking.order(key), target.rows, target.order(key)
        return native.join(*sides, key, PROPOSING_RADIUS, _MOST_FOR_A_ROW)

    with ThreadPoolExecutor(threads) as pool:
        return merged([merged(list(pool.map(partial(probe, asking), range(KEYS)))) for asking in turns])


def search(clip: Rows, targets: Sequence[Segment], may_turn: bool, threads: int) -> list[int]:
    """The serial of every content that shares a hash with a clip, however many they are."""
    turns = [clip, transposed(clip)] if may_turn else [clip]

    def probe(key: int) -> list[int]:
        asking = [(rows, native.sort_by_key(rows, key)) for rows in turns]
        found = []
        for target in targets:
            order = target.order(key)
            found += [native.join(*side, target.rows, order, key, PROPOSING_RADIUS, _NO_LIMIT) for side in asking]
        return list(np.concatenate(found)["target"].tolist())

    with ThreadPoolExecutor(threads) as pool:
        return [serial for serials in pool.map(probe, range(KEYS)) for serial in serials]


def join_rows(queries: Rows, targets: Rows, may_turn: bool) -> NDArray[Any]:
    """`find_candidates` on a cluster's worker, to which bare rows are quicker to send than their orders."""
    return find_candidates(sorted_segment(queries, 1), Segment(targets), may_turn, 1, lambda: None)


def merged(parts: Sequence[NDArray[Any]]) -> NDArray[Any]:
    """The candidates of all the parts, with each pair once and its slices combined."""
    every = np.concatenate(parts)
    pairs = every["query"].astype(np.uint64) << 32 | every["target"]
    order = pairs.argsort()
    firsts = np.flatnonzero(np.diff(pairs[order], prepend=np.uint64(0)))
    found: NDArray[Any] = every[order[firsts]]
    found["slices"] = np.bitwise_or.reduceat(every["slices"][order], firsts)
    return found
