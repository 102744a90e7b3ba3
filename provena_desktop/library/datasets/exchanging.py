"""Exporting a library's fingerprints, and importing other people's."""

import hmac
import zlib
from itertools import compress, groupby
from pathlib import Path
from typing import Any, NamedTuple

from provena_desktop.catalog import imported
from provena_desktop.catalog.imported import Incoming
from provena_desktop.exchange.fingerprint_folder import FolderWriter, Videos, list_shards, read_names, read_videos
from provena_desktop.exchange.places import Place
from provena_desktop.exchange.shards import Entry, read_shard
from provena_desktop.jobs.ahead import map_ahead
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.library.library import Library
from provena_desktop.library.scan.scanning import match_new_contents
from provena_desktop.model.errors import Refusal


class Exported(NamedTuple):
    """How many fingerprints an export wrote, and how many the folder already had."""

    written: int
    already_there: int


class Imported(NamedTuple):
    """The counts of an import: fingerprints added and already known, and the new matches."""

    added: int
    already_there: int
    unnamed: int
    """Contents that the private table leaves out."""
    matches: int


def export_fingerprints(library: Library, job: Job, send: Path | str, private: Path | str | None = None) -> Exported:
    """Writes fingerprints to `send` and names to `private`. It adds only what is missing, so an export resumes."""
    secret, total = library.secret(), library.count_files()
    written, used = 0, set[str]()
    with (
        FolderWriter(Place.of(send), Place.of(private) if private else None) as folder,
        library.database.read() as transaction,
    ):
        for _, identical in groupby(imported.outgoing(transaction), lambda file: (file.sha256, file.public_id)):
            for ordinal, file in enumerate(identical):
                job.report(Stage.EXPORTING, len(used), total)
                id_ = file.public_id.rpartition(" ")[0] if file.public_id else _own_id(secret, file.sha256, ordinal)
                if id_ in used and file.public_id:  # imported IDs can collide
                    id_ = file.public_id.replace(" ", "-")
                written += folder.add(Entry(id_, file.seconds, file.packed), file.name)
                used.add(id_)
    if not used and library.count_files():
        raise Refusal("The library {0} holds no fingerprints of videos, and only those are exported.", library.path)
    if not used:
        raise Refusal("The library {0} holds no fingerprints yet. Scan a folder first.", library.path)
    return Exported(written, len(used) - written)


def _own_id(secret: bytes, sha256: str | None, ordinal: int) -> str:
    """A file's ID in an export: random to anyone else, and the same in each export of one library."""
    return "v" + hmac.digest(secret, f"{sha256} {ordinal}".encode(), "sha256")[:10].hex()


def import_fingerprints(
    library: Library, job: Job, send: Path | str, private: Path | str | None = None, scheduler: str | None = None
) -> Imported:
    """Adds a folder's fingerprints, and matches them.

    It checks every shard before it adds any. Then it commits as it goes, so an import that was stopped resumes.
    """
    shards, names = list_shards(Place.of(send)), read_names(Place.of(private)) if private else {}
    total = 0
    for place, count in enumerate(map_ahead(lambda shard: len(read_shard(shard).ids), shards, 2)):
        job.report(Stage.CHECKING, place, len(shards), name=str(shards[place]))
        total += count
    own_ids, added, done, unnamed = _own_ids(library), 0, 0, 0
    for shard, videos in zip(shards, map_ahead(read_videos, shards), strict=True):
        job.report(Stage.IMPORTING, done, total, name=str(shard))
        added += _add(library, videos, own_ids, names)
        done += len(videos.ids)
        unnamed += sum(id_ not in names for id_ in videos.ids) if private else 0
    del names, videos
    return Imported(added, total - added, unnamed, match_new_contents(library, job, scheduler))


def _own_ids(library: Library) -> set[str]:
    """The IDs that this library's files are exported under. An import skips them, or they would be there twice."""
    with library.database.read() as transaction:
        counts = imported.count_files_by_sha256(transaction)
    secret = library.secret()
    return {_own_id(secret, sha256, ordinal) for sha256, count in counts.items() for ordinal in range(count)}


def _add(library: Library, videos: Videos, own_ids: set[str], names: dict[str, str]) -> int:
    ids = videos.ids
    # Short random IDs do collide among a million clips, so the hashes are part of what makes a content the same.
    keys = [f"{id_} {checksum:x}" for id_, checksum in zip(ids, map(zlib.crc32, videos.hashes), strict=True)]
    with library.database.write() as transaction:
        known = imported.known(transaction, keys)
        is_new = [key not in known and id_ not in own_ids for key, id_ in zip(keys, ids, strict=True)]
        every: list[list[Any]] = [keys, list(map(names.get, ids, ids)), *videos[1:]]
        imported.add(transaction, Incoming._make(list(compress(column, is_new)) for column in every))
        named = {known[key]: names[id_] for key, id_ in zip(keys, ids, strict=True) if key in known and id_ in names}
        imported.rename(transaction, named)
    return sum(is_new)
