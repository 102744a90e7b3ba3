"""Commands that show why, and how well, files match."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from provena_desktop.cli.options import NAME, PATH, format_option, open_library
from provena_desktop.cli.progress import shown_job
from provena_desktop.cli.terminal import counted, note, say, show
from provena_desktop.exchange.tables import Cell, Table
from provena_desktop.model.framing import Rect
from provena_desktop.model.match import Match, Rule, in_order
from provena_desktop.model.spans import clock
from provena_desktop.model.thresholds import Thresholds

if TYPE_CHECKING:
    from provena_desktop.library.review.explaining import Explained

_ALL = 0.98  # of a picture's area


@click.command()
@click.argument("a", type=NAME)
@click.argument("b", type=NAME)
@format_option
def explain(a: str, b: str, style: str) -> None:
    """Say why two files match, or at which stage they do not. They need not be in the library.

    Example: provena explain master.mov repost.mp4
    """
    from provena_desktop.library.review.explaining import explain_files

    library = open_library()
    with shown_job() as job:
        findings = _findings(explain_files(library, job, a, b))
    if style == "table":
        for name, value in findings:
            say(f"{name + ':':<18}{value}")
    else:
        show(Table(("name", "value"), findings), style)


def _findings(explained: "Explained") -> list[tuple[str, Cell]]:
    found: list[tuple[str, Cell]] = [("A", explained.a.file.name), ("B", explained.b.file.name)]
    if explained.is_dismissed:
        found.append(("dismissed", "You said that these are not duplicates."))
    if (how := explained.explanation) is None:
        return [*found, ("result", "exact"), ("rule", f"{Rule.SAME_BYTES}. {Rule.SAME_BYTES.sentence}")]
    found += [
        ("result", how.rule.kind if how.rule else f"no match; stopped at the stage '{how.stage}'"),
        ("rule", f"{how.rule or how.stage}. {how.sentence}"),
        *(("match", _described(match, how.is_sound)) for match in how.matches),
    ]
    if how.matches:
        found.append(("coverage", "{1:.0%} of B is in A; {0:.0%} of A is in B".format(*explained.coverages)))
    if explained.verdict:
        winner, rule = explained.verdict
        found.append(("probably original", f"{'A' if winner is explained.a.file else 'B'}: it {rule.phrase}"))
    closest = "closest distance", "none" if how.closest is None else f"{how.closest} bits of 256; {how.radius} agree"
    shift = "best shift", "none" if how.shift is None else f"{how.shift:+.2f} s, with {counted(how.votes, 'vote')}"
    basis: list[tuple[str, Cell]] = [("settings", _flags(how.thresholds)), ("method version", how.method)]
    if how.is_sound:
        return [*found, ("landmarks", "{} in A; {} in B".format(*how.samples)), shift, *basis]
    if explained.a.content.facts.is_timeless:
        return [*found, closest, *basis]
    return [
        *found,
        (
            "usable samples",
            f"{how.usable[0]} of {how.samples[0]} in A; {how.usable[1]} of {how.samples[1]} in B",
        ),
        closest,
        shift,
        ("motion", "not measured" if how.motion is None else f"correlates at {how.motion:.2f}"),
        *basis,
    ]


def _described(match: Match, is_sound: bool) -> str:
    a, b = ("–".join(map(clock, side.span)) for side in (match.a, match.b))
    changes = ", ".join(in_order(match.changes)) or "no changes"
    if is_sound:
        return f"{match.kind}: A {a} is B {b}; {match.votes} of {match.samples} landmarks agree; {changes}"
    if not (match.a.span.seconds or match.b.span.seconds):
        areas = f"{_area(match.framing.a, 'A')} is {_area(match.framing.b, 'B')}"
        return f"{match.kind}: {areas}; the detail agrees in {match.votes} of {match.samples} blocks; {changes}"
    return f"{match.kind}: A {a} is B {b}; {match.votes} votes; {match.distance:.0f} bits apart; {changes}"


def _area(shared: Rect, name: str) -> str:
    left, top, right, bottom = (f"{edge:.0%}" for edge in shared)
    return f"all of {name}" if shared.area > _ALL else f"{name} ({left}–{right} across, {top}–{bottom} down)"


def _flags(thresholds: Thresholds) -> str:
    return " ".join(f"--{name} {value}" for name, value in thresholds._asdict().items())


@click.command()
@click.argument("known", required=False, type=PATH, metavar="[PAIRS.csv]")
@format_option
def calibrate(known: Path | None, style: str) -> None:
    """Try thresholds on pairs that you know, and recommend one.

    The file has the columns a, b and same (yes or no). Without one, your marks and dismissals serve.

    Example: provena calibrate known.csv
    """
    from provena_desktop.library.review import calibration
    from provena_desktop.library.scan import drift

    library = open_library()
    pairs = calibration.pairs_from_file(library, known) if known else calibration.pairs_from_review(library)
    with shown_job() as job:
        tried = calibration.calibrate(library, job, pairs)
    best = tried.recommended
    rows = [(t.name, *t.thresholds, len(t.misses), len(t.false_pairs), t is best) for t in tried.trials]
    show(Table(("setting", *Thresholds._fields, "misses", "false_pairs", "recommended"), rows), style)
    tell = say if style == "table" else note
    copies = sum(pair.same for pair in pairs)
    tell(f"Of {counted(len(pairs), 'pair')}, {copies} are copies. Recommended: {best.name}.")
    for pair in best.misses + best.false_pairs:
        tell(f"It {'misses' if pair.same else 'wrongly pairs'} {pair.a} and {pair.b}")
    tell(f"To use it: provena settings {_flags(best.thresholds)}")
    for warning in drift.find_drift(library):
        note(f"Warning: {warning.sentence}")


COMMANDS = explain, calibrate
