"""The main window: one library, and its pages. `menus.Menus` gives it its menu bar."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from provena_desktop.library.library import Library, default_path
from provena_desktop.library.review.listing import Subset
from provena_desktop.ui import desktop
from provena_desktop.ui.dialogs.add_folders import AddFoldersDialog
from provena_desktop.ui.dialogs.choosers import choose_folder
from provena_desktop.ui.dialogs.dialog import ErrorDialog
from provena_desktop.ui.folders.page import FoldersPage
from provena_desktop.ui.footage.viewer.player import Player
from provena_desktop.ui.frame.apply_bar import ApplyBar
from provena_desktop.ui.frame.banner import Banner
from provena_desktop.ui.frame.top_bar import TopBar
from provena_desktop.ui.frame.tray import Tray
from provena_desktop.ui.history_page import HistoryPage
from provena_desktop.ui.library_page.page import LibraryPage
from provena_desktop.ui.lookup_page import LookupPage
from provena_desktop.ui.preferences import Preferences
from provena_desktop.ui.related.page import RelatedPage
from provena_desktop.ui.report.page import ReportPage
from provena_desktop.ui.review.group_view import GroupView
from provena_desktop.ui.review.page import ReviewPage
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.state.preparer import Preparer
from provena_desktop.ui.state.scanner import Scanner
from provena_desktop.ui.text import figures
from provena_desktop.ui.theme import Theme
from provena_desktop.ui.widgets.commands import action
from provena_desktop.ui.widgets.controls import column, panel

_USUAL_SIZE = QSize(1440, 900)


class Window(QMainWindow):
    """The main window, which shows one library's pages."""

    library_wanted = Signal(object)
    """With the path of another library."""
    finished = Signal()

    def __init__(self, library: Library, preferences: Preferences, theme: Theme) -> None:
        super().__init__()
        self.preferences, self.theme = preferences, theme
        self._is_leaving = False
        self.library = OpenLibrary(self, library)
        self.scanner = Scanner(self, self.library)
        self.preparer = Preparer(self, self.library)
        self.add_folder = action(self, self.tr("Add a folder…"), self._ask_for_folder, QKeySequence.StandardKey.Open)
        self.try_demo = action(self, self.tr("Try the demo"), self.scanner.start_demo)
        self.leave = action(self, self.tr("Quit"), self.finish, "Ctrl+Q")
        self.leave.setMenuRole(QAction.MenuRole.QuitRole)
        self.top_bar = TopBar(self.library, self.scanner, self.add_folder)
        self.tabs = self.top_bar.tabs
        self.review = ReviewPage(self.library, self.scanner, self.add_folder, self.try_demo)
        self.library_page = LibraryPage(self.library, self.add_folder)
        self.folders = FoldersPage(self.library)
        self.lookup = LookupPage(self.library)
        self.related, self.report = RelatedPage(self.library), ReportPage(self.library)
        self.history = HistoryPage(self.library)
        self.banner = Banner(self.library, self.history, preferences)
        self._pages = QStackedWidget()
        for title, page in (
            (self.tr("Review"), self.review),
            (self.tr("Folders"), self.folders),
            (self.tr("Related"), self.related),
            (self.tr("Library"), self.library_page),
            (self.tr("Look up"), self.lookup),
            (self.tr("Report"), self.report),
            (self.tr("History"), self.history),
        ):
            self.tabs.addTab(title)
            self._pages.addWidget(page)
        self.apply_bar = ApplyBar(self.library)
        strips = self.top_bar, self.banner, self.apply_bar
        self.setCentralWidget(panel("", column(*strips, self._pages, spacing=0, grow=self._pages)))
        self.library.applier.releasing.connect(self._release)
        self.tabs.currentChanged.connect(self._pages.setCurrentIndex)
        self.tray = Tray(self, self.library, self.leave)
        self.library.history_wanted.connect(lambda: self.turn_to(self.history))
        self.top_bar.failures_wanted.connect(self._show_failures)
        self.report.groups_wanted.connect(self._show_groups)
        for player in (*self.review.view.players, *self.lookup.view.players):
            player.strained.connect(self.scanner.give_way)
        self.tray.wanted.connect(self.come_forward)
        self.library.failed.connect(lambda error: ErrorDialog(self, error).open())
        self.setAcceptDrops(True)
        self.setWindowTitle("" if library.path == default_path() else figures.plain(library.path.stem))
        room = self.screen().availableSize()
        self.resize(room.boundedTo(_USUAL_SIZE))
        if not self.restoreGeometry(preferences.layout("window")) and room.height() <= _USUAL_SIZE.height():
            self.setWindowState(Qt.WindowState.WindowMaximized)  # else its title bar would push it off the screen
        self.review.splitter.restoreState(preferences.layout("sidebar"))
        self.review.view.splits = {face.name: preferences.layout(face.name) for face in self.review.view.faces}

    @property
    def group_view(self) -> GroupView:
        """The one that the menus' commands are for."""
        return self.lookup.view if self._pages.currentWidget() is self.lookup else self.review.view

    def turn_to(self, page: QWidget) -> None:
        self.tabs.setCurrentIndex(self._pages.indexOf(page))

    def come_forward(self, folders: Sequence[Path] = ()) -> None:
        self.tray.hide()
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()
        if folders:
            self.library.add_folders(folders)

    def finish(self) -> None:
        """Closes for good, and not to the tray."""
        if self._is_leaving:
            return
        self._is_leaving = True
        self.preferences.remember_layout("window", self.saveGeometry())
        for name, state in {"sidebar": self.review.splitter.saveState(), **self.review.view.splits}.items():
            self.preferences.remember_layout(name, state)
        self.hide()
        self.tray.hide()
        self.library.close()
        self.finished.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.preferences.stays_in_tray and self.tray.isSystemTrayAvailable() and not self._is_leaving:
            self.tray.take_over()
        else:
            self.finish()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if desktop.dropped_paths(event.mimeData()):
            # Not the action proposed: after a move, the file manager would delete what was dropped.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        paths = desktop.dropped_paths(event.mimeData())
        self.library.quick.run(lambda: [path for path in paths if path.is_dir()], partial(self._take_drop, paths))

    def _take_drop(self, paths: Sequence[Path], folders: Sequence[Path]) -> None:
        if folders:
            self._offer(folders)
        elif paths:
            self.turn_to(self.lookup)
            self.lookup.look_up(paths[0])

    def _release(self, path: Path) -> None:
        """Has every viewer close a file that is about to move."""
        for player in self.findChildren(Player):
            for pane, feed in zip(player.panes, player.feeds, strict=True):
                if pane.track and pane.track.file.path == path:
                    player.pause()
                    feed.release()

    def _ask_for_folder(self) -> None:
        choose_folder(self, self.tr("Add a folder"), lambda folder: self._offer([folder]))

    def _offer(self, folders: Sequence[Path]) -> None:
        if {folder.path for folder in self.library.folders}.issuperset(folders):
            self.scanner.start()
        else:
            AddFoldersDialog(self, self.library, folders).open()

    def _show_groups(self, subset: Subset | None) -> None:
        self.review.sidebar.show_subset(subset)
        self.turn_to(self.review)

    def _show_failures(self) -> None:
        self.turn_to(self.library_page)
        self.library_page.files.show_failures()
