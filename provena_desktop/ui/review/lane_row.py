"""One file of the group in view."""

from functools import cached_property

from provena_desktop.library.library import Review
from provena_desktop.model import spans
from provena_desktop.model.groups import Group, Lane, Role
from provena_desktop.model.spans import Span
from provena_desktop.ui.footage.viewer.track import Track, anchor_track, matched_track
from provena_desktop.ui.review.chips import Chip, chips_of


class LaneRow:
    """A lane, with what is worked out only once it comes into sight."""

    def __init__(self, review: Review, group: Group, lane: Lane) -> None:
        self.review, self.group, self.lane, self.file = review, group, lane, lane.file

    @cached_property
    def track(self) -> Track:
        if self.lane.role is Role.ANCHOR:
            return anchor_track(self.file, self.lane.content.facts)
        return matched_track(
            self.file, self.lane.content.facts, self.lane.matches, self.group.anchor.content.facts.seconds
        )

    @cached_property
    def matched(self) -> list[Span]:
        """In the file's own seconds, like `unique`."""
        if self.lane.role is Role.ANCHOR:
            return spans.merge(match.a.span for lane in self.group.lanes[1:] for match in lane.matches)
        return [match.b.span for match in self.lane.matches]

    @cached_property
    def unique(self) -> list[Span]:
        return self.review.inventory.unique_spans(self.file)

    @cached_property
    def chips(self) -> list[Chip]:
        return chips_of(self.group, self.lane, self.unique)
