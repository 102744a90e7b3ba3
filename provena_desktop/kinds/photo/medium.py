"""The answer for photos to each question that `kinds.medium.Medium` asks."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import IO, TYPE_CHECKING

from provena_desktop.kinds.medium import Frame, Scene
from provena_desktop.kinds.photo import METHOD
from provena_desktop.media.photos.signatures import EXTENSIONS, SIGNATURE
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
    from provena_desktop.kinds.photo.compare import Alignment
    from provena_desktop.kinds.photo.pictures import Floats


class PhotoMedium:
    """Still pictures: photos, scans, screenshots and graphics."""

    name, method, extensions, is_timeless = "photo", METHOD, EXTENSIONS | {b"gif"}, True

    def recognises(self, head: bytes) -> bool:
        return bool(SIGNATURE.match(head))

    def leaves(self, path: Path) -> bool:
        return False

    def fingerprint(
        self, source: Path | IO[bytes], settings: Settings, threads: int, on_progress: Callable[[float], None]
    ) -> Reading:
        from provena_desktop.kinds.photo.fingerprint.take import take_fingerprint

        return take_fingerprint(source)

    def glimpse(self, path: Path, least_bit_rate: float, on_progress: Callable[[], None]) -> Glimpse | None:
        return None  # no part of a photo is much cheaper to read than its fingerprint

    def check(self, packed: Packed) -> None:
        from provena_desktop.kinds.photo.fingerprint.fingerprint import Fingerprint

        Fingerprint.unpack(packed)

    def index_rows(self, fingerprints: Sequence[tuple[int, Packed]]) -> "Rows":
        from provena_desktop.kinds.photo.indexing import index_rows

        return index_rows(fingerprints)

    def align(self, a: Fingerprinted, b: Fingerprinted, thresholds: Thresholds) -> Sequence["Alignment"]:
        from provena_desktop.kinds.photo.align.subject import unpacked
        from provena_desktop.kinds.photo.compare import align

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
        return self.align(*sides, thresholds)  # its fingerprints leave nothing that decoding would settle

    def list_parts(self, path: Path, in_full: bool, on_progress: Callable[[], None]) -> Parts:
        from provena_desktop.media.photos.parts import list_photo_parts

        return list_photo_parts(path, in_full, on_progress)

    def prove(self, pair: Pair, facts: tuple[Facts, Facts], on_progress: Callable[[], None]) -> Proof:
        from provena_desktop.kinds.photo.prove import prove

        return prove(pair.dropped.path, pair.kept.path, pair.matches[0], on_progress)

    def verify(self, dropped: Path, kept: Path, match: Match, on_progress: Callable[[], None]) -> list[Difference]:
        from provena_desktop.kinds.photo.prove import verify

        return verify(dropped, kept, match, on_progress)

    def explain(self, a: Fingerprinted, b: Fingerprinted, thresholds: Thresholds) -> Explanation:
        from provena_desktop.kinds.photo.align.subject import unpacked
        from provena_desktop.kinds.photo.compare import explain

        return explain(unpacked(a), unpacked(b), thresholds)

    def stills(self, path: Path, facts: Facts, times: Sequence[float]) -> list[bytes]:
        from provena_desktop.kinds.photo.shots import take_still

        return [take_still(path)] * len(times)

    def scenes(self, path: Path, known: Fingerprinted, side: int, on_progress: Callable[[], None]) -> Iterator[Scene]:
        from provena_desktop.kinds.photo.shots import scene_of

        yield scene_of(known, side)

    def sought_pictures(self, known: Fingerprinted) -> "list[Floats]":
        from provena_desktop.kinds.photo.shots import pictures_in

        return pictures_in(known)

    def closest_frame(
        self, path: Path, known: Fingerprinted, pictures: "Sequence[Floats]", on_progress: Callable[[], None]
    ) -> Frame | None:
        return None

    def find_cuts(self, path: Path, facts: Facts, leads: Sequence[Lead], on_progress: Callable[[], None]) -> list[Cut]:
        return []
