"""A group's details side by side, with the rows that are equal folded away."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from provena_desktop.library.review.details import Details, describe_group
from provena_desktop.model.groups import Group
from provena_desktop.ui.review.details_model import row_name
from provena_desktop.ui.review.details_table import DetailsTable
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.state.tasks import Latest, Pool
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets.controls import Line, button, column, row

_NOTHING = Details((), ())


class DetailsPanel(QWidget):
    """Works out a group's details only while it is showing."""

    def __init__(self, library: OpenLibrary) -> None:
        super().__init__()
        self._library, pool = library, Pool(self, "details")
        self._answers = Latest(pool, self)
        self._group: Group | None = None
        self._details, self._is_unfolded = _NOTHING, False
        self.table, self._folded = DetailsTable(), Line(look="muted")
        self._unfold = button("", self.fold_or_unfold, "chip")
        self.setLayout(
            column(self.table, row(self._unfold, self._folded, grow=self._folded), spacing=4, grow=self.table)
        )
        library.closing.connect(self._answers.forget)
        library.closing.connect(pool.close)
        self._show(_NOTHING)

    def show_group(self, group: Group | None) -> None:
        self._group = group
        self._answers.forget()
        if not group or [lane.file for lane in group.lanes] != self._details.files:
            self._show(_NOTHING)
        if group and self.isVisible():
            work = partial(describe_group, self._library.core, group)
            self._answers.run(work, self._show, lambda error: self._folded.setText(words.said(error)))

    def fold_or_unfold(self) -> None:
        self._is_unfolded = not self._is_unfolded
        self._show(self._details)

    def showEvent(self, event: QShowEvent) -> None:
        self.show_group(self._group)

    def _show(self, details: Details) -> None:
        self._details = details
        equal = [each for each in details.rows if each.is_same]
        self.table.show_rows(details.files, [each for each in details.rows if self._is_unfolded or not each.is_same])
        self.table.go_to(self.table.column)
        text = self.tr("Fold equal rows ({0})") if self._is_unfolded else self.tr("Show equal rows ({0})")
        self._unfold.setText(text.format(len(equal)))
        self._unfold.setEnabled(bool(equal))
        self._folded.setText("" if self._is_unfolded else figures.joined(*map(row_name, equal)))
