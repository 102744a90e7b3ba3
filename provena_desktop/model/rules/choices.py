"""Marks by a rule that the user gives for some groups. None changes a mark made by hand on a file itself."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from provena_desktop.model.errors import Refusal
from provena_desktop.model.files import BY_RULE, Decision, File, Mark
from provena_desktop.model.groups import Group, Tier
from provena_desktop.model.rules.dossier import Dossier, Pending
from provena_desktop.model.rules.plan import Drop, Marks, choose_keepers
from provena_desktop.model.rules.suggestions import Level, suggest

Choose = Callable[[list[File]], list[File]]
"""Picks the files of a group that are to stay."""

KEEP, DROP = Mark(Decision.KEEP, reason=BY_RULE), Mark(Decision.DROP, reason=BY_RULE)


class Ruled(NamedTuple):
    """What a rule made of some groups."""

    marks: Marks
    """The new ones."""
    left: int = 0
    """How many files it could not decide."""
    toss_ups: int = 0
    """How many of those are toss-ups."""


def keep_where(dossier: Dossier, groups: Iterable[Group], choose: Choose, earlier: Marks) -> Ruled:
    """In each group, keeps the chosen files, and drops the others that the kept ones hold in full."""
    marks: dict[int, Mark] = {}
    undecided: set[int] = set()

    def decision(file: File) -> Decision | None:
        old = earlier.get(file.id)
        mark = old if old and old.stands else marks.get(file.id)
        return mark.decision if mark else None

    for files in _files_of(dossier, groups):
        if chosen := choose([file for file in files if decision(file) is not Decision.DROP]):
            marks |= {file.id: KEEP for file in chosen if not decision(file)}
            kept = {file.id for file in files if decision(file) is Decision.KEEP}
            marks |= {file.id: DROP for file in files if not decision(file) and _is_held_by(dossier, file, kept)}
            undecided |= {file.id for file in files if not decision(file)}
    return Ruled(marks, len(undecided - marks.keys()))


def keep_best(dossier: Dossier, groups: Sequence[Group], earlier: Marks) -> Ruled:
    """Completes the marks of each group: drops what can go with no loss, and keeps the rest.

    Where the user has kept a file, that is the keeper, and no other is marked keep.
    """
    own = {file: mark for file, mark in earlier.items() if mark.by_hand}
    marks: dict[int, Mark] = {}
    waiting: dict[Level, set[int]] = {Level.EXACT: set(), Level.EDITED: set()}
    to_keep: dict[int, Mark] = {}
    for group, files in zip(groups, _files_of(dossier, groups), strict=True):
        kept = {file.id for file in files if file.id in own and own[file.id].decision is Decision.KEEP}
        unmarked = [file for file in files if file.id not in own]
        marks |= {file.id: DROP for file in unmarked if kept and _is_held_by(dossier, file, kept)}
        waiting[Level.EXACT if group.tier is Tier.EXACT else Level.EDITED] |= {file.id for file in unmarked}
        # Of identical files, the one that stays may yet go for a better copy in another tier.
        to_keep |= {file.id: KEEP._replace(by_hand=group.tier is not Tier.EXACT) for file in unmarked if not kept}
    toss_ups, unchecked = set[int](), set[int]()
    for level, among in waiting.items():
        found = suggest(dossier, {**earlier, **marks}, level, among)
        marks |= {each.file.id: DROP for each in found.suggestions}
        toss_ups |= {file.id for pair in found.toss_ups for file in pair[:2] if file.id in among}
        unchecked |= {drop.file.id for drop in found.unchecked}
    marks |= {file: to_keep[file] for file in to_keep.keys() - marks.keys() - toss_ups - unchecked}
    return Ruled(marks, len(set().union(*waiting.values()) - marks.keys()), len(toss_ups))


def keep_only(group: Group, kept: Sequence[File], earlier: Marks) -> Marks:
    """Keeps these files, and drops the group's other members, whatever that would lose: the plan then shows it."""
    others = (lane.file for lane in group.members if not lane.file.protected)
    marks = {file.id: DROP for file in others if not (file.id in earlier and earlier[file.id].stands)}
    return marks | {file.id: Mark(Decision.KEEP) for file in kept}


def _files_of(dossier: Dossier, groups: Iterable[Group]) -> Iterable[list[File]]:
    """Each group's members, but for those that have left the library since it was listed."""
    known = dossier.inventory.files
    return ([known[lane.file.id] for lane in group.members if lane.file.id in known] for group in groups)


def _is_held_by(dossier: Dossier, file: File, kept: set[int]) -> bool:
    if file.is_at_hand and not file.protected:
        copies = [copy for copy in dossier.inventory.copies_of(file) if copy[0].id in kept and copy[0].is_at_hand]
        with suppress(Pending, Refusal):
            return not choose_keepers(dossier, Drop(file), copies)[1]
    return False
