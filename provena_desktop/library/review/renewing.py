"""A review that is kept up to date set by set, and whose first entries are known before the rest is loaded."""

import heapq
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence, Set
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from provena_desktop import __version__
from provena_desktop.catalog import marks, matches, settings
from provena_desktop.catalog.database import Transaction
from provena_desktop.catalog.grouping import changes, connected
from provena_desktop.jobs.job import Job
from provena_desktop.library.library import Library, Review
from provena_desktop.library.pages import paged, review_of
from provena_desktop.model.errors import Refusal
from provena_desktop.model.files import Folder
from provena_desktop.model.groups import Group, Place, place_of
from provena_desktop.model.groups.outline import Outline
from provena_desktop.model.inventory import Inventory
from provena_desktop.model.rules.ranking import Ranking
from provena_desktop.model.settings import Settings

# Entries that must be certain before any is shown. More leaves the user more to do while the rest loads, but later.
SCREENFUL = 50
# Entries at the head of the list that the library remembers. More outlast more changes made with the window closed.
REMEMBERED = 200
# Changes after which the head is stored again though it is the same. Fewer means more writes during a scan.
_STALE = 1000


class _Head(NamedTuple):
    """Where the list began when it was last whole. It says only which sets to group first: no group is stored."""

    basis: list[Any]
    anchors: list[int]
    end: list[Any]
    """The place of the first entry after them."""
    change: int


class Reviewer:
    """Gives what `Library.review` would, at the cost of what has changed since it last did."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._basis: list[Any] = []
        self._change = 0
        self._review = _empty()
        self._head: _Head | None = None

    def renew(self, job: Job, show_head: Callable[[Review], object] | None = None) -> Review:
        """The first time, `show_head` may be handed the true start of a long list while the rest is still to load."""
        folders, chosen = self._library.folders(), self._library.settings()
        basis = _basis(folders, chosen)
        with self._library.database.read() as transaction:
            change = changes.last(transaction)
            touched = changes.since(transaction, self._change) if basis == self._basis else None
            if touched is None:
                earlier, stale, outlines = _empty(), set[int](), _outline_all(transaction, basis)
            else:
                earlier, stale = self._review, connected.reached_from(transaction, touched)
                outlines = connected.load_outlines(transaction, stale)
            renewal = _Renewal(transaction, folders, chosen, earlier, stale)
            show_head = None if self._basis else show_head
            for contents, following in paged(outlines):
                job.check()
                renewal.add(contents)
                if show_head and following and (head := renewal.head_before(following)):
                    show_head(head)
                    show_head = None
            review = renewal.finish()
        self._basis, self._change, self._review = basis, change, review
        if len(entries := review.entries) > REMEMBERED:
            anchors = [entry.anchor.content.id for entry in entries[:REMEMBERED]]
            self._head = _Head(basis, anchors, list(place_of(entries[REMEMBERED])), change)
        return review

    def remember_head(self) -> None:
        """Lets the next reviewer of this library begin with the right sets. Any thread may call it."""
        if head := self._head:
            with self._library.database.read() as transaction:
                stored = _load_head(transaction)
            if not stored or stored._replace(change=head.change) != head or head.change - stored.change > _STALE:
                with suppress(Refusal), self._library.database.write() as transaction:  # it only saves time
                    settings.put(transaction, "head_of_list", head)


class _Renewal:
    """An earlier review without its stale sets, to which sets are added page by page."""

    def __init__(
        self, transaction: Transaction, folders: Sequence[Folder], chosen: Settings, earlier: Review, stale: Set[int]
    ) -> None:
        self._transaction, self._folders, self._chosen, self._earlier = transaction, folders, chosen, earlier
        self._stale = {content for content in stale if content in earlier.inventory.contents}
        self._marks = marks.load(transaction)
        unread = connected.load_marked_unread(transaction, folders)
        said = matches.load_dismissals(transaction), matches.load_differences(transaction)
        self._outside_sets = Inventory((), unread, (), *said)
        self._pages: list[Review] = []
        self._leading: list[Group] = []

    def add(self, contents: Sequence[int]) -> None:
        dismissed = self._outside_sets.dismissed
        page = review_of(self._transaction, self._folders, self._chosen, contents, dismissed)
        self._pages.append(Review(page.inventory, Ranking(page.inventory), page.groups, {}, page.entries))

    def head_before(self, following: Place) -> Review | None:
        """The entries before this place, once they fill a screen or are all of their tier. Ask after each page."""
        self._leading = leading = _merged([self._leading, self._pages[-1].entries[:REMEMBERED]])[:REMEMBERED]
        certain = leading[: bisect_left(leading, following, key=place_of)]
        if len(certain) < SCREENFUL and not (certain and place_of(certain[0])[0] < following[0]):
            return None
        return replace(self._review_with([], certain), is_whole=False)

    def finish(self) -> Review:
        earlier, pages = self._earlier, self._pages
        if not (pages or self._stale) and earlier.inventory.agrees_outside_sets(self._outside_sets):
            ranking = Ranking(earlier.inventory, self._chosen.keeper_order)
            return Review(earlier.inventory, ranking, earlier.groups, self._marks, earlier.entries)
        groups = _renewed(earlier.groups, self._stale, _merged(page.groups for page in pages))
        entries = _renewed(earlier.entries, self._stale, _merged(page.entries for page in pages))
        return self._review_with(groups, entries)

    def _review_with(self, groups: list[Group], entries: list[Group]) -> Review:
        fresh = (page.inventory for page in self._pages)
        inventory = self._earlier.inventory.renewed(self._stale, self._outside_sets, fresh)
        return Review(inventory, Ranking(inventory, self._chosen.keeper_order), groups, self._marks, entries)


def _empty() -> Review:
    return Review(nothing := Inventory((), (), ()), Ranking(nothing), [], {})


def _basis(folders: Sequence[Folder], chosen: Settings) -> list[Any]:
    """All that groups depend on besides the rows that the log of changes follows."""
    places = [[each.id, str(each.path), each.protected, each.online, each.minimum_seconds] for each in folders]
    return [__version__, places, list(map(str, chosen.keeper_order)), chosen.thresholds.coverage]


def _load_head(transaction: Transaction) -> _Head | None:
    return _Head(*stored) if (stored := settings.get(transaction, "head_of_list")) else None


def _outline_all(transaction: Transaction, basis: list[Any]) -> list[Outline]:
    """A set that was not in the remembered head, and has not changed since, still comes after it."""
    outlines, head = connected.load_outlines(transaction), _load_head(transaction)
    if not head or head.basis != basis or (touched := changes.since(transaction, head.change)) is None:
        return outlines
    open_to_doubt, end = touched.union(head.anchors), tuple(head.end)
    return [
        Outline(end, each.contents) if each.earliest < end and open_to_doubt.isdisjoint(each.contents) else each
        for each in outlines
    ]


def _merged(lists: Iterable[Sequence[Group]]) -> list[Group]:
    """Unlike a sort, this lets the window's thread run meanwhile."""
    return list(heapq.merge(*lists, key=place_of))


def _renewed(earlier: list[Group], stale: Set[int], fresh: Sequence[Group]) -> list[Group]:
    kept = [group for group in earlier if group.lanes[0].content.id not in stale]
    renewed, start = list[Group](), 0
    for group in fresh:
        end = bisect_left(kept, place_of(group), start, key=place_of) if start < len(kept) else start
        renewed += *kept[start:end], group
        start = end
    return renewed + kept[start:]
