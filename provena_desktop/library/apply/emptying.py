"""Emptying quarantines: the one step that deletes, after judging each file again by today's rules."""

from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from provena_desktop.catalog import contents, files, marks, matches
from provena_desktop.files.identity import stamp_of
from provena_desktop.files.labels import read_labels
from provena_desktop.files.moving import are_same
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.jobs.workers import Workers
from provena_desktop.library.apply.checking import Checker
from provena_desktop.library.apply.history import quarantined
from provena_desktop.library.apply.last_check import GONE, NO_TWIN, last_checks
from provena_desktop.library.apply.metering import Meter
from provena_desktop.library.apply.restoring import save_move, tidy
from provena_desktop.library.gathering import Gatherer
from provena_desktop.library.library import Library
from provena_desktop.library.scan.scanning import renew_old_matches
from provena_desktop.model.files import Decision, File
from provena_desktop.model.history import Move, MoveState
from provena_desktop.model.inventory import Inventory
from provena_desktop.model.messages import Message, text_of
from provena_desktop.model.places.entries import Form, decision_at
from provena_desktop.model.rules.plan import Drop, Hold
from provena_desktop.system import read_only


class Emptied(NamedTuple):
    """The quarantined files that were deleted, and those that were held."""

    deleted: list[Move]
    """In a trial, those that would be deleted."""
    held: list[Move]
    """Each with the cause as its note."""


def empty_quarantine(library: Library, job: Job, delete: Collection[int] = ()) -> Emptied:
    """Checks the keepers of each quarantined file again. Deletes only the moves whose IDs are in `delete`.

    Call it once with none, to show what would go, and again with those that the user has confirmed.
    """
    renew_old_matches(library, job)
    with library.lock("apply", job), Workers(1, job) as workers:
        moves = [move for move in quarantined(library) if not delete or move.id in delete]
        by_bytes = [move for move in moves if move.sha256 or move.form is Form.LITTER]
        moves = [move for move in moves if not (move.sha256 or move.form is Form.LITTER)]
        emptied = Emptied([], [])

        def settle(move: Move, note: str) -> None:
            after = _delete(library, move) if delete and not note else move._replace(note=note)
            (emptied.held if after.note else emptied.deleted).append(after)

        for move, note in last_checks(library, job, by_bytes):
            if note is NO_TWIN and move.content and not (move.together or move.whole or move.link):
                moves.append(move)  # its twin may since have gone for a better copy
            else:
                settle(move, note)
        inventory = _inventory_with(library, moves)
        dropped = {file for file, mark in library.marks().items() if mark.decision is Decision.DROP}
        with library.database.read() as transaction:
            around = marks.load_at(transaction, (file.path for file in inventory.files.values() if file.id > 0))
        unprotected = (file for file in inventory.files.values() if not file.protected)
        dropped |= {file.id for file in unprotected if decision_at(file.path, around) is Decision.DROP}
        gatherer = Gatherer(library, inventory, homes={-move.id: move.source for move in moves}, is_final=True)
        checker, leaving = Checker(library, gatherer, workers, Meter(job)), dropped | {-move.id for move in moves}
        passed: dict[int, Drop] = {}
        for place, move in enumerate(moves):
            job.report(Stage.CHECKING, place, len(moves), name=str(move.source))
            file, note = inventory.files.get(-move.id), ""
            if file is None:
                note = GONE
            elif move.companion_of is not None:
                is_kept = (clip := passed.get(move.companion_of)) and _is_with_keeper(gatherer, file, clip)
                note = "" if is_kept else Message("no file that stays is shown to have the same companion")
            elif (drop := checker.judge(Drop(file, by_hand=move.by_hand), move.confirmed, leaving)).hold:
                note = GONE if drop.hold is Hold.CHANGED else drop.why_held
            else:
                passed[move.id] = drop
            settle(move, note)
        return emptied


def _is_with_keeper(gatherer: Gatherer, companion: File, clip: Drop) -> bool:
    own = read_labels(companion.path)
    kept = (each.path for keeper, _ in clip.kept for each in gatherer.around(keeper).companions if own <= each.labels)
    with suppress(OSError):
        return any(not companion.path.samefile(path) and are_same(companion.path, path) for path in kept)
    return False


def _delete(library: Library, move: Move) -> Move:
    assert move.target
    try:
        read_only.delete(move.target)
    except OSError as error:
        return move._replace(note=text_of(error.strerror))
    tidy(move.target, in_trash=False)
    if move.link:  # it can still be undone, from the keeper's bytes
        save_move(library, move._replace(target=None, note=""))
        return move._replace(state=MoveState.DELETED, note="")
    return save_move(library, move._replace(state=MoveState.DELETED, note=""))


def _inventory_with(library: Library, moves: list[Move]) -> Inventory:
    """The quarantined files, under their moves' IDs made negative, and every file that holds their footage."""
    stamps = ((move, move.target and stamp_of(move.target)) for move in moves)
    waiting = [File(-move.id, str(move.target), move.content, stamp) for move, stamp in stamps if stamp]
    own, followed = {file.content for file in waiting if file.content}, library.folders()
    with library.database.read() as transaction:
        found = matches.load_of(transaction, own)
        around = own | {side.content for match in found for side in (match.a, match.b)}
        return Inventory(
            contents.load(transaction, around).values(),
            [*waiting, *files.load_of_contents(transaction, followed, around)],
            found,
            matches.load_dismissals(transaction),
            matches.load_differences(transaction),
        )
