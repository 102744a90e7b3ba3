"""How much of a library is duplicate. A second counts in the shorter of two files, and only once.

A still has no seconds, so stills are counted one by one, and apart from footage.
"""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from provena_desktop.model import spans
from provena_desktop.model.content import Content
from provena_desktop.model.files import File
from provena_desktop.model.groups import Group, Place, Tier, place_of
from provena_desktop.model.inventory import Inventory
from provena_desktop.model.match import Change, Kind, Match, all_changes, exact_match, without_insets
from provena_desktop.model.rules.origins import Origins
from provena_desktop.model.rules.ranking import Ranking
from provena_desktop.model.spans import Span

ALL = "all"
NO_FOLDER = "(no folder)"
"""Stands for the folder of an imported content that is known only by its ID."""

# The most-copied clips whose repeats are kept, for drawing. More make a longer page, and take more memory.
MOST_DRAWN = 20

_NOT_ALL = 0.99

_Key = TypeVar("_Key")
_Precedence = Callable[[File], tuple[Any, ...]]


class Repeat(NamedTuple):
    """Seconds of one file that are counted, and the file that they repeat."""

    file: File
    source: File
    kind: Kind
    changes: frozenset[Change]
    seconds: float
    matches: Sequence[Match]
    """Seen from `file`."""
    is_still: bool = False


@dataclass(slots=True)
class Figure:
    """A sum of repeats."""

    duplicate_seconds: float = 0.0
    """By `exact` and `copy` matches."""
    similar_seconds: float = 0.0
    """By `similar` matches alone."""
    duplicate_ids: list[int] = field(default_factory=list)
    similar_ids: list[int] = field(default_factory=list)
    """The file of each repeat."""
    duplicate_stills: int = 0
    similar_stills: int = 0

    @property
    def repeated_stills(self) -> int:
        return self.duplicate_stills + self.similar_stills

    @property
    def repeated_seconds(self) -> float:
        """Duplicate or near-duplicate."""
        return self.duplicate_seconds + self.similar_seconds

    @property
    def file_ids(self) -> set[int]:
        return {*self.duplicate_ids, *self.similar_ids}

    def add(self, repeat: Repeat) -> None:
        if repeat.kind is Kind.SIMILAR:
            self.similar_seconds += repeat.seconds
            self.similar_stills += repeat.is_still
            self.similar_ids.append(repeat.file.id)
        else:
            self.duplicate_seconds += repeat.seconds
            self.duplicate_stills += repeat.is_still
            self.duplicate_ids.append(repeat.file.id)


@dataclass(slots=True)
class ClipFigure(Figure):
    """The copies of one anchor."""

    repeats: list[Repeat] = field(default_factory=list)
    """Empty but for the `MOST_DRAWN` clips."""

    def add(self, repeat: Repeat) -> None:
        Figure.add(self, repeat)
        self.repeats.append(repeat)


@dataclass(slots=True)
class FolderFigure(Figure):
    """The repeats of one folder, or of the whole library, beside its totals."""

    files: int = 0
    seconds: float = 0.0
    reclaimable_bytes: int = 0
    unread_files: int = 0
    """Those that failed, are waiting, are too short, or were passed over. Only the last are not among `files`."""
    stills: int = 0

    @property
    def repeats(self) -> int:
        return len(self.duplicate_ids) + len(self.similar_ids)

    def share(self, seconds: float) -> float:
        """Of the footage that was read. It is never the whole while a file was not, or a still is the only one."""
        has_more = self.unread_files or self.stills > self.duplicate_stills
        return min(seconds / self.seconds, _NOT_ALL if has_more else 1.0) if self.seconds else 0.0


class Report(NamedTuple):
    """A library's duplication, in total and broken down. Folders are by name; the rest have the largest first."""

    total: FolderFigure
    folders: dict[str, FolderFigure]
    """Each counts only the files that lie directly in it."""
    changes: dict[Change | Kind, Figure]
    """A second counts under each of its changes; with none, or if it is only similar, under its kind."""
    flows: dict[tuple[str, str], Figure]
    """By the folder that has the later files, and the folder of those that they were made from."""
    most_copied: dict[File, ClipFigure]
    """Each group's anchor, with its members."""
    inventory: Inventory
    """Only the contents of the `MOST_DRAWN` clips."""


