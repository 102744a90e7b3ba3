"""The commands that mark files, one at a time or by rule."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from provena_desktop.library.library import real_path
from provena_desktop.library.review.marking import mark_identical, the_oldest, those_in, those_outside
from provena_desktop.model.files import Decision, File, Mark
from provena_desktop.model.groups import Group, Role
from provena_desktop.model.rules.choices import Choose, Ruled, keep_best, keep_only, keep_where
from provena_desktop.model.rules.plan import Marks
from provena_desktop.ui.dialogs.choosers import choose_folder
from provena_desktop.ui.review.group_view import GroupView
from provena_desktop.ui.review.lane_row import LaneRow
from provena_desktop.ui.review.sidebar import Sidebar
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.state.tasks import Pool
from provena_desktop.ui.text import figures
from provena_desktop.ui.widgets.commands import action


class Marking(QObject):
    """With several groups selected, a command is for all their files; else, for the selected lanes."""

    noticed = Signal(str)

    def __init__(self, page: QWidget, library: OpenLibrary, sidebar: Sidebar, view: GroupView) -> None:
        super().__init__(page)
        self._page, self._library, self._sidebar, self._view = page, library, sidebar, view
        self._rules = Pool(self, "rules")
        self._rules.failed.connect(library.failed)
        library.closing.connect(self._rules.close)
        view.labels.mark_clicked.connect(self._toggle)
        self.by_hand = [
            action(page, self.tr("Keep"), partial(self._mark_selection, Decision.KEEP), "K"),
            action(page, self.tr("Drop"), partial(self._mark_selection, Decision.DROP), "D"),
            action(page, self.tr("Clear the mark"), partial(self._mark_selection, None), "U"),
            action(page, self.tr("Not duplicates"), self._dismiss, "N"),
        ]
        self.keep_best = action(page, self.tr("Keep the best and go on"), self._keep_best, "Return", "Enter")
        self.keep_best.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.keep_only = action(
            page, self.tr("Keep this one, drop the rest"), self._keep_only, "Shift+Return", "Shift+Enter"
        )
        self.skip = action(page, self.tr("Skip to the next group to review"), self._skip, "G")
        self.by_rule = [
            self.keep_best,
            self.keep_only,
            self.skip,
            action(page, self.tr("Keep the oldest"), partial(self._keep, the_oldest), "Shift+O"),
            action(page, self.tr("Keep what is in this file's folder"), self._keep_folder, "Shift+K"),
            action(page, self.tr("Drop what is in this file's folder"), self._drop_folder, "Shift+D"),
            action(page, self.tr("Keep what is in a folder…"), partial(self._ask_folder, self._keep_folder)),
            action(page, self.tr("Drop what is in a folder…"), partial(self._ask_folder, self._drop_folder)),
        ]

    def _toggle(self, row: LaneRow, decision: Decision) -> None:
        selected, mark = self._view.lanes.selected, self._library.marks.get(row.file.id)
        files = [each.file for each in (selected if row in selected else [row])]
        self._mark(files, None if mark and mark.decision is decision else decision)

    def _mark_selection(self, decision: Decision | None) -> None:
        if len(groups := self._sidebar.list.selected) > 1:
            files, marks = [lane.file for group in groups for lane in group.members], self._library.marks
            free = [file for file in files if not (decision and file.id in marks and marks[file.id].stands)]
            self._mark(free, decision)
            if len(free) < len(files):
                self.noticed.emit(self.tr("Marks made by hand stay as they are. U clears them."))
        elif rows := self._view.lanes.selected:
            self._mark([row.file for row in rows], decision)
            if decision and len(rows) == 1:
                self._view.lanes.go_to(self._view.lanes.row + 1)

    def _mark(self, files: Sequence[File], decision: Decision | None) -> None:
        allowed = [file for file in files if not (file.protected and decision is Decision.DROP)]
        mark = Mark(decision) if decision else None
        self._library.mark({file.id: mark for file in allowed})
        if len(allowed) < len(files):
            self.noticed.emit(self.tr("A file in a protected folder cannot be dropped."))
        elif len(files) > 1:
            self.noticed.emit(self.tr("Changed the marks of {0}.").format(figures.files(len(files))))

    def _keep_best(self) -> None:
        self._apply_rule(keep_best)
        self._go_on()

    def _keep_only(self) -> None:
        if len(groups := self._sidebar.list.selected) != 1:
            self.noticed.emit(self.tr("Select one group, and the file in it that is to stay."))
        elif kept := [row.file for row in self._view.lanes.selected]:
            self._take(Ruled(keep_only(groups[0], kept, self._library.marks)))
            self._go_on()

    def _go_on(self) -> None:
        if len(self._sidebar.list.selected) == 1:
            self._sidebar.move_by(1)

    def _skip(self) -> None:
        if not self._sidebar.next_unreviewed():
            none_left, loading = self.tr("No other group is left to review."), self.tr("Still loading the groups…")
            self.noticed.emit(none_left if self._sidebar.review.is_whole else loading)

    def _keep_folder(self, folder: Path | None = None) -> None:
        if folder := folder or self._current_folder():
            self._keep(those_in(folder))

    def _drop_folder(self, folder: Path | None = None) -> None:
        if folder := folder or self._current_folder():
            self._keep(those_outside(folder))

    def _current_folder(self) -> Path | None:
        return self._view.lanes.current.file.path.parent if self._view.lanes.current else None

    def _ask_folder(self, then: Callable[[Path], None]) -> None:
        run = self._library.quick.run
        choose_folder(self._page, self.tr("Choose a folder"), lambda folder: run(partial(real_path, folder), then))

    def _keep(self, choose: Choose) -> None:
        self._apply_rule(partial(keep_where, choose=choose))

    def _apply_rule(self, rule: Callable[..., Ruled], groups: Sequence[Group] = ()) -> None:
        """Reading the files takes time, so the rule is asked again if the user has marked any of them meanwhile."""
        library, groups = self._library, groups or self._sidebar.list.selected
        earlier, files = library.marks, [lane.file.id for group in groups for lane in group.members]

        def take(ruled: Ruled) -> None:
            if any(library.marks.get(file) != earlier.get(file) for file in files):
                self._apply_rule(rule, groups)
            else:
                self._take(ruled)

        self.noticed.emit(self.tr("Checking the files…"))
        self._rules.run(partial(library.answer, partial(rule, groups=groups, earlier=earlier)), take)

    def _take(self, ruled: Ruled) -> None:
        self._library.mark(ruled.marks)
        drops = sum(mark.decision is Decision.DROP for mark in ruled.marks.values())
        said = [self.tr("Marked {0} to keep and {1} to drop.").format(len(ruled.marks) - drops, drops)]
        if ruled.toss_ups:
            said.append(
                self.tr("Nothing shows which of {0} is the better: choose one.").format(figures.files(ruled.toss_ups))
            )
        elif ruled.left:
            said.append(self.tr("Left {0} that cannot go without a loss.").format(figures.files(ruled.left)))
        self.noticed.emit(" ".join(said))

    def when_done(self, then: Callable[[], object]) -> None:
        """Calls back once every rule that was given has made its marks."""
        if self._rules.is_idle:
            then()
        else:
            self._rules.run(lambda: None, lambda _: self.when_done(then))

    def mark_identical(self, then: Callable[[set[int]], object]) -> None:
        """Leaves one of each set of identical files, and passes on the IDs of those that are to go."""
        library, earlier = self._library, self._library.marks

        def take(found: tuple[Marks, set[int]]) -> None:
            if library.marks != earlier:
                self.mark_identical(then)
            elif found[1]:
                library.mark(found[0])
                then(found[1])
            else:
                self.noticed.emit(self.tr("No identical file can go. Select one to see why."))

        self.noticed.emit(self.tr("Checking the files…"))
        self._rules.run(partial(library.answer, partial(mark_identical, marks=earlier)), take)

    def _dismiss(self) -> None:
        groups = self._sidebar.list.selected
        if len(groups) > 1:
            pairs = {pair for group in groups for pair in group.pairs_of(group.members[1:])}
        else:
            # On the anchor's own lane, it is the anchor that does not belong with the rest.
            lanes = [row.lane for row in self._view.lanes.selected if row.lane.role is not Role.ANCHOR]
            pairs = {pair for group in groups for pair in group.pairs_of(lanes or group.lanes[1:])}
        if pairs:
            self._library.set_dismissed(pairs, True)
            self.noticed.emit(self.tr("Remembered as not duplicates. Undo takes it back."))
