"""Commands that say what should stay. They change nothing on disk."""

from pathlib import Path

import click

from provena_desktop.cli.options import NAME, format_option, open_library
from provena_desktop.cli.progress import shown_job
from provena_desktop.cli.terminal import counted, note, say, show, size
from provena_desktop.exchange.tables import Table
from provena_desktop.model.files import Decision
from provena_desktop.model.rules.scope import Scope
from provena_desktop.model.rules.suggestions import Level
from provena_desktop.model.rules.toss_ups import Prefer


@click.command()
@click.argument("decision", type=click.Choice(["keep", "drop", "clear"], case_sensitive=False))
@click.argument("paths", nargs=-1, required=True, type=NAME, metavar="PATH...")
def mark(decision: str, paths: tuple[str, ...]) -> None:
    """Mark files by hand, or every file that a folder holds now, of any type.

    A keep mark further in stands. Clearing a folder clears all marks in it.

    Example: provena mark drop 'Exports/take 2 (small).mp4'
    """
    from provena_desktop.library.review.marking import mark_files

    with shown_job() as job:
        marked = mark_files(open_library(), paths, None if decision == "clear" else Decision(decision), job)
    files = counted(marked, "file")
    say(f"Cleared the marks of {files}." if decision == "clear" else f"Marked {files} to {decision}.")


@click.command()
@click.option(
    "--level",
    type=click.Choice([level.value for level in Level], case_sensitive=False),
    default="plain",
    help="exact: identical files. plain (the default): also re-encodes, resizes and trims. edited: also other edits.",
)
@click.option(
    "--scope",
    type=click.Choice([scope.value for scope in Scope], case_sensitive=False),
    default="all",
    help="across: only for a keeper in another followed folder. within: only for one in the same.",
)
@click.option("--drop-from", type=NAME, metavar="DIR", help="Drop only here. Copies elsewhere are the keepers.")
@click.option(
    "--prefer",
    type=click.Choice([each.value for each in Prefer], case_sensitive=False),
    help="Settle each toss-up by keeping this file.",
)
@click.option("--prefer-in", type=NAME, metavar="DIR", help="Settle each toss-up by keeping the file in this folder.")
@click.option("--dry-run", is_flag=True, help="Show the suggestions, and mark nothing.")
@format_option
def suggest(
    level: str, scope: str, drop_from: str | None, prefer: str | None, prefer_in: str | None, dry_run: bool, style: str
) -> None:
    """Mark files by the keeper rules. Marks made by hand stay.

    Example: provena suggest --level edited --dry-run
    """
    from provena_desktop.library.review.marking import Wish, take_suggestions

    if prefer and prefer_in:
        raise click.UsageError("Give --prefer or --prefer-in, not both.")
    preference = Path(prefer_in) if prefer_in else Prefer(prefer) if prefer else None
    wish = Wish(Level(level), None, Scope(scope), None if drop_from is None else Path(drop_from), preference)
    with shown_job() as job:
        suggestions, toss_ups, unchecked = take_suggestions(open_library(), job, wish, dry_run)
    found = sorted(suggestions, key=lambda each: each.file.name)
    rows = ((each.file.name, Decision.DROP, each.reason, each.kept.name) for each in found)
    show(Table(("path", "decision", "reason", "kept_path"), rows), style)
    freed = size(sum(each.file.freed_bytes for each in found))
    note(f"{'Would mark' if dry_run else 'Marked'} {counted(len(found), 'file')} to drop, freeing {freed}.")
    for drop in unchecked:
        note(f"{drop.file.name} stays: {drop.why_held}")
    for one, other, _ in sorted(toss_ups, key=lambda pair: (pair.kept.name, pair.dropped.name)):
        note(f"toss-up  {other.name} and {one.name}")
    if toss_ups:
        note(f"{counted(len(toss_ups), 'toss-up')}: nothing shows which file came first. Choose with --prefer.")


@click.command()
@click.argument("a", type=NAME)
@click.argument("b", type=NAME)
@click.option("--undo", is_flag=True, help="Take it back.")
def dismiss(a: str, b: str, undo: bool) -> None:
    """Remember that two files are not duplicates.

    Example: provena dismiss monday.mov tuesday.mov
    """
    from provena_desktop.library.review.marking import dismiss_files

    dismiss_files(open_library(), a, b, not undo)
    say("They may be duplicates again." if undo else "Remembered as not duplicates.")


COMMANDS = mark, suggest, dismiss