class _Copied(NamedTuple):
    anchor: File
    content: Content
    figure: ClipFigure
    place: Place
    """Of its first group."""


def folder_of(name: str) -> str:
    return os.path.dirname(name) or NO_FOLDER  # noqa: PTH120 (a name may be a URL)


def shared_folder(report: Report) -> str:
    """What every folder's name starts with, up to and with a slash."""
    shared = os.path.commonprefix(list(report.folders))  # noqa: RUF071 (names may be URLs)
    return shared[: max(shared.rfind("/"), shared.rfind(os.sep)) + 1]


class _Breakdown(Generic[_Key]):
    """Figures by key. Equal ones come in the order of their first repeats, however the library was paged."""

    def __init__(self) -> None:
        self.figures: dict[_Key, Figure] = defaultdict(Figure)
        self._firsts: dict[_Key, tuple[Any, int]] = {}

    def add(self, repeats: Iterable[Repeat], keys_of: Callable[[Repeat], Iterable[_Key]], order: _Precedence) -> None:
        """The repeats of one page, which come in this order of their files."""
        seen: set[_Key] = set()
        for repeat in repeats:
            for key in keys_of(repeat):
                self.figures[key].add(repeat)
                if key not in seen:
                    seen.add(key)
                    first = order(repeat.file), len(seen)
                    self._firsts[key] = min(self._firsts.get(key, first), first)

    def largest_first(self) -> dict[_Key, Figure]:
        def place(key: _Key) -> tuple[Any, ...]:
            return -self.figures[key].repeated_seconds, -self.figures[key].repeated_stills, self._firsts[key]

        return {key: self.figures[key] for key in sorted(self.figures, key=place)}


class Summing:
    """Sums a library's repeats, a page at a time. It keeps no page, so a large library need never be in memory."""

    def __init__(self) -> None:
        self._folders: dict[str, FolderFigure] = defaultdict(FolderFigure)
        self._total = FolderFigure()
        self._changes, self._flows = _Breakdown[Change | Kind](), _Breakdown[tuple[str, str]]()
        self._copied: list[_Copied] = []
        self._drawn: list[_Copied] = []

    def add(self, inventory: Inventory, ranking: Ranking, groups: Sequence[Group]) -> None:
        """The files of some whole connected sets of contents."""
        known = ((file.name, inventory.content_of(file).facts) for file in inventory.files.values())
        self.add_lengths((name, facts.seconds or (0.0 if facts.is_timeless else None)) for name, facts in known)
        for lane in (lane for group in groups for lane in group.spare_lanes):
            self._folders[folder_of(lane.file.name)].reclaimable_bytes += lane.file.freed_bytes
        by_length, by_origin = partial(_longest_first, inventory, ranking), Origins(inventory, ranking).rank
        repeats = list(find_repeats(inventory, by_length))
        for repeat in repeats:
            self._total.add(repeat)
            self._folders[folder_of(repeat.file.name)].add(repeat)
        self._changes.add(repeats, _changes_of, by_length)
        self._flows.add(find_repeats(inventory, by_origin), _flow_of, by_origin)
        self._add_copied(groups)

    def add_lengths(self, lengths: Iterable[tuple[str, float | None]]) -> None:
        """The name and seconds of files that are on no page: 0 for a still, and None if they are not known."""
        for name, seconds in lengths:
            figure = self._folders[folder_of(name)]
            figure.files += 1
            figure.seconds += seconds or 0.0
            figure.stills += seconds == 0

    def report(self, unread: Mapping[str, int]) -> Report:
        """`unread` counts files by folder. Call it once, at the end."""
        folders, total = self._folders, self._total
        for summed in "files", "seconds", "reclaimable_bytes", "stills":
            setattr(total, summed, sum(getattr(each, summed) for each in folders.values()))
        for name, count in unread.items():
            total.unread_files += count
            # A folder with no video has no row, so the nearest one above answers for it.
            while name not in folders and name != (above := os.path.dirname(name)):  # noqa: PTH120
                name = above
            if name in folders:
                folders[name].unread_files += count
        return Report(
            total,
            dict(sorted(folders.items())),
            self._changes.largest_first(),
            self._flows.largest_first(),
            {each.anchor: each.figure for each in sorted(self._copied, key=_most_copies_first)},
            Inventory((each.content for each in self._drawn), (), ()),
        )

    def _add_copied(self, groups: Sequence[Group]) -> None:
        found: dict[int, _Copied] = {}
        for group in groups:
            anchor = group.anchor
            for repeat in _copies_of_anchor(group):
                if anchor.file.id not in found:
                    found[anchor.file.id] = _Copied(anchor.file, anchor.content, ClipFigure(), place_of(group))
                found[anchor.file.id].figure.add(repeat)
        self._copied += found.values()
        drawn = sorted([*self._drawn, *found.values()], key=_most_copies_first)
        self._drawn = drawn[:MOST_DRAWN]
        for each in drawn[MOST_DRAWN:]:
            each.figure.repeats.clear()


