"""Commands for fingerprint folders and datasets, and for looking up a clip."""

import click

from provena_desktop.cli.options import NAME, format_option, open_library
from provena_desktop.cli.progress import shown_job
from provena_desktop.cli.terminal import counted, note, say, show
from provena_desktop.model.errors import Refusal

scheduler_option = click.option("--scheduler", metavar="ADDRESS", help="Spread the work over this Dask cluster.")


@click.command()
@click.argument("clips", nargs=-1, required=True, type=NAME, metavar="CLIP...")
@format_option
def lookup(clips: tuple[str, ...], style: str) -> None:
    """List where each clip, photo or recording appears in the library. It is not added.

    For a photo that is a frame of a video, b_start is the second.

    Example: provena lookup ~/Downloads/repost.mp4
    """
    from provena_desktop.library.review.head_start import HeadStart

    head_start = click.get_current_context().with_resource(HeadStart(clips[0]))
    from provena_desktop.library.reports.tables import lookup_table
    from provena_desktop.library.review.lookup import Finder
    from provena_desktop.library.scan import coverage
    from provena_desktop.model.stages import ScanStage

    finder, found, failures = Finder(library := open_library()), [], 0
    for clip in clips:
        try:
            with shown_job() as job:
                found.append(finder.look_up(job, clip, head_start).group)
        except Refusal as refusal:
            note(f"Error: {refusal}")
            failures += 1
    show(lookup_table(found), style)
    unfound = [group.anchor.file.name for group in found if len(group.lanes) == 1]
    for name in unfound:
        note(f"{name} was found in no other file.")
    if unfound and (unread := coverage.covered(library)[ScanStage.FULL].files_left):
        note(f"It may be in one of {counted(unread, 'file')} that no scan has read in full. `provena scan` goes on.")
    if failures:
        click.get_current_context().exit(1)


@click.command("export-fingerprints")
@click.argument("send")
@click.option("--private", metavar="DIR", help="Write the names behind the IDs there. Keep it to yourself.")
def export_fingerprints(send: str, private: str | None) -> None:
    """Write the library's hashes, under random IDs, to a fingerprint folder.

    Example: provena export-fingerprints send --private private
    """
    from provena_desktop.library.datasets import exchanging

    library = open_library()
    with shown_job() as job:
        written, already_there = exchanging.export_fingerprints(library, job, send, private)
    say(f"Wrote {counted(written, 'video')} to {send}{_besides(already_there)}.")


@click.command("import-fingerprints")
@click.argument("send")
@click.option("--private", metavar="DIR", help="Name the videos by the tables there.")
@scheduler_option
def import_fingerprints(send: str, private: str | None, scheduler: str | None) -> None:
    """Add a fingerprint folder to the library, and match it.

    Example: provena import-fingerprints send --private private
    """
    from provena_desktop.library.datasets import exchanging

    library = open_library()
    with shown_job() as job:
        added, already_there, unnamed, matches = exchanging.import_fingerprints(library, job, send, private, scheduler)
    if unnamed:
        note(f"{private} has no name for {counted(unnamed, 'video')}, which go by their IDs.")
    say(f"Added {counted(added, 'video')}{_besides(already_there)}. {counted(matches, 'new match', 'new matches')}.")


@click.command()
@click.argument("source")
@click.option("--send", required=True, metavar="DIR", help="The fingerprint folder: a path or an s3:// URL.")
@click.option("--private", required=True, metavar="DIR", help="Where the names go. Keep it to yourself.")
@click.option("--part", type=click.IntRange(0, 9999), metavar="I", help="This run's share, from 0 to N - 1.")
@click.option("--of", type=click.IntRange(1, 9999), metavar="N", help="The number of shares.")
@click.option("--workers", type=click.IntRange(0, 256), default=0, help="Cores to use; 0 is all.")
@scheduler_option
def fingerprint(
    source: str, send: str, private: str, part: int | None, of: int | None, workers: int, scheduler: str | None
) -> None:
    """Fingerprint a folder, zip file or URL straight to a fingerprint folder. Run it again to resume.

    Example: provena fingerprint s3://clips/train --send send --private private --part 0 --of 4
    """
    from provena_desktop.exchange.places import Place
    from provena_desktop.library.datasets.fingerprinting import Part, fingerprint_dataset
    from provena_desktop.library.logbook import start_logging

    if (part is None) != (of is None) or (part or 0) >= (of or 1):
        raise click.UsageError("Give --part and --of together. Parts count from 0, so the last is one less than --of.")
    start_logging()
    with shown_job() as job:
        places = Place.of(source), Place.of(send), Place.of(private)
        done = fingerprint_dataset(job, *places, Part(part or 0, of or 1), workers, scheduler)
    for name, problem in sorted(done.problems.items()):
        note(f"{name}: {problem}")
    say(f"Wrote {counted(done.written, 'video')} to {places[1]}{_besides(done.already_there)}.")
    if done.problems:
        say(f"{counted(len(done.problems), 'file')} could not be read. The next run tries again.")


def _besides(already_there: int) -> str:
    return f"; {already_there:,} {'was' if already_there == 1 else 'were'} already there" if already_there else ""


COMMANDS = lookup, export_fingerprints, import_fingerprints, fingerprint
