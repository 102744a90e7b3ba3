"""Matching each crowd's members against those most worth keeping, since a drop needs a direct match with its keeper."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from statistics import median

from provena_desktop.catalog import contents, crowds, files, matches
from provena_desktop.catalog.crowds import Crowd
from provena_desktop.catalog.database import Transaction
from provena_desktop.index.election import elect
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.kinds.steps import compare
from provena_desktop.library.library import Library
from provena_desktop.model import spans
from provena_desktop.model.content import Content, Fingerprinted
from provena_desktop.model.files import File, Status
from provena_desktop.model.inventory import CROWD, ContentPair, pair_of, share_of
from provena_desktop.model.match import Kind, Match
from provena_desktop.model.places.names import surroundings_by_name
from provena_desktop.model.thresholds import Thresholds

# Share of the shorter one that two contents must have in common to be copies. Lower values hold needless elections.
_WHOLE = 0.8


def settle_crowds(library: Library, job: Job) -> int:
    """Gives every crowd leaders that are at hand, and matches its members with them. Counts the new matches.

    Call it after matching, and after files have left. It reads fingerprints only, and none if no crowd has changed.
    """
    with library.lock("crowds", job):
        with library.database.read() as transaction:
            known = _find(transaction)
        if not known:
            return 0
        folders, thresholds, found = library.folders(), library.settings().thresholds, 0
        for place, crowd in enumerate(known):
            with library.database.read() as transaction:
                present = files.load_of_contents(transaction, folders, crowd.members)
            known[place], new = _Settling(library, job, thresholds, present).settle(crowd)
            with library.database.write() as transaction:
                found += _add(transaction, new)
                crowds.store(transaction, (each for each in known if len(each.members) > 1))
    return found


def _find(transaction: Transaction) -> list[Crowd]:
    """The crowds that are remembered, with their new members, and those that have formed since."""
    known = [_grown(transaction, crowd) for crowd in crowds.load(transaction)]
    for hub in crowds.hubs(transaction, CROWD - 1):
        for sharers in _by_footage([match.seen_from(hub) for match in matches.load_of(transaction, [hub])]):
            members = frozenset({hub, *(match.b.content for match in sharers)})
            if len(members) < CROWD:
                continue
            facts = contents.load(transaction, members)
            is_of_copies = 2 * sum(_is_whole_copy(match, facts) for match in sharers) > len(sharers)
            for place, crowd in enumerate(known):
                if crowd.is_of_copies == is_of_copies and 2 * len(members & crowd.members) > len(members):
                    known[place] = crowd._replace(members=crowd.members | members)
                    break
            else:
                known.append(Crowd(members, (hub,) * (not is_of_copies), is_of_copies=is_of_copies))
    return known


def _by_footage(own: list[Match]) -> Iterator[list[Match]]:
    """Parts one content's matches into those that show one moment of it, the busiest moment first."""
    while len(own) >= CROWD - 1:
        shown = (match.a.span.countable for match in own)
        edges = sorted(edge for span in shown for edge in ((span.start, 1), (span.end, -1)))
        count, most, moment = 0, 0, 0.0
        for time, step in edges:
            count += step
            most, moment = (count, time) if count > most else (most, moment)
        if most < CROWD - 1:
            return
        yield [match for match in own if match.a.span.holds(moment)]
        own = [match for match in own if not match.a.span.holds(moment)]


def _grown(transaction: Transaction, crowd: Crowd) -> Crowd:
    """A crowd without its forgotten members, and with the copies that the index has matched to any other member."""
    own = matches.load_of(transaction, crowd.members) if crowd.is_of_copies else []
    own = [match for match in own if not {match.a.content, match.b.content} <= crowd.members]
    facts = contents.load(transaction, crowd.members | {side.content for match in own for side in (match.a, match.b)})
    copies = {side.content for match in own if _is_whole_copy(match, facts) for side in (match.a, match.b)}
    return crowd._replace(members=(crowd.members | copies) & frozenset(facts))


def _is_whole_copy(match: Match, facts: dict[int, Content]) -> bool:
    shares = (share_of(facts[each.a.content], each) for each in (match, match.swapped))
    return match.kind is Kind.COPY and not match.is_inset and max(shares) >= _WHOLE


