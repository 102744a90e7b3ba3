"""The library's SQLite file: opening it safely, and transactions."""

import json
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Select, create_engine, event, func, select
from sqlalchemy.exc import DBAPIError

from provena_desktop.catalog import schema
from provena_desktop.catalog.locks import PATIENCE, Locks
from provena_desktop.model.errors import Refusal

Transaction = Connection

_MOST_PARAMETERS = 999  # of one statement, in an old SQLite


class Database:
    """An open library file, upgraded if need be, which gives out transactions for reading and writing."""

    def __init__(self, path: Path) -> None:
        self.path = path
        url = URL.create("sqlite", database=str(path))
        self._engine = create_engine(url, connect_args={"timeout": PATIENCE, "isolation_level": None}, max_overflow=-1)
        event.listen(self._engine, "connect", _configure)
        self._onlooker: Connection | None = None
        self._onlooker_lock, self._locks = threading.Lock(), Locks(path)
        try:
            with self.read() as transaction:
                revision = stored_revision(transaction, path)
            if revision != schema.REVISION:
                with self._locks.writing(), self._connection() as connection:
                    if (revision := stored_revision(connection, path)) is None:
                        _create(connection)
                    elif revision != schema.REVISION:  # unless another process has just done it
                        from provena_desktop.catalog.upgrade import upgrade

                        upgrade(connection, path, revision)
            self.version()
            self._locks.mark_in_use()
        except Refusal:
            self.close()
            raise

    def close(self) -> None:
        with self._locks.closing():
            if self._onlooker:
                self._onlooker.close()
                self._onlooker = None
            self._engine.dispose()

    def version(self) -> int:
        """A number that changes with every write.

        SQLite counts only the writes of other connections, so one that never writes is kept for this.
        """
        with self._onlooker_lock:
            self._onlooker = self._onlooker or self._engine.connect()
            return int(self._onlooker.exec_driver_sql("PRAGMA data_version").scalar_one())

    def read(self) -> AbstractContextManager[Transaction]:
        return self._transaction("BEGIN")

    @contextmanager
    def write(self) -> Iterator[Transaction]:
        # A transaction that starts as a reader cannot wait for its turn to write.
        with self._locks.writing(), self._transaction("BEGIN IMMEDIATE") as transaction:
            yield transaction

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Transaction]:
        with self._connection() as connection:
            connection.exec_driver_sql(begin)
            yield connection
            connection.commit()

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            code = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise Refusal("{0} is damaged, or is not a library ({1}).", self.path, error.orig) from error
            if isinstance(error.orig, sqlite3.OperationalError):
                raise Refusal("The library {0} cannot be used: {1}.", self.path, error.orig) from error
            raise


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")  # the journal of moves must outlive a power cut
    connection.execute("PRAGMA fullfsync = ON")  # on macOS, that takes this too
    connection.execute("PRAGMA cache_size = -131072")  # at most 128 MB, which holds a million clips' indexes
    connection.execute("PRAGMA journal_size_limit = 67108864")


def _create(connection: Connection) -> None:
    """Makes a new library without Alembic, which takes as long to load as a first scan for identical files."""
    connection.exec_driver_sql("PRAGMA journal_mode = WAL")  # under the write lock, since SQLite does not wait for it
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    connection.exec_driver_sql(f"PRAGMA application_id = {schema.APPLICATION_ID}")
    schema.metadata.create_all(connection, checkfirst=False)
    connection.exec_driver_sql("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)")
    connection.exec_driver_sql("INSERT INTO alembic_version VALUES (?)", (schema.REVISION,))
    connection.commit()


def stored_revision(connection: Connection, path: Path) -> str | None:
    """The schema revision of a library, or None for a file with nothing in it."""
    if not connection.exec_driver_sql("SELECT count(*) FROM sqlite_master").scalar():
        return None
    if connection.exec_driver_sql("PRAGMA application_id").scalar() != schema.APPLICATION_ID:
        raise Refusal("{0} is another program's database, not a library.", path)
    return str(connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar())


def listed(numbers: Iterable[int]) -> Select[Any]:
    """Any number of IDs for `in_`, as one parameter."""
    return select(func.json_each(str([int(number) for number in numbers])).table_valued("value").c.value)


def listed_texts(texts: Sequence[str]) -> Select[Any]:
    return select(func.json_each(json.dumps(texts)).table_valued("value").c.value)


def insert_many(transaction: Transaction, statement: str, row: str, *columns: Sequence[object]) -> None:
    """Runs an `INSERT` with many rows of the form `row` at a time, which is up to three times as fast."""
    values, step = (
        tuple(chain.from_iterable(zip(*columns, strict=True))),
        _MOST_PARAMETERS // len(columns) * len(columns),
    )
    for first in range(0, len(values), step):
        some = values[first : first + step]
        transaction.exec_driver_sql(f"{statement} VALUES {', '.join([row] * (len(some) // len(columns)))}", some)
