"""A guess at which file was made from which. It only words the report: no drop rests on it."""

import os
from collections.abc import Sequence
from typing import Any

from provena_desktop.model import spans
from provena_desktop.model.files import File
from provena_desktop.model.inventory import SLACK, Inventory
from provena_desktop.model.match import Kind, Match
from provena_desktop.model.places.names import surroundings_by_name
from provena_desktop.model.rules.keeper_rules import ORIGINAL, Contest, by_quality, count_copy_words
from provena_desktop.model.rules.ranking import Ranking

# Share of a content that must lie in a longer one for it to be one of that one's clips.
_WHOLE = 0.8


class Origins:
    """Orders the files of one inventory so that each comes after those that it was made from."""

    def __init__(self, inventory: Inventory, ranking: Ranking) -> None:
        self._inventory, self._ranking = inventory, ranking
        self._forebears: dict[int, int] = {}
        self._compilations: dict[int, bool] = {}

    def rank(self, file: File) -> tuple[Any, ...]:
        """A key to sort by. Identical files differ only in their places, names and dates."""
        content = self._inventory.content_of(file).id
        if content not in self._forebears:
            partners = self._inventory.partners(content, Kind.COPY).values()
            self._forebears[content] = sum(map(self._is_later, partners))
        return (
            not self._inventory.is_representative(content),  # the rest of a crowd is matched with it alone
            self._forebears[content],
            surroundings_by_name(file.name).fleetingness,
            count_copy_words(file.name),
            file.stamp.modified_ns,
            f"{os.sep}DCIM{os.sep}" not in file.name,
            self._ranking.rank(file),
        )

    def _is_later(self, matches: Sequence[Match]) -> bool:
        """Whether side `a` seems made from side `b`."""
        a, b = (self._inventory.contents[side.content] for side in (matches[0].a, matches[0].b))
        contest = Contest(a.facts, b.facts, matches)
        if lead := ORIGINAL.compare(contest) or by_quality(contest):
            return lead < 0
        if abs(a.facts.seconds - b.facts.seconds) <= SLACK:
            return False
        short, long = (a, b) if a.facts.seconds < b.facts.seconds else (b, a)
        is_made_of_clips = self._date(long.id) > self._date(short.id) and self._is_compilation(long.id)
        return a is (long if is_made_of_clips else short)

    def _date(self, content: int) -> int:
        return min(file.stamp.modified_ns for file in self._inventory.files_of(content))

    def _is_compilation(self, content: int) -> bool:
        """Whether it holds the whole of two other contents, one after the other."""
        if content not in self._compilations:
            clips = [
                spans.merge(match.a.span for match in matches)
                for matches in self._inventory.partners(content, Kind.COPY).values()
                if self._inventory.coverages(matches)[1] >= _WHOLE
            ]
            first_end = min((clip[-1].end for clip in clips if clip), default=0.0)
            self._compilations[content] = any(clip[0].start > first_end - SLACK for clip in clips if clip)
        return self._compilations[content]
