"""From a seed to an alignment of two videos in space and time, with its verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from provena_desktop.kinds.video.align import agreement, lines, overlays, register
from provena_desktop.kinds.video.align.agreement import Agreement
from provena_desktop.kinds.video.align.grid import AlignedPair
from provena_desktop.kinds.video.align.lines import Line
from provena_desktop.kinds.video.align.motion import Motion, judge, measure_motion
from provena_desktop.kinds.video.align.seeds import Seed
from provena_desktop.kinds.video.align.subject import Samples, Subject
from provena_desktop.model.framing import Framing, Rect
from provena_desktop.model.match import Kind, Rule
from provena_desktop.model.spans import Span
from provena_desktop.model.thresholds import Thresholds

# Samples on each side of the seed to which the first line is fitted. More are surer, but overrun a short match.
_SEARCH_SAMPLES = 8
# How many of those, the closest, the crop and overlays are fitted to. More bring in samples that may not match.
_FITTING_SAMPLES = 8
# Median distance, in bits of 256, up to which a framing needs no refining. Higher values miss slight crops.
_GOOD_FIT = 9.0
# A seed is dropped if no sample near it lies within this many bits of 256. Lower values drop roughly framed copies.
_HOPELESS = 105
# The largest share of the cells that may be hidden as passing titles. Higher values can hide a real difference.
_MOST_TITLES = 0.4
# The correlation, and the independent poses, that motion needs once titles are hidden. Lower values take other takes
# for subtitled copies.
_MOTION_BEYOND_DOUBT = 0.95
_VARIETY_BEYOND_DOUBT = 3.0
# Seconds on each side of the first line that are searched again after the crop is refined. More take longer.
_SECOND_SEARCH = 30.0
# Seconds up to which a shot is sought from its own side too, and as far around. More take longer over look-alikes.
_SHORT_SHOT = 8.0
# The correlation by which a change of speed must beat the same speed there. Lower values find false changes of speed.
_AS_WELL = 0.03
# Seconds within which both ends must meet for videos to line up whole. Higher values judge more pairs leniently.
_SAME_TIME = 0.12
# Share of each frame's width and height that the shared picture must exceed. Lower values compare too few sketch cells.
_SMALLEST_SHARE = 0.12


@dataclass(frozen=True)
class Trace:
    """An alignment in time and space that grew from a seed, with the rule that judges it."""

    pair: AlignedPair
    framing: Framing
    """All the picture that the videos share; the pair's own framing leaves a margin."""
    line: Line
    run: Agreement
    motion: Motion
    rule: Rule
    is_heard: bool = False
    """Whether the videos' loudness agrees along it."""

    @cached_property
    def span(self) -> Span:
        return agreement.ends(self.pair, self.run, self.line)

    @cached_property
    def shared_cuts(self) -> list[float]:
        """The seconds of `a` at which both videos cut, from a picture that agrees to another that does."""
        a, b, is_good = self.pair.a, self.pair.b, self.run.agrees & self.run.has_content
        later = self.run.samples[1:][is_good[1:] & is_good[:-1]]
        ours, theirs = a.times[later[a.features.cuts[later]]], b.times[b.features.cuts]
        gaps = np.abs(self.line.at(ours)[:, None] - theirs).min(axis=1, initial=np.inf)
        return list(ours[gaps < _SAME_TIME].tolist())


