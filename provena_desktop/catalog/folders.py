"""The folders that a library follows."""

import os
from pathlib import Path

from sqlalchemy import select

from provena_desktop.catalog.database import Transaction
from provena_desktop.catalog.schema import files, folders
from provena_desktop.model.files import Folder


def load(transaction: Transaction) -> list[Folder]:
    rows = {Path(os.fsdecode(row.path)): row for row in transaction.execute(select(folders).order_by(folders.c.path))}
    return [
        Folder(
            row.id,
            path,
            row.protected,
            exclusions=tuple(row.exclusions),
            minimum_seconds=row.minimum_seconds,
            by_content=row.by_content,
            protected_by=next((outer for outer in path.parents if outer in rows and rows[outer].protected), None),
            media=tuple(row.media.split(",")),
        )
        for path, row in rows.items()
    ]


def add(transaction: Transaction, path: Path) -> None:
    row = {"path": bytes(path), "protected": False, "exclusions": [], "minimum_seconds": 0.0}
    transaction.execute(folders.insert().prefix_with("OR IGNORE"), row)


def save(transaction: Transaction, folder: Folder) -> None:
    row = {name: getattr(folder, name) for name in ("protected", "exclusions", "minimum_seconds", "by_content")}
    row["media"] = ",".join(folder.media)
    transaction.execute(folders.update().where(folders.c.id == folder.id).values(path=bytes(folder.path), **row))


def remove(transaction: Transaction, folder: Folder, heir: Folder | None) -> None:
    """Stops following a folder. Its files are forgotten, unless `heir` takes them over."""
    if heir:
        transaction.execute(files.update().where(files.c.folder == folder.id).values(folder=heir.id))
    transaction.execute(folders.delete().where(folders.c.id == folder.id))
