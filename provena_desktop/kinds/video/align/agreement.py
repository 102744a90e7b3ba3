"""Following a line from a seed to the ends of its match."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from provena_desktop.kinds.video.align import lines
from provena_desktop.kinds.video.align.grid import AlignedPair, blend, distance, dot, has_content, neighbours
from provena_desktop.kinds.video.align.lines import Line
from provena_desktop.kinds.video.align.subject import Samples, Subject
from provena_desktop.kinds.video.fingerprint.fingerprint import Floats
from provena_desktop.model.spans import Span

# Samples in a row that may disagree within a match, as at a flash or a blurred frame. Higher values bridge real edits.
_LONGEST_LAPSE = 3
# Cap on the distance, in bits of 256, that fast motion can excuse. Higher values let unrelated pictures agree.
_UNRELATED = 100.0
# Samples over which motion is compared around each sample. More are steadier, but blur where it starts to differ.
_LOCAL_SAMPLES = 8
# Mean squared change of a slope over two samples, above which something clearly moves. Lower values take an encoder's
# noise for motion.
_CLEAR_MOTION = 0.12
# Luma levels by which flat pictures, which have no edges to compare, may differ. Lower values end a graded copy at a
# fade.
_OTHER_LEVEL = 64.0
_BLOCK = 2048  # samples compared at once, which bounds the memory


class Agreement(NamedTuple):
    """How each of a run of `a`'s samples compares with `b`."""

    samples: Samples
    distances: Floats
    agrees: NDArray[np.bool_]
    has_content: NDArray[np.bool_]
    moves_otherwise: NDArray[np.bool_]
    """Something clearly moves around this sample, and not as in the other video."""

    def part(self, chosen: slice | NDArray[np.intp]) -> "Agreement":
        samples, distances, agrees, has_content, moves_otherwise = self
        return Agreement(
            samples[chosen], distances[chosen], agrees[chosen], has_content[chosen], moves_otherwise[chosen]
        )

    @property
    def votes(self) -> int:
        return int((self.agrees & self.has_content).sum())


