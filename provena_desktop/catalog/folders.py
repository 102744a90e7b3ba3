"""The folders that a library follows."""

import os
from pathlib import Path

from sqlalchemy import select

from provena_desktop.catalog.database import Transaction
from provena_desktop.catalog.schema import files, folders
from provena_desktop.model.video import Folder


def load(transaction: Transaction) -> list[Folder]:
    return [
        Folder(row.id, Path(os.fsdecode(row.path)), row.protected, True, tuple(row.exclusions), row.minimum_seconds)
        for row in transaction.execute(select(folders).order_by(folders.c.path))
    ]


def add(transaction: Transaction, path: Path) -> None:
    row = {"path": bytes(path), "protected": False, "exclusions": [], "minimum_seconds": 0.0}
    transaction.execute(folders.insert().prefix_with("OR IGNORE"), row)


def save(transaction: Transaction, folder: Folder) -> None:
    row = {"protected": folder.protected, "exclusions": folder.exclusions, "minimum_seconds": folder.minimum_seconds}
    transaction.execute(folders.update().where(folders.c.id == folder.id).values(path=bytes(folder.path), **row))


def remove(transaction: Transaction, folder: Folder, heir: Folder | None) -> None:
    """Its files are forgotten, unless another folder takes them over."""
    if heir:
        transaction.execute(files.update().where(files.c.folder == folder.id).values(folder=heir.id))
    transaction.execute(folders.delete().where(folders.c.id == folder.id))
