"""The Folders page: which folders repeat another, and whether one can go."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from provena_desktop.jobs.job import Job
from provena_desktop.library.clearing.marking import ids_in, mark_folder
from provena_desktop.library.folders.repeating import find_repeats
from provena_desktop.model.places.repeats import Repeat
from provena_desktop.ui.dialogs.apply import ApplyDialog
from provena_desktop.ui.dialogs.working import Working
from provena_desktop.ui.folders.choice import CompareDialog
from provena_desktop.ui.folders.pair_view import PairView
from provena_desktop.ui.folders.repeat_list import RepeatList
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import figures
from provena_desktop.ui.widgets.activity import Activity
from provena_desktop.ui.widgets.commands import action
from provena_desktop.ui.widgets.controls import Line, button, button_for, column, panel, row, set_look
from provena_desktop.ui.widgets.invitation import Invitation


class FoldersPage(QWidget):
    """It reads every file of the followed folders, so it looks only once it is shown."""

    def __init__(self, library: OpenLibrary) -> None:
        super().__init__()
        self._library = library
        self._seen: object = None
        self._is_stale, self._is_listing, self._is_own_pair = True, False, False
        compare = action(self, self.tr("Compare two folders…"), self.ask_for_folders)
        self.list, self._count = RepeatList(self.tr("Folders that repeat another"), library), Line(look="muted")
        self.search = Activity(library, self.tr("Progress of the search"))
        self._again = button(self.tr("Look again"), self._look, "chip")
        head = column(
            button_for(compare), row(self._count, self._again, grow=self._count), self.search, margins=(12, 0)
        )
        self.pair, self._invitation, self._detail = PairView(library), Invitation(compare), QStackedWidget()
        text = self.tr("Check a card against your archive before you wipe it, or an old backup against a new one.")
        self._invitation.say(self.tr("Can this folder go?"), text, compare)
        self._detail.addWidget(self._invitation)
        self._detail.addWidget(self.pair)
        self._splitter = splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        splitter.addWidget(panel("sidebar", column(head, self.list, margins=(0, 10), grow=self.list)))
        splitter.addWidget(self._detail)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([340, 900])
        self._marked, self._clear = Line(), button(self.tr("Clear these marks"), self._clear_marks)
        self._apply = action(self, self.tr("Review and apply…"), self._open_plan, "Ctrl+Return", "Ctrl+Enter")
        footer = row(self._marked, self._clear, button_for(self._apply, "primary"), margins=(14, 8), grow=self._marked)
        self.setLayout(column(splitter, panel("footer", footer), spacing=0, grow=splitter))
        self.list.selectionModel().selectionChanged.connect(self._compare_selected)
        self.search.changed.connect(lambda: self._again.setVisible(not self.search.is_running))
        self.search.stopped.connect(partial(self._list, ()))
        self.pair.copied.connect(self._look)
        library.reloaded.connect(self._follow_library)
        library.releasing_files.connect(self._let_go)
        library.applier.changed.connect(self._follow_applier)
        self._show_marks()

    def ask_for_folders(self) -> None:
        CompareDialog(self, self._compare).open()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_library()
        self.list.setFocus()

    def _follow_library(self) -> None:
        library = self._library
        self._show_marks()
        if (state := (library.folders, library.summary.batches)) != self._seen:
            self._seen, self._is_stale = state, True
        if self._is_stale and self.isVisible() and library.is_loaded and not library.applier.is_running:
            self._is_stale = False
            self.pair.forget(self.tr("Looking again…"))
            self._look()
            if self._is_own_pair and self.pair.folders:
                library.quick.run(partial(_are_there, self.pair.folders), self._renew_pair, owner=self)

    def _renew_pair(self, are_there: bool) -> None:
        if are_there:
            self.pair.compare_again()
        else:
            self._close_pair()

    def _close_pair(self) -> None:
        self._is_own_pair, self.pair.folders = False, None
        self.pair.forget("")
        self._detail.setCurrentWidget(self._invitation)

    def _follow_applier(self) -> None:
        self._splitter.setEnabled(not self._library.applier.is_running)
        if self._library.applier.is_running:
            self._let_go()

    def _let_go(self) -> None:
        """Files are about to move, so none may be open, and no answer holds."""
        if not self._is_stale:
            self._is_stale = True
            self.search.stop()
            self.pair.forget(self.tr("Waiting for the files to be moved…"))

    def _look(self) -> None:
        if not self._library.folders:
            self._list((), self.tr("Add a folder to the library, to see which folders in it repeat another."))
            return
        self._count.setText(self.tr("Looking for folders that repeat…"))
        self.list.when_empty = ""
        self.search.run(partial(find_repeats, self._library.core), self._list)

    def _list(self, repeats: Sequence[Repeat], why_none: str = "") -> None:
        places = {(repeat.folder, repeat.other): place for place, repeat in enumerate(repeats)}
        place = places.get(self.pair.folders) if self.pair.folders else None
        count = self.tr("Folders that repeat: {0}").format(figures.number(len(repeats)))
        self._count.setText("" if why_none else count)
        self.list.when_empty = why_none or self.tr("No folder of the library repeats another.")
        self._is_listing = True
        self.list.show_items(repeats, place)
        if self._is_own_pair:
            self.list.clearSelection()
        self._is_listing = False
        if not self._is_own_pair and repeats:
            self._compare_selected()
        elif not self._is_own_pair:
            self._close_pair()

    def _compare_selected(self) -> None:
        if self._is_listing or not (selected := self.list.selected):
            return
        folders = selected[0].folder, selected[0].other
        if self._is_own_pair or not self.pair.has_answer or self.pair.folders != folders:
            self._is_own_pair = False
            self._detail.setCurrentWidget(self.pair)
            self.pair.compare(*folders)

    def _compare(self, a: Path, b: Path) -> None:
        self._is_own_pair = True
        self.list.clearSelection()
        self._detail.setCurrentWidget(self.pair)
        self.pair.compare(a, b)

    def _show_marks(self) -> None:
        dropped = self._library.dropped_folders
        names = ", ".join(sorted(figures.plain(folder.name) for folder in dropped))
        self._marked.setText(
            self.tr("Marked drop: {0}").format(names) if dropped else self.tr("No folder is marked drop")
        )
        set_look(self._marked, "" if dropped else "muted")
        self._clear.setVisible(bool(dropped))
        self._apply.setEnabled(bool(dropped))

    def _clear_marks(self) -> None:
        core, dropped = self._library.core, self._library.dropped_folders

        def clear(job: Job) -> None:
            for folder in dropped:
                mark_folder(core, job, folder, None)

        Working(self.window(), self._library, self.tr("Clearing the marks")).run(clear)

    def _open_plan(self) -> None:
        library, dropped = self._library, self._library.dropped_folders
        library.quick.run(
            lambda: {file for folder in dropped for file in ids_in(library.core, folder)},
            lambda among: ApplyDialog(self, library, among).open(),
            owner=self,
        )


def _are_there(folders: Sequence[Path]) -> bool:
    return all(folder.is_dir() for folder in folders)
