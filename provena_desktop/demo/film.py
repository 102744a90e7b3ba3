"""Cutting made-up footage and music together into a file."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from provena_desktop.media.picture import Pixels
from provena_desktop.media.writer import SOUND_RATE, Encoding, write_video

Footage = Callable[[float, int, int], Pixels]
"""The RGB picture at a time, a width and a height."""

Edit = Callable[[Pixels, float], Pixels]
"""Changes a picture, given the seconds since its piece began."""

_NOTES = 4096
_SCALE = np.array([0, 2, 4, 7, 9, 12, 14, 16, 19, 21, 24, 28])


class Piece(NamedTuple):
    """`seconds` of a film, which show the footage from its time `start` on."""

    footage: Footage
    seconds: float
    start: float = 0.0
    speed: float = 1.0
    edit: Edit | None = None
    tunes: Sequence[int] = ()
    """The seed of each sound track's music."""


def write_film(path: Path, pieces: Sequence[Piece], size: tuple[int, int], encoding: Encoding) -> None:
    tracks = [
        np.concatenate([_sound(piece, track) for piece in pieces])
        for track in range(max(len(piece.tunes) for piece in pieces))
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    write_video(path, _pictures(pieces, size, float(encoding.rate)), encoding, tracks)


def _pictures(pieces: Sequence[Piece], size: tuple[int, int], rate: float) -> Iterator[Pixels]:
    for piece in pieces:
        for number in range(round(piece.seconds * rate)):
            pixels = piece.footage(piece.start + piece.speed * number / rate, *size)
            yield piece.edit(pixels, number / rate) if piece.edit else pixels


def _sound(piece: Piece, track: int) -> NDArray[np.float32]:
    times = piece.start + piece.speed * np.arange(round(piece.seconds * SOUND_RATE)) / SOUND_RATE
    if track >= len(piece.tunes):
        return np.zeros(len(times), np.float32)
    random = np.random.default_rng([piece.tunes[track], 4])
    lengths = random.choice([1, 1, 2, 3], _NOTES) * random.uniform(0.15, 0.21)
    pitches = random.uniform(150, 260) * 2 ** (random.choice(_SCALE, _NOTES) / 12)
    volumes = random.uniform(0.08, 0.25, _NOTES)
    starts = np.cumsum(lengths) - lengths
    times %= starts[-1]
    note = np.searchsorted(starts, times, "right") - 1
    age = (times - starts[note]).astype(np.float32)
    angle = (2 * np.pi * pitches[note] * age).astype(np.float32)
    envelope = volumes[note] * np.minimum(np.minimum(age, lengths[note] - age) * 100, 1) * np.exp(-5 * age)
    return np.asarray(envelope * (np.sin(angle) + 0.4 * np.sin(2 * angle) + 0.2 * np.sin(3 * angle)), np.float32)
