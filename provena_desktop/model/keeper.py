"""The keeper rules: which of several files should stay."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any

from provena_desktop.model.inventory import Inventory
from provena_desktop.model.match import PLAIN_CHANGES, Change, Kind, Match
from provena_desktop.model.video import Facts, File, Video

_BETTER_DETAIL = 1.15
_LONGER = 0.5  # seconds; less is a difference in how two encoders ended the same clip


class KeeperRule(StrEnum):
    PROTECTED = "protected"
    ORIGINAL = "original"
    PICTURE = "picture"
    COVERAGE = "coverage"
    SOUND = "sound"
    OLDEST = "oldest"
    PATH = "path"

    @property
    def phrase(self) -> str:
        """What is said of the file that wins by this rule."""
        return _PHRASES[self]


_PHRASES = {
    KeeperRule.PROTECTED: "is in a protected folder",
    KeeperRule.ORIGINAL: "is the original",
    KeeperRule.PICTURE: "has the best picture",
    KeeperRule.COVERAGE: "covers the most",
    KeeperRule.SOUND: "has sound",
    KeeperRule.OLDEST: "is the oldest",
    KeeperRule.PATH: "has the shortest path",
}
DEFAULT_ORDER = tuple(KeeperRule)


def is_edit(matches: Sequence[Match]) -> bool:
    """Whether side `a` was evidently edited. A trim or a re-encode is not an edit."""
    return any(match.a.edits - PLAIN_CHANGES for match in matches)


def _picture_lead(match: Match, a: Facts, b: Facts) -> int:
    """1 if side `a` has the better picture, -1 if `b` has, else 0."""
    if a.damaged != b.damaged:
        return b.damaged - a.damaged
    if not 1 / _BETTER_DETAIL < match.detail < _BETTER_DETAIL:
        return 1 if match.detail < 1 else -1
    return (Change.RE_ENCODED in match.b.edits) - (Change.RE_ENCODED in match.a.edits)


class Keeper:
    def __init__(self, inventory: Inventory, order: Sequence[KeeperRule] = DEFAULT_ORDER) -> None:
        self._inventory, self._order = inventory, order
        self._defeats: dict[int, tuple[int, int]] = {}
        self._lengths: dict[int, float] = {}

    def rank(self, file: File) -> tuple[Any, ...]:
        """Sorts the best file first. A file that cannot stay, or should not, comes after all the others."""
        video = self._inventory.video_of(file)
        edits, worse_pictures = self._count_defeats(video.id)
        scores = {
            KeeperRule.ORIGINAL: edits,
            KeeperRule.PICTURE: worse_pictures,
            KeeperRule.COVERAGE: -self._ranked_seconds(video),
            **self._own_scores(file),
        }
        handicaps = not file.is_at_hand, video.facts.damaged, file.is_proxy
        return *handicaps, *(scores[rule] for rule in self._order), file.name

    def verdict(self, a: File, b: File, matches: Sequence[Match]) -> tuple[File, KeeperRule]:
        """The better of two files, by their own matches alone (seen from `a`), and the rule that decided."""
        a_facts, b_facts = (self._inventory.video_of(file).facts for file in (a, b))
        longer_by = _footage_seconds(a_facts) - _footage_seconds(b_facts)
        b_scores = self._own_scores(b)
        leads = {
            KeeperRule.ORIGINAL: is_edit([match.seen_from(match.b.video) for match in matches]) - is_edit(matches),
            KeeperRule.PICTURE: _picture_lead(_longest(matches), a_facts, b_facts),
            KeeperRule.COVERAGE: longer_by if abs(longer_by) >= _LONGER else 0,
            **{rule: b_scores[rule] - score for rule, score in self._own_scores(a).items()},
        }
        for rule in self._order:
            if leads[rule]:
                return a if leads[rule] > 0 else b, rule
        return a if a.name < b.name else b, KeeperRule.PATH

    def _ranked_seconds(self, video: Video) -> float:
        """Its length, or that of its longest partner that is no longer to speak of, so that the two rank alike."""
        if video.id not in self._lengths:
            own, videos = _footage_seconds(video.facts), self._inventory.videos
            others = (_footage_seconds(videos[partner].facts) for partner in self._inventory.partner_ids(video.id))
            self._lengths[video.id] = max([own, *(other for other in others if other < own + _LONGER)])
        return self._lengths[video.id]

    def _own_scores(self, file: File) -> dict[KeeperRule, int]:
        return {
            KeeperRule.PROTECTED: not file.protected,
            KeeperRule.SOUND: not self._inventory.video_of(file).facts.audible,
            KeeperRule.OLDEST: file.stamp.modified_ns,
            KeeperRule.PATH: len(file.name),
        }

    def _count_defeats(self, video: int) -> tuple[int, int]:
        """How many of its copies show a video to be an edit, and how many have a better picture."""
        if video not in self._defeats:
            videos, edits, worse_pictures = self._inventory.videos, 0, 0
            for partner, matches in self._inventory.partners(video, Kind.COPY).items():
                partner_is_edit = is_edit([match.seen_from(partner) for match in matches])
                edits += is_edit(matches) and not partner_is_edit
                lead = _picture_lead(_longest(matches), videos[video].facts, videos[partner].facts)
                worse_pictures += lead < 0 and not partner_is_edit
            self._defeats[video] = edits, worse_pictures
        return self._defeats[video]


def _longest(matches: Sequence[Match]) -> Match:
    return max(matches, key=lambda match: match.a.span.seconds)


def _footage_seconds(facts: Facts) -> float:
    return facts.seconds - sum(span.seconds for span in facts.blank)
