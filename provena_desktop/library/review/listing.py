"""Choosing and ordering the groups to review, and the files to list."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass
from enum import StrEnum
from os.path import split
from typing import Any, NamedTuple

from provena_desktop.catalog import files
from provena_desktop.library.library import Library
from provena_desktop.model.content import Content
from provena_desktop.model.files import File, Status
from provena_desktop.model.groups import Group, Lane, Role, Tier
from provena_desktop.model.inventory import ContentPair, pair_of
from provena_desktop.model.opinions import Answer, Opinion, Opinions
from provena_desktop.model.rules.plan import Marks

MOST_IMPORTED = 1000
"""Most imported files in one listing; the rest, perhaps millions, are reached by filtering. More is slower to list."""

# Coverage from which a member counts as wholly in the anchor. Lower values include members with footage of their own.
_WHOLE = 0.98


class Order(StrEnum):
    """What the groups can be sorted by."""

    SPACE = "space"
    NAME = "name"
    FOLDER = "folder"
    SIZE = "size"
    COVERAGE = "coverage"
    UNREVIEWED = "unreviewed"
    ADVICE = "advice"


class Covered(StrEnum):
    """How much of each member lies in the anchor."""

    ANY = "any"
    WHOLLY = "wholly"
    PARTLY = "partly"


class Subset(NamedTuple):
    """The groups behind one figure of the report."""

    name: str
    file_ids: Set[int]


class Query(NamedTuple):
    """Which groups to list, and in what order."""

    text: str = ""
    """Words that must all be in one file's path."""
    order: Order = Order.SPACE
    least_bytes: int = 0
    covered: Covered = Covered.ANY
    unreviewed_only: bool = False
    advice: Answer | None = None
    subset: Subset | None = None


class Dismissal(NamedTuple):
    """Two contents that the user has said are not duplicates, with a file of each to show."""

    contents: ContentPair
    a: File
    b: File


@dataclass(frozen=True)
class FileListing:
    """The files that pass a filter. Unlike a review, it includes those with no match and no mark."""

    files: Sequence[File]
    contents: Mapping[int, Content]
    counts: Counter[Status]
    dismissals: Sequence[Dismissal]

    def content_of(self, file: File) -> Content:
        return self.contents.get(file.content or 0) or Content(0, "")


def is_reviewed(group: Group, marks: Marks) -> bool:
    """Whether something has been decided for every file, or for all but one."""
    return sum(lane.file.id not in marks for lane in group.members) <= (len(group.members) > 1)


def opinion_on(group: Group, lane: Lane, opinions: Opinions) -> Opinion | None:
    return opinions.get(pair_of(group.anchor.content.id, lane.content.id))


def select_groups(groups: Sequence[Group], marks: Marks, opinions: Opinions, query: Query) -> list[Group]:
    """The groups that a query asks for, in its order. Ties keep the order of `groups`: most space to free first."""
    words = query.text.casefold().split()

    def advice(group: Group) -> set[Answer]:
        return {opinion.answer for lane in group.lanes if (opinion := opinion_on(group, lane, opinions))}

    def is_wanted(group: Group) -> bool:
        return (
            (not words or any(_is_named(lane.file, words) for lane in group.lanes))
            and (not query.least_bytes or _size(group) >= query.least_bytes)
            and (query.covered is Covered.ANY or (_coverage(group) >= _WHOLE) == (query.covered is Covered.WHOLLY))
            and not (query.unreviewed_only and is_reviewed(group, marks))
            and (query.advice is None or query.advice in advice(group))
            and (query.subset is None or any(lane.file.id in query.subset.file_ids for lane in group.lanes))
        )

    keys: dict[Order, Callable[[Group], Any]] = {
        Order.NAME: lambda group: split(group.anchor.file.name)[1].casefold(),
        Order.FOLDER: lambda group: "\0".join(split(group.anchor.file.name.casefold())),
        Order.SIZE: lambda group: -_size(group),
        Order.COVERAGE: lambda group: -_coverage(group),
        Order.UNREVIEWED: lambda group: is_reviewed(group, marks),
        Order.ADVICE: lambda group: min(map(list(Answer).index, advice(group)), default=len(Answer)),
    }
    wanted = [group for group in groups if is_wanted(group)]
    return sorted(wanted, key=keys[query.order]) if query.order in keys else wanted


def count_tiers(groups: Sequence[Group]) -> Counter[Tier]:
    return Counter(group.tier for group in groups)


def list_files(library: Library, text: str, status: Status | None) -> FileListing:
    """The files of one status, or of any, whose paths hold all the words of `text`."""
    words, followed, dismissed = text.casefold().split(), library.folders(), library.dismissals()
    with library.database.read() as transaction:
        on_disk = [file for file in files.load_on_disk(transaction, followed) if _is_named(file, words)]
        imported, imported_count = files.search_imported(transaction, words, MOST_IMPORTED)
        of_dismissed = files.load_of_contents(
            transaction, followed, {content for pair in dismissed for content in pair}
        )
    counts = Counter(file.status for file in on_disk) + Counter({Status.IMPORTED: imported_count})
    listed = [file for file in (*on_disk, *imported) if status in (None, file.status)]
    contents = library.contents({file.content for file in listed if file.content is not None})
    return FileListing(listed, contents, counts, _pair_up(of_dismissed, dismissed, words))


def _pair_up(known: Sequence[File], dismissed: Sequence[ContentPair], words: Sequence[str]) -> list[Dismissal]:
    files_of = defaultdict(list)
    for file in known:
        files_of[file.content].append(file)
    return [
        Dismissal((a, b), files_of[a][0], files_of[b][-1])
        for a, b in sorted(dismissed)
        if files_of[a] and files_of[b] and any(_is_named(file, words) for file in (*files_of[a], *files_of[b]))
    ]


def _is_named(file: File, words: Sequence[str]) -> bool:
    path = file.name.casefold()
    return all(word in path for word in words)


def _size(group: Group) -> int:
    return sum(lane.file.stamp.size for lane in group.members)


def _coverage(group: Group) -> float:
    return min((lane.coverage for lane in group.lanes if lane.role is Role.MEMBER), default=0.0)
