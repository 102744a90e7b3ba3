"""What is left of a dropped folder once its files have gone: its folders, symlinks and litter."""

import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from provena_desktop.catalog import files, journal, marks
from provena_desktop.files import quarantine
from provena_desktop.files.attributes import checksum_of_names, read_attributes, write_attributes, write_times
from provena_desktop.files.clearing.entries import Entry, entries_in, entry_at, leads_through
from provena_desktop.files.surroundings import Lookout
from provena_desktop.files.walk import QUARANTINE
from provena_desktop.jobs.job import Job
from provena_desktop.library.apply.metering import Meter
from provena_desktop.library.apply.removing import remove
from provena_desktop.library.apply.restoring import is_unplugged, load_batch, save_move, save_moves
from provena_desktop.library.clearing.census import Census
from provena_desktop.library.clearing.marking import path_marks
from provena_desktop.library.following import holder_of
from provena_desktop.library.library import Library
from provena_desktop.library.projects.using import current_uses
from provena_desktop.model.files import Decision
from provena_desktop.model.history import Batch, Move, MoveState
from provena_desktop.model.messages import Message, text_of
from provena_desktop.model.places.entries import Form
from provena_desktop.model.rules.plan import Hold, Plan
from provena_desktop.system.status import is_there


def folders_to_clear(library: Library, plan: Plan) -> set[Path]:
    """The dropped folders of a plan's files, and those that hold no marked file. Links leave folders as they are."""
    if any(drop.link for drop in plan.drops):
        return set()
    dropped = [mark for mark in path_marks(library).values() if mark.decision is Decision.DROP]
    unseen, marked = _offline(library) if dropped else [], (mark for mark in dropped if mark.form is Form.FILE)
    with_files = {mark.origin for mark in marked if is_there(mark.path) or any(map(mark.path.is_relative_to, unseen))}
    tops = ({mark.origin for mark in dropped} - with_files) | {drop.folder for drop in plan.drops if drop.folder}
    # The empty folder that an unplugged drive leaves is where it will be mounted again.
    tops -= {drop.folder for drop in plan.drops if drop.hold is Hold.OFFLINE}
    return {top for top in tops if not is_unplugged(library, top / "file")}


def _offline(library: Library) -> list[Path]:
    return [folder.path for folder in library.folders() if not folder.online]


def describe(library: Library, tops: Collection[Path], plan: Plan) -> list[Move]:
    """A planned move for each of their folders, and for the others whose times the batch changes, as they are now."""
    marked = path_marks(library).values() if tops else ()
    folders = {mark.path: mark.origin for mark in marked if mark.form is Form.FOLDER and mark.origin in tops}
    holders = (holder.path for top in tops if (holder := holder_of(top, library.folders())))
    linked, found = (drop.file.path.parent for drop in plan.moving if drop.link), []
    for path in sorted({*folders, *holders, *linked, *(top.parent for top in tops)}):
        with suppress(OSError):
            move = Move(0, 0, path, None, 0, form=Form.FOLDER, folder=folders.get(path))
            found += [move._replace(attributes=read_attributes(path))] if entry_at(path).form is Form.FOLDER else []
    return found


def find_husk(library: Library, job: Job, folders: Iterable[Move], gone: Collection[Path] = ()) -> list[Entry]:
    """What can go of these folders, each thing before the folder that holds it. `gone` are files that have left."""
    tops = {move.source: move.folder for move in folders if move.folder}
    if not tops:
        return []
    census, uses = Census(library, job, (), is_final=True), current_uses(library, job)
    found: dict[Path, Entry] = {}

    def is_free(entry: Entry, top: Path) -> bool:
        is_needed = census.is_protected(entry.path) or census.link_to(entry.path, top) or uses.of(entry.path)
        return census.is_dropped(entry.path) and not is_needed

    for folder in sorted(tops, reverse=True):
        top, inside = tops[folder], entries_in(folder)
        if inside is None or os.path.realpath(folder) != str(folder) or not is_free(entry_at(folder), top):
            continue
        inside = [each for each in inside if not (each.form is Form.OTHER and each.path.name.startswith(QUARANTINE))]
        links = [each for each in inside if census.is_dropped_link(each.path) and is_free(each, top)]
        along = links + [each for each in inside if each.form is Form.LITTER and is_free(each, top)]
        if sum(each.path not in found for each in inside) == len(along):
            found |= {each.path: each for each in (*along, entry_at(folder))}
        else:
            found |= {each.path: each for each in links if leads_through(each.path)[-1] in gone}
    # A bundle or structure that stays keeps even its empty folders.
    whole_around = Lookout().whole_around
    wholes = {path: whole_around(path if each.form is Form.FOLDER else path.parent) for path, each in found.items()}
    return [each for path, each in found.items() if wholes[path] is None or wholes[path] in found]


