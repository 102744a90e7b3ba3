"""Scenes: look-alikes that are connected, as one entry, without letting one weak link join two scenes.

Each content joins the one that it is most like. Two sets then join only by two links that have no content in common,
so neither a chance likeness nor a compilation of both can join them. A link that joins nothing still shows, as a lane
of context in each of the two scenes.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from provena_desktop.model.groups.group import Group, Lane, Role, Tier
from provena_desktop.model.groups.sets import Sets
from provena_desktop.model.inventory import Inventory, pair_of
from provena_desktop.model.match import Kind, Match, Rule, Side, exact_match
from provena_desktop.model.rules.ranking import Ranking
from provena_desktop.model.spans import Span

# Share of each of two contents above which their likeness is firm. Lower values let compilations join scenes.
_FIRM = 0.5

_NOWHERE = Span(0.0, 0.0)


class _Link(NamedTuple):
    one: int
    other: int
    share: float
    """The lesser of the two coverages."""


def find_scenes(inventory: Inventory, ranking: Ranking, similar: Sequence[Group]) -> Iterator[Group]:
    """Regroups the similar groups that have a content in common. The others stay as they are."""
    touching, clusters = Sets(), defaultdict(list)
    for group in similar:
        for lane in group.lanes[1:]:
            touching.join(group.anchor.content.id, lane.content.id)
    for group in similar:
        clusters[touching.of(group.anchor.content.id)].append(group)
    for groups in clusters.values():
        yield from groups if len(groups) == 1 else _Cluster(inventory, ranking, groups).scenes()


class _Cluster:
    """Contents that are connected by likenesses, however weak."""

    def __init__(self, inventory: Inventory, ranking: Ranking, groups: Sequence[Group]) -> None:
        self._inventory = inventory
        contents = {lane.content.id for group in groups for lane in group.lanes}
        self._files = {content: sorted(inventory.files_of(content), key=ranking.rank) for content in contents}
        best_first = sorted(contents, key=lambda content: ranking.rank(self._files[content][0]))
        self._place = place = {content: number for number, content in enumerate(best_first)}
        links = (
            _Link(content, partner, min(inventory.coverages(matches)))
            for content in best_first
            for partner, matches in inventory.partners(content, Kind.SIMILAR).items()
            if place.get(partner, -1) > place[content]
        )
        near = {content: inventory.partner_ids(content) for content in contents}

        def weakness(link: _Link) -> tuple[bool, bool, float]:
            """A likeness that no third content bears out may be chance."""
            return link.share <= _FIRM, near[link.one].isdisjoint(near[link.other]), -link.share

        self._links = sorted(links, key=lambda link: (*weakness(link), place[link.one], place[link.other]))

    def scenes(self) -> Iterator[Group]:
        sets = _joined(self._links)
        links_of: dict[int, list[_Link]] = defaultdict(list)  # by set, and seen from inside it
        for link in self._links:
            links_of[sets.of(link.one)].append(link)
            links_of[sets.of(link.other)].append(_Link(link.other, link.one, link.share))
        for scene, links in links_of.items():
            closest: dict[int, int] = {}
            guests: dict[int, _Link] = {}  # one from each neighbouring scene
            for link in links:
                if sets.of(link.other) == scene:
                    closest.setdefault(link.one, link.other)
                else:
                    guests.setdefault(sets.of(link.other), link)
            yield self._scene(links, closest, {link.other: link.one for link in guests.values()})

    def _scene(self, links: Sequence[_Link], members: Mapping[int, int], guests: Mapping[int, int]) -> Group:
        """`members` and `guests` give, for each content, the member that it is most like."""
        counts = Counter(link.one for link in links if link.other in members)
        anchor = min(members, key=lambda content: (-counts[content], self._place[content]))
        known, direct = self._inventory.contents[anchor], self._inventory.partners(anchor, Kind.SIMILAR)
        lanes = [Lane(self._files[anchor][0], known, Role.ANCHOR, [exact_match(anchor, known.facts.seconds)])]
        for role, closest in (Role.MEMBER, members), (Role.CONTEXT, guests):
            for content in sorted(closest.keys() - {anchor}, key=lambda each: (each not in direct, self._place[each])):
                if matches := direct.get(content):
                    via, (anchor_coverage, coverage) = None, self._inventory.coverages(matches)
                else:
                    matches = [Match(Side(anchor, _NOWHERE), Side(content, _NOWHERE), Rule.BORDERLINE)]
                    via, anchor_coverage, coverage = self._files[closest[content]][0], 0.0, 0.0
                known = self._inventory.contents[content]
                lanes += (
                    Lane(file, known, role, matches, coverage, anchor_coverage, via) for file in self._files[content]
                )
        drawn = (link for link in links if link.other in members or link.other in guests)
        return Group(Tier.SIMILAR, tuple(lanes), 0, frozenset(pair_of(link.one, link.other) for link in drawn))


def _joined(links: Sequence[_Link]) -> Sets:
    """The sets that these links, the strongest first, make."""
    sets, placed = Sets(), set[int]()
    for one, other, _ in links:
        if one not in placed or other not in placed:
            sets.join(one, other)
            placed.update((one, other))
    while True:
        between: dict[tuple[int, int], list[_Link]] = defaultdict(list)
        for link in links:
            if (one := sets.of(link.one)) != (other := sets.of(link.other)):
                between[pair_of(one, other)].append(link)
        has_grown = False
        for (one, other), joining in between.items():
            if _suffice(joining, min(sets.size(one), sets.size(other))):
                sets.join(one, other)
                has_grown = True
        if not has_grown:
            return sets


def _suffice(links: Sequence[_Link], smaller: int) -> bool:
    """Whether these links between two sets, of which the smaller has so many contents, make them one scene."""
    used, separate, firm = set[int](), 0, 0
    for one, other, share in links:
        if one not in used and other not in used:
            used.update((one, other))
            separate += 1
            firm += share > _FIRM
    is_mere_pair = smaller <= 2
    return firm >= (1 if is_mere_pair else 2) or separate >= max(2, smaller / 2)
