"""The kinds of link that can stand in a dropped file's place."""

from enum import StrEnum

from provena_desktop.model.messages import Message


class Link(StrEnum):
    """In the order in which `AUTO` tries them."""

    AUTO = "auto"
    CLONE = "clone"
    HARD = "hard"
    SYMBOLIC = "symbolic"

    @property
    def label(self) -> str:
        return _WORDS[self][0]

    @property
    def meaning(self) -> str:
        return _WORDS[self][1]

    @property
    def choices(self) -> tuple["Link", ...]:
        return tuple(Link)[1:] if self is Link.AUTO else (self,)


_WORDS = {
    Link.AUTO: (
        Message("The best link that the drive has"),
        Message("A clone where the file system has them, else a hard link, else a symbolic link."),
    ),
    Link.CLONE: (
        Message("A clone"),
        Message("A separate file that shares the keeper's space until either is edited. It needs APFS, Btrfs or XFS."),
    ),
    Link.HARD: (
        Message("A hard link"),
        Message("A second name for the keeper, on the same drive. An edit, a date or a permission applies to both."),
    ),
    Link.SYMBOLIC: (
        Message("A symbolic link"),
        Message("A pointer to the keeper's path, on any drive. It breaks if the keeper is moved or goes offline."),
    ),
}
