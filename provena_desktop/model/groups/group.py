"""A group, and its lanes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from provena_desktop.model.content import Content
from provena_desktop.model.files import File
from provena_desktop.model.inventory import ContentPair, holds_area, pair_of, uncovered
from provena_desktop.model.match import Change, Kind, Match, without_insets


class Tier(StrEnum):
    """The class of a group, from identical files down to those that are merely similar, or share only sound."""

    EXACT = "exact"
    COPIES = "copies"
    OVERLAPS = "overlaps"
    SIMILAR = "similar"
    SOUND = "sound"


class Role(StrEnum):
    """The part that a file plays in a group."""

    ANCHOR = "anchor"
    MEMBER = "member"
    CONTEXT = "context"
    """A copy that is a member of another group, or its anchor."""
    OVERLAP = "overlap"
    """Drawn under a group of copies, and listed in an overlap entry."""


@dataclass(frozen=True, slots=True)
class Lane:
    """One file of a group."""

    file: File
    content: Content
    role: Role
    matches: Sequence[Match]
    """Seen from the anchor: side `a` is the anchor's. The anchor's own lane has one, of itself."""
    coverage: float = 1.0
    """The share of this file that is in the anchor."""
    anchor_coverage: float = 1.0
    """The share of the anchor that is in this file."""
    via: File | None = None
    """For a look-alike that does not match the anchor, the file that it does match. Its one match has no length."""

    @property
    def kind(self) -> Kind:
        return self.matches[0].kind


@dataclass(frozen=True, slots=True)
class Group:
    """An anchor and the files that match it directly, each as a lane. Only a scene has others too."""

    tier: Tier
    lanes: tuple[Lane, ...]
    """The anchor first."""
    reclaimable_bytes: int
    """The space that dropping its spare lanes would free."""
    links: frozenset[ContentPair] = frozenset()
    """In a scene, every pair that looks alike. Elsewhere, only the pairs with the anchor count."""

    @property
    def anchor(self) -> Lane:
        return self.lanes[0]

    @property
    def members(self) -> list[Lane]:
        """The lanes that a mark for the whole group applies to, the anchor's included."""
        return [lane for lane in self.lanes if lane.role in (Role.ANCHOR, Role.MEMBER)]

    def pairs_of(self, lanes: Iterable[Lane]) -> set[ContentPair]:
        """The pairs to dismiss for these lanes to leave the group."""
        contents = {lane.content.id for lane in lanes}
        if self.links:
            return {pair for pair in self.links if not contents.isdisjoint(pair)}
        return {pair_of(self.anchor.content.id, content) for content in contents}

    @property
    def spare_lanes(self) -> list[Lane]:
        return _spare(self.tier, self.lanes)

    @property
    def sharpest(self) -> Lane | None:
        """Of a burst or a bracket, the frame with the most fine detail. None for any other group, and for a tie."""
        if self.tier is not Tier.SIMILAR:
            return None
        best = max(self.members, key=lambda lane: lane.content.facts.sharpness)
        others = [lane.content.facts.sharpness for lane in self.members if lane.content.id != best.content.id]
        return best if others and max(others) < best.content.facts.sharpness else None

    @property
    def kind(self) -> Kind:
        return {Tier.EXACT: Kind.EXACT, Tier.SIMILAR: Kind.SIMILAR, Tier.SOUND: Kind.SOUND}.get(self.tier, Kind.COPY)

    @property
    def key(self) -> tuple[Tier, int, int]:
        """Identifies the group from one review to the next. One anchor can have several overlap entries."""
        return self.tier, self.anchor.content.id, self.lanes[1].content.id if self.tier is Tier.OVERLAPS else 0


def group_of(tier: Tier, lanes: Sequence[Lane]) -> Group:
    return Group(tier, tuple(lanes), sum(lane.file.freed_bytes for lane in _spare(tier, lanes)))


def _spare(tier: Tier, lanes: Sequence[Lane]) -> list[Lane]:
    """The members that hold nothing but the anchor's footage."""
    return [
        lane
        for lane in lanes
        if tier in (Tier.EXACT, Tier.COPIES)
        and lane.role is Role.MEMBER
        and not lane.file.protected
        and _is_in_anchor(lane, lanes[0].content)
    ]


def _is_in_anchor(lane: Lane, anchor: Content) -> bool:
    if not lane.content.facts.is_timeless:
        return not uncovered(lane.content, (match.b.span for match in without_insets(lane.matches)))
    if lane.content.facts.is_raw != anchor.facts.is_raw:
        return False
    return any(holds_area(match.swapped) and Change.RETOUCHED not in match.changes for match in lane.matches)
