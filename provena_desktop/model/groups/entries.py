"""The window's list: every set of identical files, the groups of copies, overlaps and sound, and the scenes."""

from collections.abc import Iterator, Sequence

from provena_desktop.model.groups.finding import in_order
from provena_desktop.model.groups.group import Group, Lane, Role, Tier, group_of
from provena_desktop.model.groups.scenes import find_scenes
from provena_desktop.model.inventory import Inventory
from provena_desktop.model.match import exact_match
from provena_desktop.model.rules.ranking import Ranking


def list_entries(inventory: Inventory, ranking: Ranking, groups: Sequence[Group]) -> list[Group]:
    """Identical files are listed by themselves as well as in their group, so sum space over `groups`, never these."""
    unchanged = (group for group in groups if group.tier in (Tier.COPIES, Tier.OVERLAPS, Tier.SOUND))
    scenes = find_scenes(inventory, ranking, [group for group in groups if group.tier is Tier.SIMILAR])
    return in_order([*_identical_sets(inventory, ranking), *unchanged, *scenes])


def _identical_sets(inventory: Inventory, ranking: Ranking) -> Iterator[Group]:
    for content in inventory.contents.values():
        if inventory.has_exact_copies(content.id):
            best, *others = sorted(inventory.files_of(content.id), key=ranking.rank)
            itself = [exact_match(content.id, content.facts.seconds)]
            copies = (Lane(file, content, Role.MEMBER, itself) for file in others)
            yield group_of(Tier.EXACT, [Lane(best, content, Role.ANCHOR, itself), *copies])
