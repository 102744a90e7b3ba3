"""Losses, holds and moves in the user's language."""

from collections.abc import Iterable

from PySide6.QtCore import QCoreApplication

from provena_desktop.library.apply.applying import Applied
from provena_desktop.model.history import Batch, BatchState, Move, MoveState
from provena_desktop.model.rules.loss_kinds import BYTES
from provena_desktop.model.rules.loss_wording import Clause, clauses
from provena_desktop.model.rules.losses import Loss
from provena_desktop.model.rules.plan import Drop, Hold
from provena_desktop.ui.text import figures
from provena_desktop.ui.text.words import said

translate = QCoreApplication.translate


def loss(value: Clause) -> str:
    where = figures.joined(said(value.parts), said(value.times))
    return f"{said(value.what.label)} ({where})" if where else said(value.what.label)


def losses(values: Iterable[Loss]) -> str:
    return "; ".join(map(loss, clauses(values)))


def why_held(drop: Drop) -> str:
    if drop.hold is None:
        return ""
    if drop.hold is Hold.LOSS:
        why = translate("words", "Would lose: {0}").format(losses(drop.losses))
        if not (drop.kept or any(each.what is BYTES for each in drop.losses)):
            why = translate("words", "No other file that stays holds its content")
    else:
        why = said(drop.hold.value)
    return why[:1].upper() + why[1:] + (f" ({said(drop.cause)})" if drop.cause else "")


def applied(value: Applied) -> str:
    gone = set(value.removed_folders)
    topmost = sorted(figures.plain(folder.name) for folder in gone if folder.parent not in gone)
    removed = translate("words", "Removed {0}.").format(", ".join(topmost))
    left = translate("words", "{0} is still there, with what stayed in it.")
    return " ".join(
        [
            *([_moved(value)] if value.moved or not value.removed_folders else []),
            *([removed] if gone and not value.left_folders else []),
            *(left.format(figures.plain(folder.name)) for folder in value.left_folders[:1]),
        ]
    )


def _moved(value: Applied) -> str:
    if not value.moved and value.already_gone:
        return translate("words", "Nothing was moved: another apply had done it already.")
    if not value.moved:
        return translate("words", "Nothing was moved.")
    text = {
        frozenset({True}): translate("words", "Moved {0} ({1}) to the trash. History can undo it."),
        frozenset({False}): translate("words", "Moved {0} ({1}) to a quarantine. History can undo it."),
        frozenset({True, False}): translate(
            "words", "Moved {0} ({1}) to the trash and a quarantine. History can undo it."
        ),
    }[frozenset(move.in_trash for move in value.moved)]
    if all(move.link for move in value.moved):
        text = translate("words", "Left links in place of {0} ({1}). History can undo it.")
    return text.format(figures.files(len(value.moved)), figures.size(value.freed_bytes))


def batch_state(batch: Batch) -> str:
    if batch.is_being_undone:
        return translate("words", "Partly undone")
    return {
        BatchState.APPLIED: translate("words", "Applied"),
        BatchState.INTERRUPTED: translate("words", "Interrupted"),
        BatchState.UNDONE: translate("words", "Undone"),
        BatchState.EMPTIED: translate("words", "Deleted for good"),
        BatchState.HELD: translate("words", "Nothing moved"),
    }[batch.state]


def whereabouts(move: Move) -> str:
    if move.takes_name_of is not None and move.target and move.state is MoveState.MOVED:
        named = translate("words", "Kept, and now named {0}").format(figures.plain(move.target.name))
        return f"{named}: {said(move.note)}" if move.note else named
    place = {
        MoveState.PLANNED: translate("words", "Not moved yet"),
        MoveState.MOVING: translate("words", "Being moved"),
        MoveState.MOVED: translate("words", "In the trash") if move.in_trash else translate("words", "In a quarantine"),
        MoveState.RESTORING: translate("words", "Still to be put back"),
        MoveState.RESTORED: translate("words", "Put back"),
        MoveState.HELD: translate("words", "Held"),
        MoveState.DELETED: translate("words", "Deleted for good"),
    }[move.state]
    if move.link and move.state is MoveState.MOVED:
        linked = translate("words", "{0} is in its place").format(said(move.link.label))
        place = figures.joined(linked, place if move.target or move.in_trash else "")
    return f"{place}: {said(move.note)}" if move.note else place
