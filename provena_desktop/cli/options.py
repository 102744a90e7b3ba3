"""What commands have in common."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from provena_desktop.cli.terminal import note

if TYPE_CHECKING:
    from provena_desktop.library.library import Library
    from provena_desktop.model.history import Batch

PATH = click.Path(readable=False, path_type=Path)
"""Unchecked, since the library says what is wrong with one."""
NAME = click.Path(readable=False)
"""A path, or the name of an imported video."""


class NumberRange(click.FloatRange):
    """Unlike click's own range, it refuses `nan`."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if math.isnan(number := super().convert(value, param, ctx)):
            self.fail(f"{value} is not a number.", param, ctx)
        return number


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
    if library.is_on_network:
        note(
            f"Warning: the library {library.path} is on a network share, where a lost connection or a second machine "
            "can damage it. Keep it on this computer's own disk; the footage can stay on the share."
        )
    for batch in library.interrupted() if mentions_interruption else ():
        mention_interruption(batch)
    return library


def mention_interruption(batch: "Batch") -> None:
    if batch.is_being_undone:
        note(f"Undoing batch {batch.id} was interrupted. Finish it with `provena undo {batch.id}`.")
    else:
        note(f"Batch {batch.id} was interrupted. Finish it with `provena apply --yes`, or run `provena undo`.")
