"""Fingerprinting the soundtracks of the videos in folders whose media include recordings."""

import errno
import logging
import os
from collections.abc import Callable
from functools import partial

from provena_desktop.catalog import backlog as stored
from provena_desktop.catalog import contents
from provena_desktop.catalog.backlog import Unread
from provena_desktop.catalog.matching import sounds
from provena_desktop.files.identity import is_unchanged
from provena_desktop.jobs.drive_queue import DriveQueue
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.jobs.workers import Task, Workers
from provena_desktop.kinds import steps
from provena_desktop.kinds.sound import SOUND
from provena_desktop.library.scan.backlog import Backlog
from provena_desktop.model.content import Reading
from provena_desktop.model.errors import Fault, Refusal
from provena_desktop.model.files import IN_CLOUD
from provena_desktop.model.messages import text_of

_log = logging.getLogger(__name__)


def take_soundtracks(backlog: Backlog, workers: Workers, job: Job, gives_way: Callable[[], bool]) -> None:
    """Takes those that are missing, and forgets those that no folder asks for. It stops early once `gives_way`."""
    database, done = backlog.library.database, []
    wanted = {folder.id for folder in backlog.library.folders() if SOUND.name in folder.media}
    with database.read() as transaction:
        unwanted = sounds.soundtracks_outside(transaction, wanted)
        unheard = stored.unheard(transaction, wanted & backlog.online, SOUND.method) if wanted else []
    if unwanted:
        with database.write() as transaction:
            sounds.forget_soundtracks(transaction, unwanted)

    def store(file: Unread, reading: Reading | None) -> None:
        done.append(file)
        if file.content and is_unchanged(file.path, file.stamp):
            with database.write() as transaction:
                if contents.load(transaction, [file.content]):
                    sounds.store_soundtrack(transaction, file.content, SOUND.method, reading)

    def fail(file: Unread, problem: Refusal) -> None:
        if isinstance(problem, Fault):
            backlog.faults[file.id] = str(file.path), text_of(problem)
        else:
            _log.warning("The sound of %r cannot be read: %s", str(file.path), problem)
            if text_of(problem) not in (IN_CLOUD, os.strerror(errno.EACCES)):  # these pass, so the next scan tries
                store(file, None)

    def task_for(file: Unread) -> Task:
        work = partial(steps.fingerprint_file, file.path, backlog.settings, 1, SOUND.method)
        return Task(work, partial(store, file), partial(fail, file), is_background=True)

    queue, waiting = DriveQueue(task_for), backlog.in_reading_order({file.content: file for file in unheard}.values())
    for file in waiting:
        drive = backlog.drive_of(file)
        queue.add(drive, file, drive.is_slow)
    while queue:
        while workers.has_room and (task := queue.next_task()):
            workers.submit(task)
        job.report(Stage.LISTENING, len(done), len(waiting))
        workers.collect()
        if gives_way():
            queue.clear()
