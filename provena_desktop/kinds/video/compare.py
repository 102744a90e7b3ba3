"""Every match between two videos."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from provena_desktop.kinds.video.align.hashes_only import compare_hashes
from provena_desktop.kinds.video.align.search import choose, find_traces
from provena_desktop.kinds.video.align.subject import Subject
from provena_desktop.kinds.video.align.trace import Trace
from provena_desktop.kinds.video.describe.changes import describe
from provena_desktop.kinds.video.fingerprint.fingerprint import Fingerprint
from provena_desktop.kinds.video.insets import with_insets
from provena_desktop.model.content import Fingerprinted
from provena_desktop.model.match import Match, in_time_order
from provena_desktop.model.thresholds import Thresholds


class Alignment(NamedTuple):
    """A span that two videos share, before its changes are described."""

    found: Trace | Match
    """A trace, or already a match if it is an inset or a side was imported: neither shows other changes."""
    is_swapped: bool
    """Whether its side `a` is the video that was given second."""

    def described(self) -> Match:
        match = describe(self.found) if isinstance(self.found, Trace) else self.found
        return match.swapped if self.is_swapped else match


@lru_cache(4)  # a long video is asked about again and again
def unpacked(known: Fingerprinted) -> Subject:
    return Subject(known.content, known.facts, Fingerprint.unpack(known.packed))


def align(a: Subject, b: Subject, thresholds: Thresholds) -> list[Alignment]:
    """The spans that two videos share. Neither their IDs nor which one comes first changes what is found."""
    is_swapped = not goes_first(a, b)
    a, b = (b, a) if is_swapped else (a, b)
    if not has_features(a, b):
        return [Alignment(match, is_swapped) for match in compare_hashes(a, b, thresholds.votes)]
    traces, insets = with_insets(a, b, choose(find_traces(a, b, thresholds), thresholds), thresholds)
    found: list[Trace | Match] = [*traces, *(each.described() for each in insets)]
    return [Alignment(each, is_swapped) for each in found]


def settle(
    a: Subject, b: Subject, paths: tuple[Path, Path], thresholds: Thresholds, on_progress: Callable[[], None]
) -> list[Alignment]:
    """The spans that two videos share, with those that are in doubt judged on their decoded files."""
    from provena_desktop.kinds.video.settle.verdict import settled

    found, is_swapped = align(a, b, thresholds), not goes_first(a, b)
    traces = [each.found for each in found if isinstance(each.found, Trace)]
    traces = settled(traces, (paths[1], paths[0]) if is_swapped else paths, thresholds, on_progress)
    return [Alignment(trace, is_swapped) for trace in traces] + [
        each for each in found if isinstance(each.found, Match)
    ]


def compare(a: Subject, b: Subject, thresholds: Thresholds) -> list[Match]:
    return in_time_order(alignment.described() for alignment in align(a, b, thresholds))


def has_features(a: Subject, b: Subject) -> bool:
    """Whether both were decoded here, and so have more than hashes."""
    return a.fingerprint.features is not None and b.fingerprint.features is not None


def goes_first(a: Subject, b: Subject) -> bool:
    """Whether `a` is the video to look for in the other: the shorter one, with ties broken by their hashes."""
    if a.facts.seconds != b.facts.seconds:
        return a.facts.seconds < b.facts.seconds
    return (a.fingerprint.hashes.tobytes(), a.facts) <= (b.fingerprint.hashes.tobytes(), b.facts)
