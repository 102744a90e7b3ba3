"""The projects that a library has read, with what they refer to."""

import os
from collections.abc import Iterable
from pathlib import Path

from sqlalchemy import select

from provena_desktop.catalog.database import Transaction
from provena_desktop.catalog.schema import projects
from provena_desktop.model.messages import from_stored, to_stored
from provena_desktop.model.places.projects import Project, Reference


def load(transaction: Transaction) -> list[Project]:
    """Without the files that only share an extension with projects."""
    rows = transaction.execute(select(projects).where(projects.c.media.is_not(None)))
    return [
        Project(
            Path(os.fsdecode(path)),
            version,
            tuple(
                Reference(text, tuple(others), is_name, tuple(map(Path, paths)), tuple(map(Path, links)))
                for text, others, is_name, paths, links in media
            ),
            from_stored(problem),
            is_named,
        )
        for path, version, media, problem, is_named in rows
    ]


def load_namesakes(transaction: Transaction) -> dict[str, str]:
    """The version of each of those other files, by its path."""
    rows = transaction.execute(select(projects.c.path, projects.c.version).where(projects.c.media.is_(None)))
    return {os.fsdecode(path): version for path, version in rows}


def load_named(transaction: Transaction) -> list[str]:
    return list(map(os.fsdecode, transaction.scalars(select(projects.c.path).where(projects.c.named))))


def store(transaction: Transaction, changed: Iterable[Project]) -> None:
    def row(project: Project) -> dict[str, object]:
        media = [(*each[:3], list(map(str, each.paths)), list(map(str, each.links))) for each in project.references]
        return {
            "path": bytes(project.path),
            "version": project.version,
            "media": None if project.is_namesake else media,
            "problem": to_stored(project.problem),
            "named": project.is_named,
        }

    if rows := list(map(row, changed)):
        transaction.execute(projects.insert().prefix_with("OR REPLACE"), rows)


def remove(transaction: Transaction, paths: Iterable[Path | str]) -> None:
    for path in paths:
        transaction.execute(projects.delete().where(projects.c.path == os.fsencode(path)))
