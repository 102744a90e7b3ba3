"""What applying the marks would do. The same rules run again, on the disk as it is, before each move."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum
from functools import partial
from itertools import chain, islice
from pathlib import Path

from provena_desktop.model import spans
from provena_desktop.model.errors import Refusal
from provena_desktop.model.files import IN_CLOUD, Decision, File, Mark, Status
from provena_desktop.model.match import PLAIN_CHANGES, Change, Kind, all_changes, in_order
from provena_desktop.model.messages import Message, listed, text_of
from provena_desktop.model.places.links import Link
from provena_desktop.model.places.surroundings import Companion, split_companions
from provena_desktop.model.rules.dossier import Dossier, Pending
from provena_desktop.model.rules.loss_kinds import SECONDS
from provena_desktop.model.rules.loss_wording import clauses
from provena_desktop.model.rules.losses import Copies, Loss, Mate, evident_losses, find_losses, held_mates

Marks = Mapping[int, Mark]
"""By file ID."""
Confirmed = Mapping[int, Sequence[Loss]]
"""The losses that the user accepted, by file ID."""

MOST_TRIES = 3
"""Keepers that are read for one file before it is left. More would find a few more drops in large groups, slowly."""
# The share of each file that must lie in the other for two to be versions of one cut. It only chooses what is shown.
_SAME_CUT = 0.7


class Hold(Enum):
    """Why a file that is marked drop stays where it is."""

    LOSS = Message("it would lose something")
    PROTECTED = Message("it is in a protected folder")
    OFFLINE = Message("it cannot be reached")
    CHANGED = Message("it changed after it was marked, so it has lost its mark")
    UNMARKED = Message("it is no longer marked drop")
    UNCHECKED = Message("it could not be checked")
    PENDING = Message("it has not been checked yet")
    FAILED = Message("it could not be moved")
    NO_LINK = Message("no link can take its place")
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
    by_hand: bool = True
    """Whether the user chose it. A suggestion also needs evidence that its keeper came first."""
    companions: Sequence[Companion] = ()
    """Those that go with it, since a keeper has the same."""
    mates: Sequence[Mate] = ()
    """The other files of its shot that go too, each as a drop of its own."""
    sha256: str = ""
    """Of a file that is judged by its bytes alone, as any type can be. Its keeper then has no matches."""
    link: Link | None = None
    """What is to take its place."""
    folder: Path | None = None
    """The dropped folder that it goes with."""
    together: Path | None = None
    """The same for all the files that go as one or not at all."""
    whole: Path | None = None
    """The bundle or structure that it is part of."""

    @property
    def edits(self) -> list[Change]:
        """How it differs from its keepers, beyond a trim or a re-encode. They go with it, and count as no loss."""
        if self.sha256:
            return []
        return list(in_order(all_changes([match for _, matches in self.kept for match in matches]) - PLAIN_CHANGES))

    @property
    def why_held(self) -> str:
        if self.hold is None:
            return ""
        sentence: str = self.hold.value
        if self.hold is Hold.LOSS:
            sentence = Message("it has {0}", listed(clause.sentence for clause in clauses(self.losses)))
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
        return sum(spans.total(loss.span for loss in drop.losses if loss.what in SECONDS) for drop in self.moving)


def make_plan(
    dossier: Dossier, marks: Marks, confirmed: Confirmed, is_intact: Callable[[File], bool] = lambda file: True
) -> Plan:
    """Judges each drop. A file that `is_intact` finds changed on disk cannot be the keeper of another."""
    inventory = dossier.inventory
    known = (inventory.files.get(file) for file, mark in marks.items() if mark.decision is Decision.DROP)
    dropped = [file for file in known if file and not inventory.content_of(file).is_imported]
    leaving = {file.id for file in dropped if not file.protected}
    drops: dict[int, Drop] = {}
    # Best first: where every copy is marked, the best one is held, and the others may then go.
    # A file that the user dropped by itself comes last, so that it is not held for one that a rule dropped.
    waiting = sorted(
        dropped, key=lambda file: (file.id in confirmed, marks[file.id].stands, dossier.ranking.rank(file))
    )
    while waiting:
        for file in waiting:
            marked = Drop(file, by_hand=marks[file.id].by_hand)
            drop = drops[file.id] = judge_drop(dossier, marked, confirmed.get(file.id, ()), leaving, is_intact)
            if drop.hold not in (None, Hold.PENDING):
                leaving.discard(file.id)
        # A file that was held after its mate had passed holds that one too.
        waiting = [drop.file for drop in drops.values() if not all(mate.goes(leaving) for mate in drop.mates)]
    return Plan(list(drops.values()))


def judge_drop(
    dossier: Dossier, marked: Drop, confirmed: Sequence[Loss], leaving: set[int], is_intact: Callable[[File], bool]
) -> Drop:
    """`marked` with its keepers, its losses and any hold. The files in `leaving` cannot be keepers."""
    file, inventory = marked.file, dossier.inventory
    drop = Drop(file, by_hand=marked.by_hand)
    if file.protected or not file.is_at_hand:
        cause = IN_CLOUD if file.problem == IN_CLOUD else ""
        return replace(drop, hold=Hold.PROTECTED if file.protected else Hold.OFFLINE, cause=cause)
    copies = [copy for copy in inventory.copies_of(file) if copy[0].id not in leaving and copy[0].is_at_hand]
    copies.sort(key=lambda copy: (copy[1][0].kind is not Kind.EXACT, dossier.ranking.rank(copy[0])))
    try:
        kept, losses = choose_keepers(dossier, drop, copies, is_intact)
    except Pending:
        return replace(drop, hold=Hold.PENDING)
    except Refusal as refusal:
        return replace(drop, hold=Hold.UNCHECKED, cause=text_of(refusal))
    if losses and (rotted := inventory.rotted_copies.get(file.content or 0)):
        return replace(drop, hold=Hold.ROTTED_KEEPER, cause=rotted[0].name)
    if not kept and file.status is Status.PENDING:  # nobody can accept a loss of footage whose length is unknown
        return replace(drop, hold=Hold.UNCHECKED, cause=Message("no scan has read it in full yet"))
    mates = held_mates(dossier, file, [keeper for keeper, _ in kept])
    losses += [mate.loss for mate in mates if not mate.goes(leaving)]
    drop = replace(drop, kept=kept, losses=losses)
    # With its keeper's drive unplugged, a file would lose everything, which is not a loss that anyone meant to accept.
    if not kept and confirmed and (away := [copy for copy, _ in inventory.copies_of(file) if not copy.is_at_hand]):
        return replace(drop, hold=Hold.LOSS, cause=Message("{0} is offline", away[0].name))
    if not all(loss.is_within(confirmed) for loss in losses):
        return replace(drop, hold=Hold.LOSS)
    around, mates = dossier.sources.around, [mate for mate in mates if mate.goes(leaving)]
    going, _ = split_companions(around(file), [around(each) for each, _ in kept], {mate.file.path for mate in mates})
    return replace(drop, companions=going, mates=mates)


def choose_keepers(
    dossier: Dossier, drop: Drop, copies: Copies, is_intact: Callable[[File], bool] = lambda file: True
) -> tuple[Copies, list[Loss]]:
    """The fewest of `copies` that lose least, and what is lost all the same. Fewer is quicker, as each is read."""
    evident = partial(evident_losses, dossier, drop.file)
    losses_with = partial(find_losses, dossier, drop.file, is_users_choice=drop.by_hand)
    # A file is best explained by another version of itself, rather than by the footage that both were cut from.
    versions = [copy for copy in copies if min(dossier.inventory.coverages(copy[1])) >= _SAME_CUT]
    fit = (copy for copy in copies if not evident([copy]) and is_intact(copy[0]))
    likely = []
    for copy in chain(islice(fit, MOST_TRIES), islice((copy for copy in fit if copy in versions), 1)):
        likely.append(copy)
        with suppress(Refusal):  # another copy may do; if none does, this is met again below
            if not losses_with([copy]):
                return [copy], []
    if not likely:
        ordered = sorted(copies, key=lambda copy: copy not in versions)
        likely = list(_pruned([copy for copy in ordered if is_intact(copy[0])], evident))
    closest = [copy for copy in versions[:1] if is_intact(copy[0])]
    needed = _pruned([*closest, *(copy for copy in likely if copy not in closest)], losses_with)
    return needed, losses_with(needed)


def _pruned(copies: Copies, losses_with: Callable[[Copies], list[Loss]]) -> Copies:
    """Leaves out each copy, the worst first, without which nothing more is lost."""
    losses = losses_with(copies)
    for copy in copies[::-1]:
        others = [other for other in copies if other is not copy]
        if others and all(loss.is_within(losses) for loss in losses_with(others)):
            copies, losses = others, losses_with(others)
    return copies
