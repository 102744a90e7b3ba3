"""Where a file lies and what lies beside it: how long the place lasts, what depends on it, and its companions."""

from collections.abc import Sequence, Set
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from provena_desktop.model.messages import Message


class Fleeting(IntEnum):
    """The kinds of place that are less lasting than an ordinary folder, from the most lasting to the least."""

    BUNDLE = 1
    SEGMENTS = 2
    HIDDEN = 3
    UNREADABLE = 4
    DISC = 5
    CARD = 6
    SNAPSHOT = 7
    TEMPORARY = 8
    CACHE = 9
    PERHAPS_BIN = 10
    BIN = 11

    @property
    def words(self) -> str:
        """A `Message` that names it, such as "a bin"."""
        return _WORDS[self]


_WORDS = {
    Fleeting.BUNDLE: Message("a program's bundle"),
    Fleeting.SEGMENTS: Message("a playlist's segments"),
    Fleeting.HIDDEN: Message("a hidden place"),
    Fleeting.UNREADABLE: Message("a folder that cannot be read"),
    Fleeting.DISC: Message("a disc"),
    Fleeting.CARD: Message("a camera card"),
    Fleeting.SNAPSHOT: Message("a snapshot"),
    Fleeting.TEMPORARY: Message("a temporary folder"),
    Fleeting.CACHE: Message("a cache"),
    Fleeting.PERHAPS_BIN: Message("a folder that is named like a bin"),
    Fleeting.BIN: Message("a bin"),
}


class FleetingPlace(NamedTuple):
    """A folder above a file, or the file's own name, that makes its place less lasting."""

    kind: Fleeting
    path: str
    """With forward slashes. Two files that have the same one lie in the same place."""


class Companion(NamedTuple):
    """A file that belongs with a media file, such as its subtitles or its XMP."""

    path: Path
    role: str
    """Its name in lower case without the clip's: `.en.srt` for `a.en.srt` beside `a.mp4`."""
    sha256: str
    """Empty if it cannot be read, and then it equals nothing."""
    is_mate: bool = False
    """Whether it is a media file of the same shot, such as a Live Photo's other half. It never simply goes along."""
    is_shared: bool = False
    """Whether another file needs it too."""
    sharers: frozenset[Path] = frozenset()
    """All the other files that need it, if they are known."""
    labels: frozenset[tuple[str, bytes]] = frozenset()

    def is_held_by(self, other: "Companion") -> bool:
        is_same = (self.role, self.sha256) == (other.role, other.sha256)
        return bool(self.sha256) and is_same and self.labels <= other.labels


class Surroundings(NamedTuple):
    """What a file's place means for dropping or keeping it. The defaults are those of an ordinary folder."""

    fleeting: str = ""
    """A `Message` that names the least lasting of `places`, such as "a bin"."""
    places: tuple[FleetingPlace, ...] = ()
    needed_by: str = ""
    """A `Message` that says in full why the file must stay where it is, such as "it is part of Talk.screenflow"."""
    is_proxy: bool = False
    companions: tuple[Companion, ...] = ()
    labels: frozenset[tuple[str, bytes]] = frozenset()
    """The names and values of what a file manager has noted on it, such as tags."""
    used_by: tuple[Path, ...] = ()
    """The projects that refer to it."""
    album: frozenset[Path] = frozenset()
    """All the tracks of the album that it is one of."""

    @property
    def fleetingness(self) -> int:
        """0 for an ordinary folder. It is a sum, so a place that two files share does not change their order."""
        return sum(place.kind for place in self.places)

    def within(self, *places: FleetingPlace) -> "Surroundings":
        """The same, lying in these places too."""
        every = tuple(dict.fromkeys((*self.places, *places)))
        return self._replace(places=every, fleeting=_WORDS[max(every).kind]) if places else self


def why_less_lasting(keeper: Surroundings, dropped: Surroundings) -> str:
    """A `Message` that names the keeper's place if it is not shown to last as long as the dropped file's, or "".

    A place that both lie in counts for neither. Nothing tells which of two caches or cards is cleared first, so a
    keeper in such a place of its own serves only a file that has been thrown away already.
    """
    if not keeper.places:
        return keeper.fleeting
    own = set(keeper.places) - set(dropped.places)
    is_thrown_away = any(place.kind is Fleeting.BIN for place in set(dropped.places) - set(keeper.places))
    return _WORDS[max(own).kind] if own and not is_thrown_away else ""


def is_as_lasting(keeper: Surroundings, dropped: Surroundings) -> bool:
    """Whether the keeper's place is shown to last at least as long as the dropped file's."""
    return not why_less_lasting(keeper, dropped)


def split_companions(
    dropped: Surroundings, keepers: Sequence[Surroundings], mates: Set[Path] = frozenset()
) -> tuple[list[Companion], list[Companion]]:
    """The companions that go with a dropped file and these mates of it, and those that are a loss.

    One that a keeper shares is in neither list. Nor is one that stays for another file while a keeper has the same.
    """
    kept = [companion for keeper in keepers for companion in keeper.companions]
    kept_paths = {companion.path for companion in kept}
    going: list[Companion] = []
    lost: list[Companion] = []
    for companion in dropped.companions:
        if companion.path in kept_paths:
            continue
        if not any(map(companion.is_held_by, kept)):
            lost.append(companion)
        elif not companion.is_shared or (companion.sharers and companion.sharers <= mates):
            (lost if companion.is_mate else going).append(companion)
    return going, lost
