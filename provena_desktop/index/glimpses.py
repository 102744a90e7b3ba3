"""Which glimpses resemble each other, or a content in the index."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import combinations

import numpy as np

from provena_desktop.index import segments
from provena_desktop.index.rows import as_rows
from provena_desktop.index.segments import Segment
from provena_desktop.model.content import Glimpse

# A join looks only for earlier owners, so glimpses are numbered after every content.
_FIRST_OWNER = 2**31
# Files that may share a token before it is taken for a format's fixed packet size. More reads such files in vain.
_MOST_SHARERS = 16
# Tokens that two files must share, if both have so many. With one, a black opening makes a candidate.
_FEWEST_SHARED = 2


class Glimpses:
    """Some glimpses, each known by its place in the list."""

    def __init__(self, glimpses: Sequence[Glimpse], threads: int, on_step: Callable[[], None]) -> None:
        self._glimpses, self._threads, self._on_step = glimpses, threads, on_step
        hashes = np.frombuffer(b"".join(each.hashes for each in glimpses), np.uint8).reshape(-1, 32)
        owners = np.arange(len(glimpses), dtype=np.uint32).repeat([len(each.hashes) // 32 for each in glimpses])
        rows = as_rows(hashes, np.zeros(len(hashes), np.float32), owners + np.uint32(_FIRST_OWNER))
        self._segment = segments.sorted_segment(rows, threads)

    def hits_in(self, segment: Segment) -> list[tuple[int, int]]:
        """Each glimpse's place, with the serial of each content that has a hash close to one of its own."""
        found = segments.find_candidates(self._segment, segment, True, self._threads, self._on_step)
        return [(query - _FIRST_OWNER, target) for query, target, _ in found.tolist()]

    def alike(self) -> set[int]:
        """The places of those that share a picture, or a stretch of their streams, with another."""
        pictured = [(one, other - _FIRST_OWNER) for one, other in self.hits_in(self._segment)]
        return {place for pair in (*pictured, *self._sharing_tokens()) for place in pair}

    def _sharing_tokens(self) -> list[tuple[int, int]]:
        tokens = [np.frombuffer(each.tokens, "<u8") for each in self._glimpses]
        places = np.arange(len(tokens)).repeat(list(map(len, tokens)))
        _, which, counts = np.unique(np.concatenate(tokens), return_inverse=True, return_counts=True)
        is_shared = ((counts > 1) & (counts <= _MOST_SHARERS))[which]
        sharers = defaultdict(list)
        for token, place in zip(which[is_shared].tolist(), places[is_shared].tolist(), strict=True):
            sharers[token].append(place)
        shared = Counter(pair for own in sharers.values() for pair in combinations(own, 2))
        return [
            (a, b) for (a, b), count in shared.items() if count >= min(_FEWEST_SHARED, len(tokens[a]), len(tokens[b]))
        ]
