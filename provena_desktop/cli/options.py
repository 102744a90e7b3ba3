"""What commands have in common."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from provena_desktop.cli.terminal import note

if TYPE_CHECKING:
    from provena_desktop.library.library import Library

PATH = click.Path(readable=False, path_type=Path)
"""Unchecked, since the library says what is wrong with one."""
NAME = click.Path(readable=False)
"""A path, or the name of an imported video."""

format_option = click.option(
    "--format",
    "style",
    type=click.Choice(["table", "csv", "json"], case_sensitive=False),
    default="table",
    help="A table for people, or data for programs.",
)


def open_library(mentions_interruption: bool = True) -> "Library":
    """The one that the command line names. It is closed when the command ends."""
    from provena_desktop.library.library import Library
    from provena_desktop.library.logbook import start_logging

    start_logging()
    context = click.get_current_context()
    library = context.with_resource(Library(context.obj))
    for batch in library.interrupted() if mentions_interruption else ():
        note(f"Batch {batch.id} was interrupted. Finish it with `provena apply --yes`, or run `provena undo`.")
    return library
