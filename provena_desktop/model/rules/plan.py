"""What applying the marks would do. The same rules run again, on the disk as it is, before each move."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum

from provena_desktop.model import spans
from provena_desktop.model.files import Decision, File, Mark
from provena_desktop.model.inventory import Inventory
from provena_desktop.model.match import Kind
from provena_desktop.model.messages import Message, listed
from provena_desktop.model.rules.loss_kinds import FOOTAGE
from provena_desktop.model.rules.losses import Copies, Loss, find_losses
from provena_desktop.model.rules.ranking import Ranking

Marks = Mapping[int, Mark]
"""By file ID."""
Confirmed = Mapping[int, Sequence[Loss]]
"""The losses that the user accepted, by file ID."""


class Hold(Enum):
    """Why a file that is marked drop stays where it is."""

    LOSS = Message("it would lose something")
    PROTECTED = Message("it is in a protected folder")
    OFFLINE = Message("it cannot be reached")
    CHANGED = Message("it changed after it was marked, so it has lost its mark")
    UNMARKED = Message("it is no longer marked drop")
    UNCHECKED = Message("it could not be checked")
    FAILED = Message("it could not be moved")
    ROTTED_KEEPER = Message("the file that was to stay is damaged on disk, so this may be the only good one")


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
        sentence: str = self.hold.value
        if self.hold is Hold.LOSS:
            sentence = Message("it has {0}", listed(loss.sentence for loss in self.losses))
        return Message("{0} ({1})", sentence, self.cause) if self.cause else sentence


@dataclass(frozen=True)
class Plan:
    """Every file that is marked drop, and whether it would move or be held."""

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
        return sum(spans.total(loss.span for loss in drop.losses if loss.what is FOOTAGE) for drop in self.moving)


def make_plan(
    inventory: Inventory,
    ranking: Ranking,
    marks: Marks,
    confirmed: Confirmed,
    is_intact: Callable[[File], bool] = lambda file: True,
) -> Plan:
    """Judges each drop. A file that `is_intact` finds changed on disk cannot be the keeper of another."""
    marked = (inventory.files.get(file) for file, mark in marks.items() if mark.decision is Decision.DROP)
    dropped = [file for file in marked if file and not inventory.content_of(file).is_imported]
    leaving = {file.id for file in dropped if not file.protected}
    drops = []
    # Best first: where every copy is marked, the best one is held, and the others may then go.
    for file in sorted(dropped, key=lambda file: (file.id in confirmed, ranking.rank(file))):
        drop = judge_drop(inventory, ranking, file, confirmed.get(file.id, ()), leaving, is_intact)
        if drop.hold:
            leaving.discard(file.id)
        drops.append(drop)
    return Plan(drops)


def judge_drop(
    inventory: Inventory,
    ranking: Ranking,
    file: File,
    confirmed: Sequence[Loss],
    leaving: set[int],
    is_intact: Callable[[File], bool],
) -> Drop:
    if file.protected or not file.is_at_hand:
        return Drop(file, hold=Hold.PROTECTED if file.protected else Hold.OFFLINE)
    copies = [copy for copy in inventory.copies_of(file) if copy[0].id not in leaving and copy[0].is_at_hand]
    copies.sort(key=lambda copy: (copy[1][0].kind is not Kind.EXACT, ranking.rank(copy[0])))
    kept = _fewest_needed(inventory, file, copies, is_intact)
    losses = find_losses(inventory, file, kept)
    if losses and (rotted := inventory.rotted_copies.get(file.content or 0)):
        return Drop(file, hold=Hold.ROTTED_KEEPER, cause=rotted[0].name)
    # With its keeper's drive unplugged, a file would lose everything, which is not a loss that anyone meant to accept.
    if not kept and confirmed and (away := [copy for copy, _ in inventory.copies_of(file) if not copy.is_at_hand]):
        return Drop(file, kept, losses, Hold.LOSS, Message("{0} is offline", away[0].name))
    return Drop(file, kept, losses, None if all(loss.is_within(confirmed) for loss in losses) else Hold.LOSS)


def _fewest_needed(inventory: Inventory, file: File, copies: Copies, is_intact: Callable[[File], bool]) -> Copies:
    """The copies that must stay: one, if it holds everything. Fewer is quicker, as each is read before the move."""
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
