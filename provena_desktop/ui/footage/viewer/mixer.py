"""One stream of sound from the two sides, which changes between them without a gap or a click."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from provena_desktop.media.recordings.soundtrack import CHANNELS, RATE, Samples
from provena_desktop.ui.footage.viewer.reel import Reel
from provena_desktop.ui.footage.viewer.track import Track

BLOCK = RATE // 50
"""Samples that are mixed at a time, and over which one side fades into the other."""

# Seconds of the ruler, from the mixer's place on, for which both sides are decoded. More rides out a slower disk.
_AHEAD = 0.0, 0.5, 1.0, 1.5, 2.0
# Samples by which a side may stray before it is faded back to its place. Fewer makes a side of another speed stutter.
_STRAY = RATE // 30
_FADE = np.linspace(0, 1, BLOCK, dtype=np.float32)[:, None]


@dataclass(slots=True)
class _Voice:
    side: int
    at: int
    """The next sample of its file."""
    level: float = 0.0


class Mixer:
    """Walks along the ruler at the pace of the side that leads. Each side plays at its own speed and pitch."""

    def __init__(self, reels: Sequence[Reel]) -> None:
        self._reels = reels
        self.time = 0.0
        """On the ruler, of the next block."""
        self.speed = 1.0
        """Seconds of the ruler to one of sound."""
        self._tracks: Sequence[Track | None] = (None, None)
        self._levels: Sequence[float] = (0.0, 0.0)
        self._leader = 0
        self._voices: list[_Voice] = []

    def choose(self, tracks: Sequence[Track | None], levels: Sequence[float], leader: int) -> None:
        """What each side is, and by how much its samples are multiplied."""
        self._tracks, self._levels, self._leader = tracks, levels, leader
        before = [reel.track for reel in self._reels]
        for reel, track in zip(self._reels, tracks, strict=True):
            reel.load(track if track and track.can_be_heard else None)
        self._voices = [voice for voice in self._voices if self._reels[voice.side].track is before[voice.side]]

    def next_block(self) -> Samples | None:
        """None while a side that is heard has yet to be decoded."""
        due = [voice for side in (0, 1) if (voice := self._voice_due(side))]
        voices = [*due, *(voice for voice in self._voices if all(voice is not each for each in due))]
        block = np.zeros((BLOCK, CHANNELS), np.float32)
        for place, voice in enumerate(voices):
            level = self._levels[voice.side] if place < len(due) else 0.0
            if (samples := self._reels[voice.side].samples(voice.at, BLOCK)) is not None:
                block += samples * (voice.level + (level - voice.level) * _FADE)
            elif level:
                return None
        for voice in due:
            voice.at, voice.level = voice.at + BLOCK, self._levels[voice.side]
        self._voices = due
        piece = track.piece_at(self.time) if (track := self._tracks[self._leader]) else None
        self.speed = piece.speed if piece else 1.0
        self.time += BLOCK / RATE * self.speed
        return block

    def read_ahead(self) -> None:
        """Of the side that is not heard too, so that it is ready the moment that it is wanted."""
        for reel in self._reels:
            if track := reel.track:
                times = (self.time + ahead for ahead in _AHEAD)
                own = [piece.own_time(time) for time in times if (piece := track.piece_at(time))]
                reel.want([int(max(time + margin, 0)) for time in own for margin in (0, 0.1, -0.6)])

    def _voice_due(self, side: int) -> _Voice | None:
        track = self._reels[side].track
        if not (self._levels[side] and track and (piece := track.piece_at(self.time))):
            return None
        at = max(round(piece.own_time(self.time) * RATE), 0)
        sounding = (voice for voice in self._voices if voice.side == side and abs(voice.at - at) <= _STRAY)
        return next(sounding, _Voice(side, at))
