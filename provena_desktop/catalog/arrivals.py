"""How the files that arrived in some stretch matched the ones before them."""

from typing import NamedTuple

from sqlalchemy import exists, func, select

from provena_desktop.catalog.database import Transaction
from provena_desktop.catalog.matches import IS_OF_SOUND
from provena_desktop.catalog.schema import contents, dismissals, files, matches
from provena_desktop.kinds.medium import METHODS_EACH

# The most files that are read from one stretch, the newest first. More would be slower, and barely change a share.
_SAMPLE = 5000


class Arrival(NamedTuple):
    """How one file matched those that were in the library before it."""

    has_exact_copy: bool
    """Whether an earlier file is identical."""
    distance: float | None
    """Of its closest match with an earlier content."""
    is_dismissed: bool


def last_file(transaction: Transaction) -> int:
    return transaction.scalar(select(func.max(files.c.id))) or 0


def between(transaction: Transaction, after: int, last: int) -> list[Arrival]:
    earlier = files.alias()
    has_exact_copy = exists().where(earlier.c.content == files.c.content, earlier.c.id < files.c.id)
    distance = (
        select(func.min(matches.c.distance)).where(matches.c.b == files.c.content, ~IS_OF_SOUND).scalar_subquery()
    )
    query = select(has_exact_copy, distance, files.c.content.in_(select(dismissals.c.b)))
    query = query.where(files.c.id > after, files.c.id <= last, files.c.content.is_not(None))
    # Photos and recordings that join a library of footage match unlike it, which says nothing of its settings.
    query = query.where(~exists().where(contents.c.id == files.c.content, contents.c.method > METHODS_EACH))
    return [Arrival(*row) for row in transaction.execute(query.order_by(files.c.id.desc()).limit(_SAMPLE))]
