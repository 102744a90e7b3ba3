"""Marks by rule. A suggestion never loses anything, and never overrides a mark made by hand."""

from collections.abc import Callable, Collection, Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from provena_desktop.model.files import Decision, File, Mark, Status
from provena_desktop.model.groups import Group
from provena_desktop.model.inventory import Inventory
from provena_desktop.model.match import PLAIN_CHANGES, Kind, Match, all_changes
from provena_desktop.model.rules.keeper_rules import COVERAGE, KeeperRule, edited_sides
from provena_desktop.model.rules.losses import find_losses
from provena_desktop.model.rules.plan import Marks
from provena_desktop.model.rules.ranking import Ranking

Choose = Callable[[list[File]], list[File]]
"""Picks the files of a group that are to stay."""

_BY_RULE = "by a rule that you chose"


class Level(StrEnum):
    """How far a copy may differ and still be suggested: not at all, by trim, size or encoding, or by edits."""

    EXACT = "exact"
    PLAIN = "plain"
    EDITED = "edited"

    @classmethod
    def of(cls, matches: Sequence[Match]) -> "Level":
        """The lowest level at which one side of these matches may be dropped for the other."""
        if matches[0].kind is Kind.EXACT:
            return cls.EXACT
        # Several matches in one pair make a re-cut, which is somebody's work.
        return cls.PLAIN if len(matches) == 1 and matches[0].changes <= PLAIN_CHANGES else cls.EDITED

    def allows(self, other: "Level") -> bool:
        return list(Level).index(other) <= list(Level).index(self)


class Suggestion(NamedTuple):
    """Drop `file`, since `kept` holds all of it."""

    file: File
    kept: File
    level: Level
    rule: KeeperRule | None
    """The rule by which `kept` won, or None if the user chose it."""

    @property
    def reason(self) -> str:
        if self.file.status is Status.IMPORTED:
            return "advice, on hashes alone: it lies in another imported video"
        copy = {Level.EXACT: "an exact copy", Level.PLAIN: "a copy", Level.EDITED: "an edited copy"}[self.level]
        return f"{copy} of a file that {self.phrase}"

    @property
    def phrase(self) -> str:
        return self.rule.phrase if self.rule else "you chose to keep"


def suggest(
    inventory: Inventory, ranking: Ranking, marks: Marks, level: Level, among: Collection[int] | None = None
) -> list[Suggestion]:
    """What to drop, of all files or of those `among` some IDs. Earlier suggestions for them are reconsidered."""
    settled = {
        file: mark.decision for file, mark in marks.items() if mark.by_hand or (among is not None and file not in among)
    }
    staying = {file for file, decision in settled.items() if decision is Decision.KEEP}
    chosen = {file for file in staying if marks[file].by_hand}
    suggestions: list[Suggestion] = []
    unsettled = sorted((file for file in inventory.files.values() if file.id not in settled), key=ranking.rank)
    # No one order agrees with every pair's verdict, so a file may meet the one that beats it only in a second round.
    for _ in range(2):
        relied_on = {each.kept.id for each in suggestions}
        for file in [file for file in unsettled if file.id not in relied_on]:
            may_go = file.is_at_hand and not file.protected and not file.is_proxy and file.id not in relied_on
            may_go &= among is None or file.id in among
            if found := _best_suggestion(inventory, ranking, file, level, staying, chosen) if may_go else None:
                suggestions.append(found)
                relied_on.add(found.kept.id)
                staying.discard(file.id)
            else:
                staying.add(file.id)
        unsettled = [file for file in unsettled if file.id in staying]
    return suggestions


def _best_suggestion(
    inventory: Inventory, ranking: Ranking, file: File, level: Level, staying: set[int], chosen: set[int]
) -> Suggestion | None:
    copies = [copy for copy in inventory.copies_of(file) if copy[0].id in staying]
    for other, matches in sorted(copies, key=lambda copy: ranking.rank(copy[0])):
        needed = Level.of(matches)
        if not other.is_at_hand or other.is_proxy or not level.allows(needed):
            continue
        winner, rule = ranking.verdict(file, other, matches)
        if needed is Level.EDITED:
            may_stay = winner is other and _is_only_edited_side(matches)
        else:
            may_stay = winner is other or other.id in chosen
        if may_stay and not find_losses(inventory, file, [(other, matches)]):
            return Suggestion(file, other, needed, rule if winner is other else None)
    return None


def _is_only_edited_side(matches: Sequence[Match]) -> bool:
    """Whether any edits are evidently on side `a` alone.

    Of two mirror images, either may be the original. Age and length are too weak a reason to lose that.
    """
    edits = all_changes(matches) - PLAIN_CHANGES
    return not edits or edited_sides(matches) == (True, False)


def advise_on_imported(inventory: Inventory, ranking: Ranking, marks: Marks, least_coverage: float) -> list[Suggestion]:
    """For a dataset's owner: the imported contents that mostly lie in another one. Applying ignores these."""
    staying: set[int] = set()
    advice = []
    imported = [file for file in inventory.files.values() if inventory.content_of(file).is_imported]
    for file in sorted(imported, key=ranking.rank):
        content, mark = inventory.content_of(file).id, marks.get(file.id)
        holders = [
            inventory.files_of(partner)[0]
            for partner, matches in inventory.partners(content).items()
            if partner in staying and inventory.coverages(matches)[0] >= least_coverage
        ]
        if mark and mark.by_hand:
            staying.update([content] if mark.decision is Decision.KEEP else [])
        elif holders:
            advice.append(Suggestion(file, min(holders, key=ranking.rank), Level.PLAIN, COVERAGE))
        else:
            staying.add(content)
    return advice


def as_marks(suggestions: Iterable[Suggestion], marks: Marks) -> dict[int, Mark]:
    """Drop for each suggested file, and keep for each file that one relies on."""
    suggested = {}
    for suggestion in suggestions:
        suggested[suggestion.file.id] = Mark(Decision.DROP, False, suggestion.reason)
        suggested.setdefault(suggestion.kept.id, Mark(Decision.KEEP, False, f"it {suggestion.phrase}"))
    return {file: mark for file, mark in suggested.items() if not (file in marks and marks[file].by_hand)}


def keep_where(inventory: Inventory, groups: Iterable[Group], choose: Choose, earlier: Marks) -> Marks:
    """In each group, keeps the chosen files, and drops the others that these hold in full, unless kept by hand."""
    by_hand = Mark(Decision.KEEP)
    marks: dict[int, Mark] = {}
    for group in groups:
        files = [lane.file for lane in group.members]
        kept = {file.id for file in choose(files) if file.id not in marks or marks[file.id].decision is Decision.KEEP}
        marks |= dict.fromkeys(kept, Mark(Decision.KEEP, reason=_BY_RULE))
        marks |= {file.id: by_hand for file in files if earlier.get(file.id) == by_hand}
        for file in files:
            if file.id not in marks and not file.protected and not file.is_proxy:
                copies = [copy for copy in inventory.copies_of(file) if copy[0].id in kept and copy[0].is_at_hand]
                if not find_losses(inventory, file, copies):
                    marks[file.id] = Mark(Decision.DROP, reason=_BY_RULE)
    return marks
