"""The media data of an MP4 file that no player shows: footage that an edit list hides, and what is in no track."""

from array import array
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from provena_desktop.media.parts.opening import open_with
from provena_desktop.media.parts.raw import Range, RawFile
from provena_desktop.model.messages import Message
from provena_desktop.model.parts import Part

# Seconds at each end of a track that encoders and cutters leave unplayed. Higher values overlook a hidden moment.
_SLACK = 0.3
# Bytes that QuickTime leaves between packets, as the headers of two empty boxes.
_SPACER = 16


class Played:
    """Where in the file the packets lie that a player uses."""

    def __init__(self) -> None:
        self._edges = array("q", (0, 0))

    def add(self, start: int, size: int) -> None:
        if self._edges[-1] == start:
            self._edges[-1] += size
        else:
            self._edges.extend((start, start + size))

    def _runs(self) -> tuple[np.ndarray, np.ndarray]:
        """The starts in order, and for each the furthest end so far."""
        pairs = np.array(self._edges, np.int64).reshape(-1, 2)
        pairs = pairs[np.argsort(pairs[:, 0], kind="stable")]
        return pairs[:, 0], np.maximum.accumulate(pairs[:, 1])

    def covers(self, places: np.ndarray) -> np.ndarray:
        starts, ends = self._runs()
        return np.asarray(ends[np.searchsorted(starts, places, "right") - 1] > places)

    def gaps(self, raw: RawFile, media: list[Range]) -> Iterator[Range]:
        starts, ends = self._runs()
        starts = np.append(starts[1:], raw.size)
        is_open = starts > ends
        lows, highs = ends[is_open], starts[is_open]
        for first, last in media:
            for index in range(np.searchsorted(highs, first, "right"), np.searchsorted(lows, last)):
                start, end = max(first, int(lows[index])), min(last, int(highs[index]))
                is_spacer = end - start <= _SPACER and raw.read(end - 4, end) in (b"mdat", b"wide")
                if not is_spacer and not raw.is_blank(start, end):
                    yield start, end


def unplayed_parts(
    path: Path, raw: RawFile, media: list[Range], played: Played, run_up: float, layout: set[int]
) -> list[Part]:
    """`run_up` is the seconds from the first key frame to the first picture shown. `layout` has the streams that
    carry nothing of their own."""
    if not any(played.gaps(raw, media)):
        return []
    with open_with(path, ignore_editlist="1", skip_frame="all") as container:
        for stream in container.streams:
            raw.on_progress()
            entries = ((entry.pos, entry.size, entry.timestamp) for entry in stream.index_entries)
            table: np.ndarray = np.fromiter(entries, np.dtype((np.int64, 3)))
            times = table[:, 2] * float(stream.time_base or 0)
            is_excused = np.full(len(table), stream.index in layout)
            if len(shown := times[played.covers(table[:, 0])]):
                first, last = shown.min(), shown.max()  # in decoding order, where unplayed frames mix with the rest
                is_excused |= (times >= first - run_up - _SLACK) & (times <= first + _SLACK)
                is_excused |= (times >= last - _SLACK) & (times <= last + _SLACK)
            for start, size, _ in table[is_excused].tolist():
                played.add(start, size)
    if not any(played.gaps(raw, media)):
        return []
    return [raw.joined(Message("hidden footage or data"), played.gaps(raw, media))]
