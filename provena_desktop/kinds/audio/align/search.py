"""Trying two sounds' seeds, and choosing among the traces that grow from them."""

from dataclasses import dataclass, field

import numpy as np

from provena_desktop.kinds.audio.align.judge import Finding, is_long_enough, judge
from provena_desktop.kinds.audio.align.seeds import Seed, find_seeds
from provena_desktop.kinds.audio.align.subject import Line, Subject
from provena_desktop.kinds.audio.align.trace import Trace, follow
from provena_desktop.model import spans
from provena_desktop.model.evidence import Stage
from provena_desktop.model.match import Rule
from provena_desktop.model.spans import Span
from provena_desktop.model.thresholds import Thresholds

# Seeds in a row that may lead nowhere, and one more for every so many seconds of the shorter sound. Higher values find
# fainter matches, and spend longer on sounds that share nothing.
_FAILURES, _SECONDS_A_FAILURE = 4, 120
# A seed in seconds that are matched already is a repeat, such as a chorus. It is tried as a rival only with this share
# of the votes of the seed that won them, and only so often. Higher values of that choose better among loops.
_RIVAL_SHARE, _RIVALS = 0.7, 4
_ON_LINE = 0.1  # seconds


@dataclass
class _Claim:
    """What one trace found."""

    findings: list[Finding]
    votes: int
    rivals: int = 0

    def holds(self, in_a: float, in_b: float) -> bool:
        return any(t.span.holds(in_a) or t.line.in_b(t.span).holds(in_b) for t, _, _ in self.findings)


@dataclass
class Search:
    """What `a` and `b` share, once it has `run`. No second of either is matched twice."""

    a: Subject
    b: Subject
    thresholds: Thresholds
    stage: Stage = Stage.HASHES
    """How far the best seed got."""
    traces: list[Trace] = field(default_factory=list)
    _claims: list[_Claim] = field(default_factory=list)

    def run(self) -> list[Finding]:
        # The index may have asked with either, so both ask here before the answer is no.
        for is_a_asking in True, False:
            if not self._claims:
                self._try_seeds(is_a_asking)
        return self._chosen()

    def _try_seeds(self, is_a_asking: bool) -> None:
        failures = 0
        for seed in find_seeds(self.a, self.b, is_a_asking):
            if failures > _FAILURES + self.a.seconds / _SECONDS_A_FAILURE or self._is_settled(seed):
                break
            if self._is_worth_trying(seed):
                is_first = not self._claims
                failures = 0 if self._try(*seed.fitted(), seed.votes) else failures + 1
                if is_first and self._claims:
                    self._try_ends(self._claims[0])

    def _is_settled(self, seed: Seed) -> bool:
        """Whether all of `a` is matched, by a seed that none from this one on can rival."""
        return any(
            each.trace.span.seconds > self.a.seconds - 1 and seed.votes < _RIVAL_SHARE * claim.votes
            for claim in self._claims[:1]
            for each in claim.findings
        )

    def _is_worth_trying(self, seed: Seed) -> bool:
        in_a, in_b = float(seed.in_a[seed.votes // 2]), float(seed.in_b[seed.votes // 2])
        if any(trace.span.holds(in_a) and _is_on(trace.line, in_a, in_b) for trace in self.traces):
            return False
        if claim := next((claim for claim in self._claims if claim.holds(in_a, in_b)), None):
            claim.rivals += 1
            return seed.votes >= _RIVAL_SHARE * claim.votes and claim.rivals <= _RIVALS
        return True

    def _try_ends(self, claim: _Claim) -> None:
        """In a loop every repeat has as many votes, but a whole copy starts, or ends, where its source does."""
        line, span = claim.findings[0].trace[:2]
        if span.seconds < self.a.seconds - 1:
            for offset in 0.0, self.b.seconds - line.stretch * self.a.seconds:
                if not any(
                    _is_on(trace.line, span.middle, offset + line.stretch * span.middle) for trace in self.traces
                ):
                    self._try(line._replace(offset=offset), Span(span.middle, span.middle), claim.votes)

    def _try(self, line: Line, start: Span, votes: int) -> bool:
        self.stage = max(self.stage, Stage.PICTURES, key=list(Stage).index)
        if (trace := follow(self.a, self.b, line, start)) is None:
            return False
        self.traces.append(trace)
        found = judge(self.a, self.b, trace, self.thresholds)
        if isinstance(found, Stage):
            self.stage = max(self.stage, found, key=list(Stage).index)
            return False
        self._claims.append(_Claim(found, votes))
        return True

    def _chosen(self) -> list[Finding]:
        """The strongest first. A weaker one gives up the seconds that those have taken."""
        chosen: list[Finding] = []
        for claim in sorted(self._claims, key=lambda claim: -sum(map(_strength, claim.findings))):
            for finding in claim.findings:
                trace, back = finding.trace, finding.trace.line.reversed
                taken = [span for t, _, _ in chosen for span in (t.span, back.in_b(t.line.in_b(t.span)))]
                for span in spans.subtract([trace.span], taken):
                    part = trace.within(span)
                    if span == trace.span or self._stands_alone(part, finding):
                        chosen.append(finding._replace(trace=part))
        return chosen

    def _stands_alone(self, part: Trace, finding: Finding) -> bool:
        """What is left of a mere likeness, beside a better match, is a repeat."""
        is_enough = finding.rule is Rule.SAME_SOUND or 2 * part.votes > finding.trace.votes
        return is_enough and is_long_enough(self.a, self.b, part, finding.rule, self.thresholds)


def _strength(finding: Finding) -> float:
    """Its votes, counted for less where many disagree, so that a copy beats a longer likeness."""
    return finding.trace.votes * float(np.mean(finding.trace.agrees)) * (2 if finding.rule is Rule.SAME_SOUND else 1)


def _is_on(line: Line, in_a: float, in_b: float) -> bool:
    return abs(line.offset + line.stretch * in_a - in_b) < _ON_LINE
