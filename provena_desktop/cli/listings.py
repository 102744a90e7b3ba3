"""Commands that list what a library holds."""

import click

from provena_desktop.cli.options import format_option, open_library
from provena_desktop.cli.terminal import show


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

    show(decision_table(open_library()), style)


@click.command()
@click.option("--moves", is_flag=True, help="A row for each file, with where it went.")
@format_option
def history(moves: bool, style: str) -> None:
    """List the applied batches, the newest first.

    Example: provena history --moves
    """
    from provena_desktop.library.reports.tables import batch_table, move_table

    show((move_table if moves else batch_table)(open_library()), style)


COMMANDS = files, pairs, groups, decisions, history
