"""Why one file of a group is the keeper, may go, or must stay. It asks `suggest` and the plan themselves."""

from collections.abc import Collection, Mapping, Sequence
from enum import Enum, auto
from pathlib import PurePath
from typing import NamedTuple

from provena_desktop.model.files import Decision, File
from provena_desktop.model.groups import Group, Tier
from provena_desktop.model.messages import Message, listed
from provena_desktop.model.rules.albums import Albums
from provena_desktop.model.rules.dossier import Dossier
from provena_desktop.model.rules.keeper_rules import EARLIER, KEEPER_RULES, KeeperRule, with_fixed_rules
from provena_desktop.model.rules.plan import Drop, Marks, judge_drop, make_plan
from provena_desktop.model.rules.suggestions import Level, Suggested, Suggestion, suggest

# Files of a group that are weighed along with the selected one. Each may have to be read, so more is slower.
_MOST_WEIGHED = 6
_MOST_NAMED, _MOST_FOLDERS = 2, 4
_BY_WEIGHT = EARLIER, *with_fixed_rules(KEEPER_RULES)


class Fate(Enum):
    """What the rules make of a file."""

    KEEPER = auto()
    SPARE = auto()
    TOSS_UP = auto()
    HELD = auto()


class Standing(NamedTuple):
    """One file's fate, and the reason for it."""

    fate: Fate
    sentence: str
    held: Drop | None = None
    """What stops it from going, which completes the sentence."""
    merits: Mapping[int, Sequence[KeeperRule]] = {}
    """By file ID, the rules by which each of the group's keepers won."""


def weighed_with(group: Group, file: File) -> frozenset[int]:
    """The files that `standing_of` may have read."""
    return frozenset({file.id, *(lane.file.id for lane in group.members[:_MOST_WEIGHED])})


def standing_of(dossier: Dossier, group: Group, file: File, marks: Marks) -> Standing:
    level = Level.EXACT if group.tier is Tier.EXACT else Level.EDITED
    found = _suggested(dossier, marks, level, weighed_with(group, file))
    won = {(suggestion.kept.id, suggestion.rule) for suggestion in found.suggestions}
    merits = {kept: [rule for rule in _BY_WEIGHT if (kept, rule) in won] for kept, _ in won}
    file = dossier.inventory.files.get(file.id, file)
    return _standing(dossier, file, marks, found, merits.get(file.id, ()), level)._replace(merits=merits)


def _suggested(dossier: Dossier, marks: Marks, level: Level, among: Collection[int]) -> Suggested:
    """Marks that agree with the rules leave the rules' reasons standing. Any other is the user's own reason."""
    free = suggest(dossier, {file: mark for file, mark in marks.items() if file not in among}, level, among)
    going = {suggestion.file.id for suggestion in free.suggestions}
    own = [(file, mark) for file in among if (mark := marks.get(file)) and mark.by_hand]
    agrees = all((mark.decision is Decision.DROP) == (file in going) for file, mark in own)
    return free if agrees else suggest(dossier, marks, level, among)


def _standing(
    dossier: Dossier, file: File, marks: Marks, found: Suggested, merits: Sequence[KeeperRule], level: Level
) -> Standing:
    mark = marks.get(file.id)
    suggestion = next((each for each in found.suggestions if each.file.id == file.id), None)
    near = [file, *(copy for copy, _ in dossier.inventory.copies_of(file))]
    if mark and mark.decision is Decision.DROP:
        plan = make_plan(dossier, {each.id: marks[each.id] for each in near if each.id in marks}, {})
        for drop in plan.drops:
            if drop.file.id == file.id and (drop.hold or not suggestion):
                return _of_drop(drop, Message("Can go: all of it is in {0}.", _keepers(drop)))
    if suggestion:
        return _of_suggestion(suggestion)
    if merits:
        reasons = _enumerated([rule.phrase for rule in merits])
        if level is Level.EXACT:
            return Standing(Fate.KEEPER, Message("The keeper of these identical files, since it {0}.", reasons))
        return Standing(Fate.KEEPER, Message("The keeper, since it {0}.", reasons))
    if mark and mark.by_hand and mark.decision is Decision.KEEP and not file.protected:
        return Standing(Fate.KEEPER, Message("It stays, since you chose to keep it."))
    pairs = [(pair.dropped, pair.kept) for pair in found.toss_ups]
    rival = next((other for pair in pairs for own, other in (pair, pair[::-1]) if own.id == file.id), None)
    if rival and not file.protected:
        sentence = Message("A toss-up with {0}: nothing shows which came first. Choose one.", _name(rival, file))
        return Standing(Fate.TOSS_UP, sentence)
    dropped = (each for each in near if each.id in marks and marks[each.id].decision is Decision.DROP)
    leaving = {each.id for each in dropped if not each.protected} | {each.file.id for each in found.suggestions}
    drop = judge_drop(dossier, Drop(file), (), leaving, lambda _: True)
    if any(Albums(dossier).at_stake(file, keeper) for keeper, _ in drop.kept):
        hole = Message("Not suggested, since it would leave a hole in its album. All of it is in {0}.", _keepers(drop))
        return _of_drop(drop, hole)
    return _of_drop(drop, Message("Not suggested, but you may drop it: all of it is in {0}.", _keepers(drop)))


def _of_suggestion(suggestion: Suggestion) -> Standing:
    kept = _name(suggestion.kept, suggestion.file)
    why = Message("which {0}", suggestion.rule.phrase) if suggestion.rule else Message("which you chose to keep")
    if suggestion.level is Level.EDITED:
        return Standing(Fate.SPARE, Message("Can go if you give up its edits: it is a copy of {0}, {1}.", kept, why))
    return Standing(Fate.SPARE, Message("Can go: all of it is in {0}, {1}.", kept, why))


def _of_drop(drop: Drop, if_free: str) -> Standing:
    if drop.hold is None:
        return Standing(Fate.SPARE, if_free)
    return Standing(
        Fate.HELD,
        Message("Cannot go, even if {0} stays.", _keepers(drop)) if drop.kept else Message("Cannot go."),
        drop,
    )


def _enumerated(phrases: Sequence[str]) -> str:
    first, *rest = phrases
    if len(rest) > 1:
        return Message("{0}, {1}", first, _enumerated(rest))
    return Message("{0} and {1}", first, rest[0]) if rest else first


def _keepers(drop: Drop) -> str:
    names = [_name(keeper, drop.file) for keeper, _ in drop.kept]
    return listed([*names[:_MOST_NAMED], "…"] if len(names) > _MOST_NAMED else names or [""])


def _name(file: File, beside: File) -> str:
    """Its name, and where that is the other's too, its folder, from where their paths part."""
    if file.path.name != beside.path.name:
        return file.path.name
    own, other = file.path.parent.parts, beside.path.parent.parts
    shared = next((depth for depth, name in enumerate(own) if (name,) != other[depth : depth + 1]), len(own) - 1)
    rest = own[shared:]
    return Message("the one in {0}", PurePath(*(rest if len(rest) <= _MOST_FOLDERS else (*rest[:2], "…", rest[-1]))))
