"""The keeper rules. To add one, write its object here, and put it in `KEEPER_RULES`."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from provena_desktop.model.content import Content, Facts
from provena_desktop.model.errors import Refusal
from provena_desktop.model.files import File
from provena_desktop.model.inventory import Inventory
from provena_desktop.model.match import PLAIN_CHANGES, Change, Kind, Match, all_changes
from provena_desktop.model.messages import Message
from provena_desktop.model.places.surroundings import Surroundings

# Ratio of fine detail above which one picture counts as sharper. Lower values mistake noise for detail.
_BETTER_DETAIL = 1.15
# Ratio of bit rates above which one recording ranks higher. Lower values mistake two encoders' habits for quality.
_MORE_BITS = 1.15
_LOSSLESS = re.compile(r"flac|alac|ape|wavpack|tta|wmalossless|pcm_[suf](?!8).*")
# Seconds by which one content must be longer to count. Lower values mistake two encoders' endings for a trim.
_LONGER = 0.5
# What people and file managers put in the name of a copy, or of a folder of copies.
_COPY_WORDS = re.compile(
    r"(?<![a-z])(cop(y|ies?|ia)|kopie|back[ _-]?ups?|duplicates?|sicherung|sauvegarde)(?![a-z])"
    r"|副本|备份|コピー|\(\d\d?\)",
    re.IGNORECASE,
)


class Entrant(NamedTuple):
    """One file, with all that a rule may know of it."""

    file: File
    content: Content
    around: Surroundings


class Contest(NamedTuple):
    """The facts and matches of two contents, for a rule to choose between them."""

    a: Facts
    b: Facts
    matches: Sequence[Match]
    """Seen from `a`."""


@dataclass(frozen=True)
class KeeperRule:
    """One reason to keep a file rather than its copy."""

    name: str
    """In settings and on the command line."""
    label: Message
    """The reason shown in the window when this rule picks the keeper."""
    phrase: Message
    """The same, to follow "a file that"."""

    def __str__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[object, ...]:
        return keeper_rule, (self.name,)  # settings travel to worker processes, and a rule's functions cannot

    def lead(self, a: Entrant, b: Entrant, contest: Contest) -> float:
        """Above 0 if the rule prefers `a`, below 0 if it prefers `b`."""
        raise NotImplementedError

    def rank(self, entrant: Entrant, inventory: Inventory) -> float:
        """The file's place among all files by this rule: the lower, the better."""
        raise NotImplementedError


@dataclass(frozen=True)
class ByFile(KeeperRule):
    """A rule that scores each file by itself."""

    score: Callable[[Entrant], float]
    """The lower, the better."""
    tolerance: float = 0.0
    """Scores that differ by less are a tie."""
    needs_same_streams: bool = False
    """Whether it says nothing of what a file holds, and so decides only between streams with the same bytes."""

    def lead(self, a: Entrant, b: Entrant, contest: Contest) -> float:
        if self.needs_same_streams and Change.RE_ENCODED in all_changes(contest.matches):
            return 0
        lead = self.score(b) - self.score(a)
        return lead if abs(lead) >= self.tolerance else 0

    def rank(self, entrant: Entrant, inventory: Inventory) -> float:
        """The best score among the file and the partners that it ties with, so that the next rule decides a tie."""
        own = self.score(entrant)
        if not self.tolerance:
            return own
        partners = inventory.partner_ids(entrant.content.id)
        others = (self.score(entrant._replace(content=inventory.contents[partner])) for partner in partners)
        return min([own, *(other for other in others if other > own - self.tolerance)])


@dataclass(frozen=True)
class ByMatch(KeeperRule):
    """A rule that needs two contents side by side."""

    compare: Callable[[Contest], float]
    """Above 0 if `a` is the better."""
    counts: Callable[[Contest], bool] = lambda contest: True
    """Whether losing this contest says anything of `a` against its other copies."""
    concerns: Callable[[Facts], bool] = lambda facts: True

    def lead(self, a: Entrant, b: Entrant, contest: Contest) -> float:
        return self.compare(contest) if self.concerns(contest.a) else 0

    def rank(self, entrant: Entrant, inventory: Inventory) -> float:
        """The number of its copies that beat it."""
        if not self.concerns(entrant.content.facts):
            return 0
        return sum(
            self.compare(contest) < 0 and self.counts(contest) for contest in _contests(entrant.content, inventory)
        )


def _contests(content: Content, inventory: Inventory) -> Iterator[Contest]:
    for partner, matches in inventory.partners(content.id, Kind.COPY).items():
        yield Contest(content.facts, inventory.contents[partner].facts, matches)


def edited_sides(matches: Sequence[Match]) -> tuple[bool, bool]:
    """Whether side `a`, and side `b`, was evidently edited. A trim or a re-encode is not an edit."""
    return any(each.a.edits - PLAIN_CHANGES for each in matches), any(each.b.edits - PLAIN_CHANGES for each in matches)


def count_copy_words(path: str) -> int:
    """How often a path calls something a copy or a backup."""
    return len(_COPY_WORDS.findall(path))


def _less_edited(contest: Contest) -> int:
    a_is_edit, b_is_edit = edited_sides(contest.matches)
    return b_is_edit - a_is_edit


