"""Keep and drop marks."""

from collections.abc import Iterable, Mapping

from sqlalchemy import select

from provena_desktop.catalog.database import Transaction, listed
from provena_desktop.catalog.files import with_links
from provena_desktop.catalog.schema import files, marks
from provena_desktop.model.files import Decision, Mark


def load(transaction: Transaction, ids: Iterable[int] | None = None) -> dict[int, Mark]:
    query = select(marks) if ids is None else select(marks).where(marks.c.file.in_(listed(ids)))
    return {file: Mark(Decision(decision), by_hand, why) for file, decision, by_hand, why in transaction.execute(query)}


def store(transaction: Transaction, changes: Mapping[int, Mark | None]) -> None:
    """None clears a mark. A file that has gone or changed in the meantime has another ID, and is passed over."""
    transaction.execute(marks.delete().where(marks.c.file.in_(with_links(changes))))
    present = transaction.scalars(select(files.c.id).where(files.c.id.in_(listed(changes))))
    if rows := [{"file": file, **mark._asdict()} for file in present if (mark := changes[file])]:
        transaction.execute(marks.insert(), rows)
