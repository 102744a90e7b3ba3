"""Choosing and ordering the groups to review."""

from collections import Counter
from collections.abc import Callable, Sequence
from enum import StrEnum
from os.path import split
from typing import Any, NamedTuple

from provena_desktop.model.groups import Group, Role, Tier
from provena_desktop.model.plan import Marks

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


def is_reviewed(group: Group, marks: Marks) -> bool:
    """Whether something has been decided for every file, or for all but one."""
    return sum(lane.file.id not in marks for lane in group.members) <= (len(group.members) > 1)


def select_groups(groups: Sequence[Group], marks: Marks, query: Query) -> list[Group]:
    """`groups` come with the most space to free first, which settles ties."""
    words = query.text.casefold().split()

    def is_wanted(group: Group) -> bool:
        paths = (lane.file.name.casefold() for lane in group.lanes)
        return (
            (not words or any(all(word in path for word in words) for path in paths))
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


def _size(group: Group) -> int:
    return sum(lane.file.stamp.size for lane in group.members)


def _coverage(group: Group) -> float:
    return min((lane.coverage for lane in group.lanes if lane.role is Role.MEMBER), default=0.0)
