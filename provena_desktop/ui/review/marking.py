"""The commands that mark files, one at a time or by rule."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from provena_desktop.library.library import real_path
from provena_desktop.library.review.marking import the_best, those_in, those_outside
from provena_desktop.model.files import Decision, File, Mark
from provena_desktop.model.groups import Role
from provena_desktop.model.inventory import pair_of
from provena_desktop.model.rules.keeper_rules import OLDEST
from provena_desktop.model.rules.plan import Marks
from provena_desktop.model.rules.ranking import Ranking
from provena_desktop.model.rules.suggestions import Choose, keep_where
from provena_desktop.ui.dialogs.choosers import choose_folder
from provena_desktop.ui.review.lanes import LaneRow, Lanes
from provena_desktop.ui.review.sidebar import Sidebar
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import figures
from provena_desktop.ui.widgets.commands import action


class Marking(QObject):
    """With several groups selected, a command is for all their files; else, for the selected lanes."""

    noticed = Signal(str)

    def __init__(self, page: QWidget, library: OpenLibrary, sidebar: Sidebar, lanes: Lanes) -> None:
        super().__init__(page)
        self._page, self._library, self._sidebar, self._lanes = page, library, sidebar, lanes
        lanes.mark_clicked.connect(self._toggle)
        self.by_hand = [
            action(page, self.tr("Keep"), partial(self._mark_selection, Decision.KEEP), "K"),
            action(page, self.tr("Drop"), partial(self._mark_selection, Decision.DROP), "D"),
            action(page, self.tr("Clear the mark"), partial(self._mark_selection, None), "U"),
            action(page, self.tr("Not duplicates"), self._dismiss, "N"),
        ]
        self.keep_best = action(page, self.tr("Keep the best and go on"), self._keep_best, "Return", "Enter")
        self.keep_best.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.by_rule = [
            self.keep_best,
            action(page, self.tr("Keep the oldest"), self._keep_oldest, "Shift+O"),
            action(page, self.tr("Keep what is in this file's folder"), self._keep_folder, "Shift+K"),
            action(page, self.tr("Drop what is in this file's folder"), self._drop_folder, "Shift+D"),
            action(page, self.tr("Keep what is in a folder…"), partial(self._ask_folder, self._keep_folder)),
            action(page, self.tr("Drop what is in a folder…"), partial(self._ask_folder, self._drop_folder)),
        ]

    def _toggle(self, row: LaneRow, decision: Decision) -> None:
        selected, mark = self._lanes.selected, self._library.marks.get(row.file.id)
        files = [each.file for each in (selected if row in selected else [row])]
        self._mark(files, None if mark and mark.decision is decision else decision)

    def _mark_selection(self, decision: Decision | None) -> None:
        if len(groups := self._sidebar.list.selected) > 1:
            self._mark([lane.file for group in groups for lane in group.members], decision)
        elif rows := self._lanes.selected:
            self._mark([row.file for row in rows], decision)
            if decision and len(rows) == 1:
                self._lanes.go_to(self._lanes.row + 1)

    def _mark(self, files: Sequence[File], decision: Decision | None) -> None:
        allowed = [file for file in files if not (file.protected and decision is Decision.DROP)]
        mark = Mark(decision) if decision else None
        self._library.mark({file.id: mark for file in allowed})
        if len(allowed) < len(files):
            self.noticed.emit(self.tr("A file in a protected folder cannot be dropped."))
        elif len(files) > 1:
            self.noticed.emit(self.tr("Changed the marks of {0}.").format(figures.files(len(files))))

    def _keep_best(self) -> None:
        if self._keep(the_best(self._sidebar.review.ranking)) == 1:
            self._sidebar.move_by(1)

    def _keep_oldest(self) -> None:
        self._keep(the_best(Ranking(self._sidebar.review.inventory, [OLDEST])))

    def _keep_folder(self, folder: Path | None = None) -> None:
        if folder := folder or self._current_folder():
            self._keep(those_in(folder))

    def _drop_folder(self, folder: Path | None = None) -> None:
        if folder := folder or self._current_folder():
            self._keep(those_outside(folder))

    def _current_folder(self) -> Path | None:
        return self._lanes.current.file.path.parent if self._lanes.current else None

    def _ask_folder(self, then: Callable[[Path], None]) -> None:
        run = self._library.quick.run
        choose_folder(self._page, self.tr("Choose a folder"), lambda folder: run(partial(real_path, folder), then))

    def _keep(self, choose: Choose) -> int:
        """Returns how many groups the rule is for."""
        groups = self._sidebar.list.selected
        earlier = self._library.marks

        def work() -> tuple[Marks, int, int]:
            marks = self._library.answer(partial(keep_where, groups=groups, choose=choose, earlier=earlier))
            drops = sum(mark.decision is Decision.DROP for mark in marks.values())
            return marks, drops, sum(lane.file.id not in marks for group in groups for lane in group.members)

        self._library.background.run(work, lambda outcome: self._take(*outcome))
        return len(groups)

    def _take(self, marks: Marks, drops: int, left: int) -> None:
        self._library.mark(marks)
        text = self.tr("Marked {0} to keep and {1} to drop.").format(len(marks) - drops, drops)
        if left:
            text += " " + self.tr("Left {0} that the rule cannot safely drop.").format(figures.files(left))
        self.noticed.emit(text)

    def _dismiss(self) -> None:
        groups = self._sidebar.list.selected
        if len(groups) > 1:
            pairs = [(group.anchor, lane) for group in groups for lane in group.members[1:]]
        else:
            # On the anchor's own lane, it is the anchor that does not belong with the rest.
            lanes = [row.lane for row in self._lanes.selected if row.lane.role is not Role.ANCHOR]
            pairs = [(group.anchor, lane) for group in groups for lane in lanes or group.lanes[1:]]
        if pairs:
            self._library.set_dismissed({pair_of(a.content.id, b.content.id) for a, b in pairs}, True)
            self.noticed.emit(self.tr("Remembered as not duplicates. Undo takes it back."))
