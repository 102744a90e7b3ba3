"""Choosing and ordering the groups to review, and the files to list."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass
from enum import StrEnum
from os.path import split
from pathlib import Path
from typing import Any, NamedTuple

from provena_desktop.catalog import files
from provena_desktop.kinds import medium_known
from provena_desktop.library.library import Library
from provena_desktop.model.advice.opinions import Answer, Opinion, Opinions
from provena_desktop.model.content import Content
from provena_desktop.model.files import Decision, File, Folder, Status
from provena_desktop.model.groups import Group, Lane, Role, Tier
from provena_desktop.model.inventory import ContentPair, pair_of
from provena_desktop.model.rules.plan import Marks
from provena_desktop.model.rules.scope import Reach, Scope
from provena_desktop.system.names import folded

MOST_IMPORTED = 1000
"""Most imported files in one listing; the rest, perhaps millions, are reached by filtering. More is slower to list."""

# Coverage from which a member counts as wholly in the anchor. Lower values include members with footage of their own.
_WHOLE = 0.98
_UNREAD = Content(0, "")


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
    """Left to `tiers.make_listing`, since the groups that it leaves out still count as progress."""
    advice: Answer | None = None
    subset: Subset | None = None
    scope: Scope = Scope.ALL
    drop_from: Path | None = None
    """A folder in which a group must have a file."""
    folders: Sequence[Folder] = ()
    """The followed ones, by which `scope` goes."""
    medium: str | None = None
    """The name of the only one to list."""

    @property
    def is_filtered(self) -> bool:
        return self._replace(order=Order.SPACE, folders=()) != Query()

    @property
    def heeds_marks(self) -> bool:
        return self.unreviewed_only or self.order is Order.UNREVIEWED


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
        return self.contents.get(file.content or 0) or _UNREAD


def medium_name(file: File, content: Content) -> str:
    """The medium that read a file's content, or else the one that its name suggests."""
    return medium_known(content.method, file.name).name


def is_reviewed(group: Group, marks: Marks) -> bool:
    """Whether all files but one are marked drop, or each that could go has a mark. Protected files need none.

    A suggested keep settles only which of some copies stays. So clearing the identical files of a group, which leaves
    several files with such a mark, does not settle the group.
    """
    if not group.lanes[0].file.protected and marks.keys().isdisjoint([lane.file.id for lane in group.lanes]):
        return False
    members = group.members
    made = [marks.get(lane.file.id) for lane in members if not lane.file.protected]
    drops = sum(mark is not None and mark.decision is Decision.DROP for mark in made)
    if drops and drops >= len(members) - 1:
        return True
    suggested = sum(mark is not None and mark.decision is Decision.KEEP and not mark.by_hand for mark in made)
    return None not in made and (group.tier is Tier.EXACT or suggested <= (len(made) == len(members)))


def opinion_on(group: Group, lane: Lane, opinions: Opinions) -> Opinion | None:
    return opinions.get(pair_of(group.anchor.content.id, lane.content.id))


def select_groups(groups: Sequence[Group], marks: Marks, opinions: Opinions, query: Query) -> list[Group]:
    """The groups that a query asks for, in its order. Ties keep the order of `groups`: most space to free first."""
    words, reach = folded(query.text).casefold().split(), Reach(query.scope, query.drop_from, query.folders)

    def advice(group: Group) -> set[Answer]:
        return {opinion.answer for lane in group.lanes if (opinion := opinion_on(group, lane, opinions))}

    def is_wanted(group: Group) -> bool:
        return (
            (not words or any(_is_named(lane.file, words) for lane in group.lanes))
            and (not query.least_bytes or _size(group) >= query.least_bytes)
            and (query.covered is Covered.ANY or (_coverage(group) >= _WHOLE) == (query.covered is Covered.WHOLLY))
            and ((reach.scope is Scope.ALL and reach.drop_from is None) or _is_in_reach(group, reach))
            and query.medium in (None, medium_name(group.anchor.file, group.anchor.content))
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
    wanted = [group for group in groups if is_wanted(group)] if query.is_filtered else list(groups)
    return sorted(wanted, key=keys[query.order]) if query.order in keys else wanted


def list_files(library: Library, text: str, status: Status | None, medium: str | None = None) -> FileListing:
    """The files of one status and medium, or of any, whose paths hold all the words of `text`."""
    words, followed, dismissed = folded(text).casefold().split(), library.folders(), library.dismissals()
    with library.database.read() as transaction:
        on_disk = [file for file in files.load_on_disk(transaction, followed) if _is_named(file, words)]
        imported, imported_count = files.search_imported(transaction, words, MOST_IMPORTED)
        of_dismissed = files.load_of_contents(
            transaction, followed, {content for pair in dismissed for content in pair}
        )
    contents = library.contents({file.content for file in (*on_disk, *imported) if file.content is not None})
    if medium:
        on_disk, imported = (
            [file for file in some if medium_name(file, contents.get(file.content or 0, _UNREAD)) == medium]
            for some in (on_disk, imported)
        )
        imported_count *= bool(imported)
    counts = Counter(file.status for file in on_disk) + Counter({Status.IMPORTED: imported_count})
    listed = [file for file in (*on_disk, *imported) if status in (None, file.status)]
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
    path = folded(file.name).casefold()
    return all(word in path for word in words)


def _is_in_reach(group: Group, reach: Reach) -> bool:
    """Whether the reach lets any of its files go for another."""
    own = [lane.file for lane in group.lanes if lane.role is not Role.OVERLAP]
    by_folder = defaultdict(list)
    for file in own:
        by_folder[reach.folder_of(file)].append(file)
    keepers = [file for alike in by_folder.values() for file in alike[:2]]  # they stand for the rest
    return any(reach.allows(file, kept) for file in own if reach.may_drop(file) for kept in keepers if kept is not file)


def _size(group: Group) -> int:
    return sum(lane.file.stamp.size for lane in group.members)


def _coverage(group: Group) -> float:
    return min((lane.coverage for lane in group.lanes if lane.role is Role.MEMBER), default=0.0)
