"""What is remembered of each crowd: its members, and the leaders that they have been matched against."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import func, select, union_all

from provena_desktop.catalog import settings
from provena_desktop.catalog.database import Transaction
from provena_desktop.catalog.matches import IS_OF_SOUND
from provena_desktop.catalog.schema import files, matches


class Crowd(NamedTuple):
    """Contents that share footage, of which there were once too many to match each with each."""

    members: frozenset[int]
    leaders: tuple[int, ...] = ()
    """The members that are most worth keeping, the best first."""
    settled: frozenset[int] = frozenset()
    """The members that have been compared with the leaders."""
    is_of_copies: bool = True
    """False if its members only share a part, such as an intro, or only look alike."""


def load(transaction: Transaction) -> list[Crowd]:
    return [
        Crowd(frozenset(members), tuple(leaders), frozenset(settled), is_of_copies)
        for members, leaders, settled, is_of_copies in settings.get(transaction, "crowds", [])
    ]


def store(transaction: Transaction, crowds: Iterable[Crowd]) -> None:
    plain = [[sorted(each.members), list(each.leaders), sorted(each.settled), each.is_of_copies] for each in crowds]
    if plain != settings.get(transaction, "crowds", []):
        settings.put(transaction, "crowds", plain)


def unsettle(transaction: Transaction, contents: set[int]) -> None:
    """Notes that these contents have been matched afresh, and so have lost their matches with the leaders."""
    store(transaction, (crowd._replace(settled=crowd.settled - contents) for crowd in load(transaction)))


def hubs(transaction: Transaction, least: int) -> list[int]:
    """The contents that have at least so many matches with contents that are on disk."""
    on_disk = select(files.c.content).where(files.c.folder.is_not(None))
    ends = union_all(
        select(matches.c.a.label("hub")).where(matches.c.b.in_(on_disk), ~IS_OF_SOUND),
        select(matches.c.b).where(matches.c.a.in_(on_disk), ~IS_OF_SOUND),
    ).subquery()
    return list(transaction.scalars(select(ends.c.hub).group_by("hub").having(func.count() >= least).order_by("hub")))
