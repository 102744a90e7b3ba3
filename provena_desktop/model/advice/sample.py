"""Estimating precision from a sample of matches that the user has judged."""

from math import sqrt
from typing import NamedTuple

_Z = 1.96  # 95% of a normal distribution


class Precision(NamedTuple):
    """How many sampled matches the user checked, and how many of those they confirmed."""

    confirmed: int = 0
    checked: int = 0

    @property
    def share(self) -> float:
        return self.confirmed / self.checked if self.checked else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval of the share. It keeps its width even when every match is confirmed."""
        if not self.checked:
            return 0.0, 1.0
        weight = _Z**2 / self.checked
        middle = (self.share + weight / 2) / (1 + weight)
        reach = sqrt(weight * self.share * (1 - self.share) + weight**2 / 4) / (1 + weight)
        return max(middle - reach, 0.0), min(middle + reach, 1.0)

    @property
    def sentence(self) -> str:
        low, high = self.interval
        return (
            f"You confirmed {self.confirmed} of {self.checked} random matches: "
            f"a precision of {self.share:.0%} (95% interval: {low:.0%} to {high:.0%})."
        )
