"""What the user has chosen for a library."""

from typing import Any, NamedTuple

from provena_desktop.model.errors import Refusal
from provena_desktop.model.rules.keeper_rules import KEEPER_RULES, KeeperRule, keeper_rule
from provena_desktop.model.thresholds import Thresholds

# The lowest and highest value that each setting accepts, in that setting's own unit.
LIMITS = {
    "distance": (16, 90),
    "votes": (3, 100),
    "motion": (0.5, 0.99),
    "coverage": (0.3, 1.0),
    "rate": (1.0, 16.0),
    "near_misses": (0, 100),
    "workers": (0, 256),
    "rescan_minutes": (0.01, 10_080),
}


class Settings(NamedTuple):
    """A library's thresholds, order of keeper rules, and options for scanning."""

    thresholds: Thresholds = Thresholds()
    rate: float = 4.0
    """Samples a second. Higher values find shorter matches, and cost time and space."""
    keeper_order: tuple[KeeperRule, ...] = KEEPER_RULES
    workers: int = 0
    """The number of worker processes; 0 is one for each core."""
    rescan_minutes: float = 15.0
    """Minutes between checks for changes that no event told of. Lower values walk the folders more often."""
    hardware_decoding: bool = False
    near_misses: int = 3
    """Look-alikes with which a video may be decoded in vain. Higher values find more copies among them, slowly."""

    def flat(self) -> dict[str, Any]:
        values: dict[str, Any] = self._asdict() | {"keeper_order": [rule.name for rule in self.keeper_order]}
        return {**values.pop("thresholds")._asdict(), **values}

    def changed(self, **values: Any) -> "Settings":
        """A copy with new values, named as in `flat`. Keeper rules that are left out follow in their usual order."""
        for name, (lowest, highest) in LIMITS.items():
            if not lowest <= values.get(name, lowest) <= highest:
                raise Refusal("{0} must lie between {1} and {2}, not {3}.", name, lowest, highest, values[name])
        thresholds = self.thresholds._replace(**{name: values.pop(name) for name in Thresholds._fields & values.keys()})
        order = dict.fromkeys(
            [*(keeper_rule(str(rule)) for rule in values.pop("keeper_order", self.keeper_order)), *KEEPER_RULES]
        )
        return self._replace(thresholds=thresholds, keeper_order=tuple(order), **values)
