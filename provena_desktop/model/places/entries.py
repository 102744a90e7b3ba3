"""Whatever lies in a folder, media or not, and the marks that it takes from the folder."""

from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from provena_desktop.model.files import Decision

WITH_ITS_FOLDER = "marked with its folder"
"""The reason of such a mark."""


class Form(StrEnum):
    """What lies at a path."""

    FILE = "file"
    LITTER = "litter"
    FOLDER = "folder"
    SYMLINK = "symlink"
    OTHER = "other"
    """A pipe, a device, a trash, or what cannot be looked at. It never moves."""


class PathMark(NamedTuple):
    """A decision on whatever lay at a path when its folder was marked."""

    path: Path
    origin: Path
    """The folder or file that the user marked."""
    decision: Decision
    form: Form
    size: int = 0
    modified_ns: int = 0
    id: int = 0
    """Negative, so that it can stand for the ID of a file that the library does not list."""


class Attributes(NamedTuple):
    """What it takes, besides any bytes, to make a file, a folder or a symlink again."""

    mode: int
    accessed_ns: int
    modified_ns: int
    user: int
    group: int
    extended: Mapping[str, str]
    """The values are in hexadecimal."""
    holds: str = ""
    """Where a symlink leads, or a checksum of the names in a folder."""


def decision_at(path: Path, decisions: Mapping[Path, Decision]) -> Decision | None:
    """The decision on a path, or else on the nearest folder above it that has one."""
    return decisions.get(path) or next(filter(None, map(decisions.get, path.parents)), None)
