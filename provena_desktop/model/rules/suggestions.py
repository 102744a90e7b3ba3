"""Marks by rule. A suggestion never loses anything, and never overrides a mark made by hand."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from provena_desktop.model.errors import Refusal
from provena_desktop.model.files import BY_RULE, Decision, File, Mark, Status
from provena_desktop.model.inventory import Inventory
from provena_desktop.model.match import PLAIN_CHANGES, Change, Kind, Match
from provena_desktop.model.messages import text_of
from provena_desktop.model.rules.albums import Albums
from provena_desktop.model.rules.dossier import Dossier, Pair, Pending
from provena_desktop.model.rules.keeper_rules import (
    COMPANIONS,
    COVERAGE,
    EARLIER,
    HOLDS_MORE,
    IN_ALBUM,
    NOT_A_COPY,
    OLDEST,
    PATH,
    KeeperRule,
    edited_sides,
)
from provena_desktop.model.rules.loss_kinds import TOSS_UP
from provena_desktop.model.rules.losses import evident_losses, find_losses, held_mates
from provena_desktop.model.rules.plan import MOST_TRIES, Drop, Hold, Marks
from provena_desktop.model.rules.ranking import Ranking
from provena_desktop.model.rules.scope import EVERYWHERE, Reach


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
    is_settled: bool = False
    """Whether it was a toss-up, which the user's own rule decided."""

    @property
    def reason(self) -> str:
        if self.file.status is Status.IMPORTED:
            return "advice, on hashes alone: it lies in another imported video"
        if self.is_settled:
            return BY_RULE
        copy = {Level.EXACT: "an exact copy", Level.PLAIN: "a copy", Level.EDITED: "an edited copy"}[self.level]
        return f"{copy} of a file that {self.phrase}"

    @property
    def phrase(self) -> str:
        return self.rule.phrase if self.rule else "you chose to keep"


class Suggested(NamedTuple):
    """The outcome of the keeper rules."""

    suggestions: list[Suggestion]
    toss_ups: list[Pair]
    """Pairs of which either file could go, and nothing shows which should. Neither is suggested."""
    unchecked: list[Drop]
    """Files that stay since they or their keepers could not be read, each with the cause."""


def suggest(
    dossier: Dossier, marks: Marks, level: Level, among: Collection[int] | None = None, reach: Reach = EVERYWHERE
) -> Suggested:
    """What to drop, of all files or of those `among` some IDs. Earlier suggestions for them are reconsidered.

    The files of one shot go together or not at all, so those `among` bring their mates with them.
    """
    among = among if among is None else _with_mates(dossier, among)
    settled = {
        file: mark.decision for file, mark in marks.items() if mark.by_hand or (among is not None and file not in among)
    }
    staying = {file for file, decision in settled.items() if decision is Decision.KEEP}
    chosen = {file for file in staying if marks[file].by_hand}
    files = [file for file in _concerned(dossier.inventory, among) if file.id not in settled and file.is_at_hand]
    chosen |= {file.id for file in files if not reach.may_drop(file)}
    staying |= chosen
    suggester, suggestions = _Suggester(dossier, level, reach, staying, chosen), list[Suggestion]()
    unsettled = sorted((file for file in files if file.id not in chosen), key=dossier.ranking.rank)
    relied_on: set[int] = set()
    unseen = {file.id for file in unsettled}
    # No one order agrees with every pair's evidence, so a file may meet the one that beats it only in a second round.
    for _ in range(2):
        for file in unsettled:
            unseen.discard(file.id)
            may_go = not file.protected and file.id not in relied_on and (among is None or file.id in among)
            try:
                found = suggester.best_for(file) if may_go else None
            except Pending:
                continue
            if found:
                suggestions.append(found)
                relied_on.add(found.kept.id)
                staying.discard(file.id)
            else:
                # The first file of a shot or album that stays decides for its set, or each set might keep a half.
                tracks = () if file.id in suggester.with_their_sets else suggester.albums.tracks_with(file)
                suggester.with_their_sets |= (mates := unseen & {*_with_mates(dossier, [file.id]), *tracks})
                staying |= {file.id, *mates}
        unsettled = [file for file in unsettled if file.id in staying]
    _ask_about_keepers(dossier, relied_on, staying)
    dropped = {file for file, decision in settled.items() if decision is Decision.DROP}
    suggestions = whole_sets(dossier, suggestions, dropped)
    toss_ups = [pair for ids, pair in suggester.toss_ups.items() if ids <= staying]
    return Suggested(suggestions, toss_ups, [drop for file, drop in suggester.unchecked.items() if file in staying])


def _with_mates(dossier: Dossier, among: Collection[int]) -> set[int]:
    inventory, found = dossier.inventory, set(among)
    waiting = [inventory.files[file] for file in among if file in inventory.files]
    while waiting:
        for companion in dossier.sources.around(waiting.pop()).companions:
            if companion.is_mate and (mate := inventory.file_at(companion.path)) and mate.id not in found:
                found.add(mate.id)
                waiting.append(mate)
    return found


def whole_sets(dossier: Dossier, suggestions: list[Suggestion], dropped: set[int]) -> list[Suggestion]:
    """Without the files whose mates stay, or the rest of whose album does."""
    mates = {each.file.id: held_mates(dossier, each.file, [each.kept]) for each in suggestions}
    leaving, albums = dropped | mates.keys(), Albums(dossier)

    def breaks_set(file: File, kept: File) -> bool:
        return albums.leaves_hole(file, kept, leaving) or not all(mate.goes(leaving) for mate in mates[file.id])

    while broken := {file.id for file, kept, *_ in suggestions if file.id in leaving and breaks_set(file, kept)}:
        leaving -= broken
    return [each for each in suggestions if each.file.id in leaving]


