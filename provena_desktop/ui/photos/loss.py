"""Showing what a dropped photo would take with it."""

from collections.abc import Mapping

from PySide6.QtWidgets import QWidget

from provena_desktop.model.content import Content, Facts
from provena_desktop.model.files import Decision
from provena_desktop.model.framing import WHOLE
from provena_desktop.model.match import Kind
from provena_desktop.model.rules.losses import Loss
from provena_desktop.model.rules.plan import Drop
from provena_desktop.ui.photos.pair import PhotoPair, Subject, area_of, matched_pair
from provena_desktop.ui.photos.viewer import PhotoViewer
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.widgets.controls import column


class DroppedPhoto(QWidget):
    """A dropped photo beside the one that stays, or else a look-alike, with the places of the losses drawn."""

    def __init__(self, library: OpenLibrary, captions: tuple[QWidget, QWidget]) -> None:
        super().__init__()
        self._library = library
        self.viewer = PhotoViewer(library, *captions)
        self.list_keys = self.viewer.list_keys
        self.setLayout(column(self.viewer))

    def show_drop(self, drop: Drop, facts: Facts, contents: Mapping[int, Content]) -> None:
        dropped = Subject(drop.file, facts)
        pairs = (
            matched_pair(dropped, Subject(file, contents[matches[0].b.content].facts), matches[0])
            for file, matches in drop.kept
        )
        fullest = max(pairs, key=lambda pair: pair.coverages[0], default=None)
        self.viewer.show_pair(fullest or _beside_its_like(self._library, dropped))
        self.viewer.show_places([area_of(loss.area) for loss in drop.losses if loss.area != WHOLE])

    def stop(self) -> None:
        self.viewer.stop()


class PhotoLoss(DroppedPhoto):
    """The view of one drop that the dialog of a loss has."""

    def __init__(
        self,
        library: OpenLibrary,
        drop: Drop,
        facts: Facts,
        contents: Mapping[int, Content],
        captions: tuple[QWidget, QWidget],
    ) -> None:
        super().__init__(library, captions)
        self.show_drop(drop, facts, contents)

    def show_loss(self, loss: Loss) -> None:
        """Every place is drawn at once."""


def _beside_its_like(library: OpenLibrary, dropped: Subject) -> PhotoPair:
    """A frame of a burst is given up for another, so it is shown with one that stays: best, one that is marked keep."""
    inventory, decisions = library.review.inventory, {file: mark.decision for file, mark in library.marks.items()}
    pairs = (
        matched_pair(dropped, Subject(file, inventory.content_of(file).facts), matches[0])
        for content, matches in inventory.partners(dropped.file.content or 0, Kind.SIMILAR).items()
        for file in inventory.files_of(content)
        if decisions.get(file.id) is not Decision.DROP
    )
    return max(pairs, key=lambda pair: pair.subjects[1].file.id in decisions, default=PhotoPair((dropped,)))
