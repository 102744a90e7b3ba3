"""Decoding one side's sound ahead of the playhead."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QObject

from provena_desktop.media.recordings.soundtrack import CHANNELS, RATE, Samples
from provena_desktop.ui.footage.viewer.track import Track
from provena_desktop.ui.state.open_files import YieldingSoundtrack
from provena_desktop.ui.state.tasks import Pool

# Seconds of sound that are held. With more, a longer loop plays from memory.
_MOST_HELD = 16


class Reel(QObject):
    """The seconds of one file's sound that are about to be heard. One that cannot be decoded is silent."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.pool = Pool(self, "sound")
        self.track: Track | None = None
        self._seconds: dict[int, Samples] = {}
        self._open: YieldingSoundtrack | None = None  # touched only by the pool's thread

    def load(self, track: Track | None) -> None:
        """Closes the file that it had, which some systems cannot move while it is open."""
        if track != self.track:
            self.track, self._seconds = track, {}
            self.pool.run(self._close_file)

    def want(self, seconds: Sequence[int]) -> None:
        """Starts on the first of these that it lacks, unless it is busy."""
        missing = next((second for second in seconds if second not in self._seconds), None)
        if (track := self.track) and missing is not None and self.pool.is_idle:
            add = partial(self._add, self._seconds, missing, seconds)
            # The viewer says why a file cannot be read.
            self.pool.run(partial(self._decode, track, missing), add, lambda _: add(_silence()))

    def samples(self, start: int, count: int) -> Samples | None:
        """None until they are decoded. `count` is at most a second's worth."""
        second, skipped = divmod(start, RATE)
        needed = range(second, (start + count - 1) // RATE + 1)
        if not all(each in self._seconds for each in needed):
            return None
        head = self._seconds[second][skipped : skipped + count]
        return np.concatenate([head, self._seconds[needed[-1]][: count - len(head)]])

    def close(self) -> None:
        self.load(None)
        self.pool.close()

    def _decode(self, track: Track, second: int) -> Samples:
        if self._open is None:
            self._open = YieldingSoundtrack(track.file.path, track.facts)
        return self._open.read(second * RATE, RATE, lambda: self.track is not track)

    def _add(self, held: dict[int, Samples], second: int, wanted: Sequence[int], samples: Samples) -> None:
        held[second] = samples
        for spare in [each for each in held if each not in wanted][: max(len(held) - _MOST_HELD, 0)]:
            del held[spare]

    def _close_file(self) -> None:
        if self._open is not None:
            self._open.close()
            self._open = None


def _silence() -> Samples:
    return np.zeros((RATE, CHANNELS), np.float32)
