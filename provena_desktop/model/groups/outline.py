"""Connected sets of contents, and how early in the list each could have an entry.

A group depends only on the contents that matches connect with its anchor. So the head of the list is known as soon as
the sets that could be in it have been grouped.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from provena_desktop.model.groups.finding import PLACE_OF_TIER, Place
from provena_desktop.model.groups.group import Tier
from provena_desktop.model.groups.sets import Sets


class Outline(NamedTuple):
    """Contents that are connected by matches, whether or not those were dismissed."""

    earliest: Place
    """None of their entries comes before this."""
    contents: Sequence[int]


def outlines(pairs: Sequence[tuple[int, int, bool]], files: Iterable[tuple[int, int, str]]) -> list[Outline]:
    """`pairs` are the two contents of each match, and whether it is a copy; `files` a content, a size and a name."""
    sizes: dict[int, list[int]] = {}
    names: dict[int, str] = {}
    for content, size, name in files:
        if content in sizes:
            sizes[content].append(size)
            names[content] = min(names[content], name)
        else:
            sizes[content], names[content] = [size], name
    sets, members = Sets(), defaultdict(list)
    for one, other, _ in pairs:
        sets.join(one, other)
        sizes.setdefault(one, [])
        sizes.setdefault(other, [])
    for content in sizes:
        members[sets.of(content)].append(content)
    with_copies = {sets.of(one) for one, _, is_copy in pairs if is_copy}

    def earliest(contents: list[int], has_copies: bool) -> Place:
        """At best, a group has every file, and the smallest as its anchor."""
        own = [size for content in contents for size in sizes[content]]
        name = min([names[content] for content in contents if content in names], default="")
        if identical := [sizes[content] for content in contents if len(sizes[content]) > 1]:
            tier, spare = Tier.EXACT, max(sum(each) - min(each) for each in identical)
        elif has_copies:
            tier, spare = Tier.COPIES, sum(own) - min(own, default=0)
        else:
            tier, spare = Tier.SIMILAR, 0
        return PLACE_OF_TIER[tier], -spare, -sum(own), name, 0

    return [Outline(earliest(contents, known_by in with_copies), contents) for known_by, contents in members.items()]
