"""Confirming or rejecting random matches, to learn how far the report can be trusted."""

from functools import partial

from PySide6.QtWidgets import QWidget

from provena_desktop.library.reports import reporting
from provena_desktop.model.advice.sample import Precision
from provena_desktop.model.groups import Group
from provena_desktop.model.inventory import pair_of
from provena_desktop.ui.dialogs.dialog import Dialog, Role
from provena_desktop.ui.review.group_view import GroupView
from provena_desktop.ui.review.lane_row import LaneRow
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import words
from provena_desktop.ui.widgets.commands import action
from provena_desktop.ui.widgets.controls import Label, button_for


class SampleDialog(Dialog):
    """Shows random matches one by one, for the user to confirm or reject."""

    def __init__(self, parent: QWidget, library: OpenLibrary) -> None:
        super().__init__(parent, self.tr("Check a sample"))
        self._library, self._review = library, library.review
        self._pairs: list[Group] = []
        self._place = 0
        self.view = GroupView(library, has_marks=False)
        self.finished.connect(self.view.stop)
        self._answers = (
            action(self, self.tr("Not the same (N)"), partial(self._answer, False), "N"),
            action(self, self.tr("The same (Y)"), partial(self._answer, True), "Y"),
        )
        for answer in self._answers:
            answer.setEnabled(False)
            answer.setAutoRepeat(False)
            self.buttons.addButton(button_for(answer), Role.ActionRole)
        self.add_cancel(self.tr("Close"))
        self.outcome = Label(self.tr("A pair that you reject is remembered as “not duplicates”."), "muted")
        self.lay_out(self.view, self.outcome, width=1100, height=680, grow=self.view)
        self.view.setSizes([560, 440])
        library.background.run(
            partial(reporting.draw_sample, library.core, self._review.inventory), self._begin, owner=self
        )

    def _begin(self, pairs: list[Group]) -> None:
        self._pairs = pairs
        self._show_pair()

    def _show_pair(self) -> None:
        has_pair = self._place < len(self._pairs)
        for answer in self._answers:
            answer.setEnabled(has_pair)
        if has_pair:
            pair, title = self._pairs[self._place], self.tr("Pair {0} of {1}").format(self._place + 1, len(self._pairs))
            self.view.show_lanes([LaneRow(self._review, pair, lane) for lane in pair.lanes], title)
            self.view.lanes.setFocus()
        elif self._pairs:
            self.accept()
        else:
            self.view.hide()
            self.outcome.setText(self.tr("No match is left to check. Exact copies need no check."))
            self.adjustSize()

    def _answer(self, is_confirmed: bool) -> None:
        pair, library = pair_of(*(lane.content.id for lane in self._pairs[self._place].lanes)), self._library
        library.change(partial(reporting.judge, pair=pair, is_confirmed=is_confirmed))
        ask = partial(library.background.run, partial(reporting.precision, library.core), self._tell, owner=self)
        library.after_saving(ask, self)
        self._place += 1
        self._show_pair()

    def _tell(self, precision: Precision) -> None:
        self.outcome.setText(words.precision(precision))
