"""Contents that came from a fingerprint folder, and those that go to one."""

import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, func, select

from provena_desktop.catalog.database import Transaction, insert_many, listed_texts
from provena_desktop.catalog.schema import contents, files, fingerprints
from provena_desktop.kinds.medium import METHODS_EACH
from provena_desktop.model.content import Packed

_NO_METHOD = 0


class Incoming(NamedTuple):
    """Contents from a fingerprint folder, as columns. Python's SQLite takes a `bytearray` quicker than `bytes`."""

    public_ids: Sequence[str]
    names: Sequence[str]
    seconds: Sequence[float]
    times: Sequence[bytearray]
    hashes: Sequence[bytearray]
    quality: Sequence[bytearray]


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


def add(transaction: Transaction, incoming: Incoming) -> None:
    """`OR FAIL` spares SQLite a journal for each statement."""
    last = transaction.scalar(select(func.max(contents.c.id))) or 0
    into = "INSERT OR FAIL INTO videos (public_id, seconds, method)"
    insert_many(transaction, into, f"(?, ?, {_NO_METHOD})", incoming.public_ids, incoming.seconds)
    ids = transaction.scalars(select(contents.c.id).where(contents.c.id > last).order_by(contents.c.id)).all()
    into = "INSERT OR FAIL INTO fingerprints (video, times, hashes, quality)"
    insert_many(transaction, into, "(?, ?, ?, ?)", ids, incoming.times, incoming.hashes, incoming.quality)
    into = "INSERT OR FAIL INTO files (video, path, size, modified_ns, identity, links)"
    insert_many(
        transaction, into, "(?, ?, 0, 0, '', 1)", ids, [bytearray(os.fsencode(name)) for name in incoming.names]
    )


def rename(transaction: Transaction, names: dict[int, str]) -> None:
    if rows := [{"owner": content, "path": os.fsencode(name)} for content, name in names.items()]:
        transaction.execute(files.update().where(files.c.content == bindparam("owner")), rows)


def outgoing(transaction: Transaction) -> Iterator[Outgoing]:
    """Each file that has a video's fingerprint, but a hard link only once, and in order of their contents."""
    columns = files.c.path, files.c.identity, *contents.c["sha256", "public_id", "seconds"]
    query = (
        select(*columns, *fingerprints.c["times", "hashes", "quality"]).join_from(files, contents).join(fingerprints)
    )
    query = query.where((contents.c.method < METHODS_EACH) | contents.c.sha256.is_(None))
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
