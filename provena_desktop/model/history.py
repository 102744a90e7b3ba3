"""The journal of applied batches."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from provena_desktop.model.places.entries import Attributes, Form
from provena_desktop.model.places.links import Link
from provena_desktop.model.rules.losses import Loss


class MoveState(StrEnum):
    """How far the move of one file has got."""

    PLANNED = "planned"
    MOVING = "moving"
    MOVED = "moved"
    RESTORING = "restoring"
    """An undo has begun, and this file is not known to be back yet."""
    RESTORED = "restored"
    HELD = "held"
    DELETED = "deleted"
    """Emptied from a quarantine."""


class Move(NamedTuple):
    """The journal's record of moving one dropped file to a quarantine or the trash, or a keeper to its place."""

    id: int
    batch: int
    source: Path
    content: int | None
    size: int
    state: MoveState = MoveState.PLANNED
    target: Path | None = None
    """Where it lies now. The trash tells that only once the move is done."""
    in_trash: bool = False
    confirmed: Sequence[Loss] = ()
    note: str = ""
    """Why it was held, or could not be put back."""
    by_hand: bool = False
    companion_of: int | None = None
    """For a companion, the ID of the move that it went with."""
    kept: Sequence[Path] = ()
    """Where the files that stayed for it lay at the time."""
    takes_name_of: int | None = None
    """For a keeper that moves to a dropped file's place, and for its companions, the ID of the dropped file's move."""
    form: Form = Form.FILE
    sha256: str = ""
    """Of a file that was judged by its bytes alone."""
    link: Link | None = None
    """What was left in its place. Such a move stays `MOVED`, with no target, once its quarantine is emptied."""
    folder: Path | None = None
    """The dropped folder that it went with."""
    together: Path | None = None
    """The same for all the files of a batch that go and come back as one."""
    whole: Path | None = None
    """The bundle or structure that it was part of."""
    attributes: Attributes | None = None
    """Of a folder, a symlink, or a file that a link replaced."""

    @property
    def is_quarantined(self) -> bool:
        return self.state is MoveState.MOVED and self.target is not None and not self.in_trash


class BatchState(StrEnum):
    """The state of a batch as a whole, worked out from its moves."""

    APPLIED = "applied"
    INTERRUPTED = "interrupted"
    UNDONE = "undone"
    EMPTIED = "emptied"
    HELD = "held"


class Batch(NamedTuple):
    """The moves that came from applying the marks once. They are undone together."""

    id: int
    time: float
    quarantine: Path | None
    """The folder that the user named, if they named one."""
    moves: Sequence[Move]
    """Of the dropped files and their companions."""
    renames: Sequence[Move] = ()
    """Of keepers and their companions. They are listed apart, so that nothing can take one for a file to delete."""
    structure: Sequence[Move] = ()
    """Of folders and symlinks, which the journal holds whole. A folder that stayed is `HELD`, and tells its times."""

    def renames_for(self, dropped: int) -> list[Move]:
        return [move for move in self.renames if move.takes_name_of == dropped]

    def can_put_back(self, move: Move) -> bool:
        """Whether a dropped file, or the keeper that took its name, has yet to return."""
        away = (each.state in (MoveState.MOVED, MoveState.RESTORING) for each in (move, *self.renames_for(move.id)))
        return move.state is not MoveState.DELETED and any(away)

    def having(self, *states: MoveState) -> list[Move]:
        return [move for move in self.moves if move.state in states]

    @property
    def moved(self) -> list[Move]:
        """The moves that were carried out, whatever has become of their files since."""
        return self.having(MoveState.MOVED, MoveState.RESTORING, MoveState.RESTORED, MoveState.DELETED)

    @property
    def is_being_undone(self) -> bool:
        return any(move.state is MoveState.RESTORING for move in (*self.moves, *self.renames, *self.structure))

    @property
    def state(self) -> BatchState:
        unfinished = MoveState.PLANNED, MoveState.MOVING, MoveState.RESTORING
        if any(move.state in unfinished for move in (*self.moves, *self.renames, *self.structure)):
            return BatchState.INTERRUPTED
        renamed = {move.takes_name_of for move in self.renames if move.state is MoveState.MOVED}
        if self.having(MoveState.MOVED) or any(move.id in renamed for move in self.having(MoveState.RESTORED)):
            return BatchState.APPLIED
        if self.having(MoveState.DELETED):
            return BatchState.EMPTIED
        states = {move.state for move in (*self.moves, *self.structure)}
        if MoveState.MOVED in states:
            return BatchState.APPLIED
        return BatchState.UNDONE if MoveState.RESTORED in states else BatchState.HELD