def _better_picture(contest: Contest) -> int:
    a, b, match = contest.a, contest.b, max(contest.matches, key=lambda match: match.a.span.seconds)
    is_sharper = not 1 / _BETTER_DETAIL < match.detail < _BETTER_DETAIL
    # A still picture that matches a damaged one all over has the same damage, which was only saved as whole.
    if a.damaged != b.damaged and not (a.is_timeless and is_sharper and Change.RETOUCHED not in match.changes):
        return b.damaged - a.damaged
    if is_sharper:
        larger, smaller, lead = (match.a, match.b, 1) if match.detail < 1 else (match.b, match.a, -1)
        is_enlarged = a.is_timeless and Change.RESIZED in larger.edits - smaller.edits
        return -lead if is_enlarged else lead
    return (Change.RE_ENCODED in match.b.edits) - (Change.RE_ENCODED in match.a.edits)


def _better_sound(contest: Contest) -> int:
    """A guess from the formats, until reading both files has put the re-encoding down to one side."""
    a, b, match = contest.a, contest.b, contest.matches[0]
    return (
        b.damaged - a.damaged
        or (Change.RE_ENCODED in match.b.edits) - (Change.RE_ENCODED in match.a.edits)
        or _is_lossless(a) - _is_lossless(b)
        or (0 if _is_lossless(a) else (a.bit_rate > _MORE_BITS * b.bit_rate) - (b.bit_rate > _MORE_BITS * a.bit_rate))
    )


def _is_lossless(facts: Facts) -> bool:
    return bool(_LOSSLESS.fullmatch(facts.codec))


PROTECTED = ByFile(
    "protected",
    Message("In a protected folder"),
    Message("is in a protected folder"),
    lambda each: not each.file.protected,
)
ORIGINAL = ByMatch("original", Message("The original"), Message("is the original"), _less_edited)
PICTURE = ByMatch(
    "picture",
    Message("Best picture"),
    Message("has the best picture"),
    _better_picture,
    counts=lambda contest: not edited_sides(contest.matches)[1],
    concerns=lambda facts: not facts.is_recording,
)
COVERAGE = ByFile(
    "coverage",
    Message("Covers the most"),
    Message("covers the most"),
    lambda each: sum(span.seconds for span in each.content.facts.blank) - each.content.facts.seconds,
    tolerance=_LONGER,
)
SOUND = ByFile("sound", Message("Has sound"), Message("has sound"), lambda each: not each.content.facts.audible)
OLDEST = ByFile(
    "oldest",
    Message("Oldest"),
    Message("is the oldest"),
    lambda each: each.file.stamp.modified_ns,
    needs_same_streams=True,
)
PATH = ByFile(
    "path",
    Message("Shortest path"),
    Message("has the shortest path"),
    lambda each: len(each.file.name),
    needs_same_streams=True,
)

KEEPER_RULES: tuple[KeeperRule, ...] = PROTECTED, ORIGINAL, PICTURE, COVERAGE, SOUND, OLDEST, PATH
"""Those that the user can reorder, in their default order."""

LASTING = ByFile(
    "lasting",
    Message("In a lasting place"),
    Message("lies in a more lasting place"),
    lambda each: each.around.fleetingness,
)
FIDELITY = ByMatch(
    "fidelity",
    Message("Best sound"),
    Message("has the best sound"),
    _better_sound,
    counts=PICTURE.counts,
    concerns=lambda facts: facts.is_recording,
)
"""For recordings, it takes the place that the user gave to `PICTURE`."""
USED = ByFile(
    "used", Message("Used by a project"), Message("is used by a project"), lambda each: not each.around.used_by
)
HOLDS_MORE = ByFile(
    "parts", Message("Holds more"), Message("holds more"), lambda each: -each.content.extras - len(each.around.labels)
)
COMPANIONS = ByFile(
    "companions", Message("Has companions"), Message("has its companions"), lambda each: -len(each.around.companions)
)
NEEDED = ByFile(
    "needed", Message("Needed where it is"), Message("is needed where it is"), lambda each: not each.around.needed_by
)
IN_ALBUM = ByFile(
    "album", Message("In its album"), Message("is part of an album"), lambda each: -len(each.around.album)
)
NOT_A_COPY = ByFile(
    "name",
    Message("Not named as a copy"),
    Message("is not named as a copy or a backup"),
    lambda each: count_copy_words(each.file.name),
    needs_same_streams=True,
)
EARLIER = KeeperRule("earlier", Message("The earlier generation"), Message("is the earlier generation"))
"""Never ranked by: it is the reason given where only reading both files showed which came first."""


def by_quality(contest: Contest) -> float:
    """Above 0 if `a` has the better picture or, between recordings, the better sound."""
    return (FIDELITY if contest.a.is_recording else PICTURE).compare(contest)


def with_fixed_rules(order: Sequence[KeeperRule]) -> list[KeeperRule]:
    """The user's order, with the rules that no order can overrule: they come before any that goes by time or path."""
    order = [each for rule in order for each in ((rule, FIDELITY) if rule is PICTURE else (rule,))]
    is_weak = [isinstance(rule, ByFile) and rule.needs_same_streams for rule in order]
    first_weak = [*is_weak, True].index(True)
    rules = [LASTING, *order[:first_weak], USED, HOLDS_MORE, COMPANIONS, NEEDED, IN_ALBUM, *order[first_weak:]]
    # As a last resort, the length of a path would often keep the backup, and drop the file that is in use.
    return [*rules[:-1], NOT_A_COPY, PATH] if rules[-1] is PATH else rules


def keeper_rule(name: str) -> KeeperRule:
    for rule in KEEPER_RULES:
        if rule.name == name:
            return rule
    raise Refusal("the rules are {0}", ", ".join(map(str, KEEPER_RULES)))
