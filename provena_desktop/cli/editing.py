"""Commands for those who edit: what projects use, and what an export was cut from."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from provena_desktop.cli.options import PATH, format_option, open_library
from provena_desktop.cli.progress import shown_job
from provena_desktop.cli.terminal import counted, note, show

if TYPE_CHECKING:
    from provena_desktop.library.library import Library

_MOST_SHOWN = 10


@click.command()
@click.argument("named", nargs=-1, type=PATH, metavar="[PROJECT...]")
@click.option("--forget", multiple=True, type=PATH, metavar="PROJECT", help="Stop counting a project that you named.")
@format_option
def projects(named: tuple[Path, ...], forget: tuple[Path, ...], style: str) -> None:
    """List the media that each project or playlist refers to, and the files that those are.

    Projects in the followed folders are found. Name any other, and it is remembered.
    A file that a project uses is never suggested, and is held if you mark it.

    \b
    Examples:
      provena projects --format csv
      provena projects ~/Documents/Wedding.prproj
    """
    from provena_desktop.library.projects import using
    from provena_desktop.library.reports.tables import project_table

    library = open_library()
    with shown_job() as job:
        for path in forget:
            using.forget_project(library, path)
        for path in named:
            using.name_project(library, job, path)
        uses = using.current_uses(library, job)
    show(project_table(uses), style)
    tell_of_unread_projects(library)


def tell_of_unread_projects(library: "Library", tell: Callable[[str], None] = note) -> None:
    from provena_desktop.library.projects.using import known_uses

    unread = known_uses(library).unreadable
    for project in unread[:_MOST_SHOWN]:
        tell(f"The project {project.path} cannot be read: {project.problem}. It may use files that are not held.")
    if rest := len(unread[_MOST_SHOWN:]):
        tell(f"{counted(rest, 'more project')} cannot be read. `provena projects` gives each cause.")


COMMANDS = (projects,)
