"""Commands that choose what a library holds, and bring it up to date."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from provena_desktop.cli.options import PATH, NumberRange, format_option, open_library
from provena_desktop.cli.progress import ProgressDisplay, shown_job
from provena_desktop.cli.scan_summary import tell_of_rest, tell_of_returned, tell_of_scan
from provena_desktop.cli.terminal import note, say, show
from provena_desktop.exchange.tables import Table
from provena_desktop.jobs.job import Job
from provena_desktop.model.errors import Refusal
from provena_desktop.model.rules.keeper_rules import KEEPER_RULES, KeeperRule, keeper_rule
from provena_desktop.model.stages import ScanStage
from provena_desktop.model.thresholds import PRESETS

if TYPE_CHECKING:
    from provena_desktop.library.library import Library
    from provena_desktop.library.scan.scanning import Scanned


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
    tell_of_scan(library, scanned)
    if until is not ScanStage.FULL:
        tell_of_rest(library)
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
            tell_of_scan(library, scanned)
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
    tell_of_returned(library)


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
    """Fill a new or empty folder with a few clips, photos and recordings, and their copies.

    Example: provena demo /tmp/demo && provena scan --media all /tmp/demo
    """
    from provena_desktop.demo.clips import make_demo

    make_demo(folder)
    say(f"The demo is in {folder.absolute()}. Scan it next, with --media all for its photos and recordings too.")


COMMANDS = scan, watch, folders, settings, demo
