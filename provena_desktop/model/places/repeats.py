"""A folder that repeats another."""

from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from provena_desktop.model.messages import Message
from provena_desktop.model.places.comparison import all_except


class Relation(StrEnum):
    """How much of a folder another holds."""

    SAME = "same"
    INSIDE = "inside"
    """All of it, and more."""
    MOSTLY = "mostly"


class Repeat(NamedTuple):
    """A folder, and the one that holds all or most of it."""

    folder: Path
    other: Path
    relation: Relation
    files: int
    unique_files: int
    """Those that `other` is not shown to hold."""
    reclaimable_bytes: int
    """Of the others. A file with more hard links frees nothing."""
    unknown_files: int = 0
    """Those of the unique files that could not be read. A folder that cannot be listed counts as one."""
    cause: str = ""
    """Names the first of those, and says why."""

    @property
    def sentence(self) -> str:
        if self.unknown_files:
            return Message("It is not known whether all of {0} is in {1}: {2}", self.folder, self.other, self.cause)
        if self.relation is Relation.SAME:
            return Message("{0} holds the same as {1}", self.folder, self.other)
        return all_except(self.folder, self.other, self.unique_files)
