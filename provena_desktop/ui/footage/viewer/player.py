"""The playhead, with the two pictures and the sound under it."""

import math
from dataclasses import dataclass
from functools import partial
from time import monotonic

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from provena_desktop.model.messages import text_of
from provena_desktop.model.spans import Span, intersect
from provena_desktop.ui.footage.viewer.feed import Feed
from provena_desktop.ui.footage.viewer.speaker import Speaker
from provena_desktop.ui.footage.viewer.stills import Still, Stills
from provena_desktop.ui.footage.viewer.track import Piece, Track, extent_of

_LONGEST_STRIDE = 0.3  # where decoding falls further behind than this, playback slows rather than skips
_SOUND_DRIFT = 0.35  # sound that is further than this from the playhead starts again there
_CATCHING_UP = 0.1  # seconds in which the playhead closes a smaller gap
_TICK_MS, _TICK_MS_WITHOUT_PICTURES = 5, 25
_LATE = 0.06


@dataclass(slots=True)
class Pane:
    """What one side shows."""

    track: Track | None = None
    piece: Piece | None = None
    time: float = 0.0
    """In the file's own seconds."""
    still: Still | None = None
    is_exact: bool = False
    problem: str = ""


class Player(QObject):
    """Holds the playhead, and keeps two files' pictures and the sound in step with it."""

    moved = Signal()
    changed = Signal()
    """The pictures, the tracks or the state of play."""
    strained = Signal()
    """Decoding is not keeping up with the playhead."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.stills = Stills(self)
        self.speaker = Speaker(self)
        self.feeds = (Feed(self), Feed(self))
        self.panes = [Pane(), Pane()]
        self.time = 0.0
        self.extent = Span(0.0, 1.0)
        self.loops = False
        self.heard: tuple[int, ...] = (0,)
        """The sides that sound. The first sets the pace."""
        self.gains = (1.0, 1.0)
        self.sound_leads = False
        """Whether a playhead that has fallen behind skips to the sound. Otherwise the sound goes back to it."""
        self._box = (640, 360)
        self._loop = self.extent
        self._clock = (0.0, 0.0)  # the ruler's time, unrounded, and when it was read
        self._due: dict[int, Still | None] = {}
        self._due_time = 0.0
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._advance)

    @property
    def is_playing(self) -> bool:
        return self._timer.isActive()

    @property
    def tracks(self) -> list[Track]:
        return [pane.track for pane in self.panes if pane.track]

    @property
    def shared(self) -> list[Span]:
        """The stretches of the ruler at which both sides show the same footage."""
        if len(tracks := self.tracks) < 2:
            return []
        return [both for span in sorted(tracks[0].matched) for both in intersect([span], tracks[1].matched)]

    @property
    def _leader(self) -> int:
        return self.heard[0] if self.heard else 0

    def show(self, a: Track | None, b: Track | None, time: float | None = None, extent: Span | None = None) -> None:
        for side, track in enumerate((a, b)):
            if track != self.panes[side].track:
                self.panes[side] = Pane(track)
                self.feeds[side].release()
        self.extent = extent or extent_of(track.extent for track in self.tracks)
        if not self.tracks:
            self.pause()
        has_pictures = any(each.can_be_seen for each in self.tracks)
        self._timer.setInterval(_TICK_MS if has_pictures else _TICK_MS_WITHOUT_PICTURES)
        self._sound()
        self.seek(self.time if time is None else time)

    def hear(self, *sides: int) -> None:
        self.heard = sides
        self._sound()
        self.changed.emit()

    def set_gains(self, a: float, b: float) -> None:
        self.gains = a, b
        self.hear(*self.heard)

    def set_box(self, width: int, height: int) -> None:
        """The size, in device pixels, at which pictures are wanted."""
        if (width, height) != self._box:
            self._box = width, height
            if not self.is_playing:
                self.seek(self.time)

    def seek(self, time: float) -> None:
        """Shows the nearest ready pictures at once, and the exact ones when they are decoded."""
        if any(pane.still and pane.piece and not pane.is_exact for pane in self.panes):
            self.strained.emit()
        self._place(self._on_frame(min(max(time, self.extent.start), self.extent.end - 0.001)))
        self._clock, self._due = (self.time, monotonic()), {}
        self.speaker.go_to(self.time)
        self._loop = next((span for span in self.shared if span.end > self.time), self.extent)
        for side, pane in enumerate(self.panes):
            self.feeds[side].cancel()
            if pane.track and pane.piece and pane.track.can_be_seen:
                pane.is_exact = False
                self._offer(pane, self.stills.nearest(pane.track, pane.time), False)
                self.feeds[side].request(
                    pane.track, pane.time, self._box, partial(self._offer, pane), partial(self._fail, side)
                )
        self.changed.emit()

    def step(self, frames: int) -> None:
        self.pause()
        pane = next((pane for pane in self.panes if pane.piece), self.panes[0])
        rate = pane.track.facts.frame_rate if pane.track else 0
        self.seek(self.time + frames * (pane.piece.speed if pane.piece else 1) / (rate or 25))

    def jump(self, direction: int) -> None:
        """Goes to the next or previous edge of a match, or else to that end of the ruler."""
        inside = [(span.start + 0.02, span.end - 0.02) for span in self.shared]
        ahead = [edge for edges in inside for edge in edges if (self._on_frame(edge) - self.time) * direction > 0.001]
        end = self.extent.end if direction > 0 else self.extent.start
        self.seek(min(ahead, key=lambda edge: abs(edge - self.time), default=end))

    def toggle(self) -> None:
        if self.is_playing:
            self.pause()
        elif self.tracks:
            self._timer.start()
            self._sound()
            footage = extent_of(track.extent for track in self.tracks)
            self.seek(self.time if footage.start <= self.time < footage.end - 0.1 else footage.start)

    def pause(self) -> None:
        if self.is_playing:
            self._timer.stop()
            self.speaker.stop()
            self.seek(self.time)

    def close(self) -> None:
        self._timer.stop()
        for part in (*self.feeds, self.stills, self.speaker):
            part.close()

    def _on_frame(self, time: float) -> float:
        """The middle of the frame at `time`, so that an offset which is out by part of a frame still pairs right."""
        for track in self.tracks:
            if (piece := track.piece_at(time)) and (rate := track.facts.frame_rate):
                middle = piece.ruler_time((math.floor(piece.own_time(time) * rate) + 0.5) / rate)
                return middle if piece.ruler.holds(middle) else time
        return time

    def _place(self, time: float) -> None:
        self.time = time
        for pane in self.panes:
            pane.piece = pane.track.piece_at(time) if pane.track else None
            if pane.piece:
                pane.time = pane.piece.own_time(time)
        self.moved.emit()

    def _offer(self, pane: Pane, still: Still | None, is_exact: bool) -> None:
        if still is None or (pane.is_exact and not is_exact):
            return
        if is_exact or pane.still is None or abs(still.time - pane.time) < abs(pane.still.time - pane.time) - 0.1:
            pane.still, pane.is_exact, pane.problem = still, is_exact, ""
            self.changed.emit()

    def _fail(self, side: int, error: Exception) -> None:
        self.panes[side].problem, self.panes[side].still = text_of(error), None
        self._due.pop(side, None)
        self.changed.emit()

    def _advance(self) -> None:
        """Shows the two pictures of one moment together, and only then asks for the next two."""
        if None in self._due.values():
            return
        if self._due:
            self._place(self._due_time)
            for side, still in self._due.items():
                self.panes[side].still, self.panes[side].is_exact = still, True
            self._due = {}
            self.changed.emit()
        heard = self.panes[self._leader]
        now = monotonic()
        if now - self._clock[1] > _LATE:
            self.strained.emit()
        stride = min(now - self._clock[1], _LONGEST_STRIDE)
        time = self._clock[0] + stride * (heard.piece.speed if heard.piece else 1)
        sounding = self.speaker.time
        if sounding is not None and (self.sound_leads or abs(sounding - time) < _SOUND_DRIFT):
            time = max(time + (sounding - time) * min(stride / _CATCHING_UP, 1), self._clock[0])
        else:
            self.speaker.go_to(time)
        self._clock = time, now
        if self.loops and time >= self._loop.end:
            self.seek(self._loop.start + 0.02)
        elif time >= max(track.extent.end for track in self.tracks):
            self.pause()
        elif (due_time := self._on_frame(time)) != self.time:
            self._ask_for(due_time)

    def _ask_for(self, time: float) -> None:
        self._due_time = time
        for side, pane in enumerate(self.panes):
            if (track := pane.track) and (piece := track.piece_at(time)) and track.can_be_seen and not pane.problem:
                self._due[side] = None
                self.feeds[side].request(
                    track, piece.own_time(time), self._box, partial(self._arrive, side), partial(self._fail, side)
                )
        if not self._due:
            self._place(time)
            self.changed.emit()

    def _arrive(self, side: int, still: Still, is_newest: bool) -> None:
        if is_newest and side in self._due:
            self._due[side] = still

    def _sound(self) -> None:
        if self.is_playing and self.heard and any(track.can_be_heard for track in self.tracks):
            levels = [gain / len(self.heard) * (side in self.heard) for side, gain in enumerate(self.gains)]
            self.speaker.mixer.choose([pane.track for pane in self.panes], levels, self._leader)
            self.speaker.start()
        else:
            self.speaker.stop()
