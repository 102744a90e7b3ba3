"""The files that a scan has yet to read in full, and the little that its first stages know of them."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import starmap
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, case, exists, false, func, or_, select

from provena_desktop.catalog import settings
from provena_desktop.catalog.database import Transaction, listed
from provena_desktop.catalog.schema import contents, files, glimpses, soundtracks
from provena_desktop.kinds.medium import METHODS_EACH
from provena_desktop.model.content import Glimpse
from provena_desktop.model.files import Stamp
from provena_desktop.model.messages import from_stored
from provena_desktop.model.stages import Covered, Reached, ScanStage

_ON_DISK = files.c.folder.is_not(None)
_IS_GLIMPSED = or_(
    files.c.id.in_(select(glimpses.c.file)),
    files.c.content.in_(select(files.c.content).join(glimpses).correlate(None)),
)


class Unread(NamedTuple):
    """A file that is still to be hashed, or whose content is still to be decoded."""

    id: int
    name: bytes
    folder: int
    size: int
    modified_ns: int
    identity: str
    links: int
    content: int | None
    peek: int | None
    problem: str | None
    link_ids: tuple[int, ...] = ()
    """Its other names in the library."""

    @property
    def ids(self) -> tuple[int, ...]:
        return self.id, *self.link_ids

    @property
    def stamp(self) -> Stamp:
        return Stamp(self.size, self.modified_ns, self.identity, self.links)

    @property
    def path(self) -> Path:
        return Path(os.fsdecode(self.name))


def unread(transaction: Transaction, folders: Iterable[int], methods: Collection[int], rate: float) -> list[Unread]:
    is_stale = or_(contents.c.method.is_(None), contents.c.method.not_in(methods), contents.c.rate != rate)
    return _load(transaction, files.c.folder.in_(listed(folders)) & is_stale)


def unheard(transaction: Transaction, folders: Iterable[int], method: int) -> list[Unread]:
    """The files of the videos that have sound, and no soundtrack of this method."""
    is_heard = exists().where(soundtracks.c.content == contents.c.id, soundtracks.c.method == method)
    has_sound = (contents.c.method < METHODS_EACH) & contents.c.facts["audible"].as_boolean()
    return _load(transaction, files.c.folder.in_(listed(folders)) & files.c.problem.is_(None) & has_sound & ~is_heard)


def rivals(transaction: Transaction, sizes: Iterable[int], online: Iterable[int]) -> list[Unread]:
    """The files of these sizes that are hashed already, or cannot be reached."""
    is_settled = files.c.content.is_not(None) | files.c.folder.not_in(listed(online))
    return _load(transaction, is_settled & files.c.size.in_(listed(sizes)))


def orphans_sizes(transaction: Transaction) -> set[int]:
    """The sizes of the contents that have no file, and may come back."""
    is_orphan = (contents.c.sha256 > "") & contents.c.orphaned_at.is_not(None)
    return set(transaction.scalars(select(contents.c.size).where(is_orphan)))


def _load(transaction: Transaction, wanted: ColumnElement[bool]) -> list[Unread]:
    columns = files.c["id", "path", "folder", "size", "modified_ns", "identity", "links", "content", "peek", "problem"]
    query = select(*columns).outerjoin(contents).where(_ON_DISK, wanted)
    rows = sorted(transaction.execute(query).cursor.fetchall())  # by ID, which is the order of the walk
    found: dict[object, Unread] = {}
    for file in starmap(Unread, rows):
        key = (*file.stamp, file.content, file.problem) if file.links > 1 and file.identity else file.id
        if first := found.get(key):
            found[key] = first._replace(link_ids=(*first.link_ids, file.id))
        else:
            found[key] = file._replace(problem=from_stored(file.problem)) if file.problem else file
    return list(found.values())


def store_peeks(transaction: Transaction, peeked: Sequence[tuple[Unread, int]]) -> None:
    if rows := [(peek, id_) for file, peek in peeked for id_ in file.ids]:
        transaction.exec_driver_sql("UPDATE files SET peek = ? WHERE id = ?", rows)


def store_contents(transaction: Transaction, hashed: Sequence[Unread]) -> None:
    if rows := [(file.content, id_) for file in hashed for id_ in file.ids]:
        transaction.exec_driver_sql("UPDATE files SET video = ?, problem = NULL WHERE id = ?", rows)


def store_glimpse(transaction: Transaction, file: Unread, glimpse: Glimpse) -> None:
    present = transaction.scalars(select(files.c.id).where(files.c.id.in_(file.ids)))
    if rows := [{"file": id_, "hashes": glimpse.hashes, "tokens": glimpse.tokens} for id_ in present]:
        transaction.execute(glimpses.insert().prefix_with("OR REPLACE"), rows)


def load_glimpses(transaction: Transaction) -> dict[int, Glimpse]:
    """By file ID."""
    return {file: Glimpse(hashes, tokens) for file, hashes, tokens in transaction.execute(select(glimpses))}


def forget_glimpses(transaction: Transaction, ids: Iterable[int]) -> None:
    holders = select(files.c.id).where(files.c.content.in_(listed(ids)))
    transaction.execute(glimpses.delete().where(glimpses.c.file.in_(holders)))


def note_ended(transaction: Transaction, stage: ScanStage, folders: Iterable[int], last_file: int) -> None:
    """Records that a stage has dealt with every file of these folders, up to this ID."""
    known = settings.get(transaction, f"{stage}_up_to", {})
    settings.put(transaction, f"{stage}_up_to", known | {str(folder): last_file for folder in folders})


def reached(transaction: Transaction) -> Iterator[tuple[int, Reached]]:
    """Each file that has not been read in full, by ID."""
    query = select(files.c.id, _IS_GLIMPSED).outerjoin(contents).where(contents.c.method.is_(None))
    return (
        (file, Reached.QUICK if is_glimpsed else Reached.LISTED) for file, is_glimpsed in transaction.execute(query)
    )


def covered(transaction: Transaction) -> dict[ScanStage, Covered]:
    """How far each stage has come. A file that cannot be read counts as dealt with."""
    is_unread = contents.c.method.is_(None) & files.c.problem.is_(None)
    is_left = {
        ScanStage.EXACT: is_unread & _is_later(settings.get(transaction, "exact_up_to", {})),
        ScanStage.QUICK: is_unread & _is_later(settings.get(transaction, "quick_up_to", {})),
        ScanStage.FULL: is_unread,
    }
    is_untouched = {
        ScanStage.EXACT: files.c.content.is_(None),
        ScanStage.QUICK: _IS_GLIMPSED.is_not(True),
        ScanStage.FULL: is_unread,
    }
    sums: list[Any] = [func.total(files.c.size)]
    for stage, left in is_left.items():
        sums += func.count().filter(left), func.total(files.c.size).filter(left & is_untouched[stage])
    size, *rest = transaction.execute(select(*sums).select_from(files.outerjoin(contents)).where(_ON_DISK)).one()
    return {
        stage: Covered(count, 1 - bytes_left / (size or 1))
        for stage, count, bytes_left in zip(ScanStage, rest[::2], rest[1::2], strict=True)
    }


def _is_later(last_files: Mapping[str, int]) -> ColumnElement[bool]:
    """Whether a file came after the last one that a stage has dealt with in its folder."""
    by_folder = {int(folder): last for folder, last in last_files.items()}
    return files.c.id > case(by_folder, value=files.c.folder, else_=0) if by_folder else ~false()
