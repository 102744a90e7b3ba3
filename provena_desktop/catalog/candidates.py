"""The state of matching: each content's number in the index, and the pairs that are still to be compared."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from sqlalchemy import func, select

from provena_desktop.catalog.contents import PACKED
from provena_desktop.catalog.database import Transaction, listed
from provena_desktop.catalog.schema import (
    candidates,
    contents,
    differences,
    fingerprints,
    matches,
    proofs,
    sound_candidates,
    sounds,
)
from provena_desktop.kinds import medium_with
from provena_desktop.model.content import Packed

_BY_SERIAL = select(contents.c.serial, *PACKED).join(fingerprints)


class Proposal(NamedTuple):
    """One content, and the earlier ones that it may match, each with the slices of the query that suggest it."""

    query: int
    targets: dict[int, int]


def unindexed(transaction: Transaction) -> list[tuple[int, float, bool]]:
    """Each content that is fingerprinted but not yet in the index, with its length and whether it was imported."""
    waiting = contents.c.serial.is_(None) & contents.c.seconds.is_not(None)
    query = select(*contents.c["id", "seconds"], contents.c.sha256.is_(None)).where(waiting).order_by(contents.c.id)
    return list(transaction.execute(query).cursor.fetchall())


def set_serials(transaction: Transaction, ids: Sequence[int], first: int) -> None:
    """Numbers these contents from `first` on. Each run of consecutive IDs takes one statement."""
    starts = [place for place in range(len(ids)) if not place or ids[place] != ids[place - 1] + 1]
    runs = [(first + start - ids[start], ids[start], ids[end - 1]) for start, end in pairwise([*starts, len(ids)])]
    transaction.exec_driver_sql("UPDATE OR FAIL videos SET serial = id + ? WHERE id BETWEEN ? AND ?", runs)


def media_by_serial(transaction: Transaction, serials: Iterable[int]) -> dict[int, tuple[int, str]]:
    """The ID of the content with each of these serials, and the name of its medium."""
    query = select(*contents.c["serial", "id", "method"]).where(contents.c.serial.in_(listed(serials)))
    return {serial: (content, medium_with(method or 0).name) for serial, content, method in transaction.execute(query)}


def serials_between(transaction: Transaction, first: int, end: int) -> list[int]:
    """The index numbers from `first` up to `end` that a content still has."""
    return list(transaction.scalars(select(contents.c.serial).where(contents.c.serial.between(first, end - 1))))


def fingerprints_of(transaction: Transaction, ids: Sequence[int]) -> Iterator[Packed]:
    """The fingerprints of these contents, in order of their IDs."""
    query = select(*PACKED).join_from(fingerprints, contents).where(fingerprints.c.content.in_(listed(ids)))
    return map(Packed._make, transaction.execute(query.order_by(fingerprints.c.content)))


def fingerprints_between(transaction: Transaction, first: int, end: int) -> Iterator[tuple[int, Packed]]:
    query = _BY_SERIAL.where(contents.c.serial.between(first, end - 1)).order_by(contents.c.serial)
    return ((serial, Packed(*packed)) for serial, *packed in transaction.execute(query))


def add(transaction: Transaction, found: Iterable[tuple[int, int, int]]) -> None:
    if rows := list(found):
        transaction.exec_driver_sql("INSERT OR IGNORE INTO candidates (query, target, slices) VALUES (?, ?, ?)", rows)


def count(transaction: Transaction) -> int:
    """The number of contents that have pairs still to be compared."""
    return transaction.scalar(select(func.count(candidates.c.query.distinct()))) or 0


def load(transaction: Transaction, most: int, passing_over: Iterable[int]) -> list[Proposal]:
    query = candidates.c.query
    chosen = select(query).distinct().where(query.not_in(listed(passing_over))).order_by(query).limit(most)
    rows = transaction.execute(select(candidates).where(query.in_(chosen)).order_by(query, candidates.c.target))
    return [
        Proposal(content, {target: slices for _, target, slices in own})
        for content, own in groupby(rows, key=lambda row: row[0])
    ]


def take(transaction: Transaction, queries: Iterable[int]) -> set[tuple[int, int]]:
    """Removes the pairs of these queries, and returns them."""
    is_wanted = candidates.c.query.in_(listed(queries))
    pairs = set(transaction.execute(select(*candidates.c["query", "target"]).where(is_wanted)).cursor.fetchall())
    transaction.execute(candidates.delete().where(is_wanted))
    return pairs


def start_over(transaction: Transaction) -> None:
    for table in contents, sounds:
        transaction.execute(table.update().where(table.c.serial.is_not(None)).values(serial=None))
    for table in candidates, sound_candidates, matches, differences, proofs:
        transaction.execute(table.delete())
