"""Previewing suggested marks, with their reasons, before taking them."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QButtonGroup, QCheckBox, QRadioButton, QWidget

from provena_desktop.jobs.job import Job, Progress
from provena_desktop.library.gathering import Gatherer
from provena_desktop.library.library import Review
from provena_desktop.library.review.marking import find_suggestions, mark_changes
from provena_desktop.model.files import Status
from provena_desktop.model.groups import Group
from provena_desktop.model.rules.keeper_rules import KEEPER_RULES, KeeperRule
from provena_desktop.model.rules.suggestions import Level, Suggested, Suggestion
from provena_desktop.ui.dialogs.dialog import Dialog, Role
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.state.tasks import Latest
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets.commands import action
from provena_desktop.ui.widgets.controls import STRETCH, Label, button, button_for, column, panel, row
from provena_desktop.ui.widgets.rows import Column, Table


class SuggestDialog(Dialog):
    """Previews the marks that a level and an order of keeper rules would suggest."""

    def __init__(self, parent: QWidget, library: OpenLibrary, review: Review, selected: Sequence[Group]) -> None:
        super().__init__(parent, self.tr("Suggest marks"))
        self._library, self._inventory, self._selected = library, review.inventory, selected
        self._order = list(library.settings.keeper_order)
        self._previews = Latest(library.background, self)
        self._job, self._found = Job(), Suggested([], [], [])
        self.finished.connect(self._stop)
        library.closing.connect(self._stop)
        self._levels = QButtonGroup(self)
        names = self.tr("Exact copies only"), self.tr("Also re-encodes and trims"), self.tr("Also edited versions")
        for place, name in enumerate(names):
            self._levels.addButton(QRadioButton(name), place)
        self._levels.button(1).setChecked(True)
        self._levels.button(2).setToolTip(self.tr("Mirrored, cropped, recoloured, captioned or retimed"))
        self._levels.idToggled.connect(lambda _, is_down: self._preview() if is_down else None)
        self._only_selected = QCheckBox(self.tr("Only the selected groups"))
        self._only_selected.setChecked(len(selected) > 1)
        self._only_selected.toggled.connect(self._preview)
        self.rules: Table[KeeperRule] = Table(self.tr("Keeper rules, in order"), [Column("", self._numbered)])
        self.rules.horizontalHeader().hide()
        self.rules.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.rules.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
        self.rules.fit_rows(len(KEEPER_RULES))
        self.rules.show_items(self._order)
        moves = row(
            button_for(action(self, self.tr("Up"), partial(self._move_rule, -1), "Ctrl+Up")),
            button_for(action(self, self.tr("Down"), partial(self._move_rule, 1), "Ctrl+Down")),
            button(self.tr("Reset"), lambda: self._set_order(list(KEEPER_RULES), 0)),
        )
        self.table: Table[Suggestion] = Table(
            self.tr("Suggestions"),
            [
                Column(self.tr("Drop"), lambda each: each.file.path.name, tip=lambda each: [each.file.name]),
                Column(self.tr("Size"), lambda each: figures.size(each.file.stamp.size), 84),
                Column(self.tr("It is"), self._what, 130),
                Column(self.tr("Keep"), lambda each: each.kept.path.name, tip=lambda each: [each.kept.name]),
                Column(self.tr("Why that one"), self._why, 140),
            ],
        )
        self.summary = Label()
        leave_out = button_for(action(self, self.tr("Leave out the selected"), self._leave_out, "Del"))
        options = column(
            Label(self.tr("Drop"), bold=True),
            column(*self._levels.buttons(), self._only_selected, spacing=0),
            Label(self.tr("Keep by the first rule that decides"), bold=True),
            self.rules,
            moves,
            STRETCH,
        )
        side = panel("", options)
        side.setFixedWidth(self.fontMetrics().averageCharWidth() * 40)
        preview = column(self.table, row(self.summary, leave_out, grow=self.summary))
        self.add_cancel()
        self.take = self.add_button(self.tr("Take these marks"), self._take, Role.AcceptRole, "primary")
        note = self.tr(
            "A file is suggested only if the one that stays has all its seconds, sound, tracks, tags and companions, "
            "is not the later generation, and lies in as lasting a place. Frames are compared when you apply. "
            "Marks made by hand stay."
        )
        body = row(side, preview, spacing=20, grow=preview)
        self.lay_out(Label(note, "muted"), body, width=1080, height=580, grow=body)
        self._levels.button(1).setFocus()
        self._preview()

    def _numbered(self, rule: KeeperRule) -> str:
        return f"{self._order.index(rule) + 1}.  {words.keeper_rule(rule)}"

    def _what(self, suggestion: Suggestion) -> str:
        if suggestion.file.status is Status.IMPORTED:
            return self.tr("Advice, on hashes")
        names = self.tr("An exact copy"), self.tr("A copy"), self.tr("An edited copy")
        return names[list(Level).index(suggestion.level)]

    def _why(self, suggestion: Suggestion) -> str:
        return words.keeper_rule(suggestion.rule) if suggestion.rule else self.tr("You chose it")

    def _move_rule(self, places: int) -> None:
        order, place = list(self._order), self.rules.row
        if 0 <= place + places < len(order):
            order.insert(place + places, order.pop(place))
            self._set_order(order, place + places)

    def _set_order(self, order: list[KeeperRule], place: int) -> None:
        self._order = order
        self.rules.show_items(order, place)
        self._preview()

    def _among(self) -> set[int] | None:
        is_limited = self._only_selected.isChecked()
        return {lane.file.id for group in self._selected for lane in group.members} if is_limited else None

    def _preview(self) -> None:
        self.take.setEnabled(False)
        self.summary.setText(self.tr("Working them out…"))
        self._stop()
        library, level, among = self._library, list(Level)[self._levels.checkedId()], self._among()
        self._job = job = Job(lambda progress: library.background.post(self._show_progress, job, progress))
        gatherer = Gatherer(library.core, self._inventory, self._order)
        self._previews.run(
            partial(find_suggestions, library.core, job, gatherer, library.marks, level, among), self._show
        )

    def _stop(self) -> None:
        self._job.cancel()

    def _show_progress(self, job: Job, progress: Progress) -> None:
        if not job.is_cancelled:
            self.summary.setText(words.progress(progress))

    def _show(self, found: Suggested) -> None:
        self._stop()
        self._found = found
        self.table.when_empty = self.tr("Nothing more can safely be suggested at this level.")
        self.table.show_items(found.suggestions)
        freed = figures.size(sum(each.file.freed_bytes for each in found.suggestions))
        total = self.tr("{0} to drop, freeing {1}").format(figures.files(len(found.suggestions)), freed)
        toss_ups = self.tr("toss-ups left to you: {0}").format(len(found.toss_ups)) if found.toss_ups else ""
        unchecked = self.tr("could not be checked: {0}").format(len(found.unchecked)) if found.unchecked else ""
        self.summary.setText(figures.joined(total, toss_ups, unchecked))
        self.take.setEnabled(True)

    def _leave_out(self) -> None:
        unwanted = {each.file.id for each in self.table.selected}
        self._show(
            self._found._replace(suggestions=[each for each in self.table.items if each.file.id not in unwanted])
        )

    def _take(self) -> None:
        library = self._library
        library.mark(mark_changes(self.table.items, library.marks, self._among()))
        if (order := tuple(self._order)) != library.settings.keeper_order:
            library.change(lambda core: core.change_settings(keeper_order=order))
        self.accept()