def measure(pair: AlignedPair, samples: Samples, line: Line, radius: int) -> Agreement:
    blocks = [
        _measure_block(pair, block, line, radius) for block in np.array_split(samples, len(samples) // _BLOCK + 1)
    ]
    return concatenated(blocks)


def concatenated(runs: Sequence[Agreement]) -> Agreement:
    return Agreement(*map(np.concatenate, zip(*runs, strict=True)))


def _measure_block(pair: AlignedPair, samples: Samples, line: Line, radius: int) -> Agreement:
    before, after, share = neighbours(pair.b, line.at(pair.a.times[samples]))
    is_cut = pair.b.features.cuts[after]
    before, after = np.where(is_cut & (share > 0), after, before), np.where(is_cut & (share == 0), before, after)
    needed, places = np.unique([before, after], return_inverse=True)
    cells, places = pair.b_cells(needed), places.reshape(2, -1)
    a_cells = pair.a_cells(samples)
    a, b = pair.slopes(a_cells), pair.slopes(blend(cells[places[0]], cells[places[1]], share))
    earlier, later = pair.slopes(cells)[places]
    distances = np.minimum.reduce([distance(a, b), distance(a, earlier), distance(a, later)])
    # In fast motion, a picture from between two samples is far from both.
    step = distance(earlier, later) * np.sqrt(4 * share * (1 - share))
    allowed = np.minimum(np.hypot(radius, 0.7 * step), max(_UNRELATED, radius))
    lighter = pair.visible(a_cells).mean(axis=1) - pair.visible(cells).mean(axis=1)[places]
    is_other_level = (lighter.min(axis=0) > _OTHER_LEVEL) | (lighter.max(axis=0) < -_OTHER_LEVEL)
    agrees = (distances <= allowed) & (has_content(a) & has_content(b) | ~is_other_level)
    return Agreement(samples, distances, agrees, has_content(a), _moves_otherwise(a, b))


def _moves_otherwise(a: Floats, b: Floats) -> NDArray[np.bool_]:
    if len(a) < _LOCAL_SAMPLES + 2:
        return np.zeros(len(a), bool)
    a_change, b_change = a[2:] - a[:-2], b[2:] - b[:-2]
    shared, in_a, in_b = (
        np.pad(np.convolve(dot(x, y), np.ones(_LOCAL_SAMPLES), "same"), 1, "edge") / (_LOCAL_SAMPLES * a.shape[1])
        for x, y in ((a_change, b_change), (a_change, a_change), (b_change, b_change))
    )
    return np.asarray((np.maximum(in_a, in_b) > _CLEAR_MOTION) & (shared < 0.3 * (in_a + in_b) / 2))


def run_around(agreement: Agreement, sample: int, agrees: NDArray[np.bool_]) -> Agreement | None:
    """The run of agreeing samples nearest to `sample`."""
    places = np.flatnonzero(agrees)
    if not len(places):
        return None
    runs = np.split(places, np.flatnonzero(np.diff(places) > _LONGEST_LAPSE + 1) + 1)
    at = sample - agreement.samples[0]
    run = min(runs, key=lambda run: max(run[0] - at, at - run[-1]))
    return agreement.part(slice(run[0], run[-1] + 1))


def part_that_moves_alike(run: Agreement, sample: int) -> Agreement | None:
    """The part of a run, nearest to `sample`, in which both videos move alike.

    Motion is judged over a couple of seconds, so the part's ends are then moved to where the distance jumps.
    """
    rough = run_around(run, sample, run.agrees & ~run.moves_otherwise)
    if rough is None:
        return None
    first, last = (rough.samples[[0, -1]] - run.samples[0]).tolist()
    inset = min(_LOCAL_SAMPLES // 2, (last - first) // 3)
    first, last = first + inset, last - inset
    is_close = run.distances <= 1.3 * np.quantile(run.distances[first : last + 1], 0.9) + 1
    before, after = is_close[:first][::-1][: inset + _LOCAL_SAMPLES], is_close[last + 1 :][: inset + _LOCAL_SAMPLES]
    return run.part(slice(first - _reach(before), last + 1 + _reach(after)))


def _reach(is_close: NDArray[np.bool_]) -> int:
    """How many of these samples to take, so that the close ones outnumber the others by most."""
    return int(np.cumsum(np.append(0, np.where(is_close, 1, -1))).argmax())


def overlap(pair: AlignedPair, line: Line) -> Span:
    """The seconds on `a`'s clock for which a line runs within `b`."""
    b = pair.b
    return line.reversed.span(Span(-b.interval / 2, b.facts.seconds - min(b.interval, 0.02)))


def follow(pair: AlignedPair, seed: int, line: Line, radius: int) -> tuple[Agreement, Line] | None:
    """Grows a match outwards from a sample, refitting its line each time, until it stops growing."""
    a, b = pair.a, pair.b
    span, run, line = Span(a.times[seed], a.times[seed]), None, lines.on_frames(line, a, b)
    for _ in range(24):
        # A line that is not at the usual speed is less sure, so it is trusted less far.
        reach = span.widened(max(span.seconds, 4.0) * (4 if line.pace == 1 else 1))
        in_b = overlap(pair, line)
        samples = a.samples_in(Span(max(reach.start, in_b.start), min(reach.end, in_b.end)))
        if not len(samples):
            break
        agreement = measure(pair, samples, line, radius)
        longer = run_around(agreement, seed, agreement.agrees)
        if longer is None:
            break
        has_grown = run is None or len(longer.samples) > len(run.samples) + 1
        run, span = longer, Span(*a.times[longer.samples[[0, -1]]])
        if not has_grown:
            return run, line
        earlier, line = line, lines.on_frames(lines.refine(pair, run.samples, line), a, b)
        if line == earlier and reach.start <= max(in_b.start, 0) and reach.end >= min(in_b.end, a.facts.seconds):
            return run, line
    return None


def ends(pair: AlignedPair, run: Agreement, line: Line) -> Span:
    """The seconds of `a` that a run stands for. Each end snaps to a cut, or to where either video starts or stops."""
    a, b = pair.a, pair.b
    first, last = run.samples[[0, -1]]
    earliest = Span(a.times[first - 1] if first else 0.0, a.times[first])
    latest = Span(a.times[last], a.times[last + 1] if last + 1 < len(a.times) else a.facts.seconds)
    in_b = line.reversed.span(Span(0.0, b.facts.seconds))
    start = _edge(earliest, [0.0, in_b.start], a, b, line)
    end = _edge(latest, [a.facts.seconds, in_b.end], a, b, line)
    return Span(max(start, in_b.start, 0.0), min(end, in_b.end, a.facts.seconds))


def _edge(gap: Span, limits: list[float], a: Subject, b: Subject, line: Line) -> float:
    """Where a match ends, given the gap between its outermost sample and the next."""
    near = gap.widened(0.05)
    a_samples, b_samples = a.samples_in(near), b.samples_in(line.span(near))
    cuts = [
        *a.times[a_samples[a.features.cuts[a_samples]]],
        *line.reversed.at(b.times[b_samples[b.features.cuts[b_samples]]]),
    ]
    return float(next((time for time in [*limits, *cuts] if near.holds(time)), gap.middle))
