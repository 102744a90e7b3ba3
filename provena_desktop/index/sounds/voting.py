"""Proposing pairs of sounds: keys that two share vote for the shift between them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from provena_desktop.index.crowd import SLICES
from provena_desktop.index.sounds.landmarks import ASKED, Landmarks, Words, keys_in_runs
from provena_desktop.index.sounds.table import (
    GAP,
    TICKS_A_PLACE,
    Longs,
    Table,
    are_quads,
    look_up,
    low_halves,
    sorted_rows,
)

# Places by which the shifts of a match's triplets may differ, and those of its quads, which drift at another speed.
# Higher values gather more votes, by chance too.
_SPREADS = np.array([2, 40])
# Votes that propose a pair, and the rows in the index from which one more is needed, since chance gives more.
_FEWEST_VOTES = 4
_ROWS_FOR_ANOTHER_VOTE = 3_000_000, 30_000_000
# Keys that are looked up together. More are quicker in a large index, and take more memory.
_KEYS_AT_ONCE = 500_000
# A vote is one number. From the top: the query's piece, whether it is a quad's, the shift, and the place in the piece.
_PLACE_BITS = GAP.bit_length() - 1
_SHIFT_BITS = 32


class Proposal(NamedTuple):
    """A sound, and an earlier one that it may match."""

    query: int
    target: int
    votes: int
    slices: int
    """A bit for each of the query's `SLICES` that votes, signed as SQLite stores it."""


class _Batch(NamedTuple):
    """Keys to look up. Votes are counted in each *piece* of a query, of `GAP` places or half a minute."""

    keys: list[Words]
    places: list[Longs]
    """Counted through all the pieces."""
    pieces: list[tuple[int, int, int]]
    """For each: its sound's serial, its first place in that sound, and that sound's places."""


def propose(
    queries: Iterable[tuple[int, Landmarks]], tables: Sequence[Table], on_step: Callable[[], None] = lambda: None
) -> list[Proposal]:
    """Each pair of a query, given with its serial, and a sound of a lower serial whose keys agree on a shift."""
    rows = sum(map(len, tables))
    needed = _FEWEST_VOTES + sum(rows >= many for many in _ROWS_FOR_ANOTHER_VOTE)
    votes: dict[tuple[int, int], int] = defaultdict(int)
    slices: dict[tuple[int, int], int] = defaultdict(int)
    for batch in _batches(queries):
        asked = sorted_rows(np.concatenate(batch.keys), np.concatenate(batch.places))
        for table in tables:
            on_step()
            for query, target, count, bits in _count(asked, np.array(batch.pieces), table, needed):
                votes[query, target] += count
                slices[query, target] |= bits
    return [Proposal(*pair, votes[pair], slices[pair]) for pair in sorted(votes)]


def _batches(queries: Iterable[tuple[int, Landmarks]]) -> Iterator[_Batch]:
    batch, size = _Batch([], [], []), 0
    for serial, landmarks in queries:
        places = landmarks.ticks.astype(np.int64) // TICKS_A_PLACE
        for keys, anchors in keys_in_runs(landmarks, ASKED):
            if len(keys):
                own = places[anchors]
                first = int(own.min())
                batch.keys.append(keys)
                batch.places.append(own + (GAP * len(batch.pieces) - first))
                batch.pieces.extend((serial, at, int(places[-1]) + 1) for at in range(first, own.max() + 1, GAP))
                size += len(keys)
            if size >= _KEYS_AT_ONCE or len(batch.pieces) >= _KEYS_AT_ONCE:
                yield batch
                batch, size = _Batch([], [], []), 0
    if size:
        yield batch


def _count(asked: NDArray[np.uint64], pieces: Longs, table: Table, needed: int) -> Iterable[tuple[int, int, int, int]]:
    """Query, target, votes and slices, for the pairs that have enough votes at one shift."""
    serials, starts, lengths = pieces.T
    asking, places = look_up(table.rows, asked)
    own_starts = np.append(0, table.ends)[table.serials.searchsorted(serials)]
    earlier = np.flatnonzero(places < own_starts[low_halves(asking) >> _PLACE_BITS])
    asking, places = asking[earlier], places[earlier]
    piece, within = low_halves(asking) >> _PLACE_BITS, low_halves(asking) & (GAP - 1)
    ballots = ((piece << 1 | are_quads(asking)) << _SHIFT_BITS | places - within) << _PLACE_BITS | within
    ballots = distinct(ballots)  # the groups of one landmark are one witness
    shifts = ballots >> _PLACE_BITS
    ballots = ballots[in_agreement(shifts, _SPREADS[shifts >> _SHIFT_BITS & 1], needed)]

    piece, within = ballots >> (_PLACE_BITS + _SHIFT_BITS + 1), ballots & (GAP - 1)
    owners = table.ends.searchsorted((ballots >> _PLACE_BITS & (2**_SHIFT_BITS - 1)) + within, "right")
    bits = 1 << (starts[piece] + within) * SLICES // lengths[piece]
    pairs = piece * len(table.serials) + owners
    order = pairs.argsort()
    _, firsts, counts = np.unique(pairs[order], return_index=True, return_counts=True)
    columns = serials[piece[order[firsts]]], table.serials[owners[order[firsts]]], counts
    return zip(*(each.tolist() for each in (*columns, np.bitwise_or.reduceat(bits[order], firsts))), strict=True)


def distinct(values: Longs) -> Longs:
    """In rising order. Sorting is many times quicker than the hash table of `np.unique`."""
    values = np.sort(values)
    return values[np.diff(values, prepend=values[:1] - 1) > 0]


def in_agreement(shifts: Longs, spreads: Longs, needed: int) -> NDArray[np.bool_]:
    """Which of some sorted shifts are among `needed` that lie within the first one's spread."""
    last = needed - 1
    firsts = np.flatnonzero(shifts[last:] - shifts[:-last] <= spreads[:-last])
    agrees = np.zeros(len(shifts), bool)
    for step in range(needed):
        agrees[firsts + step] = True
    return agrees
