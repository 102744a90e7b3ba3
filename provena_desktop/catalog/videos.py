"""Videos, with their facts, fingerprints and thumbnails."""

from collections.abc import Iterable, Iterator
from typing import Any

from sqlalchemy import Row, Select, exists, select

from provena_desktop.catalog import files as file_queries
from provena_desktop.catalog.database import Transaction, listed
from provena_desktop.catalog.schema import (
    candidates,
    differences,
    dismissals,
    files,
    fingerprints,
    matches,
    moves,
    thumbnails,
    videos,
)
from provena_desktop.fingerprint.fingerprint import Packed
from provena_desktop.model.history import MoveState
from provena_desktop.model.spans import Span
from provena_desktop.model.video import Facts, Stream, Video

_VIDEO = videos.c["id", "sha256", "seconds", "facts", "problem"]


def identify(transaction: Transaction, sha256: str) -> int:
    """The video with this content, which is added if it is new."""
    return find(transaction, sha256) or transaction.execute(videos.insert().values(sha256=sha256)).lastrowid


def find(transaction: Transaction, sha256: str) -> int | None:
    video: int | None = transaction.scalar(select(videos.c.id).where(videos.c.sha256 == sha256))
    return video


def is_decoded(transaction: Transaction, video: int, method: int, rate: float) -> bool:
    return bool(transaction.scalar(select(videos.c.id).filter_by(id=video, method=method, rate=rate)))


def store_reading(
    transaction: Transaction, video: int, method: int, rate: float, facts: Facts, packed: Packed, thumbnail: bytes
) -> None:
    _forget_reading(transaction, video)
    stored = {name: value for name, value in facts._asdict().items() if value != Facts._field_defaults[name]}
    row = {"method": method, "rate": rate, "seconds": facts.seconds, "facts": stored, "problem": None}
    transaction.execute(videos.update().where(videos.c.id == video), row)
    transaction.execute(fingerprints.insert(), {"video": video, **packed._asdict()})
    transaction.execute(thumbnails.insert(), {"video": video, "jpeg": thumbnail})


def store_problem(transaction: Transaction, video: int, method: int, rate: float, problem: str) -> None:
    _forget_reading(transaction, video)
    row = {"method": method, "rate": rate, "seconds": None, "facts": None, "problem": problem}
    transaction.execute(videos.update().where(videos.c.id == video), row)


def _forget_reading(transaction: Transaction, video: int) -> None:
    """Marks and dismissals stay."""
    if transaction.execute(fingerprints.delete().where(fingerprints.c.video == video)).rowcount:
        transaction.execute(thumbnails.delete().where(thumbnails.c.video == video))
        unmatch(transaction, [video])


def unmatch(transaction: Transaction, ids: Iterable[int]) -> None:
    """Forgets what these videos match, so that the next scan matches them afresh."""
    chosen = listed(ids)
    transaction.execute(videos.update().where(videos.c.id.in_(chosen)).values(serial=None))
    for one, other in matches.c["a", "b"], candidates.c["query", "target"], differences.c["dropped", "kept"]:
        transaction.execute(one.table.delete().where(one.in_(chosen) | other.in_(chosen)))


def retry(transaction: Transaction, ids: Iterable[int]) -> None:
    failed = videos.c.id.in_(listed(ids)) & videos.c.problem.is_not(None)
    transaction.execute(videos.update().where(failed).values(method=None, problem=None))


def retry_all(transaction: Transaction) -> None:
    failed = (videos.c.sha256 > "") & videos.c.problem.is_not(None)
    transaction.execute(videos.update().where(failed).values(method=None, problem=None))


def replace_fingerprint(transaction: Transaction, video: int, packed: Packed) -> None:
    transaction.execute(fingerprints.update().where(fingerprints.c.video == video), packed._asdict())


def forget_fingerprint(transaction: Transaction, video: int) -> None:
    """Has the next scan decode the video again."""
    _forget_reading(transaction, video)
    transaction.execute(videos.update().where(videos.c.id == video).values(method=None, seconds=None, facts=None))


def load(transaction: Transaction, ids: Iterable[int]) -> dict[int, Video]:
    return _load(transaction, listed(ids))


def load_to_review(transaction: Transaction) -> dict[int, Video]:
    return _load(transaction, file_queries.videos_to_review())


def _load(transaction: Transaction, ids: Select[Any]) -> dict[int, Video]:
    return {row.id: _video(row) for row in transaction.execute(select(*_VIDEO).where(videos.c.id.in_(ids)))}


def _video(row: Row[*tuple[Any, ...]]) -> Video:
    video, sha256, seconds, stored, problem = row
    if stored is None:
        return Video(video, sha256, Facts(seconds or 0.0), problem)
    streams, blank = stored.pop("streams", ()), stored.pop("blank", ())
    facts = Facts(**stored, streams=tuple(Stream(*each) for each in streams), blank=tuple(map(Span._make, blank)))
    return Video(video, sha256, facts, problem)


def load_fingerprints(transaction: Transaction, ids: Iterable[int] | None = None) -> Iterator[tuple[int, Packed]]:
    query = select(fingerprints).order_by(fingerprints.c.video)
    query = query if ids is None else query.where(fingerprints.c.video.in_(listed(ids)))
    return ((video, Packed(*packed)) for video, *packed in transaction.execute(query))


def load_thumbnail(transaction: Transaction, video: int) -> bytes | None:
    jpeg: bytes | None = transaction.scalar(select(thumbnails.c.jpeg).where(thumbnails.c.video == video))
    return jpeg


def note_orphans(transaction: Transaction, now: float) -> list[int]:
    """Returns the videos whose last file has gone since the last call."""
    has_file = exists().where(files.c.video == videos.c.id)
    decoded = videos.c.sha256.is_not(None) & (videos.c.sha256 > "")  # a range, so that imported videos are not read
    transaction.execute(
        videos.update().where(decoded, videos.c.orphaned_at.is_not(None), has_file).values(orphaned_at=None)
    )
    new = list(transaction.scalars(select(videos.c.id).where(decoded, videos.c.orphaned_at.is_(None), ~has_file)))
    transaction.execute(videos.update().where(videos.c.id.in_(listed(new))).values(orphaned_at=now))
    return new


def orphans(transaction: Transaction) -> set[int]:
    return set(transaction.scalars(select(videos.c.id).where(videos.c.sha256 > "", videos.c.orphaned_at.is_not(None))))


def forget_orphans(transaction: Transaction, before: float) -> None:
    """Those that can still be put back, or that were dismissed, are remembered."""
    is_moved = exists().where(moves.c.video == videos.c.id, moves.c.state.in_([MoveState.MOVED, MoveState.RESTORING]))
    is_dismissed = videos.c.id.in_(select(dismissals.c.a).union(select(dismissals.c.b)))
    has_file = exists().where(files.c.video == videos.c.id)
    is_old = (videos.c.sha256 > "") & (videos.c.orphaned_at < before)
    transaction.execute(videos.delete().where(is_old, ~has_file, ~is_moved, ~is_dismissed))
