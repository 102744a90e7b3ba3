"""Commands that move files."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from provena_desktop.cli.editing import tell_of_unread_projects
from provena_desktop.cli.options import NAME, PATH, format_option, mention_interruption, open_library
from provena_desktop.cli.progress import shown_job
from provena_desktop.cli.terminal import counted, say, show, size
from provena_desktop.exchange.tables import Table
from provena_desktop.model.errors import Refusal
from provena_desktop.model.files import Decision
from provena_desktop.model.places.links import Link
from provena_desktop.model.rules.loss_wording import clauses
from provena_desktop.model.rules.plan import Drop, Hold

if TYPE_CHECKING:
    from provena_desktop.library.apply.applying import Applied
    from provena_desktop.library.apply.history import Undone


@click.command()
@click.option("--yes", is_flag=True, help="Carry the plan out.")
@click.option("--quarantine", type=PATH, metavar="DIR", help="Move files there, not to the trash.")
@click.option(
    "--accept-loss",
    multiple=True,
    type=NAME,
    metavar="PATH",
    help="Drop this file, or those of this folder, though the plan shows a loss.",
)
@click.option("--save-tags", is_flag=True, help="Where only tags would be lost, write them to a sidecar of the keeper.")
@click.option(
    "--take-name",
    multiple=True,
    type=NAME,
    metavar="PATH",
    help="Give this dropped file's name and place to its keeper.",
)
@click.option(
    "--link",
    "link_name",
    type=click.Choice([kind.value for kind in Link], case_sensitive=False),
    is_flag=False,
    flag_value=Link.AUTO.value,
    help="Leave a link to the keeper in place of each identical file, and hold the others. "
    + " ".join(f"{kind}: {kind.meaning}" for kind in Link),
)
def apply(
    yes: bool,
    quarantine: Path | None,
    accept_loss: tuple[str, ...],
    save_tags: bool,
    take_name: tuple[str, ...],
    link_name: str | None,
) -> None:
    """Show what the marks would move; with --yes, move it.

    Without --yes it still compares the frames, and remembers what it found, so that moving is quick.

    Nothing is deleted, and `undo` puts it back. If a file is held, the rest go on, and the exit status is 1.

    Example: provena apply --yes --quarantine /media/spare
    """
    from provena_desktop.library.apply import applying, naming, preparing, saving_tags
    from provena_desktop.library.clearing.marking import marked_folders

    if link_name and take_name:
        raise click.UsageError("Give --link or --take-name, not both.")
    library, link = open_library(mentions_interruption=not yes), Link(link_name) if link_name else None
    if yes:
        with shown_job() as job, library.lock("apply", job):
            pass  # a plan that is made while another apply runs would list that one's files
    for batch in library.interrupted() if yes else ():
        if batch.is_being_undone:
            mention_interruption(batch)
            continue
        say(f"Finishing batch {batch.id}, which was interrupted.")
        with shown_job() as job:
            finished = applying.finish(library, job, batch)
        _tell_of(finished)
    with shown_job() as job:
        make_plan = preparing.plan_to_apply if yes else preparing.plan_to_show
        planned = make_plan(library, job, accept_loss, link)
        sidecars = saving_tags.save_tags(library, planned.held) if save_tags and yes else []
        planned = make_plan(library, job, accept_loss, link) if sidecars else planned
        renamings = naming.renamings_for(library, job, planned, take_name)
    for sidecar in sidecars:
        say(f"wrote {sidecar}")
    if savable := sum(bool(saving_tags.tags_to_save(library, drop)) for drop in planned.held):
        say(f"{counted(savable, 'file')} would lose only tags. --yes --save-tags writes those beside the keeper.")
    tell_of_unread_projects(library, say)
    folders = [] if link else [path for path, decision in marked_folders(library).items() if decision is Decision.DROP]
    if not (planned.drops or folders):
        say("No file is marked drop.")
        return
    for drop in planned.moving:
        say(f"{'link' if drop.link else 'move'}  {drop.file.name}")
        lines = [f"kept: {file.name}" for file, _ in drop.kept]
        lines += [f"in its place: {drop.link.label.lower()}"] if drop.link else []
        lines += [f"with: {companion.path.name}" for companion in drop.companions]
        lines += [f"of one shot with: {mate.file.path.name}" for mate in drop.mates]
        lines += [f"edits given up: {', '.join(drop.edits)}"] if drop.edits else []
        if renaming := renamings.get(drop.file.id):
            lines += [
                f"then: {old} becomes {new}"
                for old, new in ((renaming.keeper.path, renaming.target), *renaming.companions.items())
            ]
        for line in lines + [f"lost: {clause.sentence}" for clause in clauses(drop.losses)]:
            say(f"        {line}")
    for folder in folders:
        say(f"clear {folder}, of the folders that are then empty, with their litter and symlinks")
    summary = (
        f"{counted(len(planned.moving), 'file')} to {'link' if link else 'move'}, freeing {size(planned.freed_bytes)}"
    )
    known = library.contents(drop.file.content or 0 for drop in planned.drops).values()
    are_stills = bool(known) and all(content.facts.is_timeless for content in known)
    are_twins = all(drop.sha256 for drop in planned.moving) and bool(link or folders)
    say(f"{summary}." if are_stills or are_twins else f"{summary}; {planned.lost_seconds:.1f} seconds of footage lost.")
    if losing := sum(bool(drop.losses) for drop in planned.moving):
        say(f"You accepted a loss for {counted(losing, 'file')}, as listed.")
    elif planned.moving and are_twins:
        say("Each has a keeper with the same bytes. Both are read again before it goes.")
    elif planned.moving and are_stills:
        say("No part, tag or companion is lost. Each copy is compared with its keeper at full size before it moves.")
    elif planned.moving:
        say("No track, tag, sound or companion is lost. Each copy is compared with its keeper before it moves.")
    if not yes:
        _tell_of_held(planned.held)
        say("Nothing was moved. Add --yes to carry this out.")
        return
    with shown_job() as job:
        applied = applying.apply(library, job, planned, quarantine, renamings)
    _tell_of(applied)
    if applied.held:
        raise Refusal(f"{counted(len(applied.held), 'file')} stayed in place.")
    if unnamed := [move for move in applied.renamed if move.note]:
        raise Refusal(f"{counted(len(unnamed), 'keeper')} did not take the dropped file's name.")


def _tell_of(applied: "Applied") -> None:
    for file in applied.already_gone:
        say(f"gone  {file.name} had been moved already")
    _tell_of_held(applied.held)
    for move in applied.renamed:
        say(
            f"held  {move.source} keeps its name: {move.note}"
            if move.note
            else f"named {move.source} is now {move.target}"
        )
    places = {"the trash" if move.in_trash else "a quarantine" for move in applied.moved}
    where = f" to {' and '.join(sorted(places))}. `provena undo` puts them back" if places else ""
    amount = f"{counted(len(applied.moved), 'file')} ({size(applied.freed_bytes)})"
    if any(move.link for move in applied.moved):
        say(f"Left links, and moved the old {amount}{where}, even after they are deleted to free the space.")
    else:
        say(f"Moved {amount}{where}.")
    if applied.removed_folders:
        say(f"Removed {counted(len(applied.removed_folders), 'empty folder')}.")
    for folder in applied.left_folders:
        say(f"{folder} is still there, since something in it stays.")


def _tell_of_held(held: list[Drop]) -> None:
    for drop in held:
        say(f"held  {drop.file.name} stays: {drop.why_held}")
    if any(drop.hold is Hold.LOSS for drop in held):
        say("To drop such a file all the same, name it with --accept-loss.")


@click.command()
@click.argument("batch", required=False, type=int)
@click.option("--file", type=PATH, metavar="PATH", help="Put back only the file that lay there, with its companions.")
def undo(batch: int | None, file: Path | None) -> None:
    """Put the last applied batch back, or the one with that number. Nothing is overwritten.

    \b
    Examples:
      provena undo
      provena undo --file ~/Footage/exports/reel.mp4
    """
    from provena_desktop.library.apply import history

    if file and batch is not None:
        raise click.UsageError("Name a batch or a file, not both.")
    library = open_library(mentions_interruption=False)
    if file:
        move = history.find_move(library, file)
        with shown_job() as job:
            undone = history.undo_file(library, job, move)
        _tell_of_undone(undone, f"of batch {move.batch}")
        return
    chosen = history.last_applied(library) if batch is None else history.find_batch(library, batch)
    with shown_job() as job:
        undone = history.undo(library, job, chosen)
    _tell_of_undone(undone, f"of batch {chosen.id}")


def _tell_of_undone(undone: "Undone", whence: str) -> None:
    for move in undone.renamed:
        say(f"{move.target} is {move.source} again.")
    for move in undone.left:
        say(f"{move.source} was not put back: {move.note}")
    say(f"Put back {counted(len(undone.restored), 'file')} {whence}.")
    if undone.left:
        raise Refusal(f"{counted(len(undone.left), 'file')} could not be put back.")


@click.command()
@click.argument("action", required=False, type=click.Choice(["empty", "restore"], case_sensitive=False))
@click.argument("folder", required=False, type=PATH)
@click.option("--to", type=PATH, metavar="DIR", help="Restore below this folder, not to the old places.")
@click.option("--yes", is_flag=True, help="Delete them for good.")
@format_option
def quarantine(action: str | None, folder: Path | None, to: Path | None, yes: bool, style: str) -> None:
    """List the quarantined files, check their keepers again and empty it, or restore a quarantine folder.

    Restoring needs only the folder, so it works when the library is lost.

    \b
    Examples:
      provena quarantine empty --yes
      provena quarantine restore /media/spare
    """
    from provena_desktop.library.apply import emptying, history

    if (action == "restore") != (folder is not None) or (to and not folder):
        raise click.UsageError("Name a folder after restore, and only then.")
    library = open_library()
    if folder:
        with shown_job() as job:
            undone = history.restore_quarantine(library, job, folder, to)
        _tell_of_undone(undone, f"from {folder}")
        return
    waiting = history.quarantined(library)
    if action is None:
        rows = [(move.batch, str(move.source), str(move.target), move.size) for move in waiting]
        show(Table(("batch", "path", "moved_to", "bytes"), rows), style)
        return
    with shown_job() as job:
        emptied = emptying.empty_quarantine(library, job, {move.id for move in waiting} if yes else ())
    for move in emptied.deleted:
        say(f"{'deleted' if yes else 'delete'}  {move.target}")
    for move in emptied.held:
        say(f"held  {move.target} stays: {move.note}")
    amount = f"{counted(len(emptied.deleted), 'file')} ({size(sum(move.size for move in emptied.deleted))})"
    say(f"Deleted {amount}." if yes else f"Would delete {amount}. Add --yes to do so; it cannot be undone.")
    if yes and emptied.held:
        raise Refusal(f"{counted(len(emptied.held), 'file')} stayed in the quarantine.")


COMMANDS = apply, undo, quarantine