def trace(a: Subject, b: Subject, seed: Seed, taken: Sequence[Span], thresholds: Thresholds) -> Trace | None:
    """Aligns the videos around a seed, leaving out the seconds of `b` that are `taken`."""
    window = _within_bars(a, seed.sample, _SEARCH_SAMPLES)
    areas = a.area(window), b.area(_within_bars(b, seed.b_sample, _SEARCH_SAMPLES))
    framing = register.snapped(seed.framing, *areas)
    if not _is_sound(framing):
        return None
    pair = AlignedPair(a, b, register.without_borders(framing, *areas))
    lead = float(a.times[window].mean() - a.times[seed.sample])
    region = Span(seed.region.start + lead, seed.region.end + lead)
    line = lines.search(pair, window, region, taken)

    near = agreement.measure(pair, window, line, _HOPELESS)
    if not near.agrees.any():
        return None
    closest = np.sort(np.argsort(near.distances + 200 * ~near.has_content, kind="stable")[:_FITTING_SAMPLES])
    if np.median(near.distances[closest]) > _GOOD_FIT:
        fitted = _fit(pair, window[closest], line, areas)
        if fitted is None:
            return None
        pair, framing = fitted
        centre = float(line.at(a.times[window]).mean())
        nearby = Span(max(region.start, centre - _SECOND_SEARCH), min(region.end, centre + _SECOND_SEARCH))
        line = lines.search(pair, window, nearby if nearby.seconds > 0 else region, taken)

    found = _followed(pair, framing, line, seed.sample, thresholds)
    if found and (found.rule.kind is not Kind.COPY or found.line.pace != 1):
        again = _from_shot_of_b(found, thresholds)
        if again and again.line.pace == 1 and _standing(again) > _standing(found):
            found = again
    if found and (whole := _as_whole_crop(found, areas, seed.sample, thresholds)):
        return whole if whole.rule.kind is Kind.COPY and whole.run.votes >= found.run.votes else found
    return found


