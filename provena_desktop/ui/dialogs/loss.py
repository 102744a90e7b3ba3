"""Watching what one file would take with it, and confirming that loss or keeping the file."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QWidget

from provena_desktop.model.content import Content, Facts
from provena_desktop.model.match import Difference
from provena_desktop.model.rules.loss_kinds import DIFFERENCE
from provena_desktop.model.rules.loss_wording import Clause, clauses
from provena_desktop.model.rules.plan import Drop
from provena_desktop.ui.dialogs.dialog import Dialog, Role
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import words
from provena_desktop.ui.viewer.track import anchor_track, matched_track
from provena_desktop.ui.viewer.viewer import Viewer
from provena_desktop.ui.widgets.controls import Label, Line, button, row
from provena_desktop.ui.widgets.rows import Column, Table


class LossDialog(Dialog):
    """Plays what a dropped file would lose, so that the user can confirm the loss or keep the file."""

    def __init__(
        self,
        parent: QWidget,
        library: OpenLibrary,
        drop: Drop,
        contents: Mapping[int, Content],
        confirm: Callable[[], None],
        keep: Callable[[], None],
    ) -> None:
        super().__init__(parent, self.tr("What would be lost"))
        facts = contents[drop.file.content].facts if drop.file.content else Facts()
        self._dropped = anchor_track(drop.file, facts)
        # The other seconds of a file that stays would pass for a stand-in for what is lost.
        self._kept = [
            matched_track(file, contents[matches[0].b.content].facts, matches, facts.seconds).only_matched
            for file, matches in drop.kept
        ]
        sides = self.tr("A is marked drop. B stays.") if drop.kept else self.tr("No file that stays holds any of it.")
        self.viewer = Viewer(Line(words.name(drop.file), bold=True), library.thumbnails.get, Line(sides, "muted"))
        self.viewer.canvas.differences = [
            Difference(loss.span, loss.area) for loss in drop.losses if loss.what is DIFFERENCE
        ]
        player = self.viewer.player
        self.finished.connect(player.close)
        library.closing.connect(player.close)
        slider = QSlider(Qt.Orientation.Horizontal)
        slider.setSingleStep(100)
        slider.setPageStep(1000)
        slider.setAccessibleName(self.tr("Playhead"))
        slider.setMaximum(round(facts.seconds * 1000))
        slider.actionTriggered.connect(lambda: player.seek(slider.sliderPosition() / 1000))
        player.moved.connect(lambda: None if slider.isSliderDown() else slider.setValue(round(player.time * 1000)))
        lost, self._place = clauses(drop.losses), 0
        self._next = button(self.tr("&Next place"), lambda: self._show_loss(self._place + 1))
        self.losses: Table[Clause] = Table(self.tr("Losses"), [Column("", words.loss)])
        self.losses.horizontalHeader().hide()
        self.losses.fit_rows(min(len(lost), 3))
        self.losses.addActions(self.viewer.transport.list_keys)
        self.losses.selectionModel().currentChanged.connect(lambda: self._show_loss(0))
        self.add_cancel(self.tr("Decide later"))
        self.keep = self.add_button(self.tr("&Keep this file"), self.accept, Role.AcceptRole)
        self.confirm = self.add_button(self.tr("&Lose this and drop the file"), self.accept, Role.AcceptRole, "danger")
        self.keep.clicked.connect(lambda: keep())
        self.confirm.clicked.connect(lambda: confirm())
        caption = Label(self.tr("Dropping A loses:"), "warning", bold=True)
        self.lay_out(
            self.viewer,
            slider,
            row(caption, self._next, grow=caption),
            self.losses,
            width=1040,
            height=640,
            grow=self.viewer,
        )
        self.losses.show_items(lost)
        self.losses.setFocus()

    def _show_loss(self, place: int) -> None:
        if (clause := self.losses.current) is None:
            return
        self._place, loss = place, clause.losses[place % len(clause.losses)]
        self._next.setVisible(len(clause.losses) > 1 and loss.span.seconds > 0)
        beside = max(self._kept, key=lambda track: bool(track.piece_at(loss.span.middle)), default=None)
        time = loss.span.start + min(loss.span.seconds / 2, 0.5)
        self.viewer.player.show(self._dropped, beside, time, self._dropped.extent)
