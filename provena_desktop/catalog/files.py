"""The names under which files lie."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, Select, Text, and_, bindparam, cast, func, select, true, union

from provena_desktop.catalog.database import Transaction, insert_many, listed
from provena_desktop.catalog.schema import contents, files, marks, matches
from provena_desktop.kinds import medium_known
from provena_desktop.model.files import IN_CLOUD, ROTTED, File, Folder, Sighting, Stamp, Status, is_managed
from provena_desktop.model.messages import from_stored, to_stored

_ON_DISK = files.c.folder.is_not(None)
_IN_CLOUD = files.c.problem.is_not_distinct_from(to_stored(IN_CLOUD))
_SCATTER = 2_654_435_761  # multiples of it are spread evenly over 32 bits
_NAME = files.c["id", "path", "folder", "size", "modified_ns", "identity", "links", "content", "problem"]


def sightings(transaction: Transaction) -> dict[bytes, tuple[int, Sighting]]:
    """Each path on disk, with its ID and as the last scan saw it."""
    columns = files.c["path", "id", "folder", "size", "modified_ns", "identity", "links"]
    rows = transaction.execute(select(*columns).where(_ON_DISK)).cursor.fetchall()  # plain tuples are twice as quick
    return {row[0]: (row[1], row[2:]) for row in rows}


def hashes(transaction: Transaction, above: int) -> dict[bytes, tuple[tuple[int, int, str], str]]:
    """By path, the size, time and identity that each sound file above a size had when it was hashed, and its hash."""
    query = select(*files.c["path", "size", "modified_ns", "identity"], contents.c.sha256).join_from(files, contents)
    query = query.where(_ON_DISK, files.c.size > above, files.c.problem.is_(None), contents.c.sha256.is_not(None))
    return {row[0]: (row[1:4], row[4]) for row in transaction.execute(query).cursor.fetchall()}


def paths_after(transaction: Transaction, file: int) -> set[bytes]:
    """The paths that were added later than this ID."""
    return set(transaction.scalars(select(files.c.path).where(files.c.id > file)))


def _columns(path: bytes, sighting: Sighting) -> dict[str, Any]:
    return dict(zip(("path", "folder", "size", "modified_ns", "identity", "links"), (path, *sighting), strict=True))


def add(transaction: Transaction, found: Iterable[tuple[bytes, Sighting]], content: int | None = None) -> None:
    """Replaces whatever was known under these paths, marks included."""
    if rows := [(bytearray(path), *sighting, content) for path, sighting in found]:  # `bytes` would bind more slowly
        into = "INSERT OR REPLACE INTO files (path, folder, size, modified_ns, identity, links, video)"
        insert_many(transaction, into, "(?, ?, ?, ?, ?, ?, ?)", *zip(*rows, strict=True))


def update(transaction: Transaction, found: Sequence[tuple[int, bytes, Sighting]]) -> None:
    """Stores new paths and stamps of unchanged files. They may have swapped names, so each first gives up its own."""
    if found:
        transaction.execute(files.update().where(files.c.id.in_(listed(row[0] for row in found))).values(folder=None))
        rows = [_columns(path, sighting) | {"file": file} for file, path, sighting in found]
        transaction.execute(files.update().prefix_with("OR REPLACE").where(files.c.id == bindparam("file")), rows)


def remove(transaction: Transaction, ids: Iterable[int]) -> None:
    """Their contents keep their size, by which they are known again if they come back."""
    is_leaving = files.c.id.in_(listed(ids))
    size = select(func.max(files.c.size)).where(files.c.content == contents.c.id).scalar_subquery()
    lacks_size = contents.c.id.in_(select(files.c.content).where(is_leaving)) & contents.c.size.is_(None)
    transaction.execute(contents.update().where(lacks_size).values(size=size))
    transaction.execute(files.delete().where(is_leaving))


def set_content(transaction: Transaction, file: int, content: int | None, problem: str | None = None) -> None:
    transaction.execute(
        files.update().where(files.c.id == file).values(content=content, problem=problem and to_stored(problem))
    )


def set_links(transaction: Transaction, file: int, stamp: Stamp) -> None:
    """Stores how many hard links a file has now, under each of its names."""
    transaction.execute(files.update().where(files.c.id.in_(with_links([file]))).values(links=stamp.links))


def note_rotted(transaction: Transaction, file: int) -> None:
    transaction.execute(files.update().where(files.c.id.in_(with_links([file]))).values(problem=to_stored(ROTTED)))


def in_cloud(transaction: Transaction) -> set[bytes]:
    """The paths that were placeholders at the last look."""
    return set(transaction.scalars(select(files.c.path).where(_IN_CLOUD)))


def note_in_cloud(transaction: Transaction, paths: Iterable[bytes], is_in_cloud: bool) -> None:
    """They keep their contents and marks. One that is known to be damaged stays so."""
    is_named = _ON_DISK & (files.c.path == bindparam("name"))
    is_due = files.c.problem.is_distinct_from(to_stored(ROTTED)) if is_in_cloud else _IN_CLOUD
    update = files.update().where(is_named, is_due).values(problem=to_stored(IN_CLOUD) if is_in_cloud else None)
    if rows := [{"name": path} for path in paths]:
        transaction.execute(update, rows)


def retry_all(transaction: Transaction) -> None:
    """Forgets why files could not be hashed."""
    transaction.execute(files.update().where(_ON_DISK, ~_IN_CLOUD, files.c.content.is_(None)).values(problem=None))


def find(transaction: Transaction, path: Path) -> int | None:
    return _find(transaction, _ON_DISK, bytes(path))


def find_imported(transaction: Transaction, name: str) -> int | None:
    return _find(transaction, ~_ON_DISK, os.fsencode(name))


def _find(transaction: Transaction, among: ColumnElement[bool], name: bytes) -> int | None:
    file: int | None = transaction.scalar(select(files.c.id).where(among, files.c.path == name))
    return file


def is_any_in(transaction: Transaction, folder: int) -> bool:
    return transaction.scalar(select(files.c.id).where(files.c.folder == folder).limit(1)) is not None


def sample_in(transaction: Transaction, folder: Path, most: int, is_scattered: bool) -> list[tuple[Path, Stamp]]:
    """Some of the files in a folder: from all over it, or the first, which is far quicker."""
    query = select(*files.c["path", "size", "modified_ns", "identity"]).where(_ON_DISK, files.c.size > 0)
    order = files.c.id * _SCATTER % (1 << 32) if is_scattered else files.c.path
    query = query.where(files.c.path > bytes(folder), lies_in(files.c.path, folder)).order_by(order).limit(most)
    return [(Path(os.fsdecode(path)), Stamp(*stamp)) for path, *stamp in transaction.execute(query)]


def load_names(transaction: Transaction, under: Path | None = None) -> dict[Path, tuple[File, str]]:
    """Each name on disk by itself, with the SHA-256 that a scan found, if any. Only its stamp and IDs are filled in."""
    query = select(*_NAME, contents.c.sha256).outerjoin(contents).where(_ON_DISK, lies_in(files.c.path, under))
    found = {}
    for id_, path, _, size, modified_ns, identity, links, content, problem, sha256 in transaction.execute(query):
        problem = problem and from_stored(problem) != IN_CLOUD
        file = File(id_, os.fsdecode(path), None if problem else content, Stamp(size, modified_ns, identity, links))
        found[file.path] = file, "" if problem else sha256 or ""
    return found


def lies_in(path: ColumnElement[bytes], folder: Path | None) -> ColumnElement[bool]:
    """Whether a stored path is a folder's, or below it. With no folder, any is."""
    if folder is None:
        return true()
    start = os.path.join(bytes(folder), b"")  # noqa: PTH118
    return (path == bytes(folder)) | ((path >= start) & (path < start[:-1] + bytes([start[-1] + 1])))


