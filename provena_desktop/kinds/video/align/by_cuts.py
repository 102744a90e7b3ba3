"""Placing a run of still pictures, such as title cards or slides, by the cuts between them."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from provena_desktop.kinds.video.align import lines
from provena_desktop.kinds.video.align.lines import Line
from provena_desktop.kinds.video.align.subject import Subject
from provena_desktop.kinds.video.align.trace import Trace, along
from provena_desktop.model.spans import Span
from provena_desktop.model.thresholds import Thresholds

# Cuts of each video, the nearest to a trace, that are laid on each other. More find more, and take longer.
_MOST_CUTS = 2
# Seconds on each side of a trace to which a new line is followed. Higher values take longer.
_REACH = 60.0


def placed_by_cuts(found: Trace, thresholds: Thresholds) -> Iterator[Trace]:
    """The same framing, along each line on which both videos cut from one picture to the next together."""
    a, b = found.pair.a, found.pair.b
    if found.motion.moves or found.shared_cuts:
        return
    for ours, theirs in product(_cuts_near(a, found.span), _cuts_near(b, found.line.span(found.span))):
        around = Span(ours, ours).widened(found.span.seconds + _REACH)
        placed = along(found, lines.on_frames(Line(theirs - ours), a, b), around, thresholds, ours)
        if placed and placed.shared_cuts:
            yield placed


def _cuts_near(video: Subject, span: Span) -> list[float]:
    cuts = video.times[video.features.cuts]
    return list(cuts[np.argsort(np.abs(cuts - span.middle), kind="stable")[:_MOST_CUTS]].tolist())
