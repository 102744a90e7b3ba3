"""One group: two of its files in the viewer, or the details of each, above the lanes of them all."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QStackedWidget

from provena_desktop.model.groups import Group, Role, Tier
from provena_desktop.model.match import PLAIN_CHANGES, Kind, in_order
from provena_desktop.model.spans import Span, intersect, total
from provena_desktop.ui import desktop
from provena_desktop.ui.review.details_panel import DetailsPanel
from provena_desktop.ui.review.evidence import EvidencePanel
from provena_desktop.ui.review.lanes import LaneRow, Lanes
from provena_desktop.ui.review.standing_line import StandingLine
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.viewer.track import extent_of
from provena_desktop.ui.viewer.viewer import Viewer
from provena_desktop.ui.widgets.commands import action
from provena_desktop.ui.widgets.controls import Line, button_for, column, panel, row

_MOST_LANES_TO_FIT = 200


class GroupView(QSplitter):
    """Shows one group: the viewer or the details, the selected file's standing, the evidence and the lanes."""

    def __init__(self, library: OpenLibrary, has_marks: bool) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self.group: Group | None = None
        self.sides: tuple[LaneRow, LaneRow] | None = None
        self._is_replacing = False
        self.title, self.subtitle = Line(scale=1.35, bold=True), Line(look="muted")
        self.viewer = Viewer(self.title, library.thumbnails.get, self.subtitle)
        self.player = self.viewer.player
        self.lanes = Lanes(library, self.player, has_marks)
        self.lanes.selectionModel().currentChanged.connect(self._compare_current)
        self.evidence = EvidencePanel(library, self.player)
        self.evidence.hide()
        library.thumbnails.added.connect(self.viewer.canvas.update)
        show_evidence = action(
            self, self.tr("Evidence"), lambda: self.evidence.setHidden(self.evidence.isVisible()), "E"
        )
        show_evidence.setCheckable(True)
        self.viewer.transport.row.addWidget(button_for(show_evidence))
        self.details, self.standing = DetailsPanel(library), StandingLine(library)
        self.details.table.chosen.connect(self.lanes.go_to)
        self.standing.merits_found.connect(self.lanes.show_merits)
        self._has_marks, self._upper = has_marks, QStackedWidget()
        self._upper.addWidget(self.viewer)
        self._upper.addWidget(self.details)
        show_details = action(self, self.tr("Details"), lambda: None, "I")
        show_details.setCheckable(True)
        show_details.toggled.connect(self._show_details)
        action(self, self.tr("Show or fold equal details"), self.details.fold_or_unfold, "Shift+I")
        action(self, self.tr("Show this file as A"), self._make_current_a, "A")
        action(self, self.tr("Zoom the ruler in"), lambda: self.lanes.ruler.zoom(2), "+", "=")
        action(self, self.tr("Zoom the ruler out"), lambda: self.lanes.ruler.zoom(0.5), "-")
        self.commands = self.actions()
        self.file_commands = [
            action(self, self.tr("Open this file"), lambda: self._open_file(False), "O"),
            action(self, self.tr("Show this file's folder"), lambda: self._open_file(True), "F"),
        ]
        self.lanes.addActions(self.viewer.transport.list_keys)
        self.addWidget(panel("", column(self._upper, margins=(18, 0))))
        reason = row(self.standing, button_for(show_details, "chip"), spacing=12, grow=self.standing)
        above = column(reason, self.evidence, spacing=4, margins=(14, 0))
        lower = column(above, self.lanes.ruler, self.lanes, spacing=2, margins=(4, 0), grow=self.lanes)
        self.addWidget(panel("", lower))
        self.setContentsMargins(0, 10, 0, 2)
        self.setChildrenCollapsible(False)
        self.setSizes([4800, 5200])
        library.releasing_files.connect(self.show_lanes)
        library.closing.connect(self.player.close)

    def show_lanes(self, rows: Sequence[LaneRow] = (), title: str = "") -> None:
        """A newer state of the group in view keeps its sides, its selection and the playhead."""
        before, self.group = self.group, rows[0].group if rows else None
        self.player.stills.want_none()
        place = {row.file.id: number for number, row in enumerate(rows)}
        shown = [place[side.file.id] for side in self.sides or () if side.file.id in place]
        is_same = len(shown) == 2 and before is not None and before.anchor.file.id == rows[0].file.id
        current = place.get(self.lanes.current.file.id, 0) if is_same and self.lanes.current else 0
        self._is_replacing = True
        self.lanes.show_items(rows, current)
        self._is_replacing = False
        self.details.show_group(self.group)
        self._explain_current()
        if not rows:
            self.sides = None
            self.player.show(None, None)
            return
        self.title.setText(title)
        extent = extent_of(row.track.extent for row in rows[:_MOST_LANES_TO_FIT])
        is_rescaled = not is_same or extent != self.player.extent
        self.player.extent = extent
        if is_rescaled:
            # A long film that holds the anchor would otherwise shrink it to a sliver.
            anchor = rows[0].track.extent
            self.lanes.ruler.show_span(extent_of(intersect([anchor.widened(2 * anchor.seconds)], [extent])))
        a, b = (rows[number] for number in (shown if is_same else (0, 1)))
        self._compare(a, b, keeps_time=is_same, starts_afresh=not is_same)

    def _open_file(self, its_folder: bool) -> None:
        if current := self.lanes.current:
            desktop.open_file(current.file, its_folder)

    def _show_details(self, is_wanted: bool) -> None:
        self._upper.setCurrentWidget(self.details if is_wanted else self.viewer)
        self.standing.set_in_full(is_wanted)
        list_keys = self.viewer.transport.list_keys
        self.details.table.addActions([each for each in self.lanes.actions() if each not in list_keys])
        self.lanes.setFocus()

    def _explain_current(self) -> None:
        self.details.table.go_to(max(self.lanes.row, 0))
        self.standing.show_file(self.lanes.current if self._has_marks else None)

    def _compare_current(self) -> None:
        if not self._is_replacing:
            self._explain_current()
        if not self._is_replacing and self.sides and (current := self.lanes.current) and current not in self.sides:
            self._compare(self.sides[0], current)

    def _make_current_a(self) -> None:
        if self.sides and (current := self.lanes.current) and current is not self.sides[0]:
            self._compare(current, self.sides[0] if current is self.sides[1] else self.sides[1])

    def _compare(self, a: LaneRow, b: LaneRow, keeps_time: bool = False, starts_afresh: bool = False) -> None:
        self.sides = a, b
        shared, time = intersect(a.track.matched, b.track.matched), self.player.time
        if not keeps_time and (starts_afresh or not any(span.holds(time) for span in shared)):
            longest = max(shared, key=lambda span: span.seconds, default=b.track.extent)
            time = longest.start + min(longest.seconds / 3, 5)
        if starts_afresh:
            self.viewer.canvas.set_zoom(1)
        self.viewer.canvas.differences = list(
            a.review.inventory.differences.get((a.lane.content.id, b.lane.content.id), ())
        )
        self.player.show(a.track, b.track, time, self.player.extent)
        self.subtitle.setText(figures.joined(self._coverage(a, b, shared), self._original(a, b)))
        self.evidence.show_pair(a.file, b.file)
        self.lanes.viewport().update()

    def _coverage(self, a: LaneRow, b: LaneRow, shared: Sequence[Span]) -> str:
        if a.lane.content.id == b.lane.content.id:
            return self.tr("A and B are the same, byte for byte")
        if a.lane.via or b.lane.via:
            return self.tr("A and B are of one scene, but are not lined up")
        if a.lane.role is Role.ANCHOR:
            shares = b.lane.coverage, b.lane.anchor_coverage
        elif b.lane.role is Role.ANCHOR:
            shares = a.lane.anchor_coverage, a.lane.coverage
        else:
            b_share, a_share = (total(shared) / (sum(p.ruler.seconds for p in row.track.pieces) or 1) for row in (b, a))
            shares = b_share, a_share
        is_similar = a.group.tier is Tier.SIMILAR
        text = (
            self.tr("{0} of B looks like A; {1} of A looks like B")
            if is_similar
            else self.tr("{0} of B is in A; {1} of A is in B")
        )
        return text.format(*map(figures.percent, shares))

    def _original(self, a: LaneRow, b: LaneRow) -> str:
        """Which side is probably the original, by the changes that were evidently made to the other."""
        matches = a.review.inventory.partners(a.lane.content.id, Kind.COPY).get(b.lane.content.id, ())
        a_edits = frozenset(edit for match in matches for edit in match.a.edits)
        b_edits = frozenset(edit for match in matches for edit in match.b.edits)
        a_weight, b_weight = ((len(edits - PLAIN_CHANGES), len(edits)) for edits in (a_edits, b_edits))
        if a_weight == b_weight:
            return ""
        original, copy, edits = ("A", "B", b_edits) if a_weight < b_weight else ("B", "A", a_edits)
        changes = ", ".join(words.change(edit).lower() for edit in in_order(edits))
        return self.tr("{0} is probably the original ({1}: {2})").format(original, copy, changes)
