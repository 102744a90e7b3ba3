"""Numbered stills that are the frames of a render or a time-lapse, and that play only if none is missing."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from pathlib import Path

from provena_desktop.files.companions import is_named_as_still
from provena_desktop.files.identity import stamp_of
from provena_desktop.files.listing import Listing
from provena_desktop.kinds import RAW_EXTENSIONS

# Frames in a row that make a sequence, if their names say so. Fewer take a handful of exports for one.
_LEAST_NAMED = 8
# The same where only their sizes say so, which must each be within this share of the next. A camera numbers all its
# photos, so fewer frames, or a wider share, take a burst or a day's snapshots for a time-lapse.
_LEAST_UNNAMED, _SIZE_STEP = 30, 0.06

_NUMBERED = re.compile(r"(.*?)(\d{1,9})(\.\w+)", re.DOTALL | re.ASCII)
_WORDS = re.compile(
    r"(?<![a-z])(frames?|render(s|ed|ing)?|seq(uences?)?|(time|hyper)?lapses?|anim(ations?)?|stop.?motion)(?![a-z])",
    re.IGNORECASE,
)
_CAMERAS_OWN = re.compile(r"_?(img|dsc|mg|pict|cimg|dji|gopr|p\d)[a-z_]{0,2}\d*", re.IGNORECASE)
_FORMATS_OF_RENDERS = frozenset({".png", ".tif", ".tiff", ".bmp"})


class Sequences:
    """The sequences of one folder. Each run of numbers is looked at when one of its files is first asked about."""

    def __init__(self, folder: Path, listing: Listing) -> None:
        self._folder = folder
        self._numbered: dict[tuple[str, str], list[tuple[int, str]]] = defaultdict(list)
        self._frames: dict[str, str] = {}
        for name in filter(is_named_as_still, listing.files):
            if parts := _NUMBERED.fullmatch(name):
                self._numbered[parts[1], parts[3]].append((int(parts[2]), name))

    def holding(self, name: str) -> str:
        """The first and the last frame of the sequence that a file is in, or nothing."""
        if parts := _NUMBERED.fullmatch(name):
            for run in _runs(self._numbered.pop((parts[1], parts[3]), [])):
                for frames in self._sequences_in(run, parts[1], parts[3].lower()):
                    self._frames |= dict.fromkeys(frames, f"{frames[0]} … {frames[-1]}")
        return self._frames.get(name, "")

    def _sequences_in(self, run: list[str], start: str, suffix: str) -> Iterator[list[str]]:
        is_padded = len(run[0]) == len(run[-1]) >= len(start) + len(suffix) + 3
        is_render = suffix in _FORMATS_OF_RENDERS and not _CAMERAS_OWN.fullmatch(start)
        if _WORDS.search(f"{self._folder.name}/{start}") or (is_padded and (is_render or start.endswith("."))):
            yield run
        elif len(run) >= _LEAST_UNNAMED and suffix[1:] not in RAW_EXTENSIONS:  # raw files all have much the same size
            sizes = [stamp.size if (stamp := stamp_of(self._folder / name)) else 0 for name in run]
            jumps = [place for place, (a, b) in enumerate(pairwise(sizes), 1) if abs(a - b) > _SIZE_STEP * max(a, b)]
            yield from (
                run[first:end] for first, end in pairwise([0, *jumps, len(run)]) if end - first >= _LEAST_UNNAMED
            )


def _runs(numbered: Sequence[tuple[int, str]]) -> Iterator[list[str]]:
    """The names whose numbers follow each other, if there are enough of them."""
    for _, run in groupby(enumerate(sorted(numbered)), lambda each: each[1][0] - each[0]):
        if len(names := [name for _, (_, name) in run]) >= _LEAST_NAMED:
            yield names
