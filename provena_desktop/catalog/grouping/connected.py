"""Which contents are connected by matches, and the inventory of some of them."""

import os
from collections.abc import Collection, Iterable, Sequence

from sqlalchemy import exists, func, select

from provena_desktop.catalog import contents as content_queries
from provena_desktop.catalog import files as file_queries
from provena_desktop.catalog import matches as match_queries
from provena_desktop.catalog.database import Transaction, listed
from provena_desktop.catalog.schema import files, marks, matches
from provena_desktop.model.files import File, Folder
from provena_desktop.model.groups.outline import Outline, outlines
from provena_desktop.model.inventory import ContentPair, Inventory
from provena_desktop.model.match import Kind, Rule


def reached_from(transaction: Transaction, contents: Iterable[int]) -> set[int]:
    """These contents, and all that any chain of matches leads to."""
    found = listed(contents).cte(recursive=True)
    onward = select(matches.c.b).where(matches.c.a == found.c.value)
    back = select(matches.c.a).where(matches.c.b == found.c.value)
    return set(transaction.scalars(select(found.union(onward, back))))


def load_outlines(transaction: Transaction, among: Collection[int] | None = None) -> list[Outline]:
    """Of every connected set that has something to review, or of those `among` some that `reached_from` gave."""
    pairs = select(matches.c.a, matches.c.b, matches.c.rule.in_([rule for rule in Rule if rule.kind is Kind.COPY]))
    wanted = file_queries.contents_to_review()
    if among is not None:
        pairs, each = pairs.where(matches.c.a.in_(listed(among))), listed(among).subquery()
        its_files = files.c.content == each.c.value
        wanted = select(each).where(
            exists().where(matches.c.a == each.c.value)
            | exists().where(matches.c.b == each.c.value)
            | (select(func.count()).where(its_files).correlate(each).scalar_subquery() > 1)
            | exists().where(its_files, marks.c.file == files.c.id).correlate(each)
        )
    rows = transaction.execute(select(*files.c["content", "size", "path"]).where(files.c.content.in_(wanted)))
    return outlines(
        transaction.execute(pairs).cursor.fetchall(),
        ((content, size, os.fsdecode(path)) for content, size, path in rows.cursor.fetchall()),
    )


def load_inventory(
    transaction: Transaction, folders: Sequence[Folder], contents: Collection[int], dismissed: Iterable[ContentPair]
) -> Inventory:
    """Of whole connected sets, in the same order as in the library's whole inventory."""
    return Inventory(
        content_queries.load(transaction, contents).values(),
        file_queries.load_where(transaction, folders, files.c.content.in_(listed(contents)), heed_minimum=True),
        (match for _, match in sorted(match_queries.load_among(transaction, contents, with_sound=True).items())),
        dismissed,
    )


def load_marked_unread(transaction: Transaction, folders: Sequence[Folder]) -> list[File]:
    """The marked files that have no content, and so lie in no set."""
    # The sum has SQLite go through the marks, and not through every file that is still to be read.
    return file_queries.load_where(
        transaction, folders, files.c.id.in_(select(marks.c.file)) & (files.c.content + 0).is_(None)
    )
