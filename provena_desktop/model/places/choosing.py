"""Choosing the topmost folders that repeat another, so that all of those can go together and nothing is lost.

Folders are numbered as a walk meets them, so those in a folder follow it at once. The largest are judged first, and
each only against the folders that are not to go. So a chain ends in the one that stays, and of two that are the
same, one is listed.
"""

import heapq
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from provena_desktop.model.places.repeats import Relation

# Folders above which a lot is common, and is sought in sets of bits. Lower values take more memory; higher, more time.
_COMMON = 12
# Folders that are weighed against one. More may find a closer `other`.
_MOST_WEIGHED = 12
# Holders of common lots that are looked at to find those. More finds an `other` where most are ruled out.
_MOST_SEEN = 200
# A folder is mostly in another when that holds over half of its files and of its bytes, or this share of either.
_NEARLY_ALL = 0.8
# The share of its files under which a folder gives way to those in it, if most of what is shared is whole folders.
_ITS_OWN_REPEAT = 0.7


class Lot(NamedTuple):
    """The files that the same folders hold copies of."""

    holders: tuple[int, ...]
    """In order. Each has them directly in it."""
    size: int
    """With each content counted once."""


class Amount(NamedTuple):
    """Some files of a folder."""

    files: int = 0
    size: int = 0
    freed: int = 0


class Node(NamedTuple):
    """One folder."""

    parent: int
    """-1 for the top of a walk."""
    own: dict[int, Amount]
    """Its own files, by their lot."""
    may_go: bool
    spareness: tuple[int, ...]
    """Of two that are the same, the higher goes."""
    lateness: tuple[int, ...]
    """Decides where `spareness` does not. The higher goes."""


class Choice(NamedTuple):
    """A folder that repeats another."""

    folder: int
    other: int
    relation: Relation
    files: int
    held: Amount


class _Place(NamedTuple):
    """A folder and all up to `end`: those in it or, for one that lies above the folder at hand, its own files alone."""

    folder: int
    end: int


def total(amounts: Iterable[Amount]) -> Amount:
    files = size = freed = 0
    for each in amounts:
        files, size, freed = files + each[0], size + each[1], freed + each[2]
    return Amount(files, size, freed)


