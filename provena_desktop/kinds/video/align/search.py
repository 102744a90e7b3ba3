"""Which seeds to follow, and which of the alignments that they lead to are matches."""

from collections import Counter
from itertools import compress

from provena_desktop.kinds.video.align.by_cuts import placed_by_cuts
from provena_desktop.kinds.video.align.by_sound import placed_by_sound
from provena_desktop.kinds.video.align.joining import joined
from provena_desktop.kinds.video.align.seeds import Seed, find_seeds, windows
from provena_desktop.kinds.video.align.subject import Subject
from provena_desktop.kinds.video.align.trace import Trace, trace
from provena_desktop.model import spans
from provena_desktop.model.groups.near_misses import is_in_doubt
from provena_desktop.model.match import Kind
from provena_desktop.model.spans import Span
from provena_desktop.model.thresholds import Thresholds

# The shortest match, in seconds, unless it fills both videos. Lower values admit chance likenesses.
LEAST_SECONDS = 1.9
# The share of a video that a match must cover to fill it. Lower values admit more short or still matches.
MOST_OF_A_VIDEO = 0.8

# The most windows, evenly spread, in the first round of the search. More find short copies earlier, and take longer.
_FIRST_WINDOWS = 16
# Seeds that may lead to no copy before a round is given up. More find more copies, and slow down look-alike pairs.
_PATIENCE = 6
# Further such seeds in the second round, for each second of `a`. More find more pieces in a long video.
_MORE_PATIENCE_PER_SECOND = 0.05
# Cap on those seeds, which bounds the time spent on a long pair.
_MOST_PATIENCE = 200
# Seconds searched or followed in vain that cost as much patience as a seed. Lower values give up sooner.
_SECONDS_PER_SEED = 300
# Seconds of `a` around a failed seed in which like seeds are skipped. Higher values save time, and may skip a copy.
_SAME_PLACE = 2.0
# Seconds by which the ends of neighbouring matches may overlap. Higher values keep more matches that repeat others.
_SLACK = 0.5
# Unsure alignments, the best first, that are placed again by sound and by cuts. More take longer.
_MOST_UNSURE = 4


def find_traces(a: Subject, b: Subject, thresholds: Thresholds) -> list[Trace]:
    """Every alignment that was tried. A few windows go first, as a long copy that they find spares the rest."""
    search = _Search(a, b, thresholds)
    every = windows(a)
    stride = len(every) // _FIRST_WINDOWS + 1
    search.follow(find_seeds(a, b, every[::stride]), _PATIENCE)
    if stride > 1:
        rest = [window for number, window in enumerate(every) if number % stride]
        is_known = [search.is_known(window.start) for window in rest]
        seeds = find_seeds(a, b, list(compress(rest, is_known)), search.taken)
        seeds += find_seeds(a, b, [window for window, known in zip(rest, is_known, strict=True) if not known])
        search.follow(seeds, min(_PATIENCE + a.facts.seconds * _MORE_PATIENCE_PER_SECOND, _MOST_PATIENCE))
    # A landmark places a picture less exactly than a fixed view, so it is asked only where those found nothing.
    aligned = spans.merge(found.span.widened(1.0) for found in search.traces if is_long_enough(found, thresholds))
    unaligned = [window for window in every if not any(span.holds(window.middle) for span in aligned)]
    search.follow(find_seeds(a, b, unaligned, by_landmarks=True), _PATIENCE)
    long = [found for found in search.traces if is_long_enough(found, thresholds)]
    unsure = [found for found in _separate(long) if not _is_sure(found)][:_MOST_UNSURE]
    ways = placed_by_sound, placed_by_cuts
    return search.traces + [placed for found in unsure for way in ways for placed in way(found, thresholds)]


