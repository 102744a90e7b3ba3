"""Giving an MP4's tracks edit lists of any sort, which no muxer here would write."""

import struct
from typing import NamedTuple

_PARENTS = (b"moov", b"trak", b"mdia")


class Edit(NamedTuple):
    """`seconds` of the film show a track from its second `start` on. With no `start`, they are empty."""

    seconds: float
    start: float | None = None
    rate: float = 1.0


def with_edits(source, target, pictures=None, sound=None):
    """Copies an MP4 whose index comes last. A track that is given no edits keeps its own."""
    top = _boxes(source.read_bytes())
    movie = dict(top)[b"moov"]
    scale = _number(dict(movie)[b"mvhd"], 12)
    for track in (held for code, held in movie if code == b"trak"):
        media = dict(dict(track)[b"mdia"])
        if edits := pictures if media[b"hdlr"][8:12] == b"vide" else sound:
            place = [code for code, _ in track].index(b"edts")
            first, ticks = _number(track[place][1], 20), _number(media[b"mdhd"], 12)
            entries = b"".join(
                struct.pack(
                    ">Iii",
                    round(seconds * scale),
                    -1 if start is None else first + round(start * ticks),
                    round(rate * 65536),
                )
                for seconds, start, rate in edits
            )
            track[place] = b"edts", _joined([(b"elst", struct.pack(">II", 0, len(edits)) + entries)])
    target.write_bytes(_joined(top))
    return target


def _number(data, place):
    return int.from_bytes(data[place : place + 4])


def _boxes(data):
    found = []
    while data:
        size, code = _number(data, 0), data[4:8]
        found.append((code, _boxes(data[8:size]) if code in _PARENTS else data[8:size]))
        data = data[size:]
    return found


def _joined(boxes):
    held = ((code, _joined(inner) if code in _PARENTS else inner) for code, inner in boxes)
    return b"".join((len(data) + 8).to_bytes(4) + code + data for code, data in held)
