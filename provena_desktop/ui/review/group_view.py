"""One group: two of its files in a viewer, or the details of each, above the lanes or the grid of them all."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QByteArray, Qt, Signal
from PySide6.QtWidgets import QSplitter, QStackedWidget

from provena_desktop.model.groups import Group
from provena_desktop.ui import desktop
from provena_desktop.ui.dialogs.timeline import offer_timeline
from provena_desktop.ui.footage.face import FootageFace
from provena_desktop.ui.photos.face import PhotoFace
from provena_desktop.ui.recordings.face import RecordingFace
from provena_desktop.ui.review.details_panel import DetailsPanel
from provena_desktop.ui.review.labels import Labels
from provena_desktop.ui.review.lane_row import LaneRow
from provena_desktop.ui.review.standing_line import StandingLine
from provena_desktop.ui.review.views import Face, face_of
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.widgets.commands import action
from provena_desktop.ui.widgets.controls import Line, button_for, column, panel, row
from provena_desktop.ui.widgets.rows import Items


class GroupView(QSplitter):
    """Shows one group in the face that suits it, with the details and the selected file's standing."""

    face_changed = Signal()

    def __init__(self, library: OpenLibrary, has_marks: bool) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self.group: Group | None = None
        self.sides: tuple[LaneRow, LaneRow] | None = None
        self._is_replacing = False
        self.labels = Labels(self, library, has_marks)
        self.footage, self.photos = FootageFace(self, library, self.labels), PhotoFace(self, library, self.labels)
        self.recordings = RecordingFace(self, library, self.labels)
        self.faces: tuple[Face, ...] = self.footage, self.photos, self.recordings
        self.face: Face = self.footage
        self.players = self.footage.player, self.recordings.player
        self.details, self.standing = DetailsPanel(library), StandingLine(library)
        self.details.table.chosen.connect(lambda place: self.lanes.go_to(place))
        self.standing.merits_found.connect(self.labels.show_merits)
        self._upper, self._lower = QStackedWidget(), QStackedWidget()
        for face in self.faces:
            self._upper.addWidget(face.viewer)
            self._lower.addWidget(face.lower)
            face.files.addActions(face.list_keys)
            face.files.selectionModel().currentChanged.connect(self._compare_current)
        self._upper.addWidget(self.details)
        self._has_details = action(self, self.tr("Details"), lambda: None, "I")
        self._has_details.setCheckable(True)
        self._has_details.toggled.connect(self._show_details)
        action(self, self.tr("Show or fold equal details"), self.details.fold_or_unfold, "Shift+I")
        action(self, self.tr("Show this file as A"), self._make_current_a, "A")
        self.commands = self.actions()
        self.save_timeline = action(self, self.tr("Save as timeline…"), partial(self._offer_timeline, library), "T")
        self.file_commands = [
            action(self, self.tr("Open this file"), partial(self._open_file, False), "O"),
            action(self, self.tr("Show this file's folder"), partial(self._open_file, True), "F"),
            self.save_timeline,
        ]
        self.addWidget(panel("", column(self._upper, margins=(18, 0))))
        reason = row(self.standing, button_for(self._has_details, "chip"), spacing=12, grow=self.standing)
        lower = column(column(reason, margins=(14, 0)), self._lower, spacing=2, margins=(4, 0), grow=self._lower)
        self.addWidget(panel("", lower))
        self.setContentsMargins(0, 10, 0, 2)
        self.setChildrenCollapsible(False)
        self.setSizes(list(self.face.split))
        self._splits: dict[str, QByteArray] = {}
        library.releasing_files.connect(self.show_lanes)

    @property
    def lanes(self) -> Items[LaneRow]:
        """The list of the group's files, whether they are drawn as lanes or as tiles."""
        return self.face.files

    @property
    def title(self) -> Line:
        return self.face.title

    @property
    def splits(self) -> dict[str, QByteArray]:
        """Where the user has put the divider, by the name of each face."""
        return self._splits | {self.face.name: self.saveState()}

    @splits.setter
    def splits(self, splits: dict[str, QByteArray]) -> None:
        self._splits = splits
        if not self.restoreState(splits.get(self.face.name, QByteArray())):
            self.setSizes(list(self.face.split))

    def show_lanes(self, rows: Sequence[LaneRow] = (), title: str = "") -> None:
        """A newer state of the group in view keeps its sides, its selection, and the place in the viewer."""
        before, self.group = self.group, rows[0].group if rows else None
        self._is_replacing = True
        if rows:
            wanted = face_of(rows[0].group)
            self._turn_to(next(face for face in self.faces if isinstance(face, wanted)))
        place = {row.file.id: number for number, row in enumerate(rows)}
        shown = [rows[place[side.file.id]] for side in self.sides or () if side.file.id in place]
        is_same = len(shown) == 2 and before is not None and before.anchor.file.id == rows[0].file.id
        current = place.get(self.lanes.current.file.id, 0) if is_same and self.lanes.current else 0
        self.face.show_rows(rows, current, is_same)
        self._is_replacing = False
        self.details.show_group(self.group)
        self._explain_current()
        if not rows:
            self.sides = None
            return
        self.title.setText(title)
        a, b = shown if is_same else self.face.first_sides()
        self._compare(a, b, keeps_place=is_same, starts_afresh=not is_same)

    def pause(self) -> None:
        for player in self.players:
            player.pause()

    def stop(self) -> None:
        """For good, when its dialog closes."""
        for face in self.faces:
            face.stop()

    def _turn_to(self, face: Face) -> None:
        if face is self.face:
            return
        splits, had_focus = self.splits, self.lanes.hasFocus()
        self.face.show_rows((), 0, False)
        self.face, self.sides = face, None
        self._lower.setCurrentWidget(face.lower)
        self._upper.setCurrentWidget(self.details if self._has_details.isChecked() else face.viewer)
        self.splits = splits
        self.save_timeline.setVisible(face is self.footage)
        if had_focus:
            self.lanes.setFocus()
        self.face_changed.emit()

    def _open_file(self, its_folder: bool) -> None:
        if current := self.lanes.current:
            desktop.open_file(current.file, its_folder)

    def _offer_timeline(self, library: OpenLibrary) -> None:
        if current := self.lanes.current:
            self.pause()
            offer_timeline(self, library, current.file.path)

    def _show_details(self, is_wanted: bool) -> None:
        self._upper.setCurrentWidget(self.details if is_wanted else self.face.viewer)
        self.standing.set_in_full(is_wanted)
        self.details.table.addActions([each for each in self.lanes.actions() if each not in self.face.list_keys])
        self.lanes.setFocus()

    def _explain_current(self) -> None:
        self.details.table.go_to(max(self.lanes.row, 0))
        self.standing.show_file(self.lanes.current if self.labels.has_marks else None)

    def _compare_current(self) -> None:
        if not self._is_replacing:
            self._explain_current()
        if not self._is_replacing and self.sides and (current := self.lanes.current) and current not in self.sides:
            self._compare(self.sides[0], current)

    def _make_current_a(self) -> None:
        if self.sides and (current := self.lanes.current) and current is not self.sides[0]:
            self._compare(current, self.sides[0] if current is self.sides[1] else self.sides[1])

    def _compare(self, a: LaneRow, b: LaneRow, keeps_place: bool = False, starts_afresh: bool = False) -> None:
        self.sides = a, b
        self.face.compare(a, b, keeps_place, starts_afresh)
        self.labels.show_sides(a, b)