def _add(transaction: Transaction, found: Sequence[Match]) -> int:
    """Stores the matches of the pairs that have none yet. A scan may have changed the library meanwhile."""
    ids = {side.content for match in found for side in (match.a, match.b)}
    stored, there = _matched_pairs(transaction, ids), contents.load(transaction, ids).keys()
    new = [
        match
        for match in found
        if (pair := pair_of(match.a.content, match.b.content)) not in stored and there >= set(pair)
    ]
    matches.add(transaction, new)
    return len(new)


def _matched_pairs(transaction: Transaction, ids: set[int]) -> set[ContentPair]:
    return {pair_of(match.a.content, match.b.content) for match in matches.load_among(transaction, ids).values()}


class _Settling:
    """The comparisons that one crowd needs."""

    def __init__(self, library: Library, job: Job, thresholds: Thresholds, present: Sequence[File]) -> None:
        self._database, self._job, self._thresholds = library.database, job, thresholds
        self._files = [file for file in present if file.status is Status.OK]
        self._known = library.contents(file.content or 0 for file in self._files)
        self._found: dict[ContentPair, list[Match]] = {}
        self._fingerprint = lru_cache(4)(self._load)
        self._done = 0

    def settle(self, crowd: Crowd) -> tuple[Crowd, list[Match]]:
        """The crowd with leaders that are at hand, and the matches that its members need with them."""
        at_hand = frozenset(self._known)
        staying = [leader for leader in crowd.leaders if leader in at_hand]
        is_led = bool(staying) and len(staying) == len(crowd.leaders)
        if len(at_hand) < 2 or (is_led and at_hand <= crowd.settled):
            return crowd, []
        with self._database.read() as transaction:
            for match in matches.load_among(transaction, at_hand).values():
                self._found.setdefault(pair_of(match.a.content, match.b.content), []).append(match)
        stored = set(self._found)
        leaders = staying or [min(at_hand)]
        if crowd.is_of_copies:
            # The best leader was chosen over the rest, so they contend again only if it has gone.
            has_best = bool(staying) and staying[0] == crowd.leaders[0]
            contenders = at_hand - crowd.settled | set(staying) if has_best else at_hand
            leaders = elect(self._in_order(contenders), self._compare, self._seconds)
        wanted = {
            pair_of(leader, member)
            for leader in leaders
            for member in at_hand - {leader}
            if leader not in staying or not {leader, member} <= crowd.settled
        }
        new = [match for pair in sorted(wanted - stored) for match in self._compare(*pair)]
        return crowd._replace(leaders=tuple(leaders), settled=at_hand), new

    def _in_order(self, contenders: frozenset[int]) -> list[int]:
        """Those that could be keepers, in an order that owes nothing to the scan or to the files' times."""
        handicaps: dict[int, tuple[int, ...]] = {}
        for file in self._files:
            if file.content in contenders:
                place = surroundings_by_name(file.name)
                own = self._known[file.content].facts.damaged, place.is_proxy, place.fleetingness
                handicaps[file.content] = min(own, handicaps.get(file.content, own))
        sizes = {file.content: file.stamp.size for file in self._files}
        least, usual = min(handicaps.values()), median(map(self._seconds, self._known))
        return sorted(
            (content for content, own in handicaps.items() if own == least),
            key=lambda content: (
                not usual / 2 <= self._seconds(content) <= 2 * usual,  # the first must show the crowd's footage
                -(self._known[content].facts.bit_rate if self._seconds(content) else sizes[content]),
                self._known[content].sha256,
            ),
        )

    def _seconds(self, content: int) -> float:
        return spans.total(self._known[content].facts.footage)

    def _compare(self, one: int, other: int) -> list[Match]:
        pair = pair_of(one, other)
        if pair not in self._found:
            self._job.report(Stage.COMPARING, self._done, max(self._done + 1, 6 * len(self._known)))
            self._done += 1
            a, b = map(self._fingerprint, pair)
            found = compare(a, b, self._thresholds) if a and b else []
            self._found[pair] = [match for match in found if match.kind is not Kind.SOUND]
        return [match.seen_from(one) for match in self._found[pair]]

    def _load(self, content: int) -> Fingerprinted | None:
        with self._database.read() as transaction:
            return contents.load_fingerprinted(transaction, [content]).get(content)
