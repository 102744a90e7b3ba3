"""Contents that came from a fingerprint folder, and those that go to one."""

import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, func, select

from provena_desktop.catalog.database import Transaction, insert_many, listed_texts
from provena_desktop.catalog.schema import contents, files, fingerprints
from provena_desktop.model.content import Packed

_NO_METHOD = 0


class Incoming(NamedTuple):
    """A content from a fingerprint folder, ready to be stored."""

    public_id: str
    name: str
    seconds: float
    packed: Packed


class Outgoing(NamedTuple):
    """A file's name and fingerprint, ready to be exported."""

    name: str
    sha256: str | None
    public_id: str | None
    seconds: float
    packed: Packed


def known(transaction: Transaction, public_ids: Sequence[str]) -> dict[str, int]:
    query = select(contents.c.public_id, contents.c.id).where(contents.c.public_id.in_(listed_texts(public_ids)))
    return dict(transaction.execute(query).all())


def add(transaction: Transaction, incoming: Sequence[Incoming]) -> None:
    rows = [(each.public_id, each.seconds, _NO_METHOD) for each in incoming]
    last = transaction.scalar(select(func.max(contents.c.id))) or 0
    insert_many(transaction, contents, ("public_id", "seconds", "method"), rows)
    ids = transaction.scalars(select(contents.c.id).where(contents.c.id > last).order_by(contents.c.id))
    added = list(zip(ids, incoming, strict=True))
    samples = [(content, *each.packed[:3]) for content, each in added]
    insert_many(transaction, fingerprints, ("video", "times", "hashes", "quality"), samples)
    names = [(content, os.fsencode(each.name), 0, 0, "", 1) for content, each in added]
    insert_many(transaction, files, ("video", "path", "size", "modified_ns", "identity", "links"), names)


def rename(transaction: Transaction, names: dict[int, str]) -> None:
    if rows := [{"owner": content, "path": os.fsencode(name)} for content, name in names.items()]:
        transaction.execute(files.update().where(files.c.content == bindparam("owner")), rows)


def outgoing(transaction: Transaction) -> Iterator[Outgoing]:
    """Each file that has a fingerprint, but a hard link only once. The files of one content come together."""
    columns = files.c.path, files.c.identity, *contents.c["sha256", "public_id", "seconds"]
    query = (
        select(*columns, *fingerprints.c["times", "hashes", "quality"]).join_from(files, contents).join(fingerprints)
    )
    linked = set()
    for path, identity, sha256, public_id, seconds, *packed in transaction.execute(
        query.order_by(files.c.content, files.c.id)
    ):
        if not identity or (identity, sha256) not in linked:
            linked.add((identity, sha256))
            yield Outgoing(os.fsdecode(path), sha256, public_id, seconds, Packed(*packed))


def count_files_by_sha256(transaction: Transaction) -> dict[str, int]:
    query = (
        select(contents.c.sha256, func.count()).join(files).where(contents.c.sha256 > "").group_by(contents.c.sha256)
    )
    return dict(transaction.execute(query).all())
