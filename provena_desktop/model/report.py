"""How much of a library is duplicate. A second counts in the shorter of two files, and only once."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, TypeVar

from provena_desktop.model import spans
from provena_desktop.model.files import File
from provena_desktop.model.groups import Group, Tier
from provena_desktop.model.inventory import Inventory
from provena_desktop.model.match import Change, Kind, Match, all_changes, exact_match
from provena_desktop.model.rules.origins import Origins
from provena_desktop.model.rules.ranking import Ranking
from provena_desktop.model.spans import Span

ALL = "all"
NO_FOLDER = "(no folder)"
"""Stands for the folder of an imported content that is known only by its ID."""

_NOT_ALL = 0.99

_Key = TypeVar("_Key")


class Repeat(NamedTuple):
    """Seconds of one file that are counted, and the file that they repeat."""

    file: File
    source: File
    kind: Kind
    changes: frozenset[Change]
    seconds: float
    matches: Sequence[Match]
    """Seen from `file`."""


@dataclass
class Figure:
    """A sum of repeats."""

    duplicate_seconds: float = 0.0
    """By `exact` and `copy` matches."""
    similar_seconds: float = 0.0
    """By `similar` matches alone."""
    repeats: list[Repeat] = field(default_factory=list)

    @property
    def repeated_seconds(self) -> float:
        """Duplicate or near-duplicate."""
        return self.duplicate_seconds + self.similar_seconds

    @property
    def file_ids(self) -> set[int]:
        return {repeat.file.id for repeat in self.repeats}

    def add(self, repeat: Repeat) -> None:
        self.repeats.append(repeat)
        if repeat.kind is Kind.SIMILAR:
            self.similar_seconds += repeat.seconds
        else:
            self.duplicate_seconds += repeat.seconds


@dataclass
class FolderFigure(Figure):
    """The repeats of one folder, or of the whole library, beside its totals."""

    files: int = 0
    seconds: float = 0.0
    reclaimable_bytes: int = 0
    unread_files: int = 0
    """Those that failed, are waiting, are too short, or were passed over. Only the last are not among `files`."""

    def share(self, seconds: float) -> float:
        """Of the footage that was read. It is never the whole while a file was not."""
        return min(seconds / self.seconds, _NOT_ALL if self.unread_files else 1.0) if self.seconds else 0.0


class Report(NamedTuple):
    """A library's duplication, in total and broken down. Folders are by name; the rest have the largest first."""

    total: FolderFigure
    folders: dict[str, FolderFigure]
    """Each counts only the files that lie directly in it."""
    changes: dict[Change | Kind, Figure]
    """A second counts under each of its changes; with none, or if it is only similar, under its kind."""
    flows: dict[tuple[str, str], Figure]
    """By the folder that has the later files, and the folder of those that they were made from."""
    most_copied: dict[File, Figure]
    """Each group's anchor, with its members."""
    inventory: Inventory


def folder_of(name: str) -> str:
    return os.path.dirname(name) or NO_FOLDER  # noqa: PTH120 (a name may be a URL)


def shared_folder(report: Report) -> str:
    """What every folder's name starts with, up to and with a slash."""
    shared = os.path.commonprefix(list(report.folders))  # noqa: RUF071 (names may be URLs)
    return shared[: max(shared.rfind("/"), shared.rfind(os.sep)) + 1]


