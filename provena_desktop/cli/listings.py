"""Commands that list what a library holds."""

import click

from provena_desktop.cli.options import NAME, format_option, open_library
from provena_desktop.cli.progress import shown_job
from provena_desktop.cli.terminal import printable, show
from provena_desktop.exchange.tables import Table


@click.command()
@format_option
def files(style: str) -> None:
    """List every file, with its status.

    Example: provena files --format csv > files.csv
    """
    from provena_desktop.library.reports.tables import file_table

    show(file_table(open_library()), style)


@click.command()
@format_option
def pairs(style: str) -> None:
    """List each match between two files, to the second.

    Example: provena pairs --format json
    """
    from provena_desktop.library.reports.tables import pair_table

    show(pair_table(open_library()), style)


@click.command()
@format_option
def groups(style: str) -> None:
    """List each group's files, the most space to free first.

    Example: provena groups | less -S
    """
    from provena_desktop.library.reports.tables import group_table

    show(group_table(open_library()), style)


@click.command()
@format_option
def decisions(style: str) -> None:
    """List the marked files: the keep/drop list.

    Example: provena decisions --format csv > decisions.csv
    """
    from provena_desktop.library.reports.tables import decision_table

    with shown_job() as job:
        table = decision_table(open_library(), job)
    show(table, style)


@click.command()
@click.option("--moves", is_flag=True, help="A row for each file, with where it went.")
@format_option
def history(moves: bool, style: str) -> None:
    """List the applied batches, the newest first.

    Example: provena history --moves
    """
    from provena_desktop.library.reports.tables import batch_table, move_table

    show((move_table if moves else batch_table)(open_library()), style)


@click.command()
@click.argument("paths", nargs=-1, required=True, type=NAME, metavar="PATH...")
@format_option
def details(paths: tuple[str, ...], style: str) -> None:
    """Show everything that some files hold, side by side. They need not be in the library.

    Example: provena details IMG_0001.mov copy.mp4
    """
    from provena_desktop.library.review.details import describe_paths

    with shown_job() as job:
        found = describe_paths(open_library(), job, paths)
    names = [file.name for file in found.files]
    if style == "table":
        rows = [(row.name, *(value or "–" for value in row.values)) for row in found.rows]
        show(Table(("part", *(printable(file.path.name) for file in found.files)), rows), style)
    else:
        cells = [
            (row.name, name, value)
            for row in found.rows
            for name, value in zip(names, row.values, strict=True)
            if value
        ]
        show(Table(("part", "path", "value"), cells), style)


COMMANDS = details, files, pairs, groups, decisions, history
