"""Settling toss-ups by a preference of the user's, since the files themselves show none."""

from collections.abc import Collection
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

from provena_desktop.model.errors import Refusal
from provena_desktop.model.files import Decision, File, Mark
from provena_desktop.model.rules.albums import Albums
from provena_desktop.model.rules.dossier import Dossier, Pair, Pending
from provena_desktop.model.rules.losses import find_losses
from provena_desktop.model.rules.plan import Marks
from provena_desktop.model.rules.scope import Reach
from provena_desktop.model.rules.suggestions import Level, Suggested, Suggestion, suggest, whole_sets


class Prefer(StrEnum):
    """Which file of a toss-up to keep."""

    LARGER = "larger"
    SMALLER = "smaller"
    OLDER = "older"
    NEWER = "newer"


Preference = Prefer | Path
"""A path prefers the file that lies in that folder."""


def suggest_and_settle(
    dossier: Dossier,
    marks: Marks,
    level: Level,
    among: Collection[int] | None,
    reach: Reach,
    preference: Preference | None,
) -> Suggested:
    """As `suggest`, and of each toss-up drops the file that the preference passes over, if that loses nothing else."""
    first = suggest(dossier, marks, level, among, reach)
    if preference is None:
        return first
    settled: dict[int, Suggestion] = {}
    keepers: set[int] = set()
    albums = Albums(dossier)
    pairs = [_turned(pair, preference) for pair in first.toss_ups]
    for file, kept, matches in sorted(pairs, key=lambda pair: (_score(pair.kept, preference), pair.kept.name)):
        may_go = not file.protected and reach.allows(file, kept) and (among is None or file.id in among)
        is_free = not (file.id in marks and marks[file.id].by_hand) and file.id not in keepers
        is_open = settled.keys().isdisjoint({file.id, kept.id})
        is_passed_over = _score(kept, preference) < _score(file, preference)
        if may_go and is_free and is_open and is_passed_over and albums.could_go(file, kept):
            with suppress(Pending, Refusal):
                if not find_losses(dossier, file, [(kept, matches)]):
                    settled[file.id] = Suggestion(file, kept, Level.of(matches), None, is_settled=True)
                    keepers.add(kept.id)
    # A file that now goes may have been the keeper of another.
    decided = {**dict.fromkeys(keepers, Mark(Decision.KEEP)), **dict.fromkeys(settled, Mark(Decision.DROP))}
    rest = suggest(dossier, {**marks, **decided}, level, among, reach)
    stands = (file for file, mark in marks.items() if mark.by_hand or (among is not None and file not in among))
    dropped = {file for file in stands if marks[file].decision is Decision.DROP}
    return rest._replace(suggestions=whole_sets(dossier, [*settled.values(), *rest.suggestions], dropped))


def _turned(pair: Pair, preference: Preference) -> Pair:
    """With the preferred file as the one that is kept."""
    is_right = _score(pair.kept, preference) <= _score(pair.dropped, preference)
    return pair if is_right else Pair(pair.kept, pair.dropped, [match.swapped for match in pair.matches])


def _score(file: File, preference: Preference) -> int:
    """The lower, the more preferred."""
    if isinstance(preference, Path):
        return not file.path.is_relative_to(preference)
    size, time = file.stamp.size, file.stamp.modified_ns
    return {Prefer.LARGER: -size, Prefer.SMALLER: size, Prefer.OLDER: time, Prefer.NEWER: -time}[preference]
