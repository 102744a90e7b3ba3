"""Keep and drop marks."""

import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, Row, or_, select

from provena_desktop.catalog.database import Transaction, listed
from provena_desktop.catalog.files import lies_in, with_links
from provena_desktop.catalog.schema import files, marks, path_marks
from provena_desktop.model.files import Decision, Mark
from provena_desktop.model.places.entries import Form, PathMark

_MOST_PATHS = 900  # in one query, which old SQLite allows 999 parameters


def load(transaction: Transaction, ids: Iterable[int] | None = None) -> dict[int, Mark]:
    query = select(marks) if ids is None else select(marks).where(marks.c.file.in_(listed(ids)))
    return {file: Mark(Decision(decision), by_hand, why) for file, decision, by_hand, why in transaction.execute(query)}


def store(transaction: Transaction, changes: Mapping[int, Mark | None]) -> None:
    """None clears a mark. A file that has gone or changed in the meantime has another ID, and is passed over."""
    if transaction.scalar(select(path_marks.c.id).limit(1)):
        changes = _carry_to_paths(transaction, changes)
    transaction.execute(marks.delete().where(marks.c.file.in_(with_links(changes))))
    present = transaction.scalars(select(files.c.id).where(files.c.id.in_(listed(changes))))
    if rows := [{"file": file, **mark._asdict()} for file in present if (mark := changes[file])]:
        transaction.execute(marks.insert(), rows)


def _carry_to_paths(transaction: Transaction, changes: Mapping[int, Mark | None]) -> Mapping[int, Mark | None]:
    """The user's word on a file overrides the mark of its folder, and a rule's does not. Gives the changes left."""
    at_path = (files.c.path == path_marks.c.path) & files.c.folder.is_not(None)
    by_rule = listed(file for file, mark in changes.items() if mark and not mark.stands)
    overruled = set(transaction.scalars(select(files.c.id).join(path_marks, at_path).where(files.c.id.in_(by_rule))))

    def are_to_be(decision: Decision | None) -> ColumnElement[bool]:
        own = (file for file, mark in changes.items() if file not in overruled and (mark and mark.decision) is decision)
        chosen = list(own)
        names = select(files.c.path).where(files.c.id.in_(with_links(chosen)))
        return or_(path_marks.c.path.in_(names), path_marks.c.id.in_(listed(-file for file in chosen)))

    is_no_longer_kept = are_to_be(Decision.DROP) & (path_marks.c.decision == Decision.KEEP)
    transaction.execute(path_marks.delete().where(are_to_be(None) | is_no_longer_kept))
    kept = path_marks.update().where(are_to_be(Decision.KEEP))
    transaction.execute(kept.values(decision=Decision.KEEP, origin=path_marks.c.path))
    return {file: mark for file, mark in changes.items() if file not in overruled}


def load_paths(transaction: Transaction, under: Path | None = None, form: Form | None = None) -> dict[Path, PathMark]:
    query = select(path_marks).where(lies_in(path_marks.c.path, under))
    rows = transaction.execute(query.filter_by(form=form) if form else query)
    return {mark.path: mark for mark in map(_path_mark, rows)}


def load_at(transaction: Transaction, paths: Iterable[Path], with_files: bool = True) -> dict[Path, Decision]:
    """The decisions on these paths and on the folders above them. Those on listed files count only `with_files`."""
    names, found = map(bytes, {each for path in paths for each in (path, *path.parents)}), dict[Path, Decision]()
    while some := list(islice(names, _MOST_PATHS)):
        found |= load_decisions(transaction, some, with_files)
    return found


def load_decisions(
    transaction: Transaction, names: Sequence[bytes] | None = None, with_files: bool = True
) -> dict[Path, Decision]:
    """By path. Where a file has both kinds of mark, the one from its folder counts, as it is never the older."""
    of_files = select(files.c.path, marks.c.decision).join(marks).where(files.c.folder.is_not(None))
    of_paths = select(path_marks.c.path, path_marks.c.decision)
    if names is not None:
        of_files, of_paths = of_files.where(files.c.path.in_(names)), of_paths.where(path_marks.c.path.in_(names))
    rows = (
        row for query in ((of_files, of_paths) if with_files else (of_paths,)) for row in transaction.execute(query)
    )
    return {Path(os.fsdecode(path)): Decision(decision) for path, decision in rows}


def store_paths(transaction: Transaction, new: Iterable[PathMark]) -> None:
    rows = [
        {"path": bytes(mark.path), "origin": bytes(mark.origin), "decision": mark.decision, "form": mark.form}
        | {"size": mark.size, "modified_ns": mark.modified_ns}
        for mark in new
    ]
    if rows:
        transaction.execute(path_marks.insert().prefix_with("OR REPLACE"), rows)


def forget_paths(transaction: Transaction, paths: Iterable[Path]) -> None:
    names = map(bytes, paths)
    while some := list(islice(names, _MOST_PATHS)):
        transaction.execute(path_marks.delete().where(path_marks.c.path.in_(some)))


def _path_mark(row: Row[Any]) -> PathMark:
    path, origin = Path(os.fsdecode(row.path)), Path(os.fsdecode(row.origin))
    return PathMark(path, origin, Decision(row.decision), Form(row.form), row.size, row.modified_ns, -row.id)
