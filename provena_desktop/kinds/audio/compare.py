"""Comparing two sounds by their fingerprints."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from provena_desktop.kinds.audio import METHOD
from provena_desktop.kinds.audio.align.judge import Finding
from provena_desktop.kinds.audio.align.search import Search
from provena_desktop.kinds.audio.align.subject import Subject, unpacked
from provena_desktop.kinds.audio.align.trace import Trace
from provena_desktop.kinds.audio.describe.changes import describe
from provena_desktop.model.content import Fingerprinted
from provena_desktop.model.evidence import Curve, Explanation, Stage
from provena_desktop.model.match import Kind, Match, in_time_order
from provena_desktop.model.thresholds import Thresholds


class Alignment(NamedTuple):
    """A stretch that two sounds share, before it is described."""

    finding: Finding
    every: Sequence[Finding]
    sides: tuple[Subject, Subject]
    ids: tuple[int, int]
    is_swapped: bool

    def described(self) -> Match:
        match = describe(self.finding, self.every, self.sides, self.ids)
        return match.swapped if self.is_swapped else match


def align(a: Fingerprinted, b: Fingerprinted, thresholds: Thresholds) -> list[Alignment]:
    return _searched(a, b, thresholds)[1]


def _searched(a: Fingerprinted, b: Fingerprinted, thresholds: Thresholds) -> tuple[Search, list[Alignment]]:
    """The shorter sound is always sought in the longer, so the result is the same in either order."""
    first, second = sorted((a, b), key=lambda side: (unpacked(side.packed).seconds, side.packed.features))
    search = Search(unpacked(first.packed), unpacked(second.packed), thresholds)
    every, ids = search.run(), (first.content, second.content)
    return search, [Alignment(each, every, (search.a, search.b), ids, first is not a) for each in every]


def explain(a: Fingerprinted, b: Fingerprinted, thresholds: Thresholds) -> Explanation:
    """A sound's samples are its landmarks, and its votes the strong ones that agree."""
    search, alignments = _searched(a, b, thresholds)
    matches = in_time_order(each.described() for each in alignments)
    best = max(matches, key=lambda match: match.votes, default=None)
    counts = len(unpacked(a.packed).times), len(unpacked(b.packed).times)
    sign = 1 if search.a is unpacked(a.packed) else -1
    votes = {sign * _shift(trace): trace.votes for trace in sorted(search.traces, key=lambda trace: trace.votes)}
    if best:
        stage = Stage.MATCHED if best.kind is Kind.COPY else Stage.PICTURES
    else:
        stage = search.stage if all(counts) else Stage.SAMPLES
    return Explanation(
        stage=stage,
        matches=tuple(matches),
        samples=counts,
        usable=counts,
        thresholds=thresholds,
        method=METHOD,
        radius=0,
        shift=best.shift if best else max(votes, key=votes.__getitem__, default=None),
        votes=best.votes if best else max(votes.values(), default=0),
        rule=best.rule if best else None,
        votes_by_shift=Curve(tuple(sorted(votes)), tuple(float(votes[shift]) for shift in sorted(votes))),
        is_sound=True,
    )


def _shift(trace: Trace) -> float:
    return float(np.round(trace.line.in_b(trace.span).start - trace.span.start, 3))
