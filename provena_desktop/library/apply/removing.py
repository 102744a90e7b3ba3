"""Taking one file to the trash or a quarantine. The journal says so first."""

import time
from pathlib import Path

from provena_desktop.catalog import folders
from provena_desktop.files import trash
from provena_desktop.files.quarantine import free_place
from provena_desktop.library.apply.metering import Meter
from provena_desktop.library.apply.restoring import save_move, tidy
from provena_desktop.library.following import holder_of
from provena_desktop.library.library import Library
from provena_desktop.model.history import Batch, Move, MoveState
from provena_desktop.model.messages import Message
from provena_desktop.system.status import is_there


def remove(library: Library, batch: Batch, move: Move, meter: Meter, by_name: Path | None = None) -> Move:
    """The finished move, which is yet to be saved. `by_name` is a second name of the file, that goes instead.

    Raises `OSError` or `Cancelled`, and the file is then in place.
    """
    leaving = by_name or move.source
    if not batch.quarantine:
        save_move(library, move._replace(state=MoveState.MOVING, in_trash=True))
        if place := trash.move_to_trash(leaving):
            if by_name:
                trash.leave_out_of_record(place, by_name.parent.name)
            return move._replace(state=MoveState.MOVED, in_trash=True, target=place)
        if not is_there(leaving):
            return move._replace(
                state=MoveState.MOVED, in_trash=True, note=Message("the trash did not say where it is")
            )
    target = _free_name(library, batch, move.source)
    move = save_move(library, move._replace(state=MoveState.MOVING, target=target))
    try:
        meter.move(leaving, target, move.size)
    except OSError:
        tidy(target, in_trash=False)
        raise
    return move._replace(state=MoveState.MOVED)


def _free_name(library: Library, batch: Batch, source: Path) -> Path:
    with library.database.read() as transaction:
        holder = holder_of(source, folders.load(transaction))
    label = f"{time.strftime('%Y-%m-%d', time.localtime(batch.time))}-{batch.id}"
    return free_place(source, holder.path if holder else source.parent, batch.quarantine, label)
