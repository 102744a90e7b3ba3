"""Finding groups: one anchor and the files that match it directly. They never chain."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from provena_desktop.model import spans
from provena_desktop.model.files import File
from provena_desktop.model.groups.group import Group, Lane, Role, Tier, group_of
from provena_desktop.model.inventory import Inventory, Partners
from provena_desktop.model.match import Kind, Match, exact_match, without_insets
from provena_desktop.model.rules.ranking import Ranking
from provena_desktop.model.spans import Span

# Seconds that two contents must share, beyond what other overlap entries show, to get an entry of their own. Lower
# values list more entries that nearly repeat each other.
_WORTH_AN_ENTRY = 1.5

Place = tuple[int, int, int, str, int]
"""What groups are sorted by: the tier, the most space to free, the most bytes, and the anchor's name and ID."""
PLACE_OF_TIER = {tier: place for place, tier in enumerate(Tier)}


def find_groups(inventory: Inventory, ranking: Ranking, least_coverage: float) -> list[Group]:
    """Every group, tier by tier, with the most space to free first."""
    grouping = _Grouping(inventory, ranking, least_coverage)
    return in_order([*grouping.copies(), *grouping.overlaps(), *grouping.similar(), *grouping.sounds()])


def place_of(group: Group) -> Place:
    anchor, size = group.lanes[0].file, sum([lane.file.stamp.size for lane in group.lanes])
    return PLACE_OF_TIER[group.tier], -group.reclaimable_bytes, -size, anchor.name, anchor.id


def in_order(groups: Iterable[Group]) -> list[Group]:
    return sorted(groups, key=place_of)


def pair_group(inventory: Inventory, one: int, other: int) -> Group:
    """Two contents that match, as a group of their own. The longer is the anchor."""
    a, b = sorted(map(inventory.contents.__getitem__, (one, other)), key=lambda content: -content.facts.seconds)
    a_file, b_file = (min(inventory.files_of(content.id), key=lambda file: not file.is_at_hand) for content in (a, b))
    matches = inventory.partners(a.id, Kind.COPY).get(b.id) or inventory.partners(a.id)[b.id]
    anchor_coverage, coverage = inventory.coverages(matches)
    anchor = Lane(a_file, a, Role.ANCHOR, [exact_match(a.id, a.facts.seconds)])
    tier = Tier.COPIES if matches[0].kind is Kind.COPY else Tier.SIMILAR
    return group_of(tier, [anchor, Lane(b_file, b, Role.MEMBER, matches, coverage, anchor_coverage)])


