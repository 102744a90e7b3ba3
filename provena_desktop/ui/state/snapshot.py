"""Everything that the window knows of a library at one moment, read in one go off its thread."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from provena_desktop.library.clearing.marking import marked_folders
from provena_desktop.library.gathering import Gatherer
from provena_desktop.library.library import Library, Review
from provena_desktop.library.review import second_opinion
from provena_desktop.library.scan.drift import Drift, find_drift
from provena_desktop.model.advice.opinions import Opinions
from provena_desktop.model.files import Decision, Folder
from provena_desktop.model.history import Batch
from provena_desktop.model.places.projects import Uses
from provena_desktop.model.settings import Settings


class Head(NamedTuple):
    """What it takes to list and judge some groups."""

    review: Review
    gatherer: Gatherer
    folders: list[Folder]
    settings: Settings
    opinions: Opinions


class Summary(NamedTuple):
    """What the banner, the top bar and the History and Library pages say of the library."""

    batches: Sequence[Batch] = ()
    interrupted: Sequence[Batch] = ()
    drifts: Sequence[Drift] = ()
    file_count: int = 0
    failed_count: int = 0
    passed_over: Counter[str] = Counter()  # noqa: RUF012 (never changed)
    other_media: Mapping[str, int] = {}
    """The files that were passed over because their folder is not read for their medium, by its name."""
    is_on_network: bool = False


class Snapshot(NamedTuple):
    """The whole library, as of one of its versions."""

    version: int
    head: Head
    summary: Summary
    folder_marks: dict[Path, Decision]
    uses: Uses


def read_head(core: Library, review: Review) -> Head:
    gatherer = Gatherer(core, review.inventory)
    return Head(review, gatherer, core.folders(), core.settings(), second_opinion.opinions(core))


def read_snapshot(core: Library, version: int, review: Review) -> Snapshot:
    head = read_head(core, review)
    uses = head.gatherer.uses()
    uses.of("")  # builds its index here, and not in the first painting of a lane
    summary = Summary(
        core.batches(),
        core.interrupted(),
        find_drift(core),
        core.count_files(),
        len(core.failed_files()),
        core.passed_over(),
        core.other_media(),
        core.is_on_network,
    )
    return Snapshot(version, head, summary, marked_folders(core), uses)
