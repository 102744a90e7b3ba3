"""What comparing two folders showed of each of their files."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from provena_desktop.model.messages import Message


class Side(StrEnum):
    """The first folder of a comparison, or the second."""

    A = "a"
    B = "b"

    @property
    def opposite(self) -> "Side":
        return Side.B if self is Side.A else Side.A


class State(StrEnum):
    """Whether the other folder holds a file."""

    IDENTICAL = "identical"
    CONTAINED = "contained"
    """It is a copy that loses nothing to a file there."""
    ONLY_HERE = "only_here"
    NOT_KNOWN = "not_known"


class Row(NamedTuple):
    """A file of either folder, or a folder in it that cannot be listed."""

    path: Path
    side: Side
    state: State
    other: Path | None = None
    """The file that holds it, in the other folder."""
    size: int = 0
    note: str = ""
    """Why it is not known, or why a copy of it does not count."""

    @property
    def is_held(self) -> bool:
        return self.state in (State.IDENTICAL, State.CONTAINED)


class Comparison(NamedTuple):
    """Every file of two folders but the litter."""

    a: Path
    b: Path
    rows: Sequence[Row]
    notes: Sequence[str] = ()
    """What else the user should know before acting on it."""

    def top(self, side: Side) -> Path:
        return self.a if side is Side.A else self.b

    def of(self, side: Side) -> list[Row]:
        return [row for row in self.rows if row.side is side]

    def leftovers(self, side: Side) -> list[Row]:
        """Those that the other folder is not shown to hold."""
        return [row for row in self.of(side) if not row.is_held]

    def is_all_held(self, side: Side) -> bool:
        """False for a folder without files, which may be a drive that is not mounted."""
        return bool(self.of(side)) and not self.leftovers(side)

    def verdict(self, side: Side) -> str:
        """Whether all of one folder is in the other, as a sentence."""
        own, other, rows, left = self.top(side), self.top(side.opposite), self.of(side), self.leftovers(side)
        if not rows:
            return Message("{0} holds no files.", own)
        if unknown := [row for row in left if row.state is State.NOT_KNOWN]:
            return Message(
                "It is not known whether all of {0} is in {1}. Not known: {2}, such as {3} ({4}). Only here: {5}.",
                *(own, other, f"{len(unknown):,}", unknown[0].path, unknown[0].note, f"{len(left) - len(unknown):,}"),
            )
        if len(left) == len(rows):
            return Message("Nothing of {0} is in {1}.", own, other)
        if len(left) * 2 > len(rows):
            return Message(
                "Files of {0} that are not in {1}: {2} of {3}.", own, other, f"{len(left):,}", f"{len(rows):,}"
            )
        return Message("{0}.", all_except(own, other, len(left)))


def all_except(folder: Path, other: Path, files: int) -> str:
    """Says that all of a folder is in another, but for so many files."""
    if files > 1:
        return Message("{0} is all in {1}, except {2} files", folder, other, f"{files:,}")
    if files:
        return Message("{0} is all in {1}, except 1 file", folder, other)
    return Message("All of {0} is in {1}", folder, other)


class Copied(NamedTuple):
    """What came of copying one leftover across."""

    source: Path
    target: Path | None
    """None if it was not copied."""
    problem: str = ""