def _ask_about_keepers(dossier: Dossier, keepers: set[int], staying: set[int]) -> None:
    """Has each timeless keeper proven against the plain copies that stay, one of which it may have been made from."""
    inventory = dossier.inventory
    for file in map(inventory.files.__getitem__, keepers):
        if inventory.content_of(file).facts.is_timeless:
            pairs = (Pair(file, *copy) for copy in inventory.copies_of(file) if copy[0].id in staying)
            plain = (pair for pair in pairs if pair.kept.is_at_hand and Level.of(pair.matches) is Level.PLAIN)
            for pair in sorted(plain, key=lambda pair: dossier.ranking.rank(pair.kept))[:MOST_TRIES]:
                with suppress(Pending, Refusal):
                    dossier.evidence([pair])


def _concerned(inventory: Inventory, among: Collection[int] | None) -> Iterable[File]:
    """The files that may go, and those that they could go for."""
    if among is None:
        return inventory.files.values()
    own = [inventory.files[file] for file in among if file in inventory.files]
    contents = {file.content for file in own if file.content}
    contents |= {partner for content in contents for partner in inventory.partner_ids(content)}
    return [file for content in contents for file in inventory.files_of(content)]


class _Suggester:
    """Finds, for one file at a time, a file that stays and is shown to hold all of it."""

    def __init__(self, dossier: Dossier, level: Level, reach: Reach, staying: set[int], chosen: set[int]) -> None:
        self._dossier, self._level, self._staying, self._chosen = dossier, level, staying, chosen
        self._reach = reach
        self.toss_ups: dict[frozenset[int], Pair] = {}
        self.unchecked: dict[int, Drop] = {}
        self.with_their_sets: set[int] = set()
        self.albums = Albums(dossier)

    def best_for(self, file: File) -> Suggestion | None:
        dossier = self._dossier
        pairs = [Pair(file, *copy) for copy in dossier.inventory.copies_of(file) if copy[0].id in self._staying]
        pairs.sort(key=lambda pair: (pair.matches[0].kind is not Kind.EXACT, dossier.ranking.rank(pair.kept)))
        for pair in islice(filter(self._is_likely, pairs), MOST_TRIES):
            try:
                if found := self._suggestion(pair):
                    return found
            except Refusal as refusal:
                self.unchecked[file.id] = Drop(file, hold=Hold.UNCHECKED, cause=text_of(refusal))
        return None

    def _is_likely(self, pair: Pair) -> bool:
        """Whether the pair is worth reading the files for."""
        file, kept, matches = pair
        around = self._dossier.sources.around
        return (
            kept.is_at_hand
            and self._reach.allows(file, kept)
            and self._level.allows(Level.of(matches))
            and (around(file).is_proxy or not around(kept).is_proxy)
            and not edited_sides(matches)[1]
            and frozenset((file.id, kept.id)) not in self.toss_ups
            and self.albums.could_go(file, kept)
            and not evident_losses(self._dossier, file, [(kept, matches)])
        )

    def _suggestion(self, pair: Pair) -> Suggestion | None:
        (file, kept, matches), dossier = pair, self._dossier
        losses = find_losses(dossier, file, [(kept, matches)], is_users_choice=False)
        if losses:
            if all(loss.what is TOSS_UP for loss in losses):
                self.toss_ups[frozenset((file.id, kept.id))] = pair
            return None
        is_same = matches[0].kind is Kind.EXACT or dossier.evidence([pair])[2][0].has_same_streams
        # Fingerprints can take a lossless cut for a re-encode, which would keep time and path from deciding.
        proven = [replace(match, changes=match.changes - {Change.RE_ENCODED}) for match in matches]
        winner, rule = dossier.ranking.verdict(file, kept, proven if is_same else matches) or (None, None)
        if not is_same:
            is_reason = winner is kept and rule not in (OLDEST, NOT_A_COPY, PATH)
            return Suggestion(file, kept, Level.of(matches), rule if is_reason else EARLIER)
        if winner is kept:
            return Suggestion(file, kept, Level.of(matches), rule)
        if kept.id in self._chosen:
            return Suggestion(file, kept, Level.of(matches), None)
        if kept.id in self.with_their_sets and held_mates(dossier, file, [kept]):
            return Suggestion(file, kept, Level.of(matches), COMPANIONS)
        if self.albums.at_stake(file, kept) and (
            kept.id in self.with_their_sets or not self.albums.could_go(kept, file)
        ):
            return Suggestion(file, kept, Level.of(matches), IN_ALBUM)
        holds_more = find_losses(dossier, kept, [(file, [match.swapped for match in matches])])
        return Suggestion(file, kept, Level.of(matches), HOLDS_MORE) if holds_more else None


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
        suggested[suggestion.file.id] = Mark(Decision.DROP, suggestion.is_settled, suggestion.reason)
        suggested.setdefault(suggestion.kept.id, Mark(Decision.KEEP, False, f"it {suggestion.phrase}"))
    return {file: mark for file, mark in suggested.items() if not (file in marks and marks[file].by_hand)}