def make_report(
    inventory: Inventory,
    ranking: Ranking,
    groups: Sequence[Group],
    others: Iterable[tuple[str, float]],
    unread: Mapping[str, int] | None = None,
) -> Report:
    """Sums a library's repeats.

    `others` gives the name and length of each file outside the inventory, and `unread` counts files by folder.
    """
    folders: dict[str, FolderFigure] = defaultdict(FolderFigure)
    own = ((file.name, inventory.content_of(file).facts.seconds) for file in inventory.files.values())
    for lengths in own, others:
        for name, seconds in lengths:
            figure = folders[folder_of(name)]
            figure.files += 1
            figure.seconds += seconds
    for lane in (lane for group in groups for lane in group.spare_lanes):
        folders[folder_of(lane.file.name)].reclaimable_bytes += lane.file.freed_bytes
    sums = (sum(getattr(each, name) for each in folders.values()) for name in ("files", "seconds", "reclaimable_bytes"))
    total = FolderFigure(0.0, 0.0, [], *sums)
    for name, count in (unread or {}).items():
        total.unread_files += count
        # A folder with no video has no row, so the nearest one above answers for it.
        while name not in folders and name != (above := os.path.dirname(name)):  # noqa: PTH120
            name = above
        if name in folders:
            folders[name].unread_files += count
    for repeat in find_repeats(inventory, partial(_longest_first, inventory, ranking)):
        total.add(repeat)
        folders[folder_of(repeat.file.name)].add(repeat)
    by_source = _summed(_copies_of_anchors(groups), lambda repeat: [repeat.source])
    by_origin = find_repeats(inventory, Origins(inventory, ranking).rank)
    return Report(
        total,
        dict(sorted(folders.items())),
        _summed(total.repeats, _changes_of),
        _summed(by_origin, lambda repeat: [(folder_of(repeat.file.name), folder_of(repeat.source.name))]),
        dict(sorted(by_source.items(), key=lambda item: -len(item[1].file_ids))),
        inventory,
    )


def _copies_of_anchors(groups: Iterable[Group]) -> Iterator[Repeat]:
    """Each member as a repeat of its anchor. By length, a compilation would seem the source of all it borrows."""
    for group in groups:
        for lane in group.members[1:] if group.tier is not Tier.OVERLAPS else ():
            matches, seconds = [match.swapped for match in lane.matches], lane.coverage * lane.content.facts.seconds
            yield Repeat(lane.file, group.anchor.file, lane.kind, all_changes(matches), seconds, matches)


def _changes_of(repeat: Repeat) -> Iterable[Change | Kind]:
    return sorted(repeat.changes) if repeat.kind is Kind.COPY and repeat.changes else [repeat.kind]


def _summed(repeats: Iterable[Repeat], keys_of: Callable[[Repeat], Iterable[_Key]]) -> dict[_Key, Figure]:
    figures: dict[_Key, Figure] = defaultdict(Figure)
    for repeat in repeats:
        for key in keys_of(repeat):
            figures[key].add(repeat)
    return dict(sorted(figures.items(), key=lambda item: -item[1].repeated_seconds))


def _longest_first(inventory: Inventory, ranking: Ranking, file: File) -> tuple[Any, ...]:
    content = inventory.content_of(file)
    # A crowd is stored against its representative alone, so all the others count against that.
    return not inventory.is_representative(content.id), -round(content.facts.seconds, 3), ranking.rank(file)


def find_repeats(inventory: Inventory, precedence: Callable[[File], tuple[Any, ...]]) -> Iterator[Repeat]:
    """Each file's seconds that repeat a file that comes before it."""
    earlier: dict[int, tuple[int, File]] = {}  # each content's first file, and its place
    for file in sorted(inventory.files.values(), key=precedence):
        content = inventory.content_of(file)
        if content.id in earlier and inventory.has_exact_copies(content.id):
            itself = [exact_match(content.id, content.facts.seconds)]
            yield Repeat(file, earlier[content.id][1], Kind.EXACT, frozenset(), content.facts.seconds, itself)
            continue
        left = [Span(0.0, content.facts.seconds)]
        for kind in Kind.COPY, Kind.SIMILAR:
            partners = inventory.partners(content.id, kind)
            for partner in sorted(partners.keys() & earlier.keys(), key=lambda partner: earlier[partner][0]):
                matches = partners[partner]
                matched = [match.a.span for match in matches]
                if seconds := spans.total(spans.intersect(left, matched)):
                    yield Repeat(file, earlier[partner][1], kind, all_changes(matches), seconds, matches)
                    left = spans.subtract(left, matched)
        earlier.setdefault(content.id, (len(earlier), file))
