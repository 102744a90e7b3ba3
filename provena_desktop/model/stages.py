"""The three stages of a scan, and how far each has come."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from provena_desktop.model.messages import Message


class ScanStage(StrEnum):
    """A pass over the files. Each finds more than the one before, and costs more."""

    EXACT = "exact"
    QUICK = "quick"
    FULL = "full"


MAY_MISS = {
    ScanStage.EXACT: Message("Identical files, and copies of every kind, may still be missing."),
    ScanStage.QUICK: Message("Every identical file is found. Re-encodes, trims and other copies may still be missing."),
    ScanStage.FULL: Message("Most copies are found. Short excerpts and edits of large files may still be missing."),
}
"""What is said while this is the first stage that has not ended."""


class Reached(StrEnum):
    """How far one file has been read."""

    LISTED = "listed"
    QUICK = "quick"
    FULL = "full"


class Covered(NamedTuple):
    """How much of a library's files on disk one stage has dealt with."""

    files_left: int = 0
    share: float = 1.0
    """By bytes."""


def first_unfinished(covered: Mapping[ScanStage, Covered]) -> ScanStage | None:
    return next((stage for stage, each in covered.items() if each.files_left), None)