def _as_whole_crop(found: Trace, areas: tuple[Rect, Rect], seed: int, thresholds: Thresholds) -> Trace | None:
    """A crop that is as long as its source, fitted again from start to end.

    Within a pan, a crop that lies a little aside looks like a shift in time, and like an overlay elsewhere.
    """
    a, b, line = found.pair.a, found.pair.b, Line(0.0)
    is_whole = found.line == line and len(found.run.samples) == len(a.times)
    if is_whole or abs(a.facts.seconds - b.facts.seconds) > _SAME_TIME or (found.framing.a, found.framing.b) == areas:
        return None
    samples = found.run.samples[:: len(found.run.samples) // _FITTING_SAMPLES + 1]
    fitted = _fit(replace(found.pair, hidden=None), samples, line, areas)
    fitted = fitted and _fit(replace(fitted[0], hidden=None), samples, line, areas)
    return fitted and _followed(*fitted, line, seed, thresholds)


def _followed(pair: AlignedPair, framing: Framing, line: Line, seed: int, thresholds: Thresholds) -> Trace | None:
    followed = agreement.follow(pair, seed, line, thresholds.distance)
    return followed and _verdict(pair, framing, followed[1], followed[0], seed, thresholds)


def _from_shot_of_b(found: Trace, thresholds: Thresholds) -> Trace | None:
    """The search made the other way round, if the trace lies by a cut in `b`.

    Samples of `a` that reach past a short shot favour any line that squeezes them into it.
    """
    a, b, in_b = found.pair.a, found.pair.b, found.line.span(found.span)
    if not b.features.cuts[b.samples_in(in_b.widened(0.5))].any() or found.span.seconds > _SHORT_SHOT:
        return None
    middle = int(b.nearest_samples(np.array([in_b.middle]))[0])
    around = np.arange(max(middle - _SEARCH_SAMPLES, 0), min(middle + _SEARCH_SAMPLES + 1, len(b.times)))
    shots = np.cumsum(b.features.cuts[around])
    shot, region = around[shots == shots[middle - around[0]]], found.span.widened(_SHORT_SHOT)
    region = Span(max(region.start, 0.0), min(region.end, a.facts.seconds))
    line = lines.search(AlignedPair(b, a, found.pair.framing.swapped), shot, region)
    seed = int(a.nearest_samples(line.at(b.times[[middle]]))[0])
    return _followed(found.pair, found.framing, line.reversed, seed, thresholds) if line.pace == 1 else None


def _standing(found: Trace) -> tuple[bool, float]:
    return found.rule.kind is Kind.COPY, found.motion.correlation - _AS_WELL * (found.line.pace != 1)


def along(found: Trace, line: Line, span: Span, thresholds: Thresholds, around: float | None = None) -> Trace | None:
    """A trace's framing on a line that is known from elsewhere, as far within `span` as the pictures agree.

    Of several such stretches, it is the one nearest to the second `around`, or else to the middle.
    """
    in_b = agreement.overlap(found.pair, line)
    samples = found.pair.a.samples_in(Span(max(span.start, in_b.start), min(span.end, in_b.end)))
    if not len(samples):
        return None
    measured = agreement.measure(found.pair, samples, line, thresholds.distance)
    seed = samples[len(samples) // 2] if around is None else found.pair.a.nearest_samples(np.array([around]))[0]
    run = agreement.run_around(measured, int(seed), measured.agrees)
    return _judged(found.pair, found.framing, line, run, thresholds) if run and run.votes else None


def _verdict(
    pair: AlignedPair, framing: Framing, line: Line, run: Agreement, seed: int, thresholds: Thresholds
) -> Trace:
    whole = _judged(pair, framing, line, run, thresholds)
    if whole.rule.kind is Kind.SIMILAR and (untitled := _without_titles(whole, thresholds)):
        return untitled
    if run.moves_otherwise.any():  # which may be only what lies beyond its ends
        run = run._replace(
            moves_otherwise=agreement.measure(pair, run.samples, line, thresholds.distance).moves_otherwise
        )
    if run.moves_otherwise.any():
        # A fixed camera's pictures go on agreeing past a cut to another moment; its motion does not.
        part = agreement.part_that_moves_alike(run, seed)
        if part and part.votes >= thresholds.votes:
            found = _judged(pair, framing, line, part, thresholds)
            if found.rule is Rule.MOTION_AGREES:
                return found
    return whole


def _without_titles(found: Trace, thresholds: Thresholds) -> Trace | None:
    """The trace judged again with passing titles hidden, if what is left agrees beyond doubt.

    A subtitle can change a quiet scene more than its own motion does.
    """
    if found.motion.variety < _VARIETY_BEYOND_DOUBT:
        return None
    hidden = overlays.widened(overlays.passing_cells(found.pair, found.run.samples, found.line))
    if not 0 < hidden.mean() <= _MOST_TITLES:
        return None
    pair = replace(found.pair, hidden=hidden if found.pair.hidden is None else hidden | found.pair.hidden)
    rest = _judged(pair, found.framing, found.line, found.run, thresholds)
    is_sure = rest.motion.correlation >= _MOTION_BEYOND_DOUBT and rest.motion.variety >= _VARIETY_BEYOND_DOUBT
    return rest if is_sure and rest.motion.moves and rest.rule is Rule.MOTION_AGREES else None


def _judged(pair: AlignedPair, framing: Framing, line: Line, run: Agreement, thresholds: Thresholds) -> Trace:
    a, b = pair.a, pair.b
    usable = run.agrees & run.has_content
    motion = measure_motion(pair, run.samples[usable if usable.any() else run.agrees], line)
    is_whole = (
        len(run.samples) == len(a.times)
        and abs(line.offset) < _SAME_TIME
        and abs(line.offset + line.pace * a.facts.seconds - b.facts.seconds) < _SAME_TIME
    )
    return Trace(pair, framing, line, run, motion, judge(motion, thresholds, is_whole))


def _fit(
    pair: AlignedPair, samples: Samples, line: Line, areas: tuple[Rect, Rect]
) -> tuple[AlignedPair, Framing] | None:
    """The pair with its crop refined and the cells under overlays hidden, and all the picture that it shares."""
    a, b, b_times = pair.a, pair.b, line.at(pair.a.times[samples])

    def masked(bare: AlignedPair) -> AlignedPair:
        return replace(bare, hidden=overlays.hidden_cells(bare.a_cells(samples), bare.b_cells_at(b_times)))

    pair = masked(pair)
    framing = register.snapped(register.refine_framing(pair, samples, b_times), *areas)
    if not _is_sound(framing):
        return None
    inner = register.without_borders(framing, *areas)
    return pair if inner == pair.framing else masked(AlignedPair(a, b, inner)), framing


def _is_sound(framing: Framing) -> bool:
    return min(framing.a.width, framing.a.height, framing.b.width, framing.b.height) > _SMALLEST_SHARE


def _within_bars(subject: Subject, sample: int, reach: int) -> Samples:
    """The samples around one, up to a cut at which the bars change."""
    samples = np.arange(max(sample - reach, 0), min(sample + reach + 1, len(subject.times)))
    bars = subject.features.bars[samples].astype(int)
    is_new = subject.features.cuts[samples] & (np.abs(np.diff(bars, axis=0, prepend=bars[:1])).max(axis=1) > 2)
    shots = np.cumsum(is_new)
    return np.asarray(samples[shots == shots[sample - samples[0]]])
