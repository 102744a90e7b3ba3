"""Choosing the file that should stay, by the keeper rules in the user's order."""

from collections.abc import Sequence
from typing import Any

from provena_desktop.model.files import File
from provena_desktop.model.inventory import Inventory
from provena_desktop.model.match import Match
from provena_desktop.model.rules.keeper_rules import KEEPER_RULES, PATH, Contest, KeeperRule


class Ranking:
    """Orders the files of one inventory, the one most worth keeping first."""

    def __init__(self, inventory: Inventory, order: Sequence[KeeperRule] = KEEPER_RULES) -> None:
        self._inventory, self._order = inventory, order
        self._ranks: dict[int, tuple[Any, ...]] = {}

    def rank(self, file: File) -> tuple[Any, ...]:
        """A key to sort by. A file that cannot stay, or should not, comes after all the others."""
        if file.id not in self._ranks:
            handicaps = not file.is_at_hand, self._inventory.content_of(file).facts.damaged, file.is_proxy
            self._ranks[file.id] = *handicaps, *(rule.rank(file, self._inventory) for rule in self._order), file.name
        return self._ranks[file.id]

    def verdict(self, a: File, b: File, matches: Sequence[Match]) -> tuple[File, KeeperRule]:
        """The better of two files, by their own matches alone (seen from `a`), and the rule that decided."""
        contest = Contest(self._inventory.content_of(a).facts, self._inventory.content_of(b).facts, matches)
        for rule in self._order:
            if lead := rule.lead(a, b, contest):
                return a if lead > 0 else b, rule
        return a if a.name < b.name else b, PATH
