"""The matches that fingerprints leave in doubt, and which of them are worth decoding."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from provena_desktop.model.inventory import ContentPair
from provena_desktop.model.match import Match, Rule

LEAST_MOTION = 0.4
"""The correlation of motion from which a match may yet be a copy. Lower values decode more moments of one scene."""
IN_DOUBT = frozenset({Rule.BORDERLINE, Rule.NOTHING_MOVES})
IN_DOUBT_IF_STILL = frozenset({Rule.MOTION_DIFFERS, Rule.MOTION_AGREES, Rule.SAME_PICTURES})
"""Small pictures of two slides can be the same, and so can an encoder's noise on them."""
REFUTED = frozenset({Rule.FRAMES_DIFFER, Rule.UNPROVEN})
SETTLED = REFUTED | {Rule.FRAMES_AGREE, Rule.STILL_SAME_SOUND, Rule.SAME_STREAMS}


def is_in_doubt(rule: Rule, motion: float | None) -> bool:
    """Whether decoding could overturn a rule. `motion` is the match's correlation, or None if nothing moves."""
    if motion is None:
        return rule in IN_DOUBT | IN_DOUBT_IF_STILL
    return rule in IN_DOUBT or (rule is Rule.MOTION_DIFFERS and motion >= LEAST_MOTION)


def is_near_miss(match: Match) -> bool:
    return is_in_doubt(match.rule, match.motion) and not match.is_inset


def given_up(matches: Iterable[Match]) -> list[Match]:
    """What is left of a pair's matches when its files cannot be decoded: no copy that was in doubt."""
    return [replace(match, rule=Rule.UNPROVEN) if is_near_miss(match) else match for match in matches]


def promise(match: Match) -> float:
    """The higher, the likelier a near miss is a copy. Being refuted does not change it."""
    has_other_sound = match.a.own_sound and match.b.own_sound
    return (0.8 if match.motion is None else match.motion) - match.distance / 100 - has_other_sound


class Shortlists:
    """The pairs that may be decoded: those among the `most` likeliest near misses of both their contents.

    A pair that turns out a copy gives up its place, and one that does not keeps it. So each content is decoded in vain
    only so often, and neither the order of the work nor a stop in it changes which pairs have their turn.
    """

    def __init__(self, likeliest_first: Sequence[ContentPair], most: int) -> None:
        self._most = most
        self._lists: defaultdict[int, list[ContentPair]] = defaultdict(list)
        for pair in likeliest_first:
            for content in pair:
                self._lists[content].append(pair)

    def of(self, contents: Iterable[int]) -> list[ContentPair]:
        heads = {pair for content in contents for pair in self._lists[content][: self._most]}
        return sorted(pair for pair in heads if all(pair in self._lists[content][: self._most] for content in pair))

    def remove(self, pair: ContentPair) -> None:
        for content in pair:
            self._lists[content].remove(pair)
