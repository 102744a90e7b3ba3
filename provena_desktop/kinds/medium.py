"""What the program asks of a medium."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple, Protocol, TypeVar

from provena_desktop.model.content import Facts, Fingerprinted, Glimpse, Packed, Reading
from provena_desktop.model.evidence import Explanation
from provena_desktop.model.groups.timeline import Cut, Lead
from provena_desktop.model.match import Difference, Match
from provena_desktop.model.parts import Parts
from provena_desktop.model.proof import Proof
from provena_desktop.model.rules.dossier import Pair
from provena_desktop.model.settings import Settings
from provena_desktop.model.thresholds import Thresholds

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from provena_desktop.index.native import Rows

METHODS_EACH = 1000
"""Method numbers for each medium: the first has 1 to 999, the next starts at 1001, so a method names its medium.

Libraries store these numbers, so this must not change.
"""

Alignment = TypeVar("Alignment")
"""Whatever a medium's `align` hands to its `describe`."""


class Scene(NamedTuple):
    """One picture that stands for a shot, for the image model that finds related shots."""

    time: float
    pixels: "NDArray[np.uint8]"
    thumbnail: bytes


class Frame(NamedTuple):
    """What a content shows at one moment, as a JPEG picture of its full size."""

    time: float
    jpeg: bytes


class Medium(Protocol[Alignment]):
    """One kind of file, such as video. Its object is light to import: each step imports its own decoder."""

    name: str
    method: int
    """The version of its fingerprints. A scan takes a fingerprint again if it has another."""
    extensions: frozenset[bytes]
    """The file name extensions that it claims, in lower case and without the dot."""
    is_timeless: bool
    """Whether its contents have no length."""

    def recognises(self, head: bytes) -> bool:
        """Whether a file that starts with these bytes is of this medium, whatever it is called."""

    def leaves(self, path: Path) -> bool:
        """Whether it leaves this file to a later medium that claims the same extension."""

    def fingerprint(
        self, source: Path | IO[bytes], settings: Settings, threads: int, on_progress: Callable[[float], None]
    ) -> Reading:
        """Step 1: reads a file once, for its facts, fingerprint and thumbnail. Raises `Unreadable` with the cause."""

    def glimpse(self, path: Path, least_bit_rate: float, on_progress: Callable[[], None]) -> Glimpse | None:
        """Before step 1: reads a little of a heavy file. None if it has fewer bits a second, and so is light."""

    def check(self, packed: Packed) -> None:
        """Raises `DamagedFingerprint` unless a stored fingerprint is whole."""

    def index_rows(self, fingerprints: Sequence[tuple[int, Packed]]) -> "Rows":
        """The hashes by which the index proposes pairs.

        Each fingerprint comes with its serial, the content's number in the index, in rising order.
        """

    def align(self, a: Fingerprinted, b: Fingerprinted, thresholds: Thresholds) -> Sequence[Alignment]:
        """Step 2: finds what two contents share, from their fingerprints."""

    def describe(self, alignment: Alignment) -> Match:
        """Step 3: turns an alignment into a match, which says what was changed, and on which side."""

    def settle(
        self,
        sides: tuple[Fingerprinted, Fingerprinted],
        paths: tuple[Path, Path],
        thresholds: Thresholds,
        on_progress: Callable[[], None],
    ) -> Sequence[Alignment]:
        """Step 2 again, for a near miss: decodes a little of both files, and leaves no alignment in doubt."""

    def list_parts(self, path: Path, in_full: bool, on_progress: Callable[[], None]) -> Parts:
        """Everything that a file holds: by its headers, or `in_full` by all its bytes. Nothing is decoded."""

    def prove(self, pair: Pair, facts: tuple[Facts, Facts], on_progress: Callable[[], None]) -> Proof:
        """Step 4, before a file is suggested: reads both files, for which came first and what sound would be lost."""

    def verify(self, dropped: Path, kept: Path, match: Match, on_progress: Callable[[], None]) -> list[Difference]:
        """Step 4, before a move: decodes both, and lists what differs beyond the match. `match.a` is `dropped`."""

    def explain(self, a: Fingerprinted, b: Fingerprinted, thresholds: Thresholds) -> Explanation:
        """Steps 2 and 3, with the evidence kept to be shown."""

    def stills(self, path: Path, facts: Facts, times: Sequence[float]) -> list[bytes]:
        """A small JPEG picture for each of `times`, in seconds."""

    def scenes(self, path: Path, known: Fingerprinted, side: int, on_progress: Callable[[], None]) -> Iterator[Scene]:
        """A picture of `side` by `side` pixels for each shot."""

    def sought_pictures(self, known: Fingerprinted) -> "list[NDArray[np.float32]]":
        """The luma of what a timeless content may have taken from another medium: all of it, and any picture on it."""

    def closest_frame(
        self,
        path: Path,
        known: Fingerprinted,
        pictures: "Sequence[NDArray[np.float32]]",
        on_progress: Callable[[], None],
    ) -> Frame | None:
        """The frame that is most like one of another medium's `sought_pictures`, if any is like it."""

    def find_cuts(self, path: Path, facts: Facts, leads: Sequence[Lead], on_progress: Callable[[], None]) -> list[Cut]:
        """Decodes an export beside its sources, for the very frames at which each starts and ends."""
