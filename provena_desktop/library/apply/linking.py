"""Leaving a link in the place of an identical file, and taking that back. The path is never missing.

The old file gets a second name, and goes to the trash or a quarantine by that. So an edit of the keeper, or its loss,
leaves the old bytes to be had.
"""

import errno
import os
from contextlib import suppress
from pathlib import Path

from provena_desktop.files import moving
from provena_desktop.files.attributes import read_attributes, write_attributes
from provena_desktop.files.clearing.linking import Bench, add_name, make_link
from provena_desktop.files.identity import is_unchanged, stamp_of
from provena_desktop.files.labels import labels_among, read_labels
from provena_desktop.jobs.job import Job
from provena_desktop.library.apply.metering import Meter
from provena_desktop.library.apply.removing import remove
from provena_desktop.library.apply.restoring import (
    give_up_link,
    is_unplugged,
    load_batch,
    note_linked,
    note_restored,
    save_move,
    still_holds,
)
from provena_desktop.library.clearing.hashing import Hasher
from provena_desktop.library.following import holder_of
from provena_desktop.library.library import Library, real_path
from provena_desktop.model.errors import Cancelled, Unreadable
from provena_desktop.model.files import File
from provena_desktop.model.history import Batch, Move, MoveState
from provena_desktop.model.messages import Message, text_of
from provena_desktop.model.places.links import Link
from provena_desktop.system.flushing import flush_folder
from provena_desktop.system.names import folded
from provena_desktop.system.read_only import delete
from provena_desktop.system.status import is_there


def leave_link(library: Library, meter: Meter, batch: Batch, move: Move, keeper: File) -> Move:
    """For a file that has just been shown to have the keeper's bytes. Raises `OSError` or `Cancelled`, and it stays."""
    source, bench = move.source, Bench(move)
    before, move = stamp_of(source), move._replace(attributes=read_attributes(source))
    try:
        bench.folder.mkdir()
        _prepare(library, meter, bench, move, keeper.path)
        add_name(source, bench.second_name, meter.check)
        move = remove(library, batch, move, meter, by_name=bench.second_name)
        save_move(library, move._replace(state=MoveState.MOVING))
        now = stamp_of(source)
        if not (before and now and now[:3] == before[:3] and is_unchanged(keeper.path, keeper.stamp)):
            raise OSError(errno.EBUSY, Message("a file changed while it was being compared"))
        Bench(move).swap()  # which now knows where the old file lies
    except (OSError, Cancelled):
        give_up_link(library, next(each for each in load_batch(library, batch.id).moves if each.id == move.id))
        raise
    return note_linked(library, move)


def _prepare(library: Library, meter: Meter, bench: Bench, move: Move, keeper: Path) -> None:
    """Makes the link on the bench, and shows that it leads to the file's bytes."""
    assert move.link and move.attributes
    source, followed = move.source, library.folders()
    if folded(keeper.name) == folded(source.name) and keeper.parent != source.parent and bench.is_also_beside(keeper):
        raise OSError(errno.ELOOP, Message("{0} is the same file by another name", keeper))
    # A relative link still holds when its followed folder is moved, or mounted elsewhere.
    is_near = holder_of(source, followed) == holder_of(keeper, followed)
    text = os.path.relpath(keeper, source.parent) if is_near else str(keeper)
    make_link(move.link, keeper, bench.replacement, text)
    if move.link is Link.CLONE:
        is_sound = moving.are_same(bench.replacement, source, meter.check)
        write_attributes(bench.replacement, move.attributes)
    else:
        is_sound = keeper.samefile(bench.replacement if move.link is Link.HARD else source.parent / text)
    if not is_sound:
        raise OSError(errno.EIO, Message("the copy differs from the file"))
    for folder in bench.folder, source.parent:  # after a power cut, its absence must mean that it was swapped in
        flush_folder(folder)


def take_link_back(library: Library, job: Job, move: Move) -> Move:
    """Puts a separate file in the link's place. If it cannot, the move stays `MOVED`, with a note why."""
    move, bench, hasher = move._replace(state=MoveState.MOVED), Bench(move), Hasher(job)

    def has_its_bytes(path: Path) -> bool:
        with suppress(Unreadable):
            if (stamp := stamp_of(path)) and stamp.size == move.size:
                return not move.size or hasher.wait_for(hasher.start(path)) == move.sha256
        return False

    def is_replaceable() -> bool:
        return _is_only_a_link(move) or (has_its_bytes(move.source) and _has_no_new_labels(move))

    if is_unplugged(library, move.source):
        return save_move(library, move._replace(note=Message("its drive is offline")))
    try:
        old = move.target if move.target and still_holds(move.target, move) else None
        origins = filter(None, (old, real_path(move.source), *move.kept))
        if (origin := next(filter(has_its_bytes, origins), None)) is None:
            note = Message("its old bytes were deleted, and the keeper is missing or has changed")
            return save_move(library, move._replace(note=note))
        if is_there(move.source) and not is_replaceable():
            return save_move(library, move._replace(note=Message("another file has taken its name")))
        save_move(library, move._replace(state=MoveState.RESTORING))
        bench.clear()
        bench.folder.mkdir(parents=True)
        if origin == old:
            add_name(origin, bench.replacement, job.check)
        else:
            moving.copy(origin, bench.replacement, job.check, with_attributes=False)
            if not has_its_bytes(bench.replacement):
                raise OSError(errno.EIO, Message("the copy differs from the file"))
            assert move.attributes
            write_attributes(bench.replacement, move.attributes)
        if not is_there(move.source):
            moving.move(bench.replacement, move.source)
        elif is_replaceable():
            bench.swap()
        else:
            raise OSError(errno.EEXIST, Message("another file has taken its name"))
        if origin == old:
            delete(origin, [move.source])
    except OSError as error:
        return save_move(library, move._replace(note=text_of(error.strerror)))
    finally:
        hasher.stop()
        with suppress(OSError):
            bench.clear()
    is_anothers = move.target and is_there(move.target)
    return note_restored(library, move._replace(target=None) if is_anothers else move)


def _is_only_a_link(move: Move) -> bool:
    """Whether all that lies at its path, even after an edit, also lies at the keeper's."""
    if move.source.is_symlink():
        return real_path(move.source) == real_path(move.kept[0])
    own, kept = stamp_of(move.source), stamp_of(move.kept[0])
    return bool(own and kept and own.identity and own.identity == kept.identity and own.links > 1)


def _has_no_new_labels(move: Move) -> bool:
    earlier = move.attributes.extended if move.attributes else {}
    return read_labels(move.source) <= labels_among({name: bytes.fromhex(value) for name, value in earlier.items()})
