"""Previewing suggested marks, with their reasons, before taking them."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QStackedWidget, QWidget

from provena_desktop.jobs.job import Job, Progress
from provena_desktop.library.gathering import Gatherer
from provena_desktop.library.library import Review
from provena_desktop.library.review.marking import find_suggestions, mark_changes
from provena_desktop.model.groups import Group
from provena_desktop.model.rules.scope import Reach
from provena_desktop.model.rules.suggestions import Suggested
from provena_desktop.model.rules.toss_ups import Prefer
from provena_desktop.ui.dialogs.dialog import Dialog, Role
from provena_desktop.ui.dialogs.suggest.folder_choice import FolderChoice
from provena_desktop.ui.dialogs.suggest.options import Options
from provena_desktop.ui.dialogs.suggest.tables import suggestion_table, toss_up_table, unchecked_table
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.state.tasks import Latest
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets.commands import action
from provena_desktop.ui.widgets.controls import STRETCH, Choice, Label, Line, button_for, column, row
from provena_desktop.ui.widgets.rows import Table


class SuggestDialog(Dialog):
    """Previews the marks that the options would suggest, and the toss-ups that they leave."""

    def __init__(
        self, parent: QWidget, library: OpenLibrary, review: Review, selected: Sequence[Group], reach: Reach
    ) -> None:
        super().__init__(parent, self.tr("Suggest marks"))
        self._library, self._inventory = library, review.inventory
        self._previews = Latest(library.background, self)
        self._job, self._found = Job(), Suggested([], [], [])
        self.finished.connect(self._stop)
        library.closing.connect(self._stop)
        self.options = Options(library.settings.keeper_order, selected, reach)
        self.options.changed.connect(self._preview)
        self.table, self.toss_ups, self.unchecked = suggestion_table(), toss_up_table(), unchecked_table()
        self._tables: list[Table[Any]] = [self.table, self.toss_ups, self.unchecked]
        tables = QStackedWidget()
        for table in self._tables:
            tables.addWidget(table)
        self._tabs = Choice(self.tr("List"), [table.accessibleName() for table in self._tables])
        self._tabs.buttons[-1].hide()
        self._tabs.changed.connect(tables.setCurrentIndex)
        preferences = {
            None: self.tr("Leave toss-ups to me"),
            Prefer.LARGER: self.tr("Of a toss-up, keep the larger"),
            Prefer.SMALLER: self.tr("Of a toss-up, keep the smaller"),
            Prefer.OLDER: self.tr("Of a toss-up, keep the older"),
            Prefer.NEWER: self.tr("Of a toss-up, keep the newer"),
        }
        asking, chosen = self.tr("Keep the one in a folder…"), self.tr("Keep the one in {0}")
        self.preference = FolderChoice(self.tr("Toss-ups"), preferences, asking, chosen)
        self.preference.changed.connect(self._preview)
        self.summary = Line()
        leave_out = action(self, self.tr("Leave out the selected"), self._leave_out, "Del")
        self._tabs.changed.connect(lambda place: leave_out.setEnabled(place == 0))
        preview = column(
            row(self._tabs, STRETCH, self.preference),
            tables,
            row(self.summary, button_for(leave_out), grow=self.summary),
        )
        self.add_cancel()
        self.take = self.add_button(self.tr("Take these marks"), self._take, Role.AcceptRole, "primary")
        note = self.tr(
            "A file is suggested only if the one that stays has all its picture, sound, tags and companions, "
            "is not the later generation, and lies in as lasting a place. Each is checked again when you apply. "
            "Marks made by hand stay."
        )
        body = row(self.options, preview, spacing=20, grow=preview)
        self.lay_out(Label(note, "muted"), body, width=1240, height=620, grow=body)
        self.options.levels.button(1).setFocus()
        self._preview()

    def _preview(self) -> None:
        self.take.setEnabled(False)
        self.summary.setText(self.tr("Working them out…"))
        self._stop()
        library, wish = self._library, self.options.wish._replace(preference=self.preference.value)
        self._job = job = Job(lambda progress: library.background.post(self._show_progress, job, progress))
        gatherer = Gatherer(library.core, self._inventory, self.options.order)
        work = partial(find_suggestions, library.core, job, gatherer, library.marks, wish)
        self._previews.run(work, self._show, lambda error: self.summary.setText(words.said(error)))

    def _stop(self) -> None:
        self._job.cancel()

    def _show_progress(self, job: Job, progress: Progress) -> None:
        if not job.is_cancelled:
            self.summary.setText(words.progress(progress))

    def _show(self, found: Suggested) -> None:
        self._stop()
        self._found = found
        self.table.show_items(found.suggestions)
        self.toss_ups.show_items(found.toss_ups)
        self.unchecked.show_items(found.unchecked)
        for tab, table in zip(self._tabs.buttons, self._tables, strict=True):
            tab.setText(f"{table.accessibleName()} {figures.number(len(table.items))}")
        self._tabs.buttons[-1].setVisible(bool(found.unchecked))
        freed = figures.size(sum(each.file.freed_bytes for each in found.suggestions))
        self.summary.setText(self.tr("{0} to drop, freeing {1}").format(figures.files(len(found.suggestions)), freed))
        self.take.setEnabled(True)

    def _leave_out(self) -> None:
        unwanted = {each.file.id for each in self.table.selected}
        if self.take.isEnabled():
            wanted = [each for each in self.table.items if each.file.id not in unwanted]
            self._show(self._found._replace(suggestions=wanted))

    def _take(self) -> None:
        library = self._library
        library.mark(mark_changes(self.table.items, library.marks, self.options.wish.among))
        if (order := tuple(self.options.order)) != library.settings.keeper_order:
            library.change(lambda core: core.change_settings(keeper_order=order))
        self.accept()
