"""Which of a folder's recordings make an album, by their names and tags."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

MOST_TAGGED_TRACKS = 300
"""Recordings in a folder above which their tags make no album. Higher values slow a review of a large flat folder."""

Album = frozenset[Path]

# A track's number: first in its name or after its disc's, after a word such as "track", or between two dashes.
_NUMBERED = re.compile(
    r"(?:(?:cd|dis[ck])? ?\d\d?[-.]|[a-d](?=\d\d?[-._ ]))?(?P<first>\d{1,3})(?![^\W_])"
    r"|(?P<before>.*?(?:(?<![a-z])(?:track|chapter|part)[-_ ]?|[_ ]-[_ ]))(?P<later>\d{1,3})(?![^\W_])"
)


def albums_among(recordings: Iterable[Path], album_tags: Mapping[Path, str]) -> dict[Path, Album]:
    """The album of each recording of one folder that is in one.

    It is with those that are numbered in the same way, if two of their numbers follow each other, and with those that
    name the same album in their tags.
    """
    numbered: dict[str, dict[Path, int]] = defaultdict(dict)
    tagged: dict[str, set[Path]] = defaultdict(set)
    for path in recordings:
        if found := _NUMBERED.match(path.stem.casefold()):
            numbered[found["before"] or ""][path] = int(found["first"] or found["later"])
        if album := album_tags.get(path):
            tagged[album.casefold()].add(path)
    runs = [set(run) for run in numbered.values() if set(run.values()) & {number + 1 for number in run.values()}]
    albums: dict[Path, Album] = {}
    for tracks in (*runs, *(each for each in tagged.values() if len(each) > 1)):
        joined = frozenset(tracks).union(*{albums[path] for path in tracks if path in albums})
        albums |= dict.fromkeys(joined, joined)
    return albums
