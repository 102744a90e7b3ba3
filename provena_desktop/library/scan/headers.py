"""The part of a scan that lists what each file's headers say. It decodes nothing."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from provena_desktop.catalog import evidence, files
from provena_desktop.files.identity import is_unchanged
from provena_desktop.jobs.job import Stage
from provena_desktop.jobs.workers import Task, Workers
from provena_desktop.kinds import steps
from provena_desktop.library.library import Library
from provena_desktop.model.errors import Refusal, Unreadable
from provena_desktop.model.files import File
from provena_desktop.model.parts import Parts

_AT_ONCE = 20  # files in one task and one transaction; more would leave a core idle in a small folder


def read_headers(library: Library, workers: Workers) -> None:
    def store(some: Sequence[File], found: Sequence[Parts]) -> None:
        listed = zip(some, found, strict=True)
        current = {file.content or 0: parts for file, parts in listed if is_unchanged(file.path, file.stamp)}
        with library.database.write() as transaction:
            evidence.store_parts(transaction, current)

    def give_up(some: Sequence[File], _: Refusal) -> None:
        store(some, [Parts()] * len(some))  # no drop rests on headers: it reads the file again, and says what fails

    def task_for(some: Sequence[File]) -> Task:
        work = partial(_list, [(file.path, methods[file.content or 0]) for file in some])
        return Task(work, partial(store, some), partial(give_up, some))

    followed = library.folders()
    with library.database.read() as transaction:
        methods = evidence.without_parts(transaction)
        unlisted = files.load_of_contents(transaction, followed, methods)
    waiting = list({file.content: file for file in unlisted if file.content and file.is_at_hand}.values())
    lots = (waiting[first : first + _AT_ONCE] for first in range(0, len(waiting), _AT_ONCE))
    workers.run(list(map(task_for, lots)), Stage.LISTING)


def _list(some: Sequence[tuple[Path, int]]) -> list[Parts]:
    found = []
    for path, method in some:
        try:
            found.append(steps.list_parts(path, False, method))
        except Unreadable:
            found.append(Parts())
    return found
