"""Going once through a whole library, in little memory."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import select

from provena_desktop.catalog.database import Database, Transaction
from provena_desktop.catalog.schema import contents, files

# Kilobytes that SQLite may cache. More holds pages that one pass seldom reads again.
_CACHE = 8000


@contextmanager
def read(database: Database) -> Iterator[Transaction]:
    with database.read() as transaction:
        usual = transaction.exec_driver_sql("PRAGMA cache_size").scalar_one()
        transaction.exec_driver_sql(f"PRAGMA cache_size = -{_CACHE}")
        try:
            yield transaction
        finally:
            transaction.exec_driver_sql(f"PRAGMA cache_size = {usual}")


def lengths(transaction: Transaction) -> Iterator[tuple[int, str, tuple[int, int, str], float | None]]:
    """Each name's ID, its path, what its hard links have in common with it, and its seconds if it has been read."""
    query = select(*files.c["id", "path", "size", "modified_ns", "identity"], contents.c.seconds).outerjoin(contents)
    cursor = transaction.execute(query).cursor
    while rows := cursor.fetchmany(1000):
        for file, path, size, modified_ns, identity, seconds in rows:
            yield file, os.fsdecode(path), (size, modified_ns, identity), seconds
