"""PDQ hashes in the bit order that the C library indexes, in which a flip or a turn of the picture is cheap."""

import numpy as np
from numpy.typing import NDArray

from provena_desktop.index.native import Rows, move_bits

PROPOSING_RADIUS = 56
"""Bits of 256 within which two hashes propose a pair. A wider one finds heavier edits, and compares more in vain."""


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


def as_rows(hashes: NDArray[np.uint8], times: NDArray[np.float32], owners: NDArray[np.uint32] | None = None) -> Rows:
    return Rows(move_bits(hashes, _FROM_PDQ), times, np.zeros(len(times), np.uint32) if owners is None else owners)


def transposed(rows: Rows) -> Rows:
    """The rows of the same pictures with their rows and columns swapped."""
    return Rows(move_bits(np.ascontiguousarray(rows.planes.T).view(np.uint8), _TRANSPOSED), rows.times, rows.owners)
