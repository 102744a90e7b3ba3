"""The menu bar, and the commands that belong to no page."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from provena_desktop.library import logbook
from provena_desktop.ui import desktop, figures
from provena_desktop.ui.controls import action
from provena_desktop.ui.dialogs.calibrate import CalibrateDialog
from provena_desktop.ui.dialogs.choosers import choose_file, choose_new_file
from provena_desktop.ui.dialogs.help import AboutDialog, KeysDialog
from provena_desktop.ui.dialogs.preferences import PreferencesDialog
from provena_desktop.ui.dialogs.settings import SettingsDialog

if TYPE_CHECKING:
    from provena_desktop.ui.window import Window

_Key = QKeySequence.StandardKey


class Menus(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self._command: Callable[..., QAction] = partial(action, window)
        review, library, command = window.review, window.library, self._command
        self.undo = library.undo_stack.createUndoAction(window, self.tr("Undo"))
        self.undo.setShortcuts(_Key.Undo)
        self.redo = library.undo_stack.createRedoAction(window, self.tr("Redo"))
        self.redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        self._pages = [
            command(window.tabs.tabText(place), partial(window.tabs.setCurrentIndex, place), f"Ctrl+{place + 1}")
            for place in range(window.tabs.count())
        ]
        self._scan = command(self.tr("Scan now"), window.scanner.start, "F5")
        self._add_file_menu()
        marking, viewer = review.marking, review.view.viewer
        self._add(self.tr("&Edit"), [self.undo, self.redo], review.sidebar.selecting, [self._preferences()])
        listing = [*review.sidebar.moving, *(menu.menuAction() for menu in review.sidebar.menus)]
        self._add(self.tr("&View"), self._pages, listing, viewer.commands, review.view.commands)
        self._add(self.tr("&Play"), viewer.transport.actions(), viewer.nudges)
        self._add(self.tr("&Mark"), marking.by_hand, marking.by_rule, [review.suggest, review.apply])
        settings = [
            command(self.tr("Library settings…"), lambda: SettingsDialog(window, library).open(), "Ctrl+L"),
            command(self.tr("Calibrate…"), lambda: CalibrateDialog(window, library).open()),
        ]
        self._add(self.tr("&Tools"), [self._scan], [review.explain], settings)
        about = command(self.tr("About Provena Desktop"), lambda: AboutDialog(window).open())
        about.setMenuRole(QAction.MenuRole.AboutRole)
        keys = command(self.tr("Keys"), self._show_keys, "?", "F1")
        log = command(self.tr("Open the log"), lambda: desktop.open_path(logbook.log_path()))
        self._add(self.tr("&Help"), [keys, log], [about])

    def _add(self, title: str, *sections: Sequence[QAction]) -> QMenu:
        menu = self._window.menuBar().addMenu(title)
        for section in sections:
            menu.addSeparator()
            menu.addActions(section)
        return menu

    def _add_file_menu(self) -> None:
        window, command, wanted = self._window, self._command, self._window.library_wanted.emit
        kinds = self.tr("Libraries (*.sqlite);;All files (*)")
        libraries = [
            command(
                self.tr("New library…"),
                lambda: choose_new_file(window, self.tr("New library"), wanted, "library.sqlite"),
                _Key.New,
            ),
            command(self.tr("Open library…"), lambda: choose_file(window, self.tr("Open library"), wanted, kinds)),
        ]
        recent = QMenu(self.tr("Recent libraries"), window)
        for path in window.preferences.recent_libraries:
            action(recent, figures.plain(path).replace("&", "&&"), partial(wanted, path))
        exports = [
            command(self.tr("Export the keep/drop list as {0}…").format(form.upper()), partial(self._export, form))
            for form in ("csv", "json")
        ]
        first = [window.add_folder, window.try_demo]
        last = [command(self.tr("Close the window"), window.close, "Ctrl+W"), window.leave]
        self._add(
            self.tr("&File"), first, [*libraries, recent.menuAction()], window.review.file_commands, exports, last
        )

    def _preferences(self) -> QAction:
        window = self._window
        made = self._command(
            self.tr("Preferences…"),
            lambda: PreferencesDialog(window, window.preferences, window.theme).open(),
            "Ctrl+,",
        )
        made.setMenuRole(QAction.MenuRole.PreferencesRole)
        return made

    def _export(self, form: str) -> None:
        write = self._window.library.export_decisions
        choose_new_file(self._window, self.tr("Export the keep/drop list"), write, f"decisions.{form}")

    def _show_keys(self) -> None:
        window, review = self._window, self._window.review
        marking, viewer = review.marking, review.view.viewer
        sections = {
            self.tr("Mark"): [*marking.by_hand, *marking.by_rule, self.undo, self.redo, review.suggest, review.apply],
            self.tr("Groups"): [*review.sidebar.moving, *review.sidebar.selecting],
            self.tr("Play"): viewer.transport.actions(),
            self.tr("View"): [*viewer.commands, *viewer.nudges, *review.view.commands],
            self.tr("Files and pages"): [*review.file_commands, review.explain, window.add_folder, *self._pages],
        }
        KeysDialog(window, sections).open()
