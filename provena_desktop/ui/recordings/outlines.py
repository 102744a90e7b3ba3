"""How loud files are from moment to moment, decoded in the background for the seconds that are in view."""

import math
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from time import monotonic
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from provena_desktop.media.recordings.soundtrack import RATE, Samples
from provena_desktop.model.files import File
from provena_desktop.model.messages import text_of
from provena_desktop.model.spans import Span, total
from provena_desktop.ui.footage.viewer.pair import Thumbnail
from provena_desktop.ui.footage.viewer.track import Track
from provena_desktop.ui.state.open_files import YieldingSoundtrack
from provena_desktop.ui.state.tasks import Pool

_POINTS_A_SECOND = 200
# Seconds of a file that are decoded for one view. A longer view is drawn from seconds that are evenly spread.
_MOST_SECONDS = 600
_MOST_FILES = 40
# Seconds between showings of a waveform that is still being decoded.
_SHOW_EVERY = 0.15

Levels = NDArray[np.float32]
"""A row for each point or column: its peak, and its mean square."""


class Outline(NamedTuple):
    """The levels of a file at those times that are known."""

    times: NDArray[np.float64] = np.zeros(0)
    levels: Levels = np.zeros((0, 2), np.float32)
    grain: float = 1 / _POINTS_A_SECOND
    """Each stretch of this many seconds has a point, once it is decoded."""
    peak: float = 0.0
    stand_in: "Outline | None" = None
    """A coarser one, on the same scale, for the times that are not known."""

    def columns(self, edges: NDArray[np.float64]) -> Levels:
        """The levels from each of these times to the next; NaN where they are not known."""
        starts = np.floor(edges[:-1] / self.grain) * self.grain
        ends = np.maximum(np.floor(edges[1:] / self.grain) * self.grain, starts + self.grain)
        bounds = np.searchsorted(self.times, np.column_stack([starts, ends]))
        padded, counts = np.pad(self.levels, ((0, 1), (0, 0))), bounds[:, 1] - bounds[:, 0]
        peaks = np.maximum.reduceat(padded[:, 0], bounds.ravel())[::2]
        squares = np.add.reduceat(padded[:, 1], bounds.ravel())[::2] / np.maximum(counts, 1)
        rest = self.stand_in.columns(edges) if self.stand_in and not counts.all() else np.nan
        return np.where(counts[:, None] > 0, np.column_stack([peaks, squares]), rest).astype(np.float32)


def _outline_in(thumbnail: QImage, seconds: float, peak: float) -> Outline:
    """From a recording's thumbnail, which is its whole waveform, light on black."""
    grey = thumbnail.convertToFormat(QImage.Format.Format_Grayscale8)
    pixels = np.frombuffer(grey.constBits(), np.uint8).reshape(grey.height(), -1)[:, : grey.width()]
    lit, grain = (pixels > 96).sum(axis=0), seconds / grey.width()
    heights = lit * peak / max(lit.max(), 1)
    levels = np.column_stack([heights, heights**2 / 4]).astype(np.float32)
    return Outline((np.arange(len(heights)) + 0.5) * grain, levels, grain, peak)


@dataclass(slots=True)
class _Known:
    seconds: dict[int, Levels] = field(default_factory=dict)
    wanted: Sequence[int] = ()
    stride: int = 1
    outline: Outline = Outline()  # noqa: RUF009 (a tuple)
    problem: str = ""


class Outlines(QObject):
    """A cache of outlines, which decodes what is wanted of them."""

    added = Signal()

    def __init__(self, parent: QObject, thumbnail: Thumbnail) -> None:
        super().__init__(parent)
        self.pool = Pool(self, "waveforms")
        self._thumbnail = thumbnail
        self._known: OrderedDict[File, _Known] = OrderedDict()

    def of(self, track: Track) -> Outline:
        """As far as it is decoded. For the rest of a recording, what the library has stored."""
        outline = self._known.get(track.file, _Known()).outline
        if not (track.facts.is_recording and (thumbnail := self._thumbnail(track.file.content))):
            return outline
        peak = outline.peak or 1.0
        return outline._replace(peak=peak, stand_in=_outline_in(thumbnail, track.facts.seconds, peak))

    def problem(self, track: Track) -> str:
        return self._known.get(track.file, _Known()).problem

    def want(self, track: Track, spans: Sequence[Span]) -> None:
        """Asks for these seconds of the file, in place of any that were asked of it before."""
        if not track.can_be_heard:
            return
        known = self._known.setdefault(track.file, _Known())
        self._known.move_to_end(track.file)
        if len(self._known) > _MOST_FILES:
            self._known.popitem(last=False)[1].wanted = ()
        stride = 2 ** math.ceil(math.log2(max(total(spans) / _MOST_SECONDS, 1)))
        starts = (range(int(max(start, 0) // stride * stride), math.ceil(end), stride) for start, end in spans)
        if (wanted := sorted({second for each in starts for second in each})) == known.wanted:
            return
        known.wanted, known.stride = wanted, stride
        self._add(known, {})
        if missing := [second for second in wanted if second not in known.seconds]:
            self.pool.run(lambda: self._decode(track, known, wanted, missing), failed=lambda e: self._fail(known, e))

    def want_none(self) -> None:
        for known in self._known.values():
            known.wanted = ()

    def close(self) -> None:
        self.want_none()
        self.pool.close()

    def _decode(self, track: Track, known: _Known, asked: Sequence[int], missing: Sequence[int]) -> None:
        def is_stale() -> bool:
            return known.wanted is not asked

        if is_stale():
            return
        fresh, shown_at = {}, monotonic()
        with closing(YieldingSoundtrack(track.file.path, track.facts)) as sound:
            for second in missing:
                samples = sound.read(second * RATE, RATE, is_stale)
                if is_stale():
                    break
                fresh[second] = _levels(samples)
                if monotonic() - shown_at > _SHOW_EVERY:
                    self.pool.post(self._show, known, fresh)
                    fresh, shown_at = {}, monotonic()
        self.pool.post(self._show, known, fresh)

    def _show(self, known: _Known, fresh: Mapping[int, Levels]) -> None:
        known.problem = ""
        self._add(known, fresh)
        self.added.emit()

    def _add(self, known: _Known, fresh: Mapping[int, Levels]) -> None:
        known.seconds.update(fresh)
        for spare in sorted(known.seconds.keys() - set(known.wanted))[: max(len(known.seconds) - 2 * _MOST_SECONDS, 0)]:
            del known.seconds[spare]
        if seconds := sorted(known.seconds):
            times = np.add.outer(seconds, (np.arange(_POINTS_A_SECOND) + 0.5) / _POINTS_A_SECOND).ravel()
            levels = np.concatenate([known.seconds[second] for second in seconds])
            grain = known.stride if known.stride > 1 else 1 / _POINTS_A_SECOND
            known.outline = Outline(times, levels, grain, float(levels[:, 0].max()))

    def _fail(self, known: _Known, error: Exception) -> None:
        known.problem = text_of(error)
        self.added.emit()


def _levels(second: Samples) -> Levels:
    points = np.abs(second).clip(max=1).reshape(_POINTS_A_SECOND, -1)
    return np.column_stack([points.max(axis=1), np.square(points).mean(axis=1)])