class Chooser:
    """Judges the folders of some walks, once."""

    def __init__(self, nodes: Sequence[Node], lots: Sequence[Lot]) -> None:
        self._nodes, self._lots = nodes, lots
        self.ends = list(range(1, len(nodes) + 1))
        """For each folder, the number after the last one in it."""
        self._files = [sum(each.files for each in node.own.values()) for node in nodes]
        self._children: list[list[int]] = [[] for _ in nodes]
        for folder in reversed(range(len(nodes))):
            if (parent := nodes[folder].parent) >= 0:
                self.ends[parent] = max(self.ends[parent], self.ends[folder])
                self._files[parent] += self._files[folder]
                self._children[parent].append(folder)
        self._is_going = bytearray(len(nodes))
        self._is_needed = bytearray(len(nodes))
        """Whether a folder is an `other`, or lies above one."""
        self._relied_on: set[int] = set()
        self._mostly_in: dict[int, int] = {}
        self._holders = [list(lot.holders) for lot in lots]
        self._going_bits, self._gone = 0, list[int]()
        self._bits = cache(self._find_bits)
        self._waiting: list[tuple[int, int, list[int], int, dict[int, Amount]]] = []

    def choose(self, check: Callable[[], None] = lambda: None) -> list[Choice]:
        self._queue(folder for folder, node in enumerate(self._nodes) if node.parent < 0)
        whole, partly = list[Choice](), list[Choice]()
        while self._waiting:
            while self._waiting:
                check()
                *_, place, amounts = heapq.heappop(self._waiting)
                folder = -place
                choice = self._judge(folder, amounts) if self._nodes[folder].may_go else None
                if choice is None:
                    self._queue(self._children[folder])
                elif choice.relation is Relation.MOSTLY:
                    partly.append(choice)
                    self._mostly_in[folder] = choice.other
                else:
                    whole.append(choice)
                    self._let_go(choice)
            partly = list(self._standing(partly, whole))
        return whole + partly

    def _queue(self, folders: Iterable[int]) -> None:
        for folder in folders:
            amounts, node = self._amounts(_Place(folder, self.ends[folder])), self._nodes[folder]
            if size := sum(self._lots[lot].size for lot in amounts):
                order = [-each for each in (*node.spareness, *node.lateness)]
                heapq.heappush(self._waiting, (-size, -len(amounts), order, -folder, amounts))

    def _amounts(self, place: _Place) -> dict[int, Amount]:
        if place.end == place.folder + 1:
            return self._nodes[place.folder].own
        found: dict[int, Amount] = {}
        for node in self._nodes[place.folder : place.end]:
            for lot, amount in node.own.items():
                found[lot] = total((found[lot], amount)) if lot in found else amount
        return found

    def _line(self, folder: int) -> Iterator[int]:
        """The folder, and each above it."""
        while folder >= 0:
            yield folder
            folder = self._nodes[folder].parent

    def _judge(self, folder: int, amounts: dict[int, Amount]) -> Choice | None:
        every, end, lots = total(amounts.values()), self.ends[folder], self._lots
        shared = {
            lot: amount
            for lot, amount in amounts.items()
            if (holders := lots[lot].holders) and not folder <= holders[0] <= holders[-1] < end
        }
        if not _is_most(total(shared.values()), every):
            return None
        held = {place: self._held(shared, place) for place in dict.fromkeys(self._candidates(folder, shared))}
        if not held:
            return None
        most = max(each[1::-1] for each in held.values())
        best = [place for place, each in held.items() if each[1::-1] == most]
        is_whole = held[best[0]].files == every.files
        if not _is_most(held[best[0]], every) or (is_whole and self._is_needed[folder]):
            return None
        closest = (place for place in best if not any(place.folder < each.folder < place.end for each in best))
        fit = (place for place in closest if not self._turns_round(folder, place.folder))
        other = min(fit, key=lambda place: self._as_other(place.folder), default=None)
        if other is None:
            return None
        if not is_whole and self._gives_way(folder, other, held[other].files, every.files):
            return None
        relation = Relation.MOSTLY
        if is_whole:
            relation = Relation.SAME if self._is_all_in(other, _Place(folder, end)) else Relation.INSIDE
        return Choice(folder, self._as_wrapped(other, folder), relation, every.files, held[other])

    def _turns_round(self, folder: int, other: int) -> bool:
        """Whether this would take a part of an original for the repeat, when its backup is listed already."""
        backup = next((each for each in self._line(other) if each in self._mostly_in), None)
        if backup is None or self._nodes[folder].spareness > self._nodes[backup].spareness:
            return False
        original = self._mostly_in[backup]
        if folder <= original < self.ends[folder]:
            return self._files[other] != self._files[backup]
        return original < folder < self.ends[original]

    def _as_other(self, folder: int) -> tuple[tuple[int, ...], int, tuple[int, ...], int]:
        """The lowest makes the best `other`."""
        return self._nodes[folder].spareness, self._files[folder], self._nodes[folder].lateness, folder

    def _holds(self, place: _Place, lot: int) -> bool:
        """Whether a folder there that stays has these files."""
        holders = self._holders[lot]
        at = bisect_left(holders, place.folder)
        while at < len(holders) and holders[at] < place.end and self._is_going[holders[at]]:
            del holders[at]
        return at < len(holders) and holders[at] < place.end

    def _held(self, amounts: dict[int, Amount], place: _Place) -> Amount:
        return total(amount for lot, amount in amounts.items() if self._holds(place, lot))

    def _is_all_in(self, place: _Place, other: _Place) -> bool:
        own = (self._nodes[folder].own for folder in range(place.folder, self.ends[place.folder]))
        return place.end == self.ends[place.folder] and all(self._holds(other, lot) for lots in own for lot in lots)

    def _gives_way(self, folder: int, other: _Place, held: int, files: int) -> bool:
        inner = (child for child in self._children[folder] if self._is_all_in(_Place(child, self.ends[child]), other))
        return held < _ITS_OWN_REPEAT * files and 2 * sum(self._files[child] for child in inner) > held

    def _candidates(self, folder: int, shared: dict[int, Amount]) -> list[_Place]:
        """The likeliest places. What an `other` holds stays in it, so a folder there can go only for one there too."""
        above = list(self._line(folder))[1:]
        bound = next((each for each in above if each in self._relied_on), None)
        first, last = (0, len(self._nodes)) if bound is None else (bound, self.ends[bound])

        def place_of(other: int) -> _Place | None:
            if self._is_going[other] or folder <= other < self.ends[folder] or not first <= other < last:
                return None
            return _Place(other, other + 1 if other < folder < self.ends[other] else self.ends[other])

        votes, common = Counter[int](), []
        for lot, amount in shared.items():
            if len(holders := self._lots[lot].holders) > _COMMON:
                common.append(lot)
                continue
            reached: set[int] = set()
            for holder in holders:
                if place_of(holder):
                    reached.add(holder)
                    reached.update(each for each in self._line(holder) if not each < folder < self.ends[each])
            for each in reached:
                votes[each] += amount.size + amount.files
        voted = sorted(votes, key=lambda each: (-votes[each], self._as_other(each)))
        found = list(islice(filter(None, map(place_of, voted)), _MOST_WEIGHED))
        if common and not (found and self._held(shared, found[0]) == total(shared.values())):
            sharing = islice(self._sharing(folder, sorted(common, key=lambda lot: -shared[lot].size)), _MOST_SEEN)
            found += islice(filter(None, map(place_of, sharing)), _MOST_WEIGHED)
        return found

    @cached_property
    def _by_rank(self) -> list[int]:
        """The folders, those first that make the best `other`. A set of bits has them in this order."""
        return sorted(range(len(self._nodes)), key=self._as_other)

    @cached_property
    def _ranks(self) -> dict[int, int]:
        return {folder: rank for rank, folder in enumerate(self._by_rank)}

    def _as_bits(self, folders: Iterable[int]) -> int:
        bits = bytearray(len(self._nodes) // 8 + 1)
        for rank in map(self._ranks.__getitem__, folders):
            bits[rank >> 3] |= 1 << (rank & 7)
        return int.from_bytes(bits, "little")

    def _find_bits(self, lot: int) -> int:
        return self._as_bits({each for holder in self._lots[lot].holders for each in self._line(holder)})

    def _sharing(self, folder: int, common: Iterable[int]) -> Iterator[int]:
        """Folders elsewhere that stay, and hold as many of these lots as any does when they are taken in turn."""
        self._going_bits |= self._as_bits(self._gone)
        self._gone.clear()
        left = ~(self._going_bits | self._as_bits((*self._line(folder), *range(folder, self.ends[folder]))))
        for lot in common:
            left = (left & self._bits(lot)) or left
        yield from islice(self._line(folder), 1, 2)
        while left > 0:
            yield self._by_rank[(left & -left).bit_length() - 1]
            left &= left - 1

    def _as_wrapped(self, other: _Place, folder: int) -> int:
        """Of the folders that hold nothing but `other`, the one that is to it as `folder` is to its own files."""
        named, inner = other.folder, folder
        while full := [child for child in self._children[inner] if self._files[child] == self._files[folder]]:
            inner, parent = full[0], self._nodes[named].parent
            if parent < 0 or self._files[parent] != self._files[named]:
                break
            named = parent
        return named

    def _let_go(self, choice: Choice) -> None:
        folders = range(choice.folder, self.ends[choice.folder])
        self._is_going[folders.start : folders.stop] = b"\1" * len(folders)
        self._gone += folders
        self._relied_on.add(choice.other)
        for each in self._line(choice.other):
            self._is_needed[each] = True

    def _standing(self, partly: Sequence[Choice], whole: Sequence[Choice]) -> Iterator[Choice]:
        """Those of the `mostly` choices that still hold. The others' folders are queued again.

        Of two folders that repeat each other, the one that is evidently spare is said to be mostly in the other.
        """
        mutual, inside = ({(each.other, each.folder) for each in choices} for choices in (partly, whole))
        for choice in partly:
            folder, other = choice.folder, choice.other
            own, others = self._nodes[folder].spareness, self._nodes[other].spareness
            place = _Place(other, other + 1 if other < folder < self.ends[other] else self.ends[other])
            if (folder, other) in mutual and own < others:
                del self._mostly_in[folder]
                self._queue(self._children[folder])
            elif (folder, other) in inside and own > others:
                yield choice
            elif self._held(self._amounts(_Place(folder, self.ends[folder])), place).files < choice.held.files:
                del self._mostly_in[folder]
                self._queue([folder])
            else:
                yield choice


def _is_most(held: Amount, every: Amount) -> bool:
    shares = held.files / every.files, held.size / max(every.size, 1)
    return held.size > 0 and (min(shares) > 0.5 or max(shares) >= _NEARLY_ALL)