def _most_copies_first(copied: _Copied) -> tuple[int, float, Place]:
    return -len(copied.figure.file_ids), -copied.figure.repeated_seconds, copied.place


def _copies_of_anchor(group: Group) -> Iterator[Repeat]:
    """Each member as a repeat of its anchor. By length, a compilation would seem the source of all it borrows."""
    is_still = group.anchor.content.facts.is_timeless
    for lane in group.members[1:] if group.tier not in (Tier.OVERLAPS, Tier.SOUND) else ():
        matches, seconds = [match.swapped for match in lane.matches], lane.coverage * lane.content.facts.seconds
        yield Repeat(lane.file, group.anchor.file, lane.kind, all_changes(matches), seconds, matches, is_still)


def _changes_of(repeat: Repeat) -> Iterable[Change | Kind]:
    return sorted(repeat.changes) if repeat.kind is Kind.COPY and repeat.changes else [repeat.kind]


def _flow_of(repeat: Repeat) -> list[tuple[str, str]]:
    return [(folder_of(repeat.file.name), folder_of(repeat.source.name))]


def _longest_first(inventory: Inventory, ranking: Ranking, file: File) -> tuple[Any, ...]:
    content = inventory.content_of(file)
    # A crowd is stored against its representative alone, so all the others count against that.
    return not inventory.is_representative(content.id), -round(content.facts.seconds, 3), ranking.rank(file)


def find_repeats(inventory: Inventory, precedence: _Precedence) -> Iterator[Repeat]:
    """Each file's seconds that repeat a file that comes before it."""
    earlier: dict[int, tuple[int, File]] = {}  # each content's first file, and its place
    for file in sorted(inventory.files.values(), key=precedence):
        content = inventory.content_of(file)
        is_still = content.facts.is_timeless
        if content.id in earlier and inventory.has_exact_copies(content.id):
            itself = [exact_match(content.id, content.facts.seconds)]
            yield Repeat(file, earlier[content.id][1], Kind.EXACT, frozenset(), content.facts.seconds, itself, is_still)
            continue
        left = [Span(0.0, content.facts.seconds).countable]
        for kind in Kind.COPY, Kind.SIMILAR:
            partners = inventory.partners(content.id, kind)
            for partner in sorted(partners.keys() & earlier.keys(), key=lambda partner: earlier[partner][0]):
                matches = without_insets(partners[partner])
                matched = [match.a.span.countable for match in matches]
                if seconds := spans.total(spans.intersect(left, matched)):
                    source, seconds = earlier[partner][1], 0.0 if is_still else seconds
                    yield Repeat(file, source, kind, all_changes(matches), seconds, matches, is_still)
                    left = spans.subtract(left, matched)
        earlier.setdefault(content.id, (len(earlier), file))