def clear_husk(library: Library, job: Job, number: int) -> list[Move]:
    """Removes it for a batch whose files have had their turn. Returns the moves of its folders as they ended."""
    batch = load_batch(library, number)
    planned = {move.source: move for move in batch.structure if move.state is MoveState.PLANNED}
    out_of_reach = {move.folder for move in batch.having(MoveState.HELD) if not is_there(move.source)}
    folders = [move for move in planned.values() if move.form is Form.FOLDER and move.folder not in out_of_reach]
    husk = find_husk(library, job, folders, {move.source for move in batch.having(MoveState.MOVED)})
    going = {entry.path for entry in husk}
    tops = {move.source: move.folder for move in folders}
    for entry in (entry for entry in husk if entry.form is not Form.FOLDER):
        job.check()
        move = Move(0, batch.id, entry.path, None, entry.stamp.size, form=entry.form, folder=tops[entry.path.parent])
        with suppress(OSError):  # it stays, and so does its folder
            if entry.form is Form.LITTER:
                _move_litter(library, batch, move)
            else:
                with library.database.write() as transaction:
                    planned[entry.path] = journal.add(
                        transaction, move._replace(attributes=read_attributes(entry.path))
                    )
                entry.path.unlink()
    emptied = [entry.path for entry in husk if entry.form is Form.FOLDER]
    held_in = (move.target for move in batch.moves if move.target and move.is_quarantined)
    quarantine.note_removed(held_in, [path for path in emptied if path.parent not in going])
    # While it has listed files, as one that was deleted since the scan, a followed folder would pass for unplugged.
    if removed := {folder.id for folder in library.folders() if folder.path in going}:
        with library.database.write() as transaction:
            listed = files.sightings(transaction).values()
            files.remove(transaction, (file for file, seen in listed if seen[0] in removed))
    for path in emptied:
        with suppress(OSError):  # as when something has just been put there
            path.rmdir()
    ended = [
        move._replace(state=MoveState.MOVED if path in going and not is_there(path) else MoveState.HELD)
        for path, move in planned.items()
    ]
    save_moves(library, ended)
    return [move for move in ended if move.form is Form.FOLDER and move.folder]


def _move_litter(library: Library, batch: Batch, move: Move) -> None:
    with library.database.write() as transaction:
        move = journal.add(transaction, move)
    try:
        save_move(library, remove(library, batch, move, Meter(Job())))
    except OSError as error:
        save_move(library, move._replace(state=MoveState.HELD, note=text_of(error.strerror)))


def forget_spent_marks(library: Library, tops: Collection[Path], removed: Collection[Path]) -> None:
    """A dropped folder loses its mark with the last of its marked files, whatever else it still holds."""
    marked = [mark for mark in path_marks(library).values() if mark.decision is Decision.DROP and mark.origin in tops]
    unseen = _offline(library) if tops else []
    offline = {top for top in tops if any(map(top.is_relative_to, unseen)) and top not in removed}
    there = {mark.path for mark in marked if mark.origin in offline or is_there(mark.path)}
    live = offline | {mark.origin for mark in marked if mark.form is Form.FILE and mark.path in there}
    with library.database.write() as transaction:
        marks.forget_paths(transaction, (m.path for m in marked if m.origin not in live or m.path not in there))


@contextmanager
def rebuilding(library: Library, batch: Batch, returning: Sequence[Move], left: list[Move]) -> Iterator[None]:
    """Makes the folders that these files return to and, after them, gives the folders their modes and times.

    With the batch's last files, its empty folders and symlinks return too. Those that cannot are added to `left`.
    """
    ids = {move.id for move in returning}
    is_all = all(move.id in ids for move in batch.having(MoveState.MOVED, MoveState.RESTORING, MoveState.DELETED))
    above = {folder for move in returning for folder in move.source.parents}
    wholes = {move.whole for move in returning if move.whole}
    wanted = [
        move
        for move in sorted(batch.structure, key=lambda move: move.source)
        if move.state is MoveState.RESTORING
        or (move.state is MoveState.MOVED and (is_all or move.source in above or wholes & {*move.source.parents}))
    ]
    missing = [move for move in wanted if move.state is MoveState.RESTORING or not is_there(move.source)]
    save_moves(library, (move._replace(state=MoveState.RESTORING) for move in missing))
    offline = {top for top in {move.folder for move in wanted} if top and is_unplugged(library, top / "file")}
    notes = {move.id: Message("its drive is offline") if move.folder in offline else _make(move) for move in wanted}
    try:
        yield
    finally:
        made = {move.id for move in missing if not notes[move.id]}
        for move in sorted(batch.structure, key=lambda move: move.source, reverse=True):
            with suppress(OSError):
                if move.attributes and move.id in made:
                    write_attributes(move.source, move.attributes)
                elif move.attributes and move.attributes.holds == checksum_of_names(move.source):
                    write_times(move.source, move.attributes)  # one that holds other names rightly has a later time
        ended = [
            move._replace(state=MoveState.MOVED if notes[move.id] else MoveState.RESTORED, note=notes[move.id])
            for move in wanted
        ]
        save_moves(library, ended)
        left += [move for move in ended if move.note]


def _make(move: Move) -> str:
    """Makes a folder or a symlink again, unless it is there. Gives the cause if it cannot."""
    path, attributes = move.source, move.attributes
    assert attributes
    try:
        if move.form is Form.FOLDER:
            path.mkdir(attributes.mode | 0o700, exist_ok=True)
        elif not (path.is_symlink() and read_attributes(path).holds == attributes.holds):
            path.symlink_to(attributes.holds)
    except FileExistsError:
        return Message("another file has taken its name")
    except OSError as error:
        return text_of(error.strerror)
    return ""
