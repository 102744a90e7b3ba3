"""Video's answer to each question that `kinds.medium.Medium` asks."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import IO, TYPE_CHECKING

from provena_desktop.kinds.medium import Frame, Scene
from provena_desktop.kinds.video import METHOD
from provena_desktop.kinds.video.signatures import EXTENSIONS, SIGNATURE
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
    from provena_desktop.index.native import Rows
    from provena_desktop.kinds.video.compare import Alignment
    from provena_desktop.kinds.video.fingerprint.fingerprint import Floats


class VideoMedium:
    """Moving pictures, with whatever sound they have."""

    name, method, extensions, is_timeless = "video", METHOD, EXTENSIONS, False

    def recognises(self, head: bytes) -> bool:
        return bool(SIGNATURE.match(head))

    def leaves(self, path: Path) -> bool:
        from provena_desktop.kinds.video.gif import is_still_gif

        return is_still_gif(path)

    def fingerprint(
        self, source: Path | IO[bytes], settings: Settings, threads: int, on_progress: Callable[[float], None]
    ) -> Reading:
        from provena_desktop.kinds.video.fingerprint.take import take_fingerprint

        return take_fingerprint(source, settings.rate, on_progress, threads, settings.hardware_decoding)

    def glimpse(self, path: Path, least_bit_rate: float, on_progress: Callable[[], None]) -> Glimpse | None:
        from provena_desktop.kinds.video.fingerprint.glimpse import take_glimpse

        return take_glimpse(path, least_bit_rate, on_progress)

    def check(self, packed: Packed) -> None:
        from provena_desktop.kinds.video.fingerprint.fingerprint import Fingerprint

        Fingerprint.unpack(packed)

    def index_rows(self, fingerprints: Sequence[tuple[int, Packed]]) -> "Rows":
        from provena_desktop.kinds.video.indexing import packed_rows

        return packed_rows(fingerprints)

    def align(self, a: Fingerprinted, b: Fingerprinted, thresholds: Thresholds) -> Sequence["Alignment"]:
        from provena_desktop.kinds.video.compare import align, unpacked

        return align(unpacked(a), unpacked(b), thresholds)

    def describe(self, alignment: "Alignment") -> Match:
        return alignment.described()

    def settle(
        self,
        sides: tuple[Fingerprinted, Fingerprinted],
        paths: tuple[Path, Path],
        thresholds: Thresholds,
        on_progress: Callable[[], None],
    ) -> Sequence["Alignment"]:
        from provena_desktop.kinds.video.compare import settle, unpacked

        return settle(unpacked(sides[0]), unpacked(sides[1]), paths, thresholds, on_progress)

    def list_parts(self, path: Path, in_full: bool, on_progress: Callable[[], None]) -> Parts:
        from provena_desktop.media.parts import list_parts

        return list_parts(path, in_full, on_progress)

    def prove(self, pair: Pair, facts: tuple[Facts, Facts], on_progress: Callable[[], None]) -> Proof:
        from provena_desktop.kinds.video.prove import prove

        return prove(pair.dropped.path, pair.kept.path, pair.matches, facts, on_progress)

    def verify(self, dropped: Path, kept: Path, match: Match, on_progress: Callable[[], None]) -> list[Difference]:
        from provena_desktop.kinds.video.verify.walk import find_differences

        return find_differences(dropped, kept, match, on_progress)

    def explain(self, a: Fingerprinted, b: Fingerprinted, thresholds: Thresholds) -> Explanation:
        from provena_desktop.kinds.video.compare import unpacked
        from provena_desktop.kinds.video.explain import explain

        return explain(unpacked(a), unpacked(b), thresholds)

    def stills(self, path: Path, facts: Facts, times: Sequence[float]) -> list[bytes]:
        from provena_desktop.kinds.video.shots import take_stills

        return take_stills(path, facts, times)

    def scenes(self, path: Path, known: Fingerprinted, side: int, on_progress: Callable[[], None]) -> Iterator[Scene]:
        from provena_desktop.kinds.video.shots import take_scenes

        return take_scenes(path, known, side, on_progress)

    def sought_pictures(self, known: Fingerprinted) -> "list[Floats]":
        return []

    def closest_frame(
        self, path: Path, known: Fingerprinted, pictures: "Sequence[Floats]", on_progress: Callable[[], None]
    ) -> Frame | None:
        from provena_desktop.kinds.video.frames import closest_frame

        return closest_frame(path, known, pictures, on_progress)

    def find_cuts(self, path: Path, facts: Facts, leads: Sequence[Lead], on_progress: Callable[[], None]) -> list[Cut]:
        from provena_desktop.kinds.video.cuts import find_cuts

        return find_cuts(path, facts, leads, on_progress)
