"""Reading a short run of consecutive pictures from each file, at the same moment of a match."""

from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from provena_desktop.kinds.video.verify.generation.tiles import Cutter, cutters
from provena_desktop.kinds.video.verify.grids import Floats
from provena_desktop.media.coding import Coding, CodingReader
from provena_desktop.media.picture import Picture
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.match import Match

Coded = Iterator[tuple[Picture, Coding]]

# The pictures in a run, of the file that has fewer. More are steadier, and slower.
_PICTURES = 64
# The most pictures of the other file for each of those. A file that has more gives a shorter run.
_MOST_DENSER = 2.5
# The most pictures that are decoded to reach a run. Higher values reach further from a key frame, and are slower.
_LONGEST_RUN_UP = 900
# Seconds before a run at which seeks aim in turn, since a container with no index may land late.
_AIMS = (0.0, 2.0, 12.0)


class Run(NamedTuple):
    """Consecutive pictures of one file."""

    times: NDArray[np.float64]
    """In the seconds of the match's side `a`."""
    tiles: Floats
    """By picture, tile, row and column."""
    codings: list[Coding]


def read_runs(
    paths: tuple[Path, Path], match: Match, start: float, rates: tuple[float, float], on_progress: Callable[[], None]
) -> tuple[Run, Run] | None:
    """A run of each file from `start`, in `a`'s seconds, or None if there is none within reach."""
    end = min(start + _PICTURES / max(min(rates[0], rates[1] / match.speed), 0.01), match.a.span.end)
    with CodingReader(paths[0]) as a_reader, CodingReader(paths[1]) as b_reader:
        a, b = _from(a_reader, start, on_progress), _from(b_reader, match.time_in_b(start), on_progress)
        a_first, b_first = next(a, None), next(b, None)
        if a_first is None or b_first is None or not (both := cutters(a_first[0], b_first[0], match.framing)):
            return None
        a_run = _run(chain([a_first], a), both[0], float, end, on_progress)
        b_run = _run(chain([b_first], b), both[1], match.time_in_a, end, on_progress)
    return (a_run, b_run) if a_run.codings and b_run.codings else None


def _from(reader: CodingReader, time: float, on_progress: Callable[[], None]) -> Coded:
    """The pictures from the one that is shown at `time`, or none if it is out of reach."""
    coded = reader.coded_pictures()
    if (first := next(coded, None)) is None:
        raise Unreadable("no picture in it could be decoded")
    for aim in _AIMS if time > 1 else ():
        if not reader.seek(max(time - aim, 0.0)):
            break
        coded = reader.coded_pictures()
        if (first := next(coded, None)) is not None and first[0].time <= time + first[0].seconds:
            break
    if first is None or first[0].time > time + 1:
        return
    for picture, coding in islice(chain([first], coded), _LONGEST_RUN_UP):
        on_progress()
        if picture.time + picture.seconds / 2 > time:
            yield picture, coding
            yield from coded
            return


def _run(
    coded: Coded, cutter: Cutter, to_a: Callable[[float], float], end: float, on_progress: Callable[[], None]
) -> Run:
    times, tiles, codings = [], [], []
    for picture, coding in islice(coded, round(_PICTURES * _MOST_DENSER)):
        on_progress()
        if to_a(picture.time) >= end or (cut := cutter.cut(picture)) is None:
            break
        times.append(to_a(picture.time))
        tiles.append(cut)
        codings.append(coding)
    return Run(np.array(times), np.array(tiles, np.float32), codings)
