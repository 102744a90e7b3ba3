"""The Review page: the groups, the selected one, and what the marks come to."""

from collections.abc import Collection
from functools import partial

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QMenu, QSplitter, QStackedWidget, QWidget

from provena_desktop.model.groups import Tier
from provena_desktop.ui.dialogs.apply import ApplyDialog
from provena_desktop.ui.dialogs.suggest.dialog import SuggestDialog
from provena_desktop.ui.review.footer import Footer
from provena_desktop.ui.review.group_view import GroupView
from provena_desktop.ui.review.heading import heading_of
from provena_desktop.ui.review.lane_row import LaneRow
from provena_desktop.ui.review.marking import Marking
from provena_desktop.ui.review.sidebar import Sidebar
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.state.scanner import Scanner
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets.commands import action
from provena_desktop.ui.widgets.controls import Label, column
from provena_desktop.ui.widgets.invitation import Invitation


class ReviewPage(QStackedWidget):
    """The page on which the user goes through the groups and marks their files."""

    def __init__(self, library: OpenLibrary, scanner: Scanner, add_folder: QAction, try_demo: QAction) -> None:
        super().__init__()
        self._library, self._scanner = library, scanner
        self._add_folder, self._try_demo = add_folder, try_demo
        self.welcome = Invitation(add_folder, try_demo)
        self.welcome.say(self.tr("Opening the library…"), "")
        self.sidebar, self.view = Sidebar(library), GroupView(library, has_marks=True)
        self._no_group = Label(look="muted", scale=1.1)
        self._no_group.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._detail = QStackedWidget()
        self._detail.addWidget(self.view)
        self._detail.addWidget(self._no_group)
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        self.splitter.addWidget(self.sidebar)
        self.splitter.addWidget(self._detail)
        self.splitter.setStretchFactor(1, 1)
        self.splitter.setSizes([340, 900])
        self._work = QWidget()
        self.marking = Marking(self._work, library, self.sidebar, self.view)
        command, when_done = partial(action, self._work), self.marking.when_done
        self.clear_identical = command(
            self.tr("Clear identical files…"), partial(self.marking.mark_identical, self._open_plan), "Ctrl+I"
        )
        self.suggest = command(self.tr("Suggest marks…"), partial(when_done, self._open_suggestions), "Ctrl+G")
        self.apply = command(
            self.tr("Review and apply…"), partial(when_done, self._open_plan), "Ctrl+Return", "Ctrl+Enter"
        )
        self.protect = action(self.view, self.tr("Protect this file's folder"), self._protect_folder, "Shift+P")
        for_group = self.marking.keep_best, self.marking.keep_only, self.marking.skip
        self.footer = Footer(library, for_group, self.clear_identical, self.suggest, self.apply)
        self._work.setLayout(column(self.splitter, self.footer, spacing=0, grow=self.splitter))
        self.addWidget(self.welcome)
        self.addWidget(self._work)
        self.sidebar.list.addActions([key for face in self.view.faces for key in face.list_keys])
        for rows in (self.sidebar.list, *(face.files for face in self.view.faces)):
            rows.addAction(self.marking.keep_best)
            rows.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            rows.customContextMenuRequested.connect(lambda at, rows=rows: self._open_menu(rows.mapToGlobal(at)))
        self.marking.noticed.connect(self.footer.notice)
        self._offer_rules()
        self.sidebar.selection_changed.connect(self._show_selection)
        self.sidebar.filter_left.connect(self._take_focus)
        self._allow_bulk()
        self.sidebar.selection_changed.connect(self._allow_bulk)
        library.head_loaded.connect(self._choose_face)
        library.reloaded.connect(self._choose_face)
        library.outlook_changed.connect(self._choose_face)
        scanner.changed.connect(self._choose_face)

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(0, self, self._take_focus)

    def _take_focus(self) -> None:
        if self.currentWidget() is self.welcome:
            self.welcome.setFocus()
        else:
            (self.view.lanes if self.view.group else self.sidebar.list).setFocus()

    def _choose_face(self) -> None:
        library, before = self._library, self.currentWidget()
        self.setCurrentWidget(self._work if library.to_list.entries or library.outlook.marked else self.welcome)
        if library.to_list.entries:
            self.welcome.notice.clear()
        if self._scanner.is_making_demo:
            self.welcome.say(self.tr("Drawing the demo's files…"), self.tr("This takes a few seconds."))
        elif self._scanner.is_running:
            self.welcome.say(self.tr("Looking for duplicates…"), self.tr("Groups appear here as they are found."))
        elif library.is_loaded and (library.folders or library.summary.file_count):
            text = self.tr("The library has {0}. Add a folder, or drop one here, to look further.")
            text = text.format(figures.files(library.summary.file_count))
            if library.summary.passed_over:
                others = self.tr("The scan passed over {0}; the Library page counts them.")
                text += " " + others.format(figures.files(library.summary.passed_over.total()))
            self.welcome.say(self.tr("No duplicates"), text, self._add_folder)
        elif library.is_loaded:
            text = self.tr("Drop a folder here, or add one. Nothing on disk changes until you review and apply.")
            self.welcome.say(
                self.tr("Find your duplicate videos, photos and recordings"), text, self._add_folder, self._try_demo
            )
        if self.isVisible() and (before is not self.currentWidget() or self.currentWidget() is self.welcome):
            self._take_focus()

    def _allow_bulk(self) -> None:
        for command in self.clear_identical, self.suggest:
            command.setEnabled(self.sidebar.review.is_whole)

    def _show_selection(self) -> None:
        group, was_empty = self.sidebar.list.current, self.view.group is None
        had_focus = self.view.lanes.hasFocus() or (was_empty and self.sidebar.list.hasFocus())
        if group is None:
            self.view.show_lanes()
        elif group is not self.view.group:
            self.view.show_lanes([LaneRow(self.sidebar.review, group, lane) for lane in group.lanes], heading_of(group))
        self._detail.setCurrentWidget(self.view if group else self._no_group)
        self._offer_rules()
        self._no_group.setText(words.tier_meaning(list(Tier)[self.sidebar.tiers.index]))
        if had_focus:
            self._take_focus()
        if (count := len(self.sidebar.list.selected)) > 1:
            text = self.tr("{0} selected. Marks and rules are for them all.")
            self.footer.notice(text.format(figures.groups(count)))

    def _offer_rules(self) -> None:
        """No file that shares only sound is better than another, or can stand in for it."""
        has_rules = self.view.group is None or self.view.group.tier is not Tier.SOUND
        for command in self.marking.by_rule:
            command.setEnabled(has_rules or command is self.marking.skip)
        self.footer.hint_at(self.view.face.hint, has_rules)

    def _open_menu(self, at: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for commands in (self.marking.by_hand, self.marking.by_rule, [*self.view.file_commands, self.protect]):
            menu.addActions(commands)
            menu.addSeparator()
        menu.popup(at)

    def _protect_folder(self) -> None:
        if (row := self.view.lanes.current) and not row.lane.content.is_imported:
            self._library.protect(row.file.path.parent, True)
            text = self.tr("{0} is protected. The Library page can change that.")
            self.footer.notice(text.format(self._library.short_folder(row.file)))

    def _open_suggestions(self) -> None:
        SuggestDialog(self, self._library, self.sidebar.review, self.sidebar.list.selected, self.sidebar.reach).open()

    def _open_plan(self, among: Collection[int] | None = None) -> None:
        self.view.pause()
        ApplyDialog(self, self._library, among).open()
