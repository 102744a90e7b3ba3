"""What differs within the picture that two videos share: its colours, and whatever is laid over it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from provena_desktop.kinds.video.align import overlays
from provena_desktop.kinds.video.align.grid import AlignedPair, blend, neighbours, resampled, steepness
from provena_desktop.kinds.video.align.subject import Samples, Subject, Times
from provena_desktop.kinds.video.align.trace import Trace
from provena_desktop.kinds.video.fingerprint.fingerprint import SKETCH, Floats
from provena_desktop.model.framing import Rect, Turn

# Share of each side that lies outside the middle, where detail is measured. Higher values let more overlays pass as
# clear of the middle.
_MARGIN = 0.24

# Mean luma levels by which the tone curve must move the picture to count as a grade. Lower values find milder grades.
_OTHER_TONES = 2.2
# Least median shift of colour, in levels, that counts as a tint. Lower values find fainter tints.
_OTHER_COLOURS = 3.0
# Strength of colour, in levels, that divides grey pictures from coloured ones. Higher values count paler ones as grey.
_LEAST_COLOUR = 1.5
# Extra luma levels that a cell may differ by under a grade. Lower values mistake graded colours for an overlay.
_GRADED_COLOURS = 12.0
# Ratio of edges around an overlay above which it is evidently on the side with more. Lower values name a side sooner.
_FAR_MORE_EDGES = 1.5
# The same ratio, for a side that is also the later generation.
_MORE_EDGES = 1.1
# The most samples that are searched for a passing title's side. More find shorter titles, and are slower.
_SEARCHED_SAMPLES = 128


class Appearance(NamedTuple):
    """How the colours of two aligned videos differ, and whether one has an overlay."""

    is_recoloured: bool
    greyed: int | None
    """The side, 0 for `a` and 1 for `b`, that has lost its colour."""
    has_overlay: bool
    overlay_edges: float
    """The edges that `b` has around the overlay, as a multiple of those in `a`. Hiding motion adds to them."""
    is_middle_covered: bool

    def overlaid(self, later: int | None) -> int | None:
        """The side that has the overlay, if its edges show that and the `later` generation does not contradict them.

        Generation alone is no guide, since a watermarked export may be richer than the clean one.
        """
        side, ratio = int(self.overlay_edges > 1), max(self.overlay_edges, 1 / self.overlay_edges)
        if later is None:
            return side if ratio > _FAR_MORE_EDGES else None
        return side if side == later and ratio > _MORE_EDGES else None


def compare_appearance(trace: Trace, samples: Samples, is_same_picture: bool) -> Appearance:
    """The differences in colour and overlays, judged at `samples`: a few of the run's, spread over it."""
    pair = AlignedPair(trace.pair.a, trace.pair.b, trace.pair.framing)
    before, after, share = neighbours(pair.b, trace.line.at(pair.a.times[samples]))
    earlier, later = pair.b_cells(before), pair.b_cells(after)
    a, b = pair.a_cells(samples), blend(earlier, later, share)
    unseen_motion = np.abs(later - earlier) * np.sqrt(share * (1 - share))[:, None, None]
    covered = overlays.covered_cells(a, b, unseen_motion)
    clear = ~overlays.widened(covered) if covered.mean() < 0.5 else np.ones_like(covered)
    clear = clear if clear.any() else ~covered
    is_toned = bool(np.abs(overlays.tone_curve(a[:, clear], b[:, clear]) - a[:, clear]).mean() > _OTHER_TONES)
    if is_toned and covered.any():
        # A grade changes the luma of strong colours in a way that no one curve follows.
        covered = overlays.covered_cells(a, b, unseen_motion + _GRADED_COLOURS)

    times = np.round(pair.a.times[samples])  # colours are stored for whole seconds
    a_colours = _colours(pair.a, times, trace.framing.a, Turn.NONE)
    b_colours = _colours(pair.b, trace.line.at(times), trace.framing.b, trace.framing.turn)
    strengths = [float(np.median(np.linalg.norm(colours.mean(axis=0), axis=0))) for colours in (a_colours, b_colours)]
    is_greyed = max(strengths) > _LEAST_COLOUR and min(strengths) < min(0.25 * max(strengths), _LEAST_COLOUR)
    # The two sides' seconds may lie across a cut, which a median over the samples passes over.
    shift = float(np.median(np.linalg.norm(np.median(a_colours - b_colours, axis=0), axis=0)))
    is_tinted = is_same_picture and shift > max(_OTHER_COLOURS, 0.12 * max(strengths))
    passing = np.zeros_like(covered) if is_toned else overlays.passing_cells(pair, trace.run.samples, trace.line)
    rows, columns = (round(cells * _MARGIN) for cells in covered.shape)
    return Appearance(
        is_recoloured=is_toned or is_greyed or is_tinted,
        greyed=int(np.argmin(strengths)) if is_greyed else None,
        has_overlay=bool(covered.any() or passing.any()),
        overlay_edges=_edge_ratio(a, b, covered) if covered.any() else _passing_edge_ratio(trace, pair, passing),
        is_middle_covered=bool((covered | passing)[rows : -rows or None, columns : -columns or None].any()),
    )


def _colours(subject: Subject, times: Times, shared: Rect, turn: Turn) -> Floats:
    """The colour, less its grey, at each time, for each channel in each of a few cells."""
    seconds = np.clip(np.round(times).astype(np.intp), 0, len(subject.features.colours) - 1)
    colours = np.moveaxis(subject.features.colours[seconds].astype(np.float32), 3, 1)
    cells = (colours - colours.mean(axis=1, keepdims=True)).repeat(SKETCH // 4, axis=2).repeat(SKETCH // 4, axis=3)
    return resampled(cells, shared, turn, (4, 4)).reshape(len(times), 3, 4, 4)


def _passing_edge_ratio(trace: Trace, pair: AlignedPair, passing: NDArray[np.bool_]) -> float:
    """The ratio of edges in the samples at which a passing title shows most."""
    if not passing.any():
        return 1.0
    samples = trace.run.samples[:: len(trace.run.samples) // _SEARCHED_SAMPLES + 1]
    a, b = pair.a_cells(samples), pair.b_cells(pair.b.nearest_samples(trace.line.at(pair.a.times[samples])))
    gaps = np.abs(a - b)[:, passing].mean(axis=1)
    shows = gaps >= 0.7 * gaps.max()
    return _edge_ratio(a[shows], b[shows], passing)


def _edge_ratio(a: Floats, b: Floats, covered: NDArray[np.bool_]) -> float:
    """How many times more edges `b` has around the covered cells. An overlay adds edges, and hides what moves."""
    rim = overlays.widened(covered) & overlays.widened(~covered)
    if not rim.any():
        return 1.0
    edges = [float(steepness(cells)[:, rim].mean() / (cells[:, ~covered].std() + 1)) + 1e-6 for cells in (a, b)]
    moving = [cells[:, covered].std(axis=0).mean() for cells in (a, b)]
    side = int(np.argmax(edges))
    if moving[side] >= 1.5 * moving[1 - side] + 1:
        return 1.0
    edges[side] *= max(float(np.sqrt((moving[1 - side] + 1) / (moving[side] + 1))), 1.0)
    return edges[1] / edges[0]
