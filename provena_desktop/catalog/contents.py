"""Contents, with their facts, fingerprints and thumbnails."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from sqlalchemy import Row, Select, bindparam, exists, func, select

from provena_desktop.catalog import files as file_queries
from provena_desktop.catalog.database import Transaction, insert_many, listed, listed_texts
from provena_desktop.catalog.schema import (
    candidates,
    contents,
    differences,
    dismissals,
    files,
    fingerprints,
    matches,
    moves,
    proofs,
    sound_candidates,
    sounds,
    soundtracks,
    thumbnails,
)
from provena_desktop.kinds.sound import is_sound
from provena_desktop.model.content import Content, Facts, Fingerprinted, Packed, Reading, Stream
from provena_desktop.model.history import MoveState
from provena_desktop.model.messages import from_stored, to_stored
from provena_desktop.model.spans import Span

_VIDEO = contents.c["id", "sha256", "seconds", "facts", "problem", "taken", "extras", "method"]
PACKED = *fingerprints.c["times", "hashes", "quality", "features"], func.coalesce(contents.c.method, 0)
"""The columns of a `Packed`."""


def identify(transaction: Transaction, sizes: Mapping[str, int]) -> dict[str, int]:
    """The ID of the content with each SHA-256. One that is new is added, with its size."""
    insert_many(transaction, "INSERT OR IGNORE INTO videos (sha256, size)", "(?, ?)", list(sizes), list(sizes.values()))
    is_wanted = contents.c.sha256.in_(listed_texts(list(sizes)))
    transaction.execute(
        contents.update().where(is_wanted, contents.c.orphaned_at.is_not(None)).values(orphaned_at=None)
    )
    return dict(transaction.execute(select(contents.c.sha256, contents.c.id).where(is_wanted)).cursor.fetchall())


def find(transaction: Transaction, sha256: str) -> int | None:
    content: int | None = transaction.scalar(select(contents.c.id).where(contents.c.sha256 == sha256))
    return content


def is_decoded(transaction: Transaction, content: int, methods: Collection[int], rate: float) -> bool:
    return bool(decoded(transaction, [content], methods, rate))


def decoded(transaction: Transaction, ids: Iterable[int], methods: Collection[int], rate: float) -> set[int]:
    """Those that have been read by one of these methods, and at this rate if they have a length."""
    rows = transaction.execute(select(*contents.c["id", "method", "rate"]).where(contents.c.id.in_(listed(ids))))
    return {content for content, method, own_rate in rows if method in methods and own_rate in (rate, None)}


def store_readings(transaction: Transaction, rate: float, readings: Mapping[int, Reading]) -> None:
    if not readings:
        return
    _forget_readings(transaction, readings)
    told = [
        {"content": content, "method": packed.method, "seconds": facts.seconds, "facts": stored_facts(facts)}
        | {"problem": None, "rate": None if facts.is_timeless else rate}
        for content, (facts, packed, _) in readings.items()
    ]
    transaction.execute(contents.update().where(contents.c.id == bindparam("content")), told)
    taken = [{"content": content, **_columns(each.fingerprint)} for content, each in readings.items()]
    transaction.execute(fingerprints.insert(), taken)
    pictures = [{"content": content, "jpeg": each.thumbnail} for content, each in readings.items()]
    transaction.execute(thumbnails.insert().prefix_with("OR REPLACE"), pictures)
    if recordings := [{"content": content} for content, each in readings.items() if is_sound(each.fingerprint.method)]:
        transaction.execute(sounds.insert(), recordings)


def store_stated(transaction: Transaction, content: int, facts: Facts, thumbnail: bytes) -> None:
    """Stores what the headers state, to be shown until the content is decoded."""
    undecoded = contents.update().where(contents.c.id == content, contents.c.method.is_(None))
    if transaction.execute(undecoded, {"facts": stored_facts(facts)}).rowcount:
        transaction.execute(thumbnails.insert().prefix_with("OR REPLACE"), {"content": content, "jpeg": thumbnail})


def stored_facts(facts: Facts) -> dict[str, Any]:
    return {name: value for name, value in facts._asdict().items() if value != Facts._field_defaults[name]}


def _columns(packed: Packed) -> dict[str, Any]:
    return {name: value for name, value in packed._asdict().items() if name != "method"}


def store_problem(transaction: Transaction, content: int, method: int, rate: float, problem: str) -> None:
    _forget_readings(transaction, [content])
    row = {"method": method, "rate": rate, "seconds": None, "facts": None, "problem": to_stored(problem)}
    transaction.execute(contents.update().where(contents.c.id == content), row)


def _forget_readings(transaction: Transaction, ids: Iterable[int]) -> None:
    """Deletes the fingerprints, thumbnails and matches of these contents. Marks and dismissals stay."""
    if read := list(transaction.scalars(select(fingerprints.c.content).where(fingerprints.c.content.in_(listed(ids))))):
        for table in fingerprints, thumbnails, soundtracks, sounds:
            transaction.execute(table.delete().where(table.c.content.in_(listed(read))))
        unmatch(transaction, read)


def unmatch(transaction: Transaction, ids: Iterable[int]) -> None:
    """Forgets what these contents match, so that the next scan matches them afresh."""
    chosen = listed(ids)
    transaction.execute(contents.update().where(contents.c.id.in_(chosen)).values(serial=None))
    transaction.execute(sounds.update().where(sounds.c.content.in_(chosen)).values(serial=None))
    proposed = (table.c["query", "target"] for table in (candidates, sound_candidates))
    checked = (table.c["dropped", "kept"] for table in (differences, proofs))
    for one, other in matches.c["a", "b"], *proposed, *checked:
        transaction.execute(one.table.delete().where(one.in_(chosen) | other.in_(chosen)))


def retry(transaction: Transaction, ids: Iterable[int]) -> None:
    failed = contents.c.id.in_(listed(ids)) & contents.c.problem.is_not(None)
    transaction.execute(contents.update().where(failed).values(method=None, problem=None))


def retry_all(transaction: Transaction) -> None:
    transaction.execute(soundtracks.delete().where(soundtracks.c.facts.is_(None)))
    failed = (contents.c.sha256 > "") & contents.c.problem.is_not(None)
    transaction.execute(contents.update().where(failed).values(method=None, problem=None))


def outdate(transaction: Transaction, ids: Iterable[int]) -> None:
    """Has the next scan read these contents again, and list their parts. Their fingerprints serve until then."""
    transaction.execute(contents.update().where(contents.c.id.in_(listed(ids))).values(rate=0, parts_version=None))


def replace_fingerprint(transaction: Transaction, content: int, packed: Packed) -> None:
    transaction.execute(fingerprints.update().where(fingerprints.c.content == content), _columns(packed))


def forget_fingerprint(transaction: Transaction, content: int) -> None:
    """Has the next scan decode the content again."""
    _forget_readings(transaction, [content])
    transaction.execute(contents.update().where(contents.c.id == content).values(method=None, seconds=None, facts=None))


def load(transaction: Transaction, ids: Iterable[int]) -> dict[int, Content]:
    return _load(transaction, listed(ids))


def load_to_review(transaction: Transaction) -> dict[int, Content]:
    return _load(transaction, file_queries.contents_to_review())


def _load(transaction: Transaction, ids: Select[Any]) -> dict[int, Content]:
    return {row.id: _content(row) for row in transaction.execute(select(*_VIDEO).where(contents.c.id.in_(ids)))}


def _content(row: Row[*tuple[Any, ...]]) -> Content:
    content, sha256, seconds, stored, problem, taken, extras, method = row
    problem = problem and from_stored(problem)
    if stored is None:
        return Content(content, sha256, Facts(seconds or 0.0), problem, method=method or 0)
    return Content(content, sha256, facts_from(stored), problem, taken or "", extras or 0, method or 0)


def facts_from(stored: dict[str, Any]) -> Facts:
    streams, blank = stored.pop("streams", ()), stored.pop("blank", ())
    return Facts(**stored, streams=tuple(Stream(*each) for each in streams), blank=tuple(map(Span._make, blank)))


def load_fingerprints(transaction: Transaction, ids: Iterable[int] | None = None) -> Iterator[tuple[int, Packed]]:
    query = select(fingerprints.c.content, *PACKED).join(contents).order_by(fingerprints.c.content)
    query = query if ids is None else query.where(fingerprints.c.content.in_(listed(ids)))
    return ((content, Packed(*packed)) for content, *packed in transaction.execute(query))


def load_fingerprinted(transaction: Transaction, ids: Iterable[int]) -> dict[int, Fingerprinted]:
    known = load(transaction, ids)
    return {
        content: Fingerprinted(content, known[content].facts, packed)
        for content, packed in load_fingerprints(transaction, known)
    }


def load_thumbnail(transaction: Transaction, content: int) -> bytes | None:
    jpeg: bytes | None = transaction.scalar(select(thumbnails.c.jpeg).where(thumbnails.c.content == content))
    return jpeg


def note_orphans(transaction: Transaction, now: float) -> None:
    """Records which contents have no file left, and since when."""
    has_file = exists().where(files.c.content == contents.c.id)
    # A range, so that imported contents are not read.
    decoded = contents.c.sha256.is_not(None) & (contents.c.sha256 > "")
    transaction.execute(
        contents.update().where(decoded, contents.c.orphaned_at.is_not(None), has_file).values(orphaned_at=None)
    )
    transaction.execute(
        contents.update().where(decoded, contents.c.orphaned_at.is_(None), ~has_file).values(orphaned_at=now)
    )


def orphans(transaction: Transaction) -> set[int]:
    return set(
        transaction.scalars(select(contents.c.id).where(contents.c.sha256 > "", contents.c.orphaned_at.is_not(None)))
    )


def forget_orphans(transaction: Transaction, before: float) -> None:
    """Deletes contents that lost their last file before this time, unless they can be put back or were dismissed."""
    is_moved = exists().where(
        moves.c.content == contents.c.id, moves.c.state.in_([MoveState.MOVED, MoveState.RESTORING])
    )
    is_dismissed = contents.c.id.in_(select(dismissals.c.a).union(select(dismissals.c.b)))
    has_file = exists().where(files.c.content == contents.c.id)
    is_old = (contents.c.sha256 > "") & (contents.c.orphaned_at < before)
    transaction.execute(contents.delete().where(is_old, ~has_file, ~is_moved, ~is_dismissed))
