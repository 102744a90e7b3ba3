"""How a group of photos is shown: two of them laid over each other, above a grid of them all."""

from collections.abc import Sequence

from PySide6.QtCore import QObject

from provena_desktop.model.match import Kind
from provena_desktop.ui.photos.evidence import PhotoEvidence
from provena_desktop.ui.photos.grid import Grid
from provena_desktop.ui.photos.pair import PhotoPair, pair_of_rows
from provena_desktop.ui.photos.places import Places
from provena_desktop.ui.photos.viewer import PhotoViewer
from provena_desktop.ui.review.evidence import EvidencePanel
from provena_desktop.ui.review.heading import probable_original
from provena_desktop.ui.review.labels import Labels
from provena_desktop.ui.review.lane_row import LaneRow
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import figures
from provena_desktop.ui.widgets.controls import Line, button_for, column, panel


class PhotoFace(QObject):
    """The `Face` of contents that have no length."""

    name, split = "grid", (6000, 4000)

    def __init__(self, parent: QObject, library: OpenLibrary, labels: Labels) -> None:
        super().__init__(parent)
        self.title, self.subtitle = Line(scale=1.35, bold=True), Line(look="muted")
        self.viewer = viewer = PhotoViewer(library, self.title, self.subtitle)
        self.files, self.card = Grid(library, labels, viewer.canvas.pictures), PhotoEvidence()
        self._evidence, self._places = EvidencePanel(library, self.card), Places(library, viewer)
        self._method = 0
        self.lower = panel("", column(self._evidence, self.files, spacing=2, grow=self.files))
        viewer.tools.addWidget(button_for(self._evidence.switch(self.lower), "chip"))
        self.commands = [*viewer.commands, *self.lower.actions()]
        self.moves, self.nudges, self.list_keys = viewer.list_keys, viewer.nudges, viewer.list_keys
        self.hint = self.tr("Space flicker · Z zoom")
        for signal in labels.weighed, library.outlook_changed:
            signal.connect(self._follow_places)

    def show_rows(self, rows: Sequence[LaneRow], current: int, is_same: bool) -> None:
        self.files.show_items(rows, current)
        if self.files.sharpest and not is_same:  # so that one key keeps it and drops the rest
            self.files.go_to(rows.index(self.files.sharpest))
        if not rows:
            self.viewer.show_pair(PhotoPair())
            self._follow_places()

    def first_sides(self) -> tuple[LaneRow, LaneRow]:
        """Of a series, the sharpest is the one to beat."""
        rows = self.files.items
        a = self.files.sharpest or rows[0]
        return a, rows[1] if a is rows[0] else rows[0]

    def compare(self, a: LaneRow, b: LaneRow, keeps_place: bool, starts_afresh: bool) -> None:
        pair, self._method = pair_of_rows(a, b), a.lane.content.method
        self.viewer.show_pair(pair)
        self.subtitle.setText(figures.joined(self._relation(a, b, pair), probable_original(a, b)))
        self._evidence.show_pair(a.file, b.file)
        self._follow_places()

    def stop(self) -> None:
        self._places.stop()
        self.viewer.stop()

    def _follow_places(self) -> None:
        self._places.follow(self._method)

    def _relation(self, a: LaneRow, b: LaneRow, pair: PhotoPair) -> str:
        if a.lane.content.id == b.lane.content.id:
            return self.tr("A and B are the same, byte for byte")
        if pair.b_onto_a is None:
            return self.tr("A and B are of one scene, but are not lined up")
        for letters, subject in zip(("BA", "AB"), pair.subjects, strict=True):
            if subject.time is not None and pair.match:
                return self.tr("{0} is the frame of {1} at {2}").format(*letters, figures.clock(subject.time, 2))
        a_share, b_share = pair.coverages
        if Kind.SIMILAR in ([pair.match.kind] if pair.match else [a.lane.kind, b.lane.kind]):
            text = self.tr("{0} of B looks like A; {1} of A looks like B")
        else:
            text = self.tr("{0} of B is in A; {1} of A is in B")
        return text.format(figures.percent(b_share), figures.percent(a_share))
