"""The answer for recordings to each question that `kinds.medium.Medium` asks."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import IO, TYPE_CHECKING

from provena_desktop.kinds.audio import METHOD
from provena_desktop.kinds.medium import Frame, Scene
from provena_desktop.media.recordings.signatures import EXTENSIONS, SIGNATURE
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
    from provena_desktop.kinds.audio.compare import Alignment


class AudioMedium:
    """Recordings: music, speech, and a recorder's files."""

    name, method, extensions, is_timeless = "audio", METHOD, EXTENSIONS, False

    def recognises(self, head: bytes) -> bool:
        return bool(SIGNATURE.match(head))

    def leaves(self, path: Path) -> bool:
        return False

    def fingerprint(
        self, source: Path | IO[bytes], settings: Settings, threads: int, on_progress: Callable[[float], None]
    ) -> Reading:
        from provena_desktop.kinds.audio.fingerprint.take import take_fingerprint

        return take_fingerprint(source, on_progress)

    def glimpse(self, path: Path, least_bit_rate: float, on_progress: Callable[[], None]) -> Glimpse | None:
        return None  # a recording is light

    def check(self, packed: Packed) -> None:
        from provena_desktop.kinds.audio.fingerprint.fingerprint import Fingerprint

        Fingerprint.unpack(packed)

    def index_rows(self, fingerprints: Sequence[tuple[int, Packed]]) -> "Rows":
        from provena_desktop.index.segments import concatenated

        return concatenated([])  # sounds have an index of their own

    def align(self, a: Fingerprinted, b: Fingerprinted, thresholds: Thresholds) -> Sequence["Alignment"]:
        from provena_desktop.kinds.audio.compare import align

        return align(a, b, thresholds)

    def describe(self, alignment: "Alignment") -> Match:
        return alignment.described()

    def explain(self, a: Fingerprinted, b: Fingerprinted, thresholds: Thresholds) -> Explanation:
        from provena_desktop.kinds.audio.compare import explain

        return explain(a, b, thresholds)

    def stills(self, path: Path, facts: Facts, times: Sequence[float]) -> list[bytes]:
        from provena_desktop.kinds.audio.fingerprint.take import take_stills

        return take_stills(path, times)

    def scenes(self, path: Path, known: Fingerprinted, side: int, on_progress: Callable[[], None]) -> Iterator[Scene]:
        return iter(())

    def settle(
        self,
        sides: tuple[Fingerprinted, Fingerprinted],
        paths: tuple[Path, Path],
        thresholds: Thresholds,
        on_progress: Callable[[], None],
    ) -> Sequence["Alignment"]:
        return self.align(*sides, thresholds)  # its fingerprints leave nothing that decoding would settle

    def list_parts(self, path: Path, in_full: bool, on_progress: Callable[[], None]) -> Parts:
        from provena_desktop.media.recordings.parts import list_parts

        return list_parts(path, in_full, on_progress)

    def prove(self, pair: Pair, facts: tuple[Facts, Facts], on_progress: Callable[[], None]) -> Proof:
        from provena_desktop.kinds.audio.prove import prove

        return prove(pair.dropped.path, pair.kept.path, pair.matches, facts, on_progress)

    def verify(self, dropped: Path, kept: Path, match: Match, on_progress: Callable[[], None]) -> list[Difference]:
        from provena_desktop.kinds.audio.prove import verify

        return verify(dropped, kept, match, on_progress)

    def sought_pictures(self, known: Fingerprinted) -> "list[NDArray[np.float32]]":
        return []

    def closest_frame(
        self,
        path: Path,
        known: Fingerprinted,
        pictures: "Sequence[NDArray[np.float32]]",
        on_progress: Callable[[], None],
    ) -> Frame | None:
        return None

    def find_cuts(self, path: Path, facts: Facts, leads: Sequence[Lead], on_progress: Callable[[], None]) -> list[Cut]:
        return []
