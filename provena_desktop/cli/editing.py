"""Commands for those who edit: what projects use, and what an export was cut from."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from provena_desktop.cli.options import PATH, format_option, open_library
from provena_desktop.cli.progress import shown_job
from provena_desktop.cli.terminal import counted, note, say, show
from provena_desktop.exchange.tables import Table
from provena_desktop.jobs.job import Job

if TYPE_CHECKING:
    from provena_desktop.library.library import Library

_MOST_SHOWN = 10


@click.command()
@click.argument("named", nargs=-1, type=PATH, metavar="[PROJECT...]")
@click.option("--forget", multiple=True, type=PATH, metavar="PROJECT", help="Stop counting a project that you named.")
@click.option("--unused", type=PATH, metavar="DIR", help="List the videos there that no project or export uses.")
@format_option
def projects(named: tuple[Path, ...], forget: tuple[Path, ...], unused: Path | None, style: str) -> None:
    """List the media that each project or playlist refers to, and the files that those are.

    Projects in the followed folders are found. Name any other, and it is remembered.
    A file that a project uses is never suggested, and is held if you mark it.

    \b
    Examples:
      provena projects --format csv
      provena projects ~/Documents/Wedding.prproj
      provena projects --unused ~/Footage/Wedding
    """
    from provena_desktop.library.projects import using
    from provena_desktop.library.reports.tables import project_table

    library = open_library()
    with shown_job() as job:
        for path in forget:
            using.forget_project(library, path)
        for path in named:
            using.name_project(library, job, path)
        table = _unused_table(library, job, unused) if unused else project_table(using.current_uses(library, job))
    show(table, style)
    tell_of_unread_projects(library)


def _unused_table(library: "Library", job: Job, folder: Path) -> Table:
    from provena_desktop.library.editing.unused import unused_footage

    found = unused_footage(library, job, folder)
    if found.unread:
        note(f"Left out: {counted(len(found.unread), 'video')} that no scan has read in full.")
    return Table(("path", "bytes"), [(file.name, file.stamp.size) for file in found.files])


@click.command()
@click.argument("clip", type=PATH)
@click.argument("out", type=PATH)
@click.option("--overwrite", is_flag=True, help="Replace OUT if it exists.")
def timeline(clip: Path, out: Path, overwrite: bool) -> None:
    """Write the library's footage that CLIP was cut from, as a timeline that an editor opens.

    OUT ends in .otio, .edl or .xml (Final Cut 7's, which Premiere and Resolve import). CLIP need not be in the library.

    Example: provena timeline ~/Exports/reel.mp4 reel.otio
    """
    from provena_desktop.library.editing import tracing

    tracing.check_target(out, overwrite)
    with shown_job() as job:
        found = tracing.trace_timeline(open_library(), job, clip)
    tracing.save_timeline(found, out, overwrite)
    sources = counted(len({cut.source.path for cut in found.cuts}), "file")
    rate = f"{float(found.rate):.5g} frames a second"
    say(f"Wrote {out}: {counted(len(found.cuts), 'cut')} from {sources}, at {rate}.")
    if unknown := found.frames - sum(cut.frames for cut in found.cuts):
        say(f"No source is known for {counted(unknown, 'frame')} of {found.frames:,}. Those are gaps.")


def tell_of_unread_projects(library: "Library", tell: Callable[[str], None] = note) -> None:
    from provena_desktop.library.projects.using import known_uses

    unread = known_uses(library).unreadable
    for project in unread[:_MOST_SHOWN]:
        tell(f"The project {project.path} cannot be read: {project.problem}. It may use files that are not held.")
    if rest := len(unread[_MOST_SHOWN:]):
        tell(f"{counted(rest, 'more project')} cannot be read. `provena projects` gives each cause.")


COMMANDS = projects, timeline
