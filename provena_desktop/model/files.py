"""Files, the folders that hold them, and their marks."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from provena_desktop.model.messages import Message

ROTTED = Message("damaged on disk: its bytes have changed since the scan, and its date has not")
IN_CLOUD = Message("it is only in the cloud, and was not downloaded")
BY_RULE = "by a rule that you chose"
VIDEO_ALONE = ("video",)
"""A folder's media until the user names others, so that a script written for videos never meets a photo."""
_MANAGED = re.compile(r"(?i)\.((photos?|migratedphoto|ap|lr|imovie)library|fcpbundle|lrdata|cocatalog)[/\\]")


class Status(StrEnum):
    """Whether a file has been read, is waiting, failed, is out of reach, or was imported."""

    OK = "ok"
    PENDING = "pending"
    FAILED = "failed"
    OFFLINE = "offline"
    IMPORTED = "imported"


class Decision(StrEnum):
    """What a mark says: keep the file, or drop it."""

    KEEP = "keep"
    DROP = "drop"


class Mark(NamedTuple):
    """A decision on one file, with its reason and whether the user made it."""

    decision: Decision
    by_hand: bool = True
    reason: str = "marked by hand"

    @property
    def stands(self) -> bool:
        """Whether the user marked this very file, so that no rule may change it."""
        return self.by_hand and self.reason != BY_RULE


def is_kept_by_hand(mark: Mark | None) -> bool:
    return mark is not None and mark.decision is Decision.KEEP and mark.stands


class Stamp(NamedTuple):
    """What the file system says of a file. A file whose size or time differs has changed."""

    size: int
    modified_ns: int
    identity: str
    """Device and inode, which hard links share. Empty where the file system has no inodes."""
    links: int = 1

    def same_content_as(self, other: "Stamp") -> bool:
        return (self.size, self.modified_ns) == (other.size, other.modified_ns)


Sighting = tuple[int, int, int, str, int]
"""A folder's ID, then the fields of a stamp. A plain tuple, since a walk makes one for every file."""


@dataclass(frozen=True, slots=True)
class File:
    """One place where a content lies. Its hard links count as the same file."""

    id: int
    name: str
    """The absolute path; for an imported content, its name in the dataset."""
    content: int | None
    stamp: Stamp
    status: Status = Status.OK
    problem: str | None = None
    protected: bool = False
    other_names: tuple[str, ...] = ()
    """Hard links to it in the library."""
    rotted_from: int | None = None
    """The content that it held until its bytes changed with nothing writing to it."""

    def joined(self, link: "File") -> "File":
        """This file, known by the names of `link` too."""
        names = *self.other_names, link.name, *link.other_names
        return replace(self, protected=self.protected or link.protected, other_names=names)

    @property
    def path(self) -> Path:
        return Path(self.name)

    @property
    def is_at_hand(self) -> bool:
        """Whether it can be read now, and so can count as a file that stays."""
        return self.status not in (Status.OFFLINE, Status.IMPORTED)

    @property
    def freed_bytes(self) -> int:
        """Moving one of several hard links frees nothing."""
        return self.stamp.size if self.stamp.links <= 1 else 0


class Folder(NamedTuple):
    """A folder that the library follows, with its options."""

    id: int
    path: Path
    protected: bool = False
    online: bool = True
    exclusions: tuple[str, ...] = ()
    minimum_seconds: float = 0.0
    by_content: bool = False
    """Whether files that are not named as media are opened, to see if they are."""
    protected_by: Path | None = None
    """The protected folder that this one lies in."""
    media: tuple[str, ...] = VIDEO_ALONE
    """The names of the media that it is read for."""
    back_at: Path | None = None
    """Where an offline one was recognised, on a drive that has another letter or mount point now."""

    @property
    def is_protected(self) -> bool:
        return self.protected or self.protected_by is not None


def is_managed(name: str) -> bool:
    """Whether a file lies in the library of Photos, Lightroom, Final Cut or the like, which would break without it."""
    return _MANAGED.search(name) is not None
