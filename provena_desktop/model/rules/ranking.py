"""Choosing the file that should stay, by the keeper rules in the user's order."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from provena_desktop.model.files import File
from provena_desktop.model.inventory import Inventory
from provena_desktop.model.match import Change, Match, all_changes
from provena_desktop.model.places.names import surroundings_by_name
from provena_desktop.model.places.surroundings import Surroundings
from provena_desktop.model.rules.keeper_rules import KEEPER_RULES, PATH, Contest, Entrant, KeeperRule, with_fixed_rules


class Ranking:
    """Orders the files of one inventory, the one most worth keeping first. An order proves nothing by itself."""

    def __init__(
        self,
        inventory: Inventory,
        order: Sequence[KeeperRule] = KEEPER_RULES,
        around: Callable[[File], Surroundings] = lambda file: surroundings_by_name(file.name),
    ) -> None:
        """By default, a file's surroundings are guessed from its path, which spares the disk."""
        self._inventory, self._order, self._around = inventory, with_fixed_rules(order), around
        self._ranks: dict[int, tuple[Any, ...]] = {}

    def rank(self, file: File) -> tuple[Any, ...]:
        """A key to sort by. A file that cannot stay, or should not, comes after all the others."""
        if file.id not in self._ranks:
            entrant = self._entrant(file)
            handicaps = not file.is_at_hand, entrant.content.facts.damaged, entrant.around.is_proxy
            self._ranks[file.id] = *handicaps, *(rule.rank(entrant, self._inventory) for rule in self._order), file.name
        return self._ranks[file.id]

    def reconsider(self, files: Iterable[File]) -> None:
        """Forgets the places of these files, whose matches have changed."""
        for file in files:
            self._ranks.pop(file.id, None)

    def verdict(self, a: File, b: File, matches: Sequence[Match]) -> tuple[File, KeeperRule] | None:
        """The better of two files by their matches (seen from `a`), and the rule that decided, if one does."""
        one, other = self._entrant(a), self._entrant(b)
        contest = Contest(one.content.facts, other.content.facts, matches)
        for rule in self._order:
            if lead := rule.lead(one, other, contest):
                return a if lead > 0 else b, rule
        return None if Change.RE_ENCODED in all_changes(matches) else (a if a.name < b.name else b, PATH)

    def _entrant(self, file: File) -> Entrant:
        return Entrant(file, self._inventory.content_of(file), self._around(file))
