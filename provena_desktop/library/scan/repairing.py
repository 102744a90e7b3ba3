"""Taking a fingerprint again when the stored one is damaged."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from provena_desktop.catalog import contents, files, sounds
from provena_desktop.files.identity import is_unchanged
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.jobs.workers import Workers, count_cores
from provena_desktop.kinds import METHODS, medium_of, steps
from provena_desktop.library.library import Library
from provena_desktop.model.content import Packed
from provena_desktop.model.errors import DamagedFingerprint, Unreadable

_Result = TypeVar("_Result")
_log = logging.getLogger(__name__)


def with_repair(library: Library, job: Job, work: Callable[[], _Result]) -> _Result:
    """Runs `work`. If it meets a damaged fingerprint, repairs all that are damaged, and runs it once more."""
    try:
        return work()
    except DamagedFingerprint:
        with library.database.read() as transaction:
            damaged = [
                content for content, packed in contents.load_fingerprints(transaction) if _is_damaged(job, packed)
            ]
            damaged_soundtracks = [
                content
                for content in sounds.all_soundtracks(transaction)
                if any(_is_damaged(job, each.packed) for each in sounds.load(transaction, [content]).values())
            ]
    with library.database.write() as transaction:
        sounds.forget_soundtracks(transaction, damaged_soundtracks)  # a scan takes them again
    with Workers(1, job) as workers:
        for done, content in enumerate(damaged):
            job.report(Stage.READING, done, len(damaged))
            _log.warning("The fingerprint of content %d is damaged, and is taken again.", content)
            _repair(library, workers, content)
    return work()


def _is_damaged(job: Job, packed: Packed) -> bool:
    job.check()
    try:
        medium_of(packed).check(packed)
    except DamagedFingerprint:
        return True
    return False


def _repair(library: Library, workers: Workers, content: int) -> None:
    """Takes a content's fingerprint again, or leaves that to a later scan if no file is at hand.

    The same method gives the same fingerprint, so the matches stay.
    """
    followed, settings, packed = library.folders(), library.settings(), None
    with library.database.read() as transaction:
        is_current = contents.is_decoded(transaction, content, METHODS, settings.rate)
        method = contents.load(transaction, [content])[content].method
        holders = files.load_of_contents(transaction, followed, [content])
    for file in holders:
        if packed is None and file.content and file.is_at_hand and is_unchanged(file.path, file.stamp):
            with suppress(Unreadable):
                reading = workers.call(partial(steps.fingerprint_file, file.path, settings, count_cores(), method))
                packed = reading.fingerprint
    with library.database.write() as transaction:
        if packed is None:
            contents.forget_fingerprint(transaction, content)
        elif is_current:
            contents.replace_fingerprint(transaction, content, packed)
        else:
            contents.store_readings(transaction, settings.rate, {content: reading})
