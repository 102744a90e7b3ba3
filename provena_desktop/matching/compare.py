"""Every match between two videos."""

from provena_desktop.matching.changes import describe
from provena_desktop.matching.hashes_only import compare_hashes
from provena_desktop.matching.search import choose, find_traces
from provena_desktop.matching.subject import Subject
from provena_desktop.model.match import Match
from provena_desktop.model.thresholds import Thresholds


def compare(a: Subject, b: Subject, thresholds: Thresholds) -> list[Match]:
    """In order of time in `a`. Neither the videos' IDs nor which one comes first changes what is found."""
    if goes_first(a, b):
        matches = _compare(a, b, thresholds)
    else:
        matches = [match.swapped for match in _compare(b, a, thresholds)]
    return sorted(matches, key=lambda match: (match.a.span, match.b.span))


def has_looks(a: Subject, b: Subject) -> bool:
    """Whether both were decoded here, and so have more than hashes."""
    return a.fingerprint.looks is not None and b.fingerprint.looks is not None


def goes_first(a: Subject, b: Subject) -> bool:
    """The shorter video is the one that is looked for in the other."""
    if a.facts.seconds != b.facts.seconds:
        return a.facts.seconds < b.facts.seconds
    return (a.fingerprint.hashes.tobytes(), a.facts) <= (b.fingerprint.hashes.tobytes(), b.facts)


def _compare(a: Subject, b: Subject, thresholds: Thresholds) -> list[Match]:
    if not has_looks(a, b):
        return compare_hashes(a, b, thresholds.votes)
    return [describe(trace) for trace in choose(find_traces(a, b, thresholds), thresholds)]
