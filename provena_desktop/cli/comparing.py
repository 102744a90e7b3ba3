"""Commands that compare whole folders."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from provena_desktop.cli.options import PATH, format_option, open_library
from provena_desktop.cli.progress import shown_job
from provena_desktop.cli.terminal import counted, note, show, size

if TYPE_CHECKING:
    from provena_desktop.model.places.comparison import Comparison


@click.command()
@click.argument("a", type=PATH)
@click.argument("b", type=PATH)
@click.option(
    "--copies/--exact",
    "finds_copies",
    default=None,
    help="Also decode the media, to find copies that lose nothing; or never. Default: if there are few.",
)
@click.option("--copy-leftovers", is_flag=True, help="Copy what only A holds into B, verified, and compare again.")
@format_option
def compare(a: Path, b: Path, finds_copies: bool | None, copy_leftovers: bool, style: str) -> None:
    """Tell whether all of folder A is in folder B. It reads every file afresh, and needs no library.

    Example: provena compare /media/card ~/Archive
    """
    from provena_desktop.library.folders import leftovers
    from provena_desktop.library.folders.comparing import compare_folders
    from provena_desktop.library.folders.tables import comparison_table

    with shown_job() as job:
        found = compare_folders(job, a, b, finds_copies=finds_copies)
        copied = leftovers.copy_leftovers(job, found) if copy_leftovers else []
        if any(each.target for each in copied):
            found = compare_folders(job, a, b, finds_copies=finds_copies)
    show(comparison_table(found), style)
    for source, target, problem in copied:
        note(f"Copied {source} to {target}." if target else f"{source} was not copied: {problem}.")
    _say_verdict(found)
    if not all(each.target for each in copied):
        click.get_current_context().exit(1)


def _say_verdict(found: "Comparison") -> None:
    from provena_desktop.model.places.comparison import Side, State

    for text in found.notes:
        note(text)
    if unknown := [row for row in found.of(Side.B) if row.state is State.NOT_KNOWN]:
        note(f"Not known in {found.b}: {counted(len(unknown), 'entry', 'entries')}, such as {unknown[0].path}.")
    if contained := sum(row.state is State.CONTAINED for row in found.of(Side.A)):
        note(f"Held by a better or equal copy, and not byte for byte: {counted(contained, 'file')}.")
    note(found.verdict(Side.A))


@click.command("duplicate-folders")
@format_option
def duplicate_folders(style: str) -> None:
    """List the topmost folders that repeat another, the most space to free first.

    Example: provena duplicate-folders
    """
    from provena_desktop.library.folders.repeating import find_repeats
    from provena_desktop.library.folders.tables import repeat_table

    library = open_library()
    with shown_job() as job:
        repeats = find_repeats(library, job)
    show(repeat_table(repeats), style)
    followed = library.folders()
    for folder in followed:
        if not folder.online:
            note(f"{folder.path} is offline, so it was left out.")
    if not followed:
        note("The library follows no folder. Add one with `provena folders add FOLDER`.")
    elif style == "table" and (whole := [each.reclaimable_bytes for each in repeats if not each.unique_files]):
        note(f"Dropping the {counted(len(whole), 'folder')} that others hold in full would free {size(sum(whole))}.")


COMMANDS = compare, duplicate_folders
