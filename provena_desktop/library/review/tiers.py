"""The groups that a query lists, tier by tier, and how far their review has come."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from os.path import basename
from typing import NamedTuple

from provena_desktop.library.library import Review
from provena_desktop.library.review.listing import Order, Query, is_reviewed, select_groups
from provena_desktop.model.advice.opinions import Opinions
from provena_desktop.model.files import File
from provena_desktop.model.groups import Group, Tier
from provena_desktop.model.rules.plan import Marks
from provena_desktop.model.spans import Span, merge


class Listing(NamedTuple):
    """One tier's groups, with what is needed to find a place among them."""

    review: Review
    tier: Tier
    tiers: Mapping[Tier, Sequence[Group]]
    left_out: Sequence[Group]
    """The tier's groups that are not listed only because they were reviewed."""
    file_counts: Mapping[Tier, int]
    """A file that is in several groups of a tier counts once."""
    namesakes: Mapping[str, Sequence[File]]
    """The tier's anchors, by their names without the folder."""
    row_of_key: Mapping[tuple[Tier, int, int], int]
    row_of_content: Mapping[int, int]
    selected_rows: list[Span]
    """Where the groups that were selected lie now."""

    @property
    def groups(self) -> Sequence[Group]:
        return self.tiers[self.tier]

    def row_after(self, earlier: Sequence[Group], row: int) -> int:
        """Where the group in this row of an earlier list lies now or, if it has gone, the next one that is left."""
        current = earlier[row]
        rows = (self.row_of_content.get(lane.content.id) for lane in current.members)
        if (found := self.row_of_key.get(current.key)) is None and current.tier is not Tier.OVERLAPS:
            found = next((each for each in rows if each is not None), None)
        if found is not None:
            return found
        later = (self.row_of_key.get(group.key) for group in earlier[row + 1 :])
        return next((each for each in later if each is not None), len(self.groups) - 1)


class Tally(NamedTuple):
    """How far the review of a listing has come."""

    reviewed: int
    groups: int
    """Of the tier in view, like `reviewed`."""
    waiting: Mapping[Tier, Sequence[int]]
    """The rows of each tier that are not reviewed."""
    marks: Marks
    """Those that it was taken with."""


def make_listing(
    review: Review, marks: Marks, opinions: Opinions, query: Query, tier: Tier | None, selected: Sequence[Group]
) -> Listing:
    """Of `tier`, or else of the first that has groups. If the selected groups' tier has emptied, it moves on too."""
    tiers: dict[Tier, list[Group]] = {each: [] for each in Tier}
    left_out: list[Group] = []
    # In any other order, what is still to load could come first.
    entries = review.entries if review.is_whole or query.order is Order.SPACE else []
    for group in select_groups(entries, marks, opinions, query):
        (left_out if query.unreviewed_only and is_reviewed(group, marks) else tiers[group.tier]).append(group)
    if tier is None or (selected and not tiers[tier]):
        tier = next((each for each in Tier if tiers[each]), tier or Tier.EXACT)
    namesakes = defaultdict(list)
    for group in tiers[tier]:
        file = group.lanes[0].file
        namesakes[basename(file.name)].append(file)  # noqa: PTH119 (a name may be a URL)
    row_of_key = {group.key: row for row, group in enumerate(tiers[tier])}
    rows = (row_of_key[key] for group in selected if (key := group.key) in row_of_key)
    return Listing(
        review,
        tier,
        tiers,
        [group for group in left_out if group.tier is tier],
        {each: len({lane.file.id for group in tiers[each] for lane in group.lanes}) for each in Tier},
        namesakes,
        row_of_key,
        {lane.content.id: row for row, group in enumerate(tiers[tier]) for lane in group.members},
        merge(Span(row, row + 1) for row in rows),
    )


def take_tally(listing: Listing, marks: Marks, earlier: Tally | None = None) -> Tally:
    """`earlier` is one of the same listing, which stands if no mark has changed."""
    if earlier and earlier.marks == marks:
        return earlier
    waiting = {
        tier: [row for row, group in enumerate(groups) if not is_reviewed(group, marks)]
        for tier, groups in listing.tiers.items()
    }
    reviewed = len(listing.groups) - len(waiting[listing.tier])
    reviewed += sum(is_reviewed(group, marks) for group in listing.left_out)
    return Tally(reviewed, len(listing.groups) + len(listing.left_out), waiting, marks)


def find_unreviewed(listing: Listing, tally: Tally, marks: Marks, row: int) -> tuple[Tier, int] | None:
    """The next group to review after this row: round its tier, then through the others. `marks` may be the newer.

    The head of a list is searched only to its end.
    """
    own, tiers = tally.waiting[listing.tier], list(Tier)
    place = tiers.index(listing.tier)
    ahead = [
        (listing.tier, (each for each in own if each > row)),
        (listing.tier, (each for each in own if each < row)),
        *((tier, iter(tally.waiting[tier])) for tier in tiers[place + 1 :] + tiers[:place]),
    ]
    places = ((tier, each) for tier, rows in ahead[: None if listing.review.is_whole else 1] for each in rows)
    return next(((tier, each) for tier, each in places if not is_reviewed(listing.tiers[tier][each], marks)), None)
