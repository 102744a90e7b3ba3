"""Everything that some files hold, and where they lie, lined up side by side."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from provena_desktop.files.identity import stamp_of
from provena_desktop.files.surroundings import Lookout
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.jobs.workers import Workers
from provena_desktop.kinds import steps
from provena_desktop.library.library import Library, real_path
from provena_desktop.model.errors import Refusal, Unreadable
from provena_desktop.model.files import File
from provena_desktop.model.messages import Message, listed
from provena_desktop.model.parts import Parts
from provena_desktop.model.surroundings import Surroundings

FOLDER, SIZE = Message("folder"), Message("size")


class Row(NamedTuple):
    """One part, as each of the files has it."""

    name: str
    values: tuple[str, ...]
    """Empty for a file that lacks it."""


class Details(NamedTuple):
    """A table with a column for each file."""

    files: Sequence[File]
    rows: Sequence[Row]


def describe_paths(library: Library, job: Job, names: Iterable[str]) -> Details:
    """Reads each file as it is now, whether or not it is in the library."""
    files, columns, lookout = [], [], Lookout()
    with Workers(1, job) as workers:
        for path in map(real_path, names):
            job.report(Stage.READING, name=str(path))
            if (stamp := stamp_of(path)) is None:
                raise Refusal("{0} does not exist, or is not a file.", path)
            try:
                parts = workers.call(partial(steps.list_parts, path, True))
            except Unreadable as error:
                raise Refusal("{0} cannot be read: {1}.", path, error) from error
            files.append(file := File(0, str(path), None, stamp))
            columns.append(list(_entries(file, parts, lookout.around(path))))
    return Details(files, _lined_up(columns))


def _entries(file: File, parts: Parts, around: Surroundings) -> Iterator[tuple[str, str]]:
    yield FOLDER, str(file.path.parent)
    yield SIZE, str(file.stamp.size)
    yield from ((part.name, part.value or Message("present")) for part in parts.parts)
    yield from ((Message("companions"), companion.path.name) for companion in around.companions)
    places = around.fleeting, around.needed_by, Message("it is an editor's proxy") if around.is_proxy else ""
    yield from ((Message("lies in"), place) for place in places if place)


def _lined_up(columns: Sequence[Sequence[tuple[str, str]]]) -> list[Row]:
    values: dict[str, list[list[str]]] = defaultdict(lambda: [[] for _ in columns])
    for place, column in enumerate(columns):
        for name, value in column:
            values[name][place].append(value)
    return [Row(name, tuple(listed(cell) if cell else "" for cell in cells)) for name, cells in values.items()]
