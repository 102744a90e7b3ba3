"""One of the two videos under comparison."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from provena_desktop.index.native import Rows
from provena_desktop.index.rows import transposed
from provena_desktop.kinds.video.align.rows import ViewRows, view_rows, voting_rows
from provena_desktop.kinds.video.fingerprint.fingerprint import Features, Fingerprint, Inset
from provena_desktop.kinds.video.fingerprint.views import View, picture_area, view_rect
from provena_desktop.model.content import Facts
from provena_desktop.model.framing import Rect
from provena_desktop.model.spans import Span

# Mean luma levels by which an encoder may move a picture that is held. Higher values take slow motion for a wait.
_HELD = 1.5
# Seconds for which a wait is looked for. Higher values let a short clip fill a longer video that opens on a still.
_LONGEST_WAIT = 60.0

Samples = NDArray[np.intp]
Times = NDArray[np.float64]


@dataclass(frozen=True)
class Subject:
    """A video's facts and fingerprint, with what comparing derives from them cached."""

    content: int
    facts: Facts
    fingerprint: Fingerprint

    @property
    def features(self) -> Features:
        assert self.fingerprint.features is not None
        return self.fingerprint.features

    @cached_property
    def times(self) -> NDArray[np.float64]:
        return self.fingerprint.times.astype(np.float64)

    @cached_property
    def interval(self) -> float:
        """The usual seconds between samples."""
        return max(self.facts.seconds / max(len(self.times), 1), 0.001)

    @cached_property
    def running(self) -> Span:
        """All of it but a wait on its first picture, which is how an encoder fills an edit list's empty edit."""
        opening = self.features.sketches[: np.searchsorted(self.times, _LONGEST_WAIT)].astype(np.int16)
        has_moved = np.abs(opening - opening[0]).mean(axis=(1, 2)) > _HELD
        return Span(float(self.times[max(int(has_moved.argmax()) - 1, 0)]), self.facts.seconds)

    @cached_property
    def _all_rows(self) -> ViewRows:
        return view_rows([(0, self.fingerprint)])

    @cached_property
    def rows(self) -> ViewRows:
        """The hashes of the views that have a fixed place in the picture: all but landmarks."""
        return self._all_rows.only(self._all_rows.views < View.LANDMARK)

    @cached_property
    def landmark_rows(self) -> ViewRows:
        return self._all_rows.only(self._all_rows.views >= View.LANDMARK)

    @cached_property
    def voting_rows(self) -> Rows:
        return voting_rows(self.fingerprint)

    @cached_property
    def transposed_rows(self) -> Rows:
        return transposed(self.rows.rows)

    @property
    def shape(self) -> float:
        return self.facts.width / self.facts.height

    @cached_property
    def insets(self) -> list[tuple[Inset, "Subject"]]:
        """Each inset, and the video that it would be by itself, from its own second 0."""
        return [(inset, self._alone(inset)) for inset in self.fingerprint.insets]

    def _alone(self, inset: Inset) -> "Subject":
        own, stop = self.fingerprint.of_inset(inset), inset.samples.stop
        end = self.times[stop] if stop < len(self.times) else self.facts.seconds
        size = round(self.facts.width * inset.area.width) or 1, round(self.facts.height * inset.area.height) or 1
        facts = Facts(float(end - own.times[0]), *size, self.facts.frame_rate)
        return Subject(self.content, facts, replace(own, times=own.times - own.times[0]))

    def samples_in(self, span: Span) -> Samples:
        return np.arange(np.searchsorted(self.times, span.start), np.searchsorted(self.times, span.end, "right"))

    def samples_around(self, span: Span) -> Samples:
        """The samples in a span and the one on either side, so never none."""
        first, end = np.searchsorted(self.times, span)
        return np.arange(max(first - 1, 0), min(end + 1, len(self.times)))

    def nearest_samples(self, times: Times) -> Samples:
        return np.interp(times, self.times, np.arange(len(self.times))).round().astype(np.intp)

    def area(self, samples: Samples) -> Rect:
        """The picture between the bars in these samples. Dark or flat moments pass for bars, so thinner bars win."""
        bars = np.sort(self.features.bars[samples], axis=0)
        return picture_area(bars[len(bars) // 4])

    def rect_of(self, sample: int, view: int) -> Rect:
        if view < View.LANDMARK:
            return view_rect(View(view), picture_area(self.features.bars[sample]), self.shape)
        earlier = self.features.view_kinds[: np.searchsorted(self.features.view_samples, sample)] >= View.LANDMARK
        return Rect(*(self.features.landmarks[np.count_nonzero(earlier) + view - View.LANDMARK] / 255).tolist())
