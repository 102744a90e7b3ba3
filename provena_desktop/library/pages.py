"""Reviewing a library a page at a time. A page is some whole connected sets of contents."""

import heapq
from collections.abc import Collection, Iterator, Sequence

from provena_desktop.catalog import matches
from provena_desktop.catalog.database import Transaction
from provena_desktop.catalog.grouping import connected
from provena_desktop.library.library import Review
from provena_desktop.model.files import Folder
from provena_desktop.model.groups import Place, find_groups
from provena_desktop.model.groups.outline import Outline
from provena_desktop.model.inventory import ContentPair, Inventory
from provena_desktop.model.rules.ranking import Ranking
from provena_desktop.model.settings import Settings

# Contents at which a page is full. More makes fewer queries, and takes more memory.
PAGE = 1000
# The same for the first page; each next one holds twice as many. More keeps the first screen waiting.
_FIRST_PAGE = 250


def paged(outlines: list[Outline]) -> Iterator[tuple[list[int], Place | None]]:
    """Each page's contents, and the earliest place that an entry of a later page could have. It uses the list up."""
    heapq.heapify(outlines)
    room = _FIRST_PAGE
    while outlines:
        contents: list[int] = []
        while outlines and len(contents) < min(room, PAGE):
            contents += heapq.heappop(outlines).contents
        yield contents, outlines[0].earliest if outlines else None
        room *= 2


def review_of(
    transaction: Transaction,
    folders: Sequence[Folder],
    settings: Settings,
    contents: Collection[int],
    dismissed: frozenset[ContentPair],
) -> Review:
    """Of one page, without its marks."""
    return _review(connected.load_inventory(transaction, folders, contents, dismissed), settings)


def review_by_pages(transaction: Transaction, folders: Sequence[Folder], settings: Settings) -> Iterator[Review]:
    """The whole library, without its marks, and with only one page in memory at a time."""
    dismissed = frozenset(matches.load_dismissals(transaction))
    yield _review(Inventory((), connected.load_marked_unread(transaction, folders), ()), settings)
    for contents, _ in paged(connected.load_outlines(transaction)):
        yield review_of(transaction, folders, settings, contents, dismissed)


def _review(inventory: Inventory, settings: Settings) -> Review:
    ranking = Ranking(inventory, settings.keeper_order)
    return Review(inventory, ranking, find_groups(inventory, ranking, settings.thresholds.coverage), {})
