"""Everything that some files hold, and where they lie, lined up side by side."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from provena_desktop.catalog.evidence import load_parts
from provena_desktop.files.identity import stamp_of
from provena_desktop.files.surroundings import Lookout
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.jobs.workers import Workers
from provena_desktop.kinds import steps
from provena_desktop.library.library import Library, real_path
from provena_desktop.library.projects.using import known_uses
from provena_desktop.library.review.detail_entries import PICTURE, Entry, Source, Subject, entries_of
from provena_desktop.library.review.explaining import examine
from provena_desktop.model.errors import Refusal, Unreadable
from provena_desktop.model.files import File
from provena_desktop.model.groups import Group, Lane
from provena_desktop.model.match import Kind
from provena_desktop.model.messages import listed
from provena_desktop.model.places.names import surroundings_by_name
from provena_desktop.model.places.surroundings import Surroundings


class Row(NamedTuple):
    """One part, as each of the files has it."""

    name: str
    values: tuple[str, ...]
    """Empty for a file that lacks it."""
    is_same: bool
    """Whether it is the same in all the files of which it is known."""
    better: frozenset[int]
    """The columns that have the better value, if any value is better."""
    unknown: frozenset[int]
    """The columns whose files could not be asked."""


class Details(NamedTuple):
    """A table with a column for each file."""

    files: Sequence[File]
    rows: Sequence[Row]


def describe_paths(library: Library, job: Job, names: Iterable[str]) -> Details:
    """Reads each file as it is now, whether or not it is in the library."""
    subjects, lookout, uses = [], Lookout(), known_uses(library)
    with Workers(1, job) as workers:
        for path in map(real_path, names):
            job.report(Stage.READING, name=str(path))
            if (stamp := stamp_of(path)) is None:
                raise Refusal("{0} does not exist, or is not a file.", path)
            content = examine(library, workers, path).content
            try:
                parts = workers.call(partial(steps.list_parts, path, True, content.method))
            except Unreadable as error:
                raise Refusal("{0} cannot be read: {1}.", path, error) from error
            around = lookout.around(path)._replace(used_by=uses.of(path))
            subjects.append(Subject(File(0, str(path), None, stamp), content.facts, parts, around))
    return Details([each.file for each in subjects], _lined_up(subjects))


def describe_group(library: Library, group: Group) -> Details:
    """From what the library has stored, so it opens no video, and serves for files that are offline."""
    with library.database.read() as transaction:
        parts = {content: load_parts(transaction, content) for content in {lane.content.id for lane in group.lanes}}
    lookout, uses = Lookout(), known_uses(library)

    def around(file: File) -> Surroundings:
        seen = lookout.around(file.path) if file.is_at_hand else surroundings_by_name(file.name)
        return seen._replace(used_by=uses.of(file.name, *file.other_names))

    subjects = [
        Subject(lane.file, lane.content.facts, parts[lane.content.id], around(lane.file), _detail(lane))
        for lane in group.lanes
    ]
    # The rows for the picture's size, rate, codec and depth say it piece by piece.
    return Details([each.file for each in subjects], [row for row in _lined_up(subjects) if row.name != PICTURE])


def _detail(lane: Lane) -> float | None:
    if lane.kind in (Kind.SIMILAR, Kind.SOUND):
        return None
    return max(lane.matches, key=lambda match: match.a.span.seconds).detail


def _lined_up(subjects: Sequence[Subject]) -> list[Row]:
    cells: dict[tuple[int, Source, str], list[list[Entry]]] = defaultdict(lambda: [[] for _ in subjects])
    for place, entries in enumerate(entries_of(subjects)):
        for entry in entries:
            cells[entry.section, entry.source, entry.name][place].append(entry)
    unknown = {
        source: frozenset(place for place, each in enumerate(subjects) if not each.knows(source)) for source in Source
    }
    ordered = sorted(cells.items(), key=lambda item: item[0][0])
    return [_row(name, row, unknown[source]) for (_, source, name), row in ordered]


def _row(name: str, cells: Sequence[Sequence[Entry]], unknown: frozenset[int]) -> Row:
    known = {place: cell for place, cell in enumerate(cells) if place not in unknown}
    is_same = len({frozenset(entry.key or entry.value for entry in cell) for cell in known.values()}) <= 1
    worth = {place: max((entry.worth for entry in cell), default=0) for place, cell in known.items()}
    best = max(worth.values(), default=0)
    better = frozenset(place for place in worth if worth[place] == best)
    values = tuple(listed(entry.value for entry in cell) if cell else "" for cell in cells)
    return Row(name, values, is_same, better if len(better) < len(known) else frozenset(), unknown)
