"""The vectors and thumbnails of shots, for each image model."""

from collections.abc import Sequence

from sqlalchemy import select

from provena_desktop.catalog.database import Transaction
from provena_desktop.catalog.schema import contents, embeddings, shots


def unembedded(transaction: Transaction, model: str) -> list[int]:
    done = select(embeddings.c.content).where(embeddings.c.model == model)
    is_decoded = (contents.c.sha256 > "") & contents.c.seconds.is_not(None)
    return list(transaction.scalars(select(contents.c.id).where(is_decoded, contents.c.id.not_in(done))))


def store(transaction: Transaction, content: int, model: str, embedded: Sequence[tuple[float, bytes, bytes]]) -> None:
    """Takes each shot's time, vector and thumbnail. A black video has none, and is noted all the same."""
    transaction.execute(embeddings.insert(), {"content": content, "model": model})
    rows = [dict(zip(shots.c.keys(), (content, model, *shot), strict=True)) for shot in embedded]
    if rows:
        transaction.execute(shots.insert(), rows)


def load(transaction: Transaction, model: str) -> list[tuple[int, float, bytes]]:
    """Each shot's video, time and vector, in an order that does not depend on the order of scanning."""
    query = select(*shots.c["content", "time", "vector"]).join(contents).where(shots.c.model == model)
    return list(transaction.execute(query.order_by(contents.c.sha256, shots.c.time)).cursor.fetchall())


def load_thumbnail(transaction: Transaction, content: int, time: float) -> bytes | None:
    jpeg: bytes | None = transaction.scalar(select(shots.c.jpeg).filter_by(content=content, time=time).limit(1))
    return jpeg
