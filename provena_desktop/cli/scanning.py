"""Commands that choose what a library holds, and bring it up to date."""

import shlex
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from provena_desktop.cli.editing import tell_of_unread_projects
from provena_desktop.cli.options import PATH, NumberRange, format_option, open_library
from provena_desktop.cli.progress import ProgressDisplay, shown_job
from provena_desktop.cli.terminal import counted, note, say, show
from provena_desktop.exchange.tables import Table
from provena_desktop.jobs.job import Job
from provena_desktop.model.errors import Refusal
from provena_desktop.model.rules.keeper_rules import KEEPER_RULES, KeeperRule, keeper_rule
from provena_desktop.model.stages import MAY_MISS, ScanStage, first_unfinished
from provena_desktop.model.thresholds import PRESETS

if TYPE_CHECKING:
    from provena_desktop.library.library import Library
    from provena_desktop.library.scan.scanning import Scanned

_MOST_FAILURES_SHOWN = 10
_MOST_TYPES_SHOWN = 8

by_content_option = click.option(
    "--by-content/--by-name",
    default=None,
    help="Whether to look inside files that are not named as media, such as recovered ones. It is remembered.",
)


def _media(_context: click.Context, _option: click.Parameter, text: str | None) -> tuple[str, ...] | None:
    if text is None:
        return None
    from provena_desktop.kinds import chosen_media

    try:
        return chosen_media(text)
    except Refusal as error:
        raise click.BadParameter(str(error)) from error


media_option = click.option(
    "--media",
    callback=_media,
    metavar="LIST",
    help="What to read the folders for: video (at first), photo, audio, several with commas, or all. It is remembered.",
)


@click.command()
@click.argument("folders", nargs=-1, type=PATH, metavar="[FOLDER...]")
@click.option("--exact", is_flag=True, help="Stop after the identical files. Nothing is decoded.")
@click.option("--quick", is_flag=True, help="Stop after the likely copies. Most large files are only glimpsed.")
@click.option("--retry", is_flag=True, help="Read failed files again, though they have not changed.")
@click.option("--exhaustive", is_flag=True, help="Match everything again without the index. Slow: a reference.")
@by_content_option
@media_option
def scan(
    folders: tuple[Path, ...],
    exact: bool,
    quick: bool,
    retry: bool,
    exhaustive: bool,
    by_content: bool | None,
    media: tuple[str, ...] | None,
) -> None:
    """Add folders, and bring the whole library up to date.

    It finds the identical files first, then the likely copies, and then reads all the rest.
    Ctrl-Z pauses a scan and Ctrl-C stops it; the next one goes on from there.

    \b
    Examples:
      provena scan ~/Footage /media/archive
      provena scan --media all ~/Pictures
    """
    from provena_desktop.library import following
    from provena_desktop.library.scan import scanning

    if exact and (quick or exhaustive):
        raise click.UsageError("--exact goes with neither --quick nor --exhaustive.")
    library = _library_with(folders, media)
    if by_content is not None:
        following.set_by_content(library, folders, by_content)
    if retry:
        library.retry(library.failed_files())
    until = ScanStage.EXACT if exact else ScanStage.QUICK if quick else ScanStage.FULL
    with shown_job() as job:
        scanned = scanning.scan(library, job, exhaustive=exhaustive, until=until)
    _tell_of(library, scanned)
    if until is not ScanStage.FULL:
        _tell_of_rest(library)
    if scanned.incomplete:
        raise scanned.incomplete


@click.command()
@click.argument("folders", nargs=-1, type=PATH, metavar="[FOLDER...]")
@media_option
def watch(folders: tuple[Path, ...], media: tuple[str, ...] | None) -> None:
    """Scan, then follow changes until Ctrl-C. Other commands work meanwhile.

    Example: provena watch ~/Footage
    """
    from provena_desktop.library.scan import watch as watching

    library, is_first = _library_with(folders, media), True

    def tell(scanned: "Scanned") -> None:
        nonlocal is_first
        display.clear()
        if is_first or any(scanned):
            _tell_of(library, scanned)
        if is_first:
            note("Watching for changes. Ctrl-C stops.")
        is_first = False

    with ProgressDisplay() as display, suppress(KeyboardInterrupt):
        watching.watch(library, Job(display.show), tell, on_problem=lambda problem: note(f"Error: {problem}"))


