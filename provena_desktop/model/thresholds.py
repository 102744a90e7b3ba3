"""The figures that decide what is a match."""

from typing import NamedTuple


class Thresholds(NamedTuple):
    """The limits that decide what is a match, a copy and an overlap. The user can change them."""

    distance: int = 64
    """Bits of 256 within which aligned pictures agree. Higher admits heavier edits; unrelated ones are near 128."""
    votes: int = 8
    """Samples that must agree to make a match. Lower values find shorter matches, and more by chance."""
    motion: float = 0.85
    """The correlation of motion, up to 1, that a copy needs. Lower values take other moments of a scene for copies."""
    coverage: float = 0.8
    """The share of the shorter content that copies have in common. Higher values list more pairs as overlaps."""

    @property
    def admits_still(self) -> bool:
        """Whether a short stretch in which nothing moves makes a match. Unrelated videos share such title cards."""
        return False


class ForTracing(Thresholds):
    """The same limits, for a caller that will compare the frames of every doubtful match itself."""

    @property
    def admits_still(self) -> bool:
        return True


PRESETS = {
    "strict": Thresholds(distance=48, votes=12, motion=0.92, coverage=0.9),
    "normal": Thresholds(),
    "loose": Thresholds(distance=76, votes=6, motion=0.8, coverage=0.7),
}
