"""Capitals and digits drawn on a picture, with no need of a font."""

from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from provena_desktop.media.picture import Pixels

# Each stroke is a run of points on a grid that is 4 across and 6 down; a point is two digits.
_RING = "103041453616050110"
_STROKES = {
    "A": "062046 1434", "B": "06003041423303 3344453606", "C": "4130100105163645", "D": "00304145360600",
    "E": "40000646 0333", "F": "400006 0333", "G": "41301001051636454323", "H": "0006 4046 0343",
    "I": "1030 2026 1636", "J": "4045361605", "K": "0006 4004 1346", "L": "000646", "M": "0600244046",
    "N": "06004640", "O": _RING, "P": "06003041423303", "Q": f"{_RING} 2446", "R": "06003041423303 2346",
    "S": "413010010213334445361605", "T": "0040 2026", "U": "000516364540", "V": "002640", "W": "0016223640",
    "X": "0046 4006", "Y": "002340 2326", "Z": "00400646", "0": f"{_RING} 4105", "1": "112026 1636",
    "2": "01103041420646", "3": "01103041423323 334445361605", "4": "36300444", "5": "400003334445361605",
    "6": "30100105163645443303", "7": "004016", "8": "103041423313020110 1304051636454433",
    "9": "16364541301001021343", " ": "",
}  # fmt: skip
_ADVANCE = 6


@lru_cache(maxsize=16)
def _ink(text: str, width: int, height: int, across: float, down: float, size: float) -> NDArray[np.float32]:
    unit = size * height / 6
    ink = np.zeros((height, width), np.float32)
    x = ((np.arange(width) + 0.5 - across * width) / unit + len(text) * _ADVANCE / 2 - 1)[None]
    y = (np.arange(height) + 0.5 - down * height) / unit + 3
    rows = (y > -2) & (y < 8)
    places = x + 1j * y[rows, None]
    for number, letter in enumerate(text.upper()):
        for stroke in _STROKES[letter].split():
            points = [
                complex(int(a) + number * _ADVANCE, int(b)) for a, b in zip(stroke[::2], stroke[1::2], strict=True)
            ]
            for start, end in pairwise(points):
                nearest = start + ((places - start) / (end - start)).real.clip(0, 1) * (end - start)
                ink[rows] = np.maximum(ink[rows], (0.5 - np.abs(places - nearest)) * unit + 0.5)
    return ink.clip(0, 1)


def lettered(
    pixels: Pixels, text: str, across: float = 0.5, down: float = 0.5, size: float = 0.06, band: bool = True
) -> Pixels:
    """The picture with white text, on a dark band or not. Its centre and height are in shares of the frame."""
    height, width = pixels.shape[:2]
    rows = slice(max(round((down - size) * height), 0), round((down + size) * height))
    ink = _ink(text, width, height, across, down, size)[rows, :, None]
    result = pixels.copy()
    result[rows] = pixels[rows] * (0.3 if band else 1.0) * (1 - ink) + 255 * ink
    return result