def count(transaction: Transaction) -> int:
    return transaction.scalar(select(func.count()).select_from(files)) or 0


def contents_to_review() -> Select[Any]:
    """Contents that have a match, several files or a mark."""
    repeated = select(files.c.content).group_by(files.c.content).having(func.count() > 1)
    marked = select(files.c.content).join(marks)
    return select(union(select(matches.c.a), select(matches.c.b), repeated, marked).subquery())


def load_all(transaction: Transaction, folders: Sequence[Folder]) -> list[File]:
    return load_where(transaction, folders, true())


def load_on_disk(transaction: Transaction, folders: Sequence[Folder]) -> list[File]:
    return load_where(transaction, folders, _ON_DISK)


def search_imported(transaction: Transaction, words: Sequence[str], most: int) -> tuple[list[File], int]:
    """The first imported contents whose names hold all these lower-case words, and how many there are in all."""
    name = func.lower(cast(files.c.path, Text))
    named = select(files.c.id).where(~_ON_DISK, *(func.instr(name, word) > 0 for word in words))
    count = transaction.scalar(select(func.count()).select_from(named.subquery())) or 0
    return load_where(transaction, (), files.c.id.in_(named.limit(most))) if count else [], count


def load_failed(transaction: Transaction, folders: Sequence[Folder]) -> list[File]:
    has_problem = files.c.problem.is_not(None) | contents.c.problem.is_not(None)
    return load_where(transaction, folders, _ON_DISK & has_problem & ~_IN_CLOUD)


