"""What applying the marks would do. The same rules run again, on the disk as it is, before each move."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from provena_desktop.model import spans
from provena_desktop.model.inventory import Inventory
from provena_desktop.model.keeper import Keeper
from provena_desktop.model.losses import Copies, Loss, Lost, find_losses
from provena_desktop.model.match import Kind
from provena_desktop.model.video import Decision, File, Mark

Marks = Mapping[int, Mark]
"""By file ID."""
Confirmed = Mapping[int, Sequence[Loss]]
"""The losses that the user accepted, by file ID."""


class Hold(StrEnum):
    """Why a file that is marked drop stays where it is."""

    LOSS = "loss"
    PROTECTED = "protected"
    OFFLINE = "offline"
    CHANGED = "changed"
    UNMARKED = "unmarked"
    UNCHECKED = "unchecked"
    FAILED = "failed"
    ROTTED_KEEPER = "rotted-keeper"


_SENTENCES = {
    Hold.PROTECTED: "it is in a protected folder",
    Hold.OFFLINE: "it cannot be reached",
    Hold.CHANGED: "it changed after it was marked, so it has lost its mark",
    Hold.UNMARKED: "it is no longer marked drop",
    Hold.UNCHECKED: "it could not be checked",
    Hold.FAILED: "it could not be moved",
    Hold.ROTTED_KEEPER: "the file that was to stay is damaged on disk, so this may be the only good one",
}


@dataclass(frozen=True, slots=True)
class Drop:
    """A file that is marked drop."""

    file: File
    kept: Copies = ()
    """The files that its footage stays in, best first."""
    losses: Sequence[Loss] = ()
    hold: Hold | None = None
    cause: str = ""
    """More about the hold, such as the system's message."""

    @property
    def why_held(self) -> str:
        if self.hold is None:
            return ""
        sentence = _SENTENCES.get(self.hold) or "it has " + "; ".join(loss.sentence for loss in self.losses)
        return f"{sentence} ({self.cause})" if self.cause else sentence


@dataclass(frozen=True)
class Plan:
    drops: Sequence[Drop]

    @property
    def moving(self) -> list[Drop]:
        return [drop for drop in self.drops if drop.hold is None]

    @property
    def held(self) -> list[Drop]:
        return [drop for drop in self.drops if drop.hold is not None]

    @property
    def freed_bytes(self) -> int:
        return sum(drop.file.freed_bytes for drop in self.moving)

    @property
    def lost_seconds(self) -> float:
        """Of the losses that were confirmed."""
        return sum(spans.total(loss.span for loss in drop.losses if loss.what is Lost.FOOTAGE) for drop in self.moving)


def make_plan(
    inventory: Inventory,
    keeper: Keeper,
    marks: Marks,
    confirmed: Confirmed,
    is_intact: Callable[[File], bool] = lambda file: True,
) -> Plan:
    """`is_intact` says whether a file is on disk as the library knows it; one that is not cannot stay for another."""
    marked = (inventory.files.get(file) for file, mark in marks.items() if mark.decision is Decision.DROP)
    dropped = [file for file in marked if file and not inventory.video_of(file).is_imported]
    leaving = {file.id for file in dropped if not file.protected}
    drops = []
    # Best first: where every copy is marked, the best one is held, and the others may then go.
    for file in sorted(dropped, key=lambda file: (file.id in confirmed, keeper.rank(file))):
        drop = judge_drop(inventory, keeper, file, confirmed.get(file.id, ()), leaving, is_intact)
        if drop.hold:
            leaving.discard(file.id)
        drops.append(drop)
    return Plan(drops)


def judge_drop(
    inventory: Inventory,
    keeper: Keeper,
    file: File,
    confirmed: Sequence[Loss],
    leaving: set[int],
    is_intact: Callable[[File], bool],
) -> Drop:
    if file.protected or not file.is_at_hand:
        return Drop(file, hold=Hold.PROTECTED if file.protected else Hold.OFFLINE)
    copies = [copy for copy in inventory.copies_of(file) if copy[0].id not in leaving and copy[0].is_at_hand]
    copies.sort(key=lambda copy: (copy[1][0].kind is not Kind.EXACT, keeper.rank(copy[0])))
    kept = _fewest_needed(inventory, file, copies, is_intact)
    losses = find_losses(inventory, file, kept)
    if losses and (rotted := inventory.rotted_copies.get(file.video or 0)):
        return Drop(file, hold=Hold.ROTTED_KEEPER, cause=rotted[0].name)
    return Drop(file, kept, losses, None if all(loss.is_within(confirmed) for loss in losses) else Hold.LOSS)


def _fewest_needed(inventory: Inventory, file: File, copies: Copies, is_intact: Callable[[File], bool]) -> Copies:
    """One file that holds it all, if there is one. Each file that is named here is read before the move."""
    for copy in copies:
        if not find_losses(inventory, file, [copy]) and is_intact(copy[0]):
            return [copy]
    needed = [copy for copy in copies if is_intact(copy[0])]
    losses = find_losses(inventory, file, needed)
    for copy in needed[::-1]:
        others = [other for other in needed if other is not copy]
        if others and find_losses(inventory, file, others) == losses:
            needed = others
    return needed
