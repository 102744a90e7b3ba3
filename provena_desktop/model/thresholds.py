"""The figures that decide what is a match."""

from typing import NamedTuple


class Thresholds(NamedTuple):
    distance: int = 64
    """Aligned pictures agree within this many bits of 256. Unrelated ones lie about 128 apart."""
    votes: int = 8
    """A match needs this many samples that agree."""
    motion: float = 0.85
    """A copy's motion correlates at least this well."""
    coverage: float = 0.8
    """Videos that share less of the shorter one than this are an overlap."""


PRESETS = {
    "strict": Thresholds(distance=48, votes=12, motion=0.92, coverage=0.9),
    "normal": Thresholds(),
    "loose": Thresholds(distance=76, votes=6, motion=0.8, coverage=0.7),
}
