"""Playing two files at the same loudness, so that the louder does not pass for the better."""

from collections.abc import Sequence
from contextlib import closing
from functools import partial

import numpy as np
from PySide6.QtCore import QObject

from provena_desktop.media.recordings.soundtrack import RATE, loudness
from provena_desktop.model.spans import Span, total
from provena_desktop.ui.footage.viewer.player import Player
from provena_desktop.ui.footage.viewer.track import Track
from provena_desktop.ui.state.open_files import YieldingSoundtrack
from provena_desktop.ui.state.tasks import Latest, Pool

# How many stretches of each file are measured, and their seconds. More is truer of a long file, and slower.
_EXCERPTS, _SECONDS = 8, 2.0


class Balance(QObject):
    """Measures the player's two sides, and turns the louder down. Turning the other up could clip it."""

    def __init__(self, parent: QObject, player: Player) -> None:
        super().__init__(parent)
        self._player, self._pool = player, Pool(self, "loudness")
        self._answers = Latest(self._pool, self)
        self._tracks: Sequence[Track] = ()
        self._is_wanted = True
        self.difference: float | None = None
        """Decibels by which B is the louder, where they match."""
        player.changed.connect(self._follow)

    def set_wanted(self, is_wanted: bool) -> None:
        self._is_wanted = is_wanted
        self._take(self.difference)

    def close(self) -> None:
        self._answers.forget()
        self._pool.close()

    def _follow(self) -> None:
        if (tracks := self._player.tracks) != self._tracks:
            self._tracks = tracks
            self._answers.forget()
            self._take(None)
            if len(tracks) == 2 and all(track.can_be_heard for track in tracks):
                # The viewer says why a file cannot be read.
                self._answers.run(partial(_difference, tracks, self._player.shared), self._take, lambda _: None)

    def _take(self, difference: float | None) -> None:
        self.difference = difference
        ratio = 10 ** (difference / 20) if difference and self._is_wanted else 1.0
        self._player.set_gains(min(ratio, 1.0), min(1 / ratio, 1.0))


def _difference(tracks: Sequence[Track], shared: Sequence[Span]) -> float | None:
    a, b = (_loudness(track, shared or [piece.ruler for piece in track.pieces]) for track in tracks)
    return None if a is None or b is None else b - a


def _loudness(track: Track, spans: Sequence[Span]) -> float | None:
    excerpts = []
    with closing(YieldingSoundtrack(track.file.path, track.facts)) as sound:
        for excerpt in _spread_over(spans):
            if piece := track.piece_at(excerpt.middle):
                start, end = (round(max(piece.own_time(time), 0) * RATE) for time in excerpt)
                excerpts.append(sound.read(start, end - start))
    return loudness(np.concatenate(excerpts)) if sum(map(len, excerpts)) else None


def _spread_over(spans: Sequence[Span]) -> list[Span]:
    longest = sorted(sorted(spans, key=lambda span: -span.seconds)[:_EXCERPTS])
    step = max(total(longest) / _EXCERPTS, _SECONDS)
    starts = ((float(start), span.end) for span in longest for start in np.arange(span.start, span.end, step))
    return [Span(start, min(start + _SECONDS, end)) for start, end in starts]