def _library_with(folders: tuple[Path, ...], media: tuple[str, ...] | None) -> "Library":
    from provena_desktop.library.following import add_folder, set_media

    library = open_library()
    for folder in folders:
        add_folder(library, folder)
    if media:
        set_media(library, folders, media)
    return library


def _tell_of(library: "Library", scanned: "Scanned") -> None:
    from provena_desktop.library.logbook import log_path

    failed = library.failed_files()
    for file in failed[:_MOST_FAILURES_SHOWN]:
        note(f"{file.name}: {file.problem}")
    for folder in library.folders():
        if not (folder.online or folder.back_at):
            note(f"{folder.path} is offline: it is missing or empty. Nothing in it was forgotten.")
    _tell_of_returned(library)
    tell_of_unread_projects(library)
    for drift in scanned.warnings:
        note(f"Warning: {drift.sentence} `provena calibrate` can check the settings.")
    media = {medium for folder in library.folders() for medium in folder.media}
    noun = "file" if len(media) > 1 else next(iter(media), "video").replace("audio", "recording")
    news = f"{counted(scanned.decoded, noun)} decoded, {counted(scanned.matches, 'new match', 'new matches')}"
    say(f"{counted(library.count_files(), 'file')} in the library: {news}.")
    if failed:
        say(f"{counted(len(failed), 'file')} could not be read. `provena files` gives each cause.")
    if in_cloud := library.count_in_cloud():
        say(f"Left in the cloud, and listed as offline: {counted(in_cloud, 'file or folder', 'files or folders')}.")
    _tell_of_passed_over(library)
    for name, cause in scanned.faults[:_MOST_FAILURES_SHOWN]:
        note(f"{name} was not read, by {cause}")
    if scanned.faults:
        note(f"The next scan tries again. {log_path()} has the details.")
    if scanned.uncompared:
        note(f"{counted(scanned.uncompared, noun)} could not be compared. {log_path()} says why.")


def _tell_of_returned(library: "Library") -> None:
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    for folder in library.folders():
        if folder.back_at:
            command = join(["provena", "folders", "relink", str(folder.path), str(folder.back_at)])
            note(f"{folder.path} seems to be back, at {folder.back_at}. To follow it there: {command}")


def _tell_of_rest(library: "Library") -> None:
    from provena_desktop.library.scan import coverage

    covered = coverage.covered(library)
    if stage := first_unfinished(covered):
        say(MAY_MISS[stage])
        say(f"`provena scan` goes on with {counted(covered[ScanStage.FULL].files_left, 'file')}.")


def _tell_of_passed_over(library: "Library") -> None:
    if not (passed_over := library.passed_over()):
        return
    commonest = sorted(passed_over.items(), key=lambda item: (-item[1], item[0]))
    types = [f"{count:,} {suffix or 'with no extension'}" for suffix, count in commonest[:_MOST_TYPES_SHOWN]]
    if rest := sum(count for _, count in commonest[_MOST_TYPES_SHOWN:]):
        types.append(f"{rest:,} of other types")
    say(f"Passed over {counted(passed_over.total(), 'file')}: {', '.join(types)}.")
    followed = library.folders()
    if other := library.other_media():
        named = " and ".join(counted(count, medium) for medium, count in sorted(other.items()))
        say(f"That includes {named}. `provena scan --media all FOLDER` reads a folder for every medium.")
    if passed_over.total() > other.total() and not all(folder.by_content for folder in followed):
        sought = dict.fromkeys(f"{medium}s" for folder in followed for medium in folder.media)
        say(f"`provena scan --by-content` looks inside them for {' and '.join(sought)}.")