def load_to_review(transaction: Transaction, folders: Sequence[Folder]) -> list[File]:
    return load_where(transaction, folders, files.c.content.in_(contents_to_review()) | marks.c.file.is_not(None), True)


def load_one(transaction: Transaction, folders: Sequence[Folder], file: int) -> File:
    """The file under this very name, whatever hard links it has."""
    return load_where(transaction, folders, files.c.id == file)[0]


def load_with_links(transaction: Transaction, folders: Sequence[Folder], ids: Iterable[int]) -> list[File]:
    return load_where(transaction, folders, files.c.id.in_(with_links(ids)))


def with_links(ids: Iterable[int]) -> Select[Any]:
    """These names, and the other names of the same files."""
    chosen, link = listed(ids), files.alias()
    is_same = and_(*(link.c[name] == files.c[name] for name in ("content", "identity", "size", "modified_ns")))
    links = select(link.c.id).join_from(files, link, is_same).where(files.c.id.in_(chosen), files.c.identity != "")
    return select(union(chosen, links).subquery())


def load_of_contents(transaction: Transaction, folders: Sequence[Folder], ids: Iterable[int]) -> list[File]:
    return load_where(transaction, folders, files.c.content.in_(listed(ids)))


def load_where(
    transaction: Transaction, folders: Sequence[Folder], wanted: ColumnElement[bool], heed_minimum: bool = False
) -> list[File]:
    """The wanted files. Hard links come as one file, under the name that is marked, or else the first."""
    length = func.coalesce(contents.c.seconds, func.json_extract(contents.c.facts, "$.seconds"))
    query = select(*_NAME, contents.c.method, length, contents.c.problem, marks.c.file).select_from(files)
    query = query.outerjoin(contents).outerjoin(marks).where(wanted).order_by(files.c.path, files.c.id)
    by_id = {folder.id: folder for folder in folders}
    protected = tuple(os.path.join(folder.path, "") for folder in folders if folder.protected)  # noqa: PTH118
    found: dict[object, File] = {}
    for id_, path, folder_id, size, modified_ns, identity, links, content, *more in transaction.execute(query):
        problem, method, seconds, content_problem, marked = more
        name, folder, problem = os.fsdecode(path), by_id.get(folder_id), problem or content_problem
        problem = problem and from_stored(problem)
        if seconds is None and method is None and content and not problem:
            seconds = 0.0  # for all that is known yet
        is_short = heed_minimum and folder and seconds is not None and seconds < folder.minimum_seconds
        if is_short and not medium_known(method, name).is_timeless:
            continue
        is_protected = folder is not None and (folder.protected or name.startswith(protected) or is_managed(name))
        status = _status(folder, problem, is_decoded=method is not None)
        file = File(id_, name, content, Stamp(size, modified_ns, identity, links), status, problem, is_protected)
        if problem == ROTTED:
            file = replace(file, content=None, rotted_from=content)
        key = (identity, size, modified_ns) if identity else id_
        if earlier := found.get(key):
            file = file.joined(earlier) if marked else earlier.joined(file)
        found[key] = file
    return list(found.values())


def _status(folder: Folder | None, problem: str | None, is_decoded: bool) -> Status:
    if folder is None:
        return Status.IMPORTED
    if not folder.online or problem == IN_CLOUD:
        return Status.OFFLINE
    return Status.FAILED if problem else Status.OK if is_decoded else Status.PENDING