class _Grouping:
    def __init__(self, inventory: Inventory, ranking: Ranking, least_coverage: float) -> None:
        self._inventory, self._least_coverage = inventory, least_coverage
        self._files: dict[int, list[File]] = defaultdict(list)
        for file in sorted(inventory.files.values(), key=ranking.rank):
            if file.content is not None:
                self._files[file.content].append(file)
        # A crowd's contents are stored against their representative alone, so only it can anchor them.
        self._contents = sorted(self._files, key=lambda content: not inventory.is_representative(content))
        self._place = {content: place for place, content in enumerate(self._contents)}
        self._anchor_of: dict[int, int] = {}

    def copies(self) -> Iterator[Group]:
        for content in self._contents:
            if content in self._anchor_of:
                continue
            self._anchor_of[content] = content
            lanes = self._own_lanes(content, with_exact_copies=True)
            for partner, matches in self._in_order(self._inventory.partners(content, Kind.COPY)):
                role = Role.OVERLAP
                if self._is_close(matches):
                    role = Role.MEMBER if self._anchor_of.setdefault(partner, content) == content else Role.CONTEXT
                lanes += self._lanes(partner, role, matches)
            listed = [lane for lane in lanes if lane.role is not Role.OVERLAP]
            if len(listed) > 1:
                lanes.sort(key=lambda lane: list(Role).index(lane.role))
                yield group_of(Tier.EXACT if all(lane.kind is Kind.EXACT for lane in listed) else Tier.COPIES, lanes)

    def overlaps(self) -> Iterator[Group]:
        """One entry for each stretch of footage, so that contents that share different parts of a third stay apart."""
        shown: dict[int, dict[tuple[int, int], list[Span]]] = defaultdict(dict)  # by content, then by entry
        for content in self._contents:
            waiting = []
            for partner, matches in self._left_to_show(content, Kind.COPY):
                seen = [span for entry, part in shown[content].items() if entry in shown[partner] for span in part]
                unseen = spans.subtract((match.a.span for match in matches), seen)
                if not self._is_close(matches) and (not seen or spans.total(unseen) > _WORTH_AN_ENTRY):
                    waiting.append(matches)
            for sharers in _by_common_footage(waiting):
                entry, lanes = (content, sharers[0][0].b.content), self._own_lanes(content)
                for matches in sharers:
                    shown[matches[0].b.content][entry] = [match.b.span for match in matches]
                    lanes += self._lanes(matches[0].b.content, Role.MEMBER, matches)
                yield group_of(Tier.OVERLAPS, lanes)

    def similar(self) -> Iterator[Group]:
        anchors: dict[int, set[int]] = defaultdict(set)
        for content in self._contents:
            lanes = []
            for partner, matches in self._left_to_show(content, Kind.SIMILAR):
                if anchors[content].isdisjoint(anchors[partner]):
                    anchors[partner].add(content)
                    lanes += self._lanes(partner, Role.MEMBER, matches)
            if lanes:
                yield group_of(Tier.SIMILAR, self._own_lanes(content) + lanes)

    def sounds(self) -> Iterator[Group]:
        """A recording, or else the longest video, with those that hold its sound. Their copies are not listed again."""
        partners = {
            content: own for content in self._contents if (own := self._inventory.partners(content, Kind.SOUND))
        }

        def precedence(content: int) -> tuple[bool, bool, float]:
            facts = self._inventory.contents[content].facts
            return self._anchor_of[content] != content, bool(facts.width), -round(facts.seconds)

        listed_under = {anchor: {anchor} for anchor in map(self._anchor_of.__getitem__, partners)}
        place = {content: number for number, content in enumerate(sorted(partners, key=precedence))}
        for content in place:
            lanes, own = [], self._anchor_of[content]
            for partner in sorted(partners[content], key=place.__getitem__):
                other = listed_under[self._anchor_of[partner]]
                if place[partner] > place[content] and listed_under[own].isdisjoint(other):
                    other.add(own)
                    lanes += self._lanes(partner, Role.MEMBER, partners[content][partner])
            if lanes:
                lanes.sort(key=lambda lane: lane.matches[0].a.span.start)
                yield group_of(Tier.SOUND, self._own_lanes(content) + lanes)

    def _left_to_show(self, content: int, kind: Kind) -> Iterator[tuple[int, Sequence[Match]]]:
        """The partners that rank after a content, except those whose match their anchors already show."""
        anchor = self._anchor_of[content]
        if all(self._anchor_of[partner] == anchor for partner in self._inventory.partner_ids(content)):
            return
        partners = self._inventory.partners(content, kind)
        anchor_partners = self._inventory.partner_ids(anchor) if partners else ()
        for partner, matches in self._in_order(partners):
            other = self._anchor_of[partner]
            is_repeat = other == anchor or ((anchor, other) != (content, partner) and other in anchor_partners)
            if self._place[partner] > self._place[content] and not is_repeat:
                yield partner, matches

    def _in_order(self, partners: Partners) -> list[tuple[int, Sequence[Match]]]:
        return sorted(partners.items(), key=lambda item: self._place[item[0]])

    def _is_close(self, matches: Sequence[Match]) -> bool:
        whole = without_insets(matches)
        return bool(whole) and max(self._inventory.coverages(whole)) >= self._least_coverage

    def _own_lanes(self, content: int, with_exact_copies: bool = False) -> list[Lane]:
        best, *others = self._files[content]
        known = self._inventory.contents[content]
        itself = [exact_match(content, known.facts.seconds)]
        copies = others if with_exact_copies and self._inventory.has_exact_copies(content) else []
        return [
            Lane(best, known, Role.ANCHOR, itself),
            *(Lane(file, known, Role.MEMBER, itself) for file in copies),
        ]

    def _lanes(self, content: int, role: Role, matches: Sequence[Match]) -> list[Lane]:
        anchor_coverage, coverage = self._inventory.coverages(matches)
        known = self._inventory.contents[content]
        return [Lane(file, known, role, matches, coverage, anchor_coverage) for file in self._files[content]]


def _by_common_footage(waiting: list[Sequence[Match]]) -> list[list[Sequence[Match]]]:
    """Sorts one content's partners into sets that all show the same part of it."""
    entries: list[tuple[list[Span], list[Sequence[Match]]]] = []
    for matches in waiting:
        own = [match.a.span for match in matches]
        for common, sharers in entries:
            shared = spans.intersect(common, own)
            if spans.total(shared) > max(spans.total(common), spans.total(own)) / 2:
                common[:] = shared
                sharers.append(matches)
                break
        else:
            entries.append((own, [matches]))
    return [sharers for _, sharers in entries]