@click.command()
@click.argument(
    "action", required=False, type=click.Choice(["add", "remove", "protect", "unprotect", "relink", "set"], False)
)
@click.argument("folder", required=False, type=PATH)
@click.argument("new", required=False, type=PATH)
@click.option("--exclude", multiple=True, metavar="PATTERN", help="Pass over these names. Repeat it; '' clears them.")
@click.option("--minimum-seconds", type=NumberRange(0, 86_400), help="Leave shorter videos out of groups.")
@by_content_option
@media_option
@format_option
def folders(
    action: str | None,
    folder: Path | None,
    new: Path | None,
    exclude: tuple[str, ...],
    minimum_seconds: float | None,
    by_content: bool | None,
    media: tuple[str, ...] | None,
    style: str,
) -> None:
    """List or change the library's folders.

    \b
    Examples:
      provena folders protect ~/Footage/Masters
      provena folders set ~/Footage --exclude Renders --exclude '*.gif' --minimum-seconds 2
      provena folders relink /media/old /media/new
    """
    from provena_desktop.library import following
    from provena_desktop.library.relinking import note_returned
    from provena_desktop.library.reports.tables import folder_table

    if (action is None) != (folder is None) or (action == "relink") != (new is not None):
        raise click.UsageError("Name one folder after the action, or two after relink.")
    library = open_library()
    if folder and new:
        following.relink_folder(library, folder, new)
    elif folder and action == "remove":
        following.remove_folder(library, folder)
    elif folder and action in ("protect", "unprotect"):
        following.protect_folder(library, folder, action == "protect")
    elif folder:
        known = (following.add_folder if action == "add" else following.find_folder)(library, folder)
        exclusions = tuple(filter(None, exclude)) if exclude else known.exclusions
        least = known.minimum_seconds if minimum_seconds is None else minimum_seconds
        following.save_folder(library, known._replace(exclusions=exclusions, minimum_seconds=least))
        if by_content is not None:
            following.set_by_content(library, [known.path], by_content)
        if media:
            following.set_media(library, [known.path], media)
    note_returned(library)
    show(folder_table(library), style)
    _tell_of_returned(library)


def _keeper_order(_context: click.Context, _option: click.Parameter, text: str | None) -> list[KeeperRule] | None:
    try:
        return None if text is None else [keeper_rule(word) for word in text.lower().replace(",", " ").split()]
    except Refusal as error:
        raise click.BadParameter(str(error)) from error


@click.command()
@click.option("--preset", type=click.Choice(list(PRESETS), False), help="Sets the next four at once.")
@click.option("--distance", type=int, help="Bits of 256 within which two pictures agree.")
@click.option("--votes", type=int, help="Samples that must agree.")
@click.option("--motion", type=float, help="How well a copy's motion must correlate.")
@click.option("--coverage", type=float, help="The share of the shorter video below which a pair is an overlap.")
@click.option("--rate", type=float, help="Samples a second. Changing it decodes every video again.")
@click.option(
    "--keeper-order", callback=_keeper_order, metavar="RULE,...", help=f"Of: {', '.join(map(str, KEEPER_RULES))}."
)
@click.option("--near-misses", type=int, help="Look-alikes with which a video may be decoded in vain; 0 decodes none.")
@click.option("--workers", type=int, help="Cores to use; 0 is all.")
@click.option("--rescan-minutes", type=float, help="How often watching rescans unasked.")
@click.option("--hardware-decoding/--software-decoding", default=None, help="Try a graphics device first.")
@format_option
def settings(preset: str | None, style: str, **values: Any) -> None:
    """Show or change the library's settings. The next scan follows them.

    Example: provena settings --preset strict --workers 2
    """
    library = open_library()
    changes = PRESETS[preset]._asdict() if preset else {}
    changes |= {name: value for name, value in values.items() if value is not None}
    chosen = (library.change_settings(**changes) if changes else library.settings()).flat()
    show(Table(("name", "value"), (chosen | {"keeper_order": ",".join(chosen["keeper_order"])}).items()), style)


@click.command()
@click.argument("folder", type=PATH)
def demo(folder: Path) -> None:
    """Fill a new or empty folder with a few clips and photos, and their copies.

    Example: provena demo /tmp/demo && provena scan --media all /tmp/demo
    """
    from provena_desktop.demo.clips import make_demo

    make_demo(folder)
    say(f"The demo is in {folder.absolute()}. Scan it next, with --media all for its photos too.")


COMMANDS = scan, watch, folders, settings, demo
