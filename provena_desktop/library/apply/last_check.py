"""The last check, before they are deleted, of the quarantined files that went for a keeper with the same bytes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from provena_desktop.catalog import marks
from provena_desktop.files.clearing.entries import entry_at
from provena_desktop.files.labels import read_labels
from provena_desktop.files.surroundings import Lookout
from provena_desktop.files.walk import is_skipped
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.library.clearing.census import Census
from provena_desktop.library.library import Library
from provena_desktop.library.projects.using import current_uses
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.files import Decision
from provena_desktop.model.history import Move
from provena_desktop.model.messages import Message
from provena_desktop.model.places.entries import Form, decision_at
from provena_desktop.model.places.projects import why_used
from provena_desktop.model.rules.loss_kinds import BYTES, PLACE
from provena_desktop.model.rules.losses import Loss, of_labels
from provena_desktop.model.rules.twins import of_lasting, of_place
from provena_desktop.system.status import is_there

GONE = Message("it is missing from the quarantine, or has changed")
NO_TWIN = Message("no file that stays has its bytes now, in as lasting a place")


def last_checks(library: Library, job: Job, moves: Sequence[Move]) -> Iterator[tuple[Move, str]]:
    """Each move with the reason why its file must stay, or nothing. Files that went as one stay as one."""
    if not moves:
        return
    census, lookout = Census(library, job, {move.size for move in moves}, is_final=True), Lookout()
    needed_by = _missed(library, job, moves)
    sets: dict[object, list[Move]] = defaultdict(list)
    for move in moves:
        sets[(move.batch, move.together) if move.together else move.id].append(move)
    try:
        for place, together in enumerate(sets.values()):
            job.report(Stage.CHECKING, place, len(sets), name=str(together[0].source))
            notes = [needed_by.get(move.source) or _why_it_stays(library, census, lookout, move) for move in together]
            needed = [move for move, note in zip(together, notes, strict=True) if note and note is not GONE]
            shared = Message("{0}, which goes with it, stays", needed[0].source.name) if needed else ""
            yield from ((move, note or shared) for move, note in zip(together, notes, strict=True))
    finally:
        census.stop()


def _missed(library: Library, job: Job, moves: Sequence[Move]) -> dict[Path, str]:
    """Why a project would be left with nothing, by the old path of each file that it has come to use."""
    absent = {move.source: move for move in moves if move.sha256 and not is_there(move.source)}
    projects = current_uses(library, job, absent).projects if absent else []
    return {
        path: why_used(project.path)
        for project in projects
        for reference in project.references
        if all(path in absent for path in reference.paths)
        for path in reference.paths
        if not of_place(why_used(project.path)).is_within(absent[path].confirmed)
    }


def _why_it_stays(library: Library, census: Census, lookout: Lookout, move: Move) -> str:
    assert move.target
    if move.form is Form.LITTER:
        found = entry_at(move.target)
        return "" if found.form is Form.LITTER and found.stamp.size == move.size else GONE
    try:
        if census.sha256(move.target) != move.sha256:
            return GONE
    except Unreadable:
        return GONE
    if Loss(BYTES, key=move.sha256).is_within(move.confirmed):
        return ""
    known = [move.source, *move.kept] if move.link else move.kept
    for other in chain(known, census.copies(move.target, move.size, move.source.name)):
        if is_skipped(other) or not (other in known or _could_stand_in(lookout, move, other)):
            continue
        has_labels = all(
            loss.is_within(move.confirmed) for loss in of_labels(read_labels(move.target), read_labels(other))
        )
        if has_labels and census.is_copy(other, move.target, move.sha256) and not _is_dropped(library, other):
            return ""
    return NO_TWIN


def _could_stand_in(lookout: Lookout, move: Move, other: Path) -> bool:
    """For a keeper that has been moved or renamed."""
    if move.whole and not any(loss.what is PLACE for loss in move.confirmed):
        below = move.source.relative_to(move.whole).parts
        if other.parts[-len(below) :] != below:
            return False
    losses = of_lasting(other, lookout.places_of(other), move.source, lookout.places_of(move.source), move.folder)
    return all(loss.is_within(move.confirmed) for loss in losses)


def _is_dropped(library: Library, path: Path) -> bool:
    with library.database.read() as transaction:
        return decision_at(path, marks.load_at(transaction, [path])) is Decision.DROP
