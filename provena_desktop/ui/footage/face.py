"""How a group of videos is shown: the player, above lanes on a ruler."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QCoreApplication, QObject
from PySide6.QtWidgets import QWidget

from provena_desktop.model.groups import Role, Tier
from provena_desktop.model.match import Kind
from provena_desktop.model.spans import Span, intersect, total
from provena_desktop.ui.footage.evidence import FootageEvidence
from provena_desktop.ui.footage.lanes import Lanes
from provena_desktop.ui.footage.viewer.pair import PairViewer, Thumbnail
from provena_desktop.ui.footage.viewer.track import extent_of
from provena_desktop.ui.footage.viewer.viewer import Viewer
from provena_desktop.ui.review.evidence import EvidencePanel
from provena_desktop.ui.review.heading import matches_between, offset_between, probable_original
from provena_desktop.ui.review.labels import Labels
from provena_desktop.ui.review.lane_row import LaneRow
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets.commands import action
from provena_desktop.ui.widgets.controls import Line, button_for, column, panel

translate = QCoreApplication.translate

_Viewer = TypeVar("_Viewer", bound=PairViewer)

_MOST_LANES_TO_FIT = 200


class LaneFace(QObject, Generic[_Viewer]):
    """What the `Face`s of contents that have a length have in common."""

    name, split = "lanes", (4800, 5200)

    def __init__(
        self,
        parent: QObject,
        library: OpenLibrary,
        labels: Labels,
        viewer_type: Callable[[QWidget, Thumbnail, QWidget], _Viewer],
    ) -> None:
        super().__init__(parent)
        self.title, self.subtitle = Line(scale=1.35, bold=True), Line(look="muted")
        self.viewer = viewer = viewer_type(self.title, library.thumbnails.get, self.subtitle)
        self.player = player = viewer.player
        self.files = lanes = Lanes(library, player, labels)
        self.card = card = FootageEvidence()
        card.setFixedHeight(8 * card.fontMetrics().height() + 12)
        self._evidence = EvidencePanel(library, card)
        self.lower = panel("", column(self._evidence, lanes.ruler, lanes, spacing=2, grow=lanes))
        viewer.transport.row.addWidget(button_for(self._evidence.switch(self.lower)))
        action(self.lower, translate("lanes", "Zoom the ruler in"), lambda: lanes.ruler.zoom(2), "+", "=")
        action(self.lower, translate("lanes", "Zoom the ruler out"), lambda: lanes.ruler.zoom(0.5), "-")
        self.commands = [*viewer.commands, *self.lower.actions()]
        self.moves, self.nudges = viewer.transport.actions(), viewer.nudges
        self.list_keys = viewer.transport.list_keys
        self.hint = translate("lanes", "Space play")
        player.moved.connect(lambda: card.distances.set_cursor(player.panes[0].time))
        library.thumbnails.added.connect(viewer.update)
        library.closing.connect(self.stop)

    def show_rows(self, rows: Sequence[LaneRow], current: int, is_same: bool) -> None:
        self.player.stills.want_none()
        if not is_same:
            self.files.outlines.want_none()
        self.files.show_items(rows, current)
        if not rows:
            self.player.show(None, None)
            return
        extent = extent_of(row.track.extent for row in rows[:_MOST_LANES_TO_FIT])
        is_rescaled = not is_same or extent != self.player.extent
        self.player.extent = extent
        if is_rescaled:
            # A long film that holds the anchor would otherwise shrink it to a sliver.
            anchor = rows[0].track.extent
            self.files.ruler.show_span(extent_of(intersect([anchor.widened(2 * anchor.seconds)], [extent])))

    def first_sides(self) -> tuple[LaneRow, LaneRow]:
        return self.files.items[0], self.files.items[1]

    def compare(self, a: LaneRow, b: LaneRow, keeps_place: bool, starts_afresh: bool) -> None:
        shared, time = intersect(a.track.matched, b.track.matched), self.player.time
        if not keeps_place and (starts_afresh or not any(span.holds(time) for span in shared)):
            longest = max(shared, key=lambda span: span.seconds, default=b.track.extent)
            time = longest.start + min(longest.seconds / 3, 5)
        self.viewer.point_out(a.review.inventory.differences.get((a.lane.content.id, b.lane.content.id), ()))
        self.player.show(a.track, b.track, time, self.player.extent)
        if starts_afresh:
            self.viewer.start_afresh()
        if Kind.SOUND in (a.lane.kind, b.lane.kind) and a.track.pieces and b.track.pieces:
            self.subtitle.setText(offset_between(a, b, shared))
        elif inset := words.inset(matches_between(a, b)):
            self.subtitle.setText(inset)
        else:
            self.subtitle.setText(figures.joined(self._coverage(a, b, shared), probable_original(a, b)))
        self._evidence.show_pair(a.file, b.file)

    def stop(self) -> None:
        self.viewer.stop()
        self.files.outlines.close()

    def _coverage(self, a: LaneRow, b: LaneRow, shared: Sequence[Span]) -> str:
        if a.lane.content.id == b.lane.content.id:
            return translate("lanes", "A and B are the same, byte for byte")
        if a.lane.via or b.lane.via:
            return translate("lanes", "A and B are of one scene, but are not lined up")
        if a.lane.role is Role.ANCHOR:
            shares = b.lane.coverage, b.lane.anchor_coverage
        elif b.lane.role is Role.ANCHOR:
            shares = a.lane.anchor_coverage, a.lane.coverage
        else:
            b_share, a_share = (total(shared) / (sum(p.ruler.seconds for p in row.track.pieces) or 1) for row in (b, a))
            shares = b_share, a_share
        if a.group.tier is not Tier.SIMILAR:
            text = translate("lanes", "{0} of B is in A; {1} of A is in B")
        elif a.track.facts.is_recording:
            text = translate("lanes", "{0} of B sounds like A; {1} of A sounds like B")
        else:
            text = translate("lanes", "{0} of B looks like A; {1} of A looks like B")
        return text.format(*map(figures.percent, shares))


class FootageFace(LaneFace[Viewer]):
    """The `Face` of videos."""

    def __init__(self, parent: QObject, library: OpenLibrary, labels: Labels) -> None:
        super().__init__(parent, library, labels, Viewer)
