"""The folders that a library follows."""

import os
from collections.abc import Callable
from pathlib import Path

from sqlalchemy import Table, select

from provena_desktop.catalog.database import Transaction
from provena_desktop.catalog.files import sightings, update
from provena_desktop.catalog.schema import batches, files, folders, moves, path_marks
from provena_desktop.model.files import Folder
from provena_desktop.system.names import ordinary, reachable

# Each holds a path, or several that are joined by zero bytes.
_PATHS: dict[Table, tuple[str, ...]] = {
    path_marks: ("path", "origin"),
    batches: ("quarantine",),
    moves: ("source", "target", "kept", "folder", "together", "whole"),
}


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


def move_paths(transaction: Transaction, old: Path, new: Path, elsewhere: Callable[[Path], Path]) -> None:
    """Gives a new start to the paths of a folder's files, marks and moves, so that a batch can still be undone.

    `elsewhere` says where a trash's or a quarantine's path is now that lay outside the folder.
    """
    before, after = (os.path.join(bytes(path), b"") for path in (old, new))  # noqa: PTH118
    known = sightings(transaction).items()
    renamed = [(file, after + path[len(before) :], seen) for path, (file, seen) in known if path.startswith(before)]
    update(transaction, renamed)

    def moved(stored: bytes, column: str) -> bytes:
        if (path := Path(ordinary(os.fsdecode(stored)))).is_relative_to(old):
            path = new / path.relative_to(old)
            return bytes(reachable(path) if column == "target" else path)
        return bytes(elsewhere(path)) if column in ("target", "quarantine") else stored

    for table, columns in _PATHS.items():
        for id_, *values in transaction.execute(select(table.c.id, *table.c[columns])).all():
            was = {column: value for column, value in zip(columns, values, strict=True) if value}
            now = {name: b"\0".join(moved(each, name) for each in value.split(b"\0")) for name, value in was.items()}
            if now != was:
                transaction.execute(table.update().prefix_with("OR REPLACE").where(table.c.id == id_).values(now))
