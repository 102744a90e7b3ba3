"""The log of contents whose groups may have changed. Triggers write it, so no writer can forget to."""

from sqlalchemy import func, select

from provena_desktop.catalog.database import Transaction
from provena_desktop.catalog.schema import changes


def last(transaction: Transaction) -> int:
    return transaction.scalar(select(func.max(changes.c.id))) or 0


def since(transaction: Transaction, change: int) -> set[int] | None:
    """The contents that were touched after this change, or None if the log does not reach back to it."""
    first = transaction.scalar(select(func.min(changes.c.id))) or 1
    if not first - 1 <= change <= last(transaction):
        return None
    return set(transaction.scalars(select(changes.c.content).where(changes.c.id > change, changes.c.content > 0)))
