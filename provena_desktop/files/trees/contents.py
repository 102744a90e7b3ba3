"""Telling which of many entries hold the same: by size, then by a peek, then by SHA-256."""

import hashlib
import os
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import NamedTuple

from provena_desktop.files.identity import BLOCK, LARGE, peek_of
from provena_desktop.files.trees.entries import Entry, EntryKind
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.messages import Message, text_of
from provena_desktop.system.status import check_reach

CHANGED = Message("it changed while it was being read")

# Bytes up to which a file is hashed without a peek. More reads files in vain, and fewer opens more of them twice.
_SMALL = 16 << 10
# Files between two reports, while they are small.
_LOT = 256
# A pipe must not make it wait, and a link must not lead it elsewhere, if one has just taken a file's name.
_READING = os.O_RDONLY | sum(getattr(os, flag, 0) for flag in ("O_NONBLOCK", "O_NOFOLLOW", "O_BINARY"))


class Identified(NamedTuple):
    """What entries hold, by their paths."""

    keys: dict[str, Hashable]
    """Equal for files with the same bytes, and for links with the same text. An entry without one equals no other."""
    problems: dict[str, str]
    """Why an entry could not be read."""


def identify(
    entries: Sequence[Entry],
    job: Job,
    stored: Callable[[Entry], str | None] | None = None,
    against: Collection[str] | None = None,
) -> Identified:
    """Reads as much as it takes. `stored` may know a large file's SHA-256; without it, all comes from the disk itself.

    With `against`, only likenesses between those paths and the others are sought, and every file is at least opened.
    """
    found = Identified({}, {})
    files = []
    for entry in entries:
        if entry.kind is EntryKind.FILE:
            files.append(entry)
        elif entry.kind is EntryKind.LINK:
            found.keys[entry.path] = EntryKind.LINK, entry.text
        elif entry.kind is EntryKind.UNREADABLE:
            found.problems[entry.path] = entry.text
    is_afresh = stored is None
    sizes = Counter(entry.size for entry in files)
    contested = [entry for entry in files if sizes[entry.size] > 1 or against is not None]
    peeks: dict[Entry, Hashable] = {}
    for done, entry in enumerate(contested):
        if not done % _LOT:
            job.report(Stage.LISTING, done, len(contested))
        try:
            if entry.size <= _SMALL:
                found.keys[entry.path] = sha256_of_entry(entry, is_afresh)
            else:
                peeks[entry] = entry.size, peek_of(os.fsencode(entry.path), entry.size)
        except Unreadable as problem:
            found.problems[entry.path] = text_of(problem)
    unknown = []
    for entry in _rivals(peeks, against):
        if stored and entry.size > LARGE and (sha256 := stored(entry)):
            found.keys[entry.path] = peeks[entry], sha256
        else:
            unknown.append(entry)
    for entry, outcome in _hash_all(unknown, job, is_afresh).items():
        if isinstance(outcome, Unreadable):
            found.problems[entry.path] = text_of(outcome)
        else:
            found.keys[entry.path] = peeks[entry], outcome
    return found


def _rivals(signs: dict[Entry, Hashable], against: Collection[str] | None) -> list[Entry]:
    """Those whose sign another has too."""
    if against is None:
        counts = Counter(signs.values())
        return [entry for entry, sign in signs.items() if counts[sign] > 1]
    sides = {(sign, entry.path in against) for entry, sign in signs.items()}
    return [entry for entry, sign in signs.items() if (sign, True) in sides and (sign, False) in sides]


def _hash_all(files: Sequence[Entry], job: Job, is_afresh: bool) -> dict[Entry, str | Unreadable]:
    """Each drive has one reader, so that two drives are read at once and none has to seek between files."""
    by_drive: dict[int, list[Entry]] = {}
    for entry in files:
        by_drive.setdefault(entry.device, []).append(entry)
    found: dict[Entry, str | Unreadable] = {}
    read, total = dict.fromkeys(by_drive, 0), sum(entry.size for entry in files)
    stop = Job()

    def hash_drive(drive: int) -> None:
        def count(length: int) -> None:
            read[drive] += length
            job.check()
            stop.check()

        for entry in by_drive[drive]:
            try:
                found[entry] = sha256_of_entry(entry, is_afresh, count)
            except Unreadable as problem:
                found[entry] = problem

    pool = ThreadPoolExecutor(max(len(by_drive), 1))
    try:
        readers = [pool.submit(hash_drive, drive) for drive in by_drive]
        while wait(readers, 0.1).not_done:
            job.report(Stage.HASHING, len(found), len(files), sum(read.values()) / total, size=total)
        for reader in readers:
            reader.result()
    finally:
        stop.cancel()
        pool.shutdown(wait=False)  # a share that hangs must not keep a cancelled job
    return found


def sha256_of_entry(entry: Entry, is_afresh: bool = True, on_block: Callable[[int], None] | None = None) -> str:
    """Raises `Unreadable`, also if the file is no longer as it was listed."""
    digest = hashlib.sha256()
    try:
        for block in read_blocks(entry, is_afresh):
            digest.update(block)
            if on_block:
                on_block(len(block))
    except OSError as error:
        raise Unreadable(str(error.strerror)) from error
    return digest.hexdigest()


def read_blocks(entry: Entry, is_afresh: bool = True) -> Iterator[bytes]:
    """A file's bytes, with `is_afresh` from the disk and not the system's cache. Raises `OSError` or `Unreadable`."""
    check_reach(entry.path)
    file = os.open(entry.path, _READING)
    try:
        if is_afresh and hasattr(os, "posix_fadvise"):
            with suppress(OSError):
                os.posix_fadvise(file, 0, 0, os.POSIX_FADV_DONTNEED)
        left = entry.size
        while left > 0 and (block := os.read(file, min(left + 1, BLOCK))):
            left -= len(block)
            yield block
        now = os.fstat(file)
        if left or (now.st_size, now.st_mtime_ns) != (entry.size, entry.modified_ns):
            raise Unreadable(CHANGED)
    finally:
        os.close(file)
