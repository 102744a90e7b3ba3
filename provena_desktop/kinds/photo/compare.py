"""Comparing two photos by their fingerprints."""

from typing import NamedTuple

from provena_desktop.index.rows import PROPOSING_RADIUS
from provena_desktop.kinds.photo import METHOD
from provena_desktop.kinds.photo.align.guesses import Guesses
from provena_desktop.kinds.photo.align.search import Fit, search
from provena_desktop.kinds.photo.align.subject import Subject
from provena_desktop.kinds.photo.describe.changes import describe
from provena_desktop.kinds.photo.describe.findings import Findings
from provena_desktop.kinds.photo.describe.judge import judge
from provena_desktop.model.evidence import Explanation, Stage
from provena_desktop.model.match import Kind, Match, Rule
from provena_desktop.model.thresholds import Thresholds


class Alignment(NamedTuple):
    """Two photos that match, before the match is described."""

    found: Findings
    rule: Rule
    guesses: Guesses
    a: Subject

    def described(self) -> Match:
        match = describe(self.found, self.rule, self.guesses)
        return match if self.found.own is self.a else match.swapped


def align(a: Subject, b: Subject, thresholds: Thresholds) -> list[Alignment]:
    """One alignment, or none."""
    return _judged(*search(a, b), a, thresholds)


def _judged(guesses: Guesses, fit: Fit | None, a: Subject, thresholds: Thresholds) -> list[Alignment]:
    if fit is None:
        return []
    found = Findings(fit)
    rule = judge(found, thresholds)
    return [Alignment(found, rule, guesses, a)] if rule else []


def explain(a: Subject, b: Subject, thresholds: Thresholds) -> Explanation:
    """A photo's samples are its hashes, and its votes the blocks whose detail agrees."""
    guesses, fit = search(a, b)
    matches = tuple(each.described() for each in _judged(guesses, fit, a, thresholds))
    usable = [int((side.fingerprint.quality > 0).sum()) for side in (a, b)]
    if matches:
        stage = Stage.MATCHED if matches[0].kind is Kind.COPY else Stage.PICTURES
    else:
        stage = Stage.PICTURES if fit else Stage.HASHES if all(usable) else Stage.SAMPLES
    return Explanation(
        stage=stage,
        matches=matches,
        samples=(len(a.fingerprint.hashes), len(b.fingerprint.hashes)),
        usable=(usable[0], usable[1]),
        thresholds=thresholds,
        method=METHOD,
        radius=PROPOSING_RADIUS,
        closest=guesses.closest,
        votes=fit.likeness.agreeing if fit else 0,
        rule=matches[0].rule if matches else None,
    )