class _Search:
    def __init__(self, a: Subject, b: Subject, thresholds: Thresholds) -> None:
        self._a, self._b, self._thresholds = a, b, thresholds
        self.traces: list[Trace] = []
        self.taken: list[Span] = []
        """The seconds of `b` in which copies were found."""
        self._known: list[Span] = []
        self._failed: list[Seed] = []

    def is_known(self, time: float) -> bool:
        """Whether this moment of `a` is in a copy. It can still be repeated elsewhere in `b`."""
        return any(span.holds(time) for span in self._known)

    def follow(self, seeds: list[Seed], patience: float) -> None:
        for seed in sorted(seeds):
            taken = self.taken if self.is_known(self._a.times[seed.sample]) else []
            if any(span.holds(self._b.times[seed.b_sample]) for span in taken) or self._has_failed(seed):
                continue
            found = trace(self._a, self._b, seed, taken, self._thresholds)
            self.traces += [found] if found else []
            if found and found.rule.kind is Kind.COPY and is_long_enough(found, self._thresholds):
                self._known = spans.merge([*self._known, found.span.widened(0.3)])
                self.taken = spans.merge([*self.taken, found.line.span(found.span).widened(1.0)])
                continue
            self._failed.append(seed)
            patience -= 1 + (seed.region.seconds + (found.span.seconds if found else 0)) / _SECONDS_PER_SEED
            if patience <= 0:
                break

    def _has_failed(self, seed: Seed) -> bool:
        """Whether nearly the same search has been made already."""
        return any(
            failed.framing == seed.framing
            and abs(self._a.times[failed.sample] - self._a.times[seed.sample]) < _SAME_PLACE
            and failed.region.holds(self._b.times[seed.b_sample])
            for failed in self._failed
        )


def is_long_enough(found: Trace, thresholds: Thresholds) -> bool:
    a, b = found.pair.a, found.pair.b
    in_a, in_b = found.span.seconds, found.span.seconds * found.line.pace
    if _fills(found.span, a) and _fills(found.line.span(found.span), b):
        return found.run.votes >= min(thresholds.votes, MOST_OF_A_VIDEO * len(a.samples_in(a.running)))
    return found.run.votes >= thresholds.votes and min(in_a, in_b) >= LEAST_SECONDS


def _fills(span: Span, video: Subject) -> bool:
    is_most = span.seconds >= MOST_OF_A_VIDEO * video.facts.seconds
    return is_most or spans.total(spans.intersect([span], [video.running])) >= MOST_OF_A_VIDEO * video.running.seconds


def is_telling(found: Trace) -> bool:
    """Whether a trace moves, is heard, runs through three pictures, or fills most of `a`.

    Unrelated videos share still pictures, such as colour bars.
    """
    footage = found.pair.a.facts.footage
    matched = spans.total(spans.intersect(footage, [found.span]))
    is_eventful = found.motion.moves or found.is_heard or _is_slide_show(found, 2)
    return is_eventful or matched >= MOST_OF_A_VIDEO * spans.total(footage)


def choose(traces: list[Trace], thresholds: Thresholds) -> list[Trace]:
    """The separate matches, each as long as it can be made."""
    long = (found for found in traces if is_long_enough(found, thresholds))
    worthy = [found for found in long if thresholds.admits_still or is_telling(found)]
    return distinct(worthy, thresholds)


def distinct(traces: list[Trace], thresholds: Thresholds) -> list[Trace]:
    """Those that repeat no better one, the best first, with the copies that lie on one line joined."""
    # The pieces of one framing compete as one, or a rougher framing that happens to span their gaps would beat them.
    framings = Counter(found.framing for found in traces if found.rule.kind is Kind.COPY)
    wholes = [
        whole
        for framing, pieces in framings.items()
        if pieces > 1 and len(framings) > 1
        for whole in joined(_separate([found for found in traces if found.framing == framing]), thresholds.distance)
    ]
    return _separate(joined(_separate(traces + wholes), thresholds.distance))


def _separate(traces: list[Trace]) -> list[Trace]:
    """The best first. A copy may repeat seconds of one side; a look-alike must be new on both."""
    chosen: list[Trace] = []
    for found in sorted(traces, key=_merit, reverse=True):
        new_in_a = _new_share(found.span, [known.span for known in chosen])
        new_in_b = _new_share(found.line.span(found.span), [known.line.span(known.span) for known in chosen])
        if max(new_in_a, new_in_b) > 0.5 if found.rule.kind is Kind.COPY else min(new_in_a, new_in_b) > 0.9:
            chosen.append(found)
    return chosen


def _is_slide_show(found: Trace, fewest_cuts: int) -> bool:
    return not found.motion.moves and len(found.shared_cuts) >= fewest_cuts


def _is_sure(found: Trace) -> bool:
    return found.rule.kind is Kind.COPY and not is_in_doubt(found.rule, found.motion.stated)


def _merit(found: Trace) -> tuple[bool, bool, bool, bool, float]:
    strength = found.run.votes * max(found.motion.correlation, 0.3) ** 4
    return _is_sure(found), found.is_heard, found.rule.kind is Kind.COPY, _is_slide_show(found, 1), strength


def _new_share(span: Span, known: list[Span]) -> float:
    cores = [other.widened(-min(_SLACK / 2, other.seconds / 6)) for other in known]
    return spans.total(spans.subtract([span], cores)) / max(span.seconds, 1e-6)
