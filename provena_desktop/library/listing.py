"""Choosing and ordering the groups to review, and the files to list."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from enum import StrEnum
from os.path import split
from typing import Any, NamedTuple

from provena_desktop.library.library import Library
from provena_desktop.model.groups import Group, Role, Tier
from provena_desktop.model.inventory import VideoPair
from provena_desktop.model.plan import Marks
from provena_desktop.model.video import File, Status, Video

_WHOLE = 0.98


class Order(StrEnum):
    SPACE = "space"
    NAME = "name"
    FOLDER = "folder"
    SIZE = "size"
    COVERAGE = "coverage"
    UNREVIEWED = "unreviewed"


class Covered(StrEnum):
    """How much of each member lies in the anchor."""

    ANY = "any"
    WHOLLY = "wholly"
    PARTLY = "partly"


class Query(NamedTuple):
    text: str = ""
    """Words that must all be in one file's path."""
    order: Order = Order.SPACE
    least_bytes: int = 0
    covered: Covered = Covered.ANY
    unreviewed_only: bool = False


class Contents(NamedTuple):
    """Every file, where a review holds only those that have a match or a mark."""

    files: Sequence[File]
    videos: Mapping[int, Video]

    def video_of(self, file: File) -> Video:
        return self.videos.get(file.video or 0) or Video(0, "")


class Dismissal(NamedTuple):
    videos: VideoPair
    a: File
    b: File


def is_reviewed(group: Group, marks: Marks) -> bool:
    """Whether something has been decided for every file, or for all but one."""
    return sum(lane.file.id not in marks for lane in group.members) <= (len(group.members) > 1)


def select_groups(groups: Sequence[Group], marks: Marks, query: Query) -> list[Group]:
    """`groups` come with the most space to free first, which settles ties."""
    words = query.text.casefold().split()

    def is_wanted(group: Group) -> bool:
        return (
            (not words or any(_is_named(lane.file, words) for lane in group.lanes))
            and (not query.least_bytes or _size(group) >= query.least_bytes)
            and (query.covered is Covered.ANY or (_coverage(group) >= _WHOLE) == (query.covered is Covered.WHOLLY))
            and not (query.unreviewed_only and is_reviewed(group, marks))
        )

    keys: dict[Order, Callable[[Group], Any]] = {
        Order.NAME: lambda group: split(group.anchor.file.name)[1].casefold(),
        Order.FOLDER: lambda group: "\0".join(split(group.anchor.file.name.casefold())),
        Order.SIZE: lambda group: -_size(group),
        Order.COVERAGE: lambda group: -_coverage(group),
        Order.UNREVIEWED: lambda group: is_reviewed(group, marks),
    }
    wanted = [group for group in groups if is_wanted(group)]
    return sorted(wanted, key=keys[query.order]) if query.order in keys else wanted


def count_tiers(groups: Sequence[Group]) -> Counter[Tier]:
    return Counter(group.tier for group in groups)


def list_contents(library: Library) -> Contents:
    files = sorted(library.files(), key=lambda file: file.name.casefold())
    return Contents(files, library.videos({file.video for file in files if file.video is not None}))


def select_files(files: Sequence[File], text: str, status: Status | None) -> tuple[list[File], Counter[Status]]:
    """The files of one status, or of any, and how many there are of each."""
    words = text.casefold().split()
    named = [file for file in files if _is_named(file, words)]
    return [file for file in named if status in (None, file.status)], Counter(file.status for file in named)


def select_dismissals(files: Sequence[File], dismissed: Collection[VideoPair], text: str) -> list[Dismissal]:
    words, files_of = text.casefold().split(), defaultdict(list)
    for file in files if dismissed else ():
        files_of[file.video].append(file)
    return [
        Dismissal((a, b), files_of[a][0], files_of[b][-1])
        for a, b in sorted(dismissed)
        if files_of[a] and files_of[b] and any(_is_named(file, words) for file in (*files_of[a], *files_of[b]))
    ]


def _is_named(file: File, words: Sequence[str]) -> bool:
    path = file.name.casefold()
    return all(word in path for word in words)


def _size(group: Group) -> int:
    return sum(lane.file.stamp.size for lane in group.members)


def _coverage(group: Group) -> float:
    return min((lane.coverage for lane in group.lanes if lane.role is Role.MEMBER), default=0.0)
