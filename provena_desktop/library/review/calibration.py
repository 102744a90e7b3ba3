"""Trying thresholds on pairs that the user knows to be copies or not."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from provena_desktop.exchange.known_pairs import KnownPair, read_known_pairs
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.jobs.workers import Task, Workers, beat
from provena_desktop.kinds.steps import compare
from provena_desktop.library.library import Library
from provena_desktop.library.review.explaining import Examined, examine, require_fingerprint
from provena_desktop.library.scan.pairing import COMPARING_SLOWNESS
from provena_desktop.library.scan.repairing import with_repair
from provena_desktop.model.content import Fingerprinted
from provena_desktop.model.errors import DamagedFingerprint, Refusal
from provena_desktop.model.files import Decision
from provena_desktop.model.match import Kind, Rule
from provena_desktop.model.thresholds import PRESETS, Thresholds

# The values tried for each threshold, one threshold at a time. Each one added costs a comparison of every pair.
_SWEEPS: dict[str, Sequence[Any]] = {
    "distance": (32, 48, 64, 76, 88),
    "votes": (4, 8, 16, 32),
    "motion": (0.7, 0.85, 0.95),
}


class Trial(NamedTuple):
    """One set of thresholds, and the known pairs that it gets wrong."""

    name: str
    """A preset, `current`, or the one threshold that differs from the current ones, as in `votes 16`."""
    thresholds: Thresholds
    misses: list[KnownPair]
    false_pairs: list[KnownPair]


class Calibration(NamedTuple):
    """The known pairs, and how each set of thresholds did on them."""

    pairs: Sequence[KnownPair]
    trials: list[Trial]

    @property
    def recommended(self) -> Trial:
        """The trial with the fewest false pairs, then the fewest misses. Of equals, the current setting wins.

        A false pair can cost footage, and a miss only space.
        """
        return min(self.trials, key=lambda trial: (len(trial.false_pairs), len(trial.misses)))


def pairs_from_file(library: Library, path: Path) -> list[KnownPair]:
    """Reads known pairs. A name is taken from the list's own folder if such a file is known, else as it stands."""

    def found(name: str) -> str:
        beside = path.parent / name
        return str(beside) if library.find_file(beside) or beside.exists() else name

    return [KnownPair(found(a), found(b), same) for a, b, same in read_known_pairs(path)]


def pairs_from_review(library: Library) -> list[KnownPair]:
    """Known pairs from the user's review: a file dropped by hand is a copy of a kept one; a dismissed pair is not."""
    review, pairs = library.review(), []
    for group in review.groups:
        marked = [(lane.file, review.marks.get(lane.file.id)) for lane in group.members]
        kept = [file for file, mark in marked if not mark or mark.decision is Decision.KEEP]
        dropped = [file for file, mark in marked if mark and mark.by_hand and mark.decision is Decision.DROP]
        pairs += [KnownPair(stays.name, file.name, True) for stays in kept[:1] for file in dropped]
    for a, b in sorted(review.inventory.dismissed):
        if a != b and (ones := review.inventory.files_of(a)) and (others := review.inventory.files_of(b)):
            pairs.append(KnownPair(ones[0].name, others[0].name, False))
    return list(dict.fromkeys(pairs))


def calibrate(library: Library, job: Job, pairs: Sequence[KnownPair]) -> Calibration:
    if not pairs:
        raise Refusal("There are no known pairs to calibrate with.")
    return with_repair(library, job, partial(_calibrate, library, job, pairs))


def _calibrate(library: Library, job: Job, pairs: Sequence[KnownPair]) -> Calibration:
    settings = library.settings()
    trials = [Trial(name, thresholds, [], []) for name, thresholds in _settings_to_try(settings.thresholds).items()]

    def score(pair: KnownPair, answers: Sequence[bool]) -> None:
        for trial, is_copy in zip(trials, answers, strict=True):
            if is_copy != pair.same:
                (trial.misses if pair.same else trial.false_pairs).append(pair)

    def fail(pair: KnownPair, problem: Refusal) -> None:
        if isinstance(problem, DamagedFingerprint):
            raise problem
        raise Refusal("{0} and {1} could not be compared: {2}.", pair.a, pair.b, problem)

    examined: dict[str, Examined] = {}
    with Workers(settings.workers, job) as workers:
        names = dict.fromkeys(name for pair in pairs for name in (pair.a, pair.b))
        for place, name in enumerate(names):
            job.report(Stage.READING, place, len(names), name=name)
            examined[name] = examine(library, workers, name, -1 - place)
        for place, pair in enumerate(pairs):
            job.report(Stage.COMPARING, place, len(pairs))
            a, b = examined[pair.a], examined[pair.b]
            if a.content.sha256 and a.content.sha256 == b.content.sha256:
                score(pair, [True] * len(trials))
                continue
            work = partial(
                _are_copies, require_fingerprint(a), require_fingerprint(b), [trial.thresholds for trial in trials]
            )
            workers.submit(Task(work, partial(score, pair), partial(fail, pair), slowness=COMPARING_SLOWNESS))
            while not workers.has_room:
                workers.collect()
        while workers.is_busy:
            workers.collect()
    for trial in trials:
        trial.misses.sort()
        trial.false_pairs.sort()
    return Calibration(pairs, trials)


def _settings_to_try(current: Thresholds) -> dict[str, Thresholds]:
    presets = {name: PRESETS[name] for name in ("normal", "strict", "loose")}
    tried = {next((name for name in presets if presets[name] == current), "current"): current} | presets
    for name, values in _SWEEPS.items():
        swept = {f"{name} {value}": current._replace(**{name: value}) for value in values}
        tried |= {label: thresholds for label, thresholds in swept.items() if thresholds != current}
    return tried


def _are_copies(a: Fingerprinted, b: Fingerprinted, tried: Sequence[Thresholds]) -> list[bool]:
    """Whether two contents are copies, under each set of thresholds. For imported ones, hashes have to suffice."""
    answers = []
    for thresholds in tried:
        beat()
        matches = compare(a, b, thresholds)
        answers.append(any(match.kind is Kind.COPY or match.rule is Rule.HASHES_ONLY for match in matches))
    return answers
