"""The sounds to be matched, which are recordings and videos' soundtracks, and their place in the index of sounds."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import exists, select

from provena_desktop.catalog import contents as content_queries
from provena_desktop.catalog.database import Transaction, listed
from provena_desktop.catalog.matches import IS_OF_SOUND
from provena_desktop.catalog.schema import contents, files, matches, sound_candidates, sounds, soundtracks
from provena_desktop.model.content import Fingerprinted, Packed, Reading

_SOUNDTRACK = soundtracks.c["times", "hashes", "quality", "features", "method"]


class Sound(NamedTuple):
    """A content in the index of sounds."""

    content: int
    seconds: float
    sha256: str
    is_soundtrack: bool


def store_soundtrack(transaction: Transaction, content: int, method: int, reading: Reading | None) -> None:
    """`reading` is None if the video's sound cannot be read."""
    forget_soundtracks(transaction, [content])
    row: dict[str, object] = {"content": content, "method": method}
    if reading:
        row |= reading.fingerprint._asdict() | {"facts": content_queries.stored_facts(reading.facts)}
        transaction.execute(sounds.insert(), {"content": content})
    transaction.execute(soundtracks.insert(), row)


def forget_soundtracks(transaction: Transaction, ids: Iterable[int]) -> None:
    """Deletes these videos' soundtracks, and all that they match by them."""
    held = select(soundtracks.c.content).where(soundtracks.c.content.in_(listed(ids)))
    if chosen := list(transaction.scalars(held)):
        for table in soundtracks, sounds:
            transaction.execute(table.delete().where(table.c.content.in_(listed(chosen))))
        pairs = sound_candidates.c.query.in_(listed(chosen)) | sound_candidates.c.target.in_(listed(chosen))
        transaction.execute(sound_candidates.delete().where(pairs))
        is_theirs = matches.c.a.in_(listed(chosen)) | matches.c.b.in_(listed(chosen))
        transaction.execute(matches.delete().where(is_theirs, IS_OF_SOUND))


def soundtracks_outside(transaction: Transaction, folders: Iterable[int]) -> list[int]:
    """The videos with a soundtrack that have files, but none in these folders."""
    its_files = exists().where(files.c.content == soundtracks.c.content)
    is_outside = its_files & ~its_files.where(files.c.folder.in_(listed(folders)))
    return list(transaction.scalars(select(soundtracks.c.content).where(is_outside)))


def all_soundtracks(transaction: Transaction) -> list[int]:
    return list(transaction.scalars(select(soundtracks.c.content)))


def load(transaction: Transaction, ids: Iterable[int]) -> dict[int, Fingerprinted]:
    """The sound of those of these contents that have one stored: a recording's fingerprint, or a video's soundtrack."""
    known = set(transaction.scalars(select(sounds.c.content).where(sounds.c.content.in_(listed(ids)))))
    query = select(*soundtracks.c["content", "facts"], *_SOUNDTRACK).where(soundtracks.c.content.in_(listed(known)))
    found = {
        content: Fingerprinted(content, content_queries.facts_from(facts), Packed(*packed))
        for content, facts, *packed in transaction.execute(query)
    }
    return found | content_queries.load_fingerprinted(transaction, known - found.keys())


def unindexed(transaction: Transaction) -> list[tuple[int, float]]:
    """Each sound that is not yet in the index, with its length."""
    query = select(contents.c.id, contents.c.seconds).join(sounds).where(sounds.c.serial.is_(None))
    return list(transaction.execute(query.order_by(sounds.c.content)).cursor.fetchall())


def set_serials(transaction: Transaction, serials: Iterable[tuple[int, int]]) -> None:
    """Each serial comes with its content."""
    transaction.exec_driver_sql("UPDATE sounds SET serial = ? WHERE video = ?", list(serials))


def by_serial(transaction: Transaction, serials: Iterable[int]) -> dict[int, Sound]:
    """Those that a content still has, in rising order."""
    is_soundtrack = exists().where(soundtracks.c.content == sounds.c.content)
    query = select(sounds.c.serial, *contents.c["id", "seconds", "sha256"], is_soundtrack).join_from(sounds, contents)
    rows = transaction.execute(query.where(sounds.c.serial.in_(listed(serials))).order_by(sounds.c.serial))
    return {serial: Sound(*sound) for serial, *sound in rows}


def add_candidates(transaction: Transaction, found: Iterable[tuple[int, int, int]]) -> None:
    """Each is a video, the sound to compare its soundtrack with, and their votes."""
    if rows := list(found):
        transaction.exec_driver_sql("INSERT OR IGNORE INTO sound_candidates VALUES (?, ?, ?)", rows)


def waiting_videos(transaction: Transaction) -> list[int]:
    """Those whose soundtracks have candidates."""
    return list(transaction.scalars(select(sound_candidates.c.query).distinct().order_by(sound_candidates.c.query)))


def load_candidates(transaction: Transaction, video: int) -> dict[bool, list[int]]:
    """A video's candidates, by whether they are soundtracks. Those with the most votes come first."""
    is_soundtrack = exists().where(soundtracks.c.content == sound_candidates.c.target)
    query = select(contents.c.id, is_soundtrack).join_from(
        sound_candidates, contents, sound_candidates.c.target == contents.c.id
    )
    order = contents.c.orphaned_at.is_not(None), -sound_candidates.c.votes, contents.c.sha256
    found = defaultdict(list)
    for target, kind in transaction.execute(query.where(sound_candidates.c.query == video).order_by(*order)):
        found[kind].append(target)
    return found


def take_candidates(transaction: Transaction, video: int) -> set[int]:
    """Removes a video's candidates, and returns them."""
    is_its = sound_candidates.c.query == video
    taken = set(transaction.scalars(select(sound_candidates.c.target).where(is_its)))
    transaction.execute(sound_candidates.delete().where(is_its))
    return taken
