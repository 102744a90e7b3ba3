"""The stored keys of some sounds, sorted so that they can be looked up on disk."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from provena_desktop.index.saving import save_as_one_array
from provena_desktop.index.sounds.landmarks import STORED, Landmarks, Words, keys_in_runs
from provena_desktop.model.inventory import CROWD

ROWS_A_SECOND = 28
"""About how many rows, of 8 bytes, a second of sound makes."""
TICKS_A_PLACE = 8
GAP = 1024
"""Empty places before each sound, so that a shift of up to this many still tells which sound it is."""

# The most rows that one key may give. It must be enough to tell a crowd; higher values only add work.
_MOST_FOR_A_KEY = CROWD + 28
# The most rows that one sound keeps of a key in a few minutes. Higher values let a loop crowd out other sounds.
_MOST_REPEATS = 4
_SOUGHT_AT_ONCE = 1024
_LOW = np.uint64(0xFFFFFFFF)

Rows = NDArray[np.uint64]
Longs = NDArray[np.int64]


class Table:
    """Each row is a key and a *place*: a moment on one long timeline, on which the sounds lie in order of serial."""

    def __init__(self, rows: Rows, serials: Longs, ends: Longs) -> None:
        self.rows, self.serials, self.ends = rows, serials, ends

    def __len__(self) -> int:
        return len(self.rows)

    @classmethod
    def of(cls, sounds: Iterable[tuple[int, Landmarks]]) -> Self:
        """From sounds with their serials, in rising order."""
        parts, serials, ends = [np.empty(0, np.uint64)], [], [0]
        for serial, landmarks in sounds:
            places = landmarks.ticks.astype(np.int64) // TICKS_A_PLACE + ends[-1] + GAP
            parts += stored_rows(landmarks, places)
            serials.append(serial)
            ends.append(int(places.max(initial=ends[-1])) + GAP)
        rows = np.concatenate(parts)
        rows.sort()
        return cls(rows, np.array(serials, np.int64), np.array(ends[1:], np.int64))

    @classmethod
    def merged(cls, tables: Sequence["Table"], in_use: Collection[int] | None = None) -> Self:
        """One table for several, the oldest first. Given the serials `in_use`, it sheds the other sounds."""
        parts, serials, ends, start = [np.empty(0, np.uint64)], [np.empty(0, np.int64)], [np.empty(0, np.int64)], 0
        for table in tables:
            stays = np.isin(table.serials, table.serials if in_use is None else list(in_use))
            new_ends = start + np.cumsum(np.diff(table.ends, prepend=0) * stays)
            if stays.all():
                parts.append(table.rows + np.uint64(start))
            else:
                owners = table.ends.searchsorted(low_halves(table.rows), "right")
                parts.append((table.rows + (new_ends - table.ends).view(np.uint64)[owners])[stays[owners]])
            serials.append(table.serials[stays])
            ends.append(new_ends[stays])
            start = int(new_ends.max(initial=start))
        rows = np.concatenate(parts)
        rows.sort(kind="stable")  # which merges the sorted runs
        return cls(rows, np.concatenate(serials), np.concatenate(ends))

    def save(self, path: Path) -> None:
        """One array: the number of sounds, their serials, their ends, and the rows."""
        arrays: list[NDArray[Any]] = [np.array([len(self.serials)], np.int64), self.serials, self.ends, self.rows]
        path.parent.mkdir(exist_ok=True)
        save_as_one_array(path, arrays, self.rows.dtype, (sum(map(len, arrays)),))

    @classmethod
    def load(cls, path: Path) -> Self:
        """The table in a file, mapped into memory. Raises `OSError` or `ValueError` if it is lost or cut short."""
        whole = np.asarray(np.lib.format.open_memmap(path, "r"))
        if whole.dtype != np.uint64 or whole.ndim != 1 or not len(whole) or 2 * int(whole[0]) >= len(whole):
            raise ValueError("not a table of sounds")
        count = int(whole[0])
        serials, ends = whole[1 : 1 + 2 * count].astype(np.int64).reshape(2, count)
        return cls(whole[1 + 2 * count :], serials, ends)


def look_up(rows: Rows, asked: Rows) -> tuple[Rows, Longs]:
    """For each two `sorted_rows` that have the same key: the one that asks, and the value in the other."""
    if not len(rows):
        return asked[:0], np.empty(0, np.int64)
    firsts = _search(rows, asked & ~_LOW)
    is_known = (rows.take(firsts, mode="clip") ^ asked) <= _LOW
    asked, firsts = asked[is_known], firsts[is_known]
    counts = np.minimum(_search(rows, asked | _LOW) - firsts, _MOST_FOR_A_KEY)
    found = np.arange(counts.sum()) + np.repeat(firsts - (counts.cumsum() - counts), counts)
    return np.repeat(asked, counts), low_halves(rows[found])


def _search(rows: Rows, sought: Rows) -> Longs:
    """`searchsorted` for sorted values. It is far quicker in parts, whose rows fit the processor's cache."""
    if len(sought) <= _SOUGHT_AT_ONCE or len(rows) <= _SOUGHT_AT_ONCE:
        return rows.searchsorted(sought)
    edges = [*rows.searchsorted(sought[::_SOUGHT_AT_ONCE]).tolist(), len(rows)]
    parts = np.split(sought, range(_SOUGHT_AT_ONCE, len(sought), _SOUGHT_AT_ONCE))
    found = [
        first + rows[first:end].searchsorted(part) for (first, end), part in zip(pairwise(edges), parts, strict=True)
    ]
    return np.concatenate(found)


def stored_rows(landmarks: Landmarks, values: Longs) -> list[Rows]:
    """A sound's stored keys, each with the value given for its anchor. They are yet to be joined and sorted."""
    parts = [np.empty(0, np.uint64)]
    for keys, anchors in keys_in_runs(landmarks, STORED):
        rows = sorted_rows(keys, values[anchors])
        is_repeat = (rows[_MOST_REPEATS:] ^ rows[:-_MOST_REPEATS]) <= _LOW
        parts += [rows[:_MOST_REPEATS], rows[_MOST_REPEATS:][~is_repeat]]
    return parts


def sorted_rows(keys: Words, values: NDArray[np.integer[Any]]) -> Rows:
    rows: Rows = keys.astype(np.uint64) << np.uint64(32) | values.astype(np.uint64)
    rows.sort()
    return rows


def low_halves(rows: Rows) -> Longs:
    return (rows & _LOW).view(np.int64)


def are_quads(rows: Rows) -> Longs:
    """1 for each row with a quad's key, and 0 for a triplet's."""
    return (rows >> np.uint64(32)).view(np.int64) & 1
