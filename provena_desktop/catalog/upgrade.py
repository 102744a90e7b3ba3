"""Bringing a library's file up to this release's schema."""

import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from provena_desktop.catalog import schema
from provena_desktop.model.errors import Refusal

MIGRATIONS = Path(__file__).with_name("migrations")


def upgrade(connection: Connection, path: Path, revision: str) -> None:
    """Backs up a library of an earlier revision, and migrates it. Hold the write lock."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    if revision not in {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}:
        raise Refusal("{0} was written by a newer release of Provena Desktop. Upgrade to open it.", path)
    _back_up(path, revision)
    # With foreign keys on, rebuilding a table would delete the rows that refer to it.
    connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
    try:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        command.upgrade(config, schema.REVISION)
        if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise Refusal("{0} is damaged, so it was not upgraded.", path)
        connection.commit()
    finally:
        connection.invalidate()


def _back_up(path: Path, revision: str) -> None:
    backup = path.with_name(f"{path.name}.format-{revision}.backup")
    try:
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(backup)) as target:
            source.backup(target)
    except sqlite3.Error as error:
        raise Refusal("{0} was not upgraded, since it could not be backed up: {1}.", path, error) from error
