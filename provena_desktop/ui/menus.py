"""The menu bar, and the commands that belong to no page."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from provena_desktop.library import logbook
from provena_desktop.ui import desktop
from provena_desktop.ui.dialogs.calibrate import CalibrateDialog
from provena_desktop.ui.dialogs.choosers import choose_file, choose_new_file
from provena_desktop.ui.dialogs.exchange import ExportDialog, ImportDialog
from provena_desktop.ui.dialogs.explain import ExplainDialog
from provena_desktop.ui.dialogs.help import AboutDialog, KeysDialog
from provena_desktop.ui.dialogs.opinion import OpinionDialog
from provena_desktop.ui.dialogs.preferences import PreferencesDialog
from provena_desktop.ui.dialogs.settings import SettingsDialog
from provena_desktop.ui.dialogs.timeline import offer_timeline
from provena_desktop.ui.dialogs.unused import ask_for_unused
from provena_desktop.ui.text import figures
from provena_desktop.ui.widgets.commands import action
from provena_desktop.ui.window import Window

_Key = QKeySequence.StandardKey
_Sections = Sequence[Sequence[QAction]]


class Menus(QObject):
    """Builds a window's menu bar, and runs the commands that belong to no page."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self._command: Callable[..., QAction] = partial(action, window)
        review, undo_stack, tabs = window.review, window.library.undo_stack, window.tabs
        self._undo = undo_stack.createUndoAction(window, self.tr("Undo"))
        self._undo.setShortcuts(_Key.Undo)
        self._redo = undo_stack.createRedoAction(window, self.tr("Redo"))
        self._redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        self._pages = [
            self._command(tabs.tabText(place), partial(tabs.setCurrentIndex, place), f"Ctrl+{place + 1}")
            for place in range(tabs.count())
        ]
        self._explain = self._command(self.tr("Explain two files…"), self._open_explanation, "X")
        self._add(self.tr("&File"), self._file_commands())
        self._add(self.tr("&Edit"), [[self._undo, self._redo], review.sidebar.selecting, [self._preferences()]])
        self._view, self._play = self._add(self.tr("&View")), self._add(self.tr("&Go"))
        marking = review.marking
        self._in_bulk = [review.clear_identical, review.suggest, review.apply]
        self._add(self.tr("&Mark"), [marking.by_hand, marking.by_rule, [review.protect], self._in_bulk])
        self._add(self.tr("&Tools"), self._tools())
        self._add(self.tr("&Help"), self._help())
        for signal in tabs.currentChanged, review.view.face_changed, window.lookup.view.face_changed:
            signal.connect(self._follow_page)
        self._follow_page()

    def _add(self, title: str, sections: _Sections = ()) -> QMenu:
        return _fill(self._window.menuBar().addMenu(title), sections)

    def _follow_page(self) -> None:
        sidebar, view = self._window.review.sidebar, self._window.group_view
        listing = [*sidebar.moving, *(menu.menuAction() for menu in sidebar.menus)]
        _fill(self._view, [self._pages, listing, view.face.commands, view.commands, view.file_commands])
        _fill(self._play, [view.face.moves, view.face.nudges])

    def _file_commands(self) -> _Sections:
        window, command, wanted = self._window, self._command, self._window.library_wanted.emit
        kinds = self.tr("Libraries (*.sqlite);;All files (*)")
        new = partial(choose_new_file, window, self.tr("New library"), wanted, "library.sqlite")
        recent = QMenu(self.tr("Recent libraries"), window)
        for path in window.preferences.recent_libraries:
            action(recent, figures.plain(path).replace("&", "&&"), partial(wanted, path))
        libraries = [
            command(self.tr("New library…"), new, _Key.New),
            command(self.tr("Open library…"), partial(choose_file, window, self.tr("Open library"), wanted, kinds)),
            recent.menuAction(),
        ]
        fingerprints = [
            command(self.tr("Import fingerprints…"), lambda: ImportDialog(window, window.library).open()),
            command(self.tr("Export fingerprints…"), lambda: ExportDialog(window, window.library).open()),
        ]
        decisions = [
            command(self.tr("Export the keep/drop list as {0}…").format(form.upper()), partial(self._export, form))
            for form in ("csv", "json")
        ]
        last = [command(self.tr("Close the window"), window.close, "Ctrl+W"), window.leave]
        return [[window.add_folder, window.try_demo], libraries, fingerprints, decisions, last]

    def _preferences(self) -> QAction:
        window = self._window
        made = self._command(
            self.tr("Preferences…"),
            lambda: PreferencesDialog(window, window.preferences, window.theme).open(),
            "Ctrl+,",
        )
        made.setMenuRole(QAction.MenuRole.PreferencesRole)
        return made

    def _tools(self) -> _Sections:
        window, library, command = self._window, self._window.library, self._command
        settings = [
            command(self.tr("Library settings…"), lambda: SettingsDialog(window, library).open(), "Ctrl+L"),
            command(self.tr("Calibrate…"), lambda: CalibrateDialog(window, library).open()),
        ]
        opinion = command(self.tr("Ask for a second opinion…"), lambda: OpinionDialog(window, library).open())
        trace = partial(choose_file, window, self.tr("Choose a video"), partial(offer_timeline, window, library))
        folders = [
            command(self.tr("Compare two folders…"), self._compare_folders),
            command(self.tr("Find unused footage…"), partial(ask_for_unused, window, library)),
            command(self.tr("Save a video as a timeline…"), trace),
        ]
        scan = command(self.tr("Scan now"), window.scanner.start, "F5")
        return [[scan], folders, [self._explain, opinion], settings]

    def _compare_folders(self) -> None:
        self._window.turn_to(self._window.folders)
        self._window.folders.ask_for_folders()

    def _help(self) -> _Sections:
        about = self._command(self.tr("About Provena Desktop"), lambda: AboutDialog(self._window).open())
        about.setMenuRole(QAction.MenuRole.AboutRole)
        keys = self._command(self.tr("Keys"), self._show_keys, "?", "F1")
        return [[keys, self._command(self.tr("Open the log"), lambda: desktop.open_path(logbook.log_path()))], [about]]

    def _export(self, form: str) -> None:
        write = self._window.library.export_decisions
        choose_new_file(self._window, self.tr("Export the keep/drop list"), write, f"decisions.{form}")

    def _open_explanation(self) -> None:
        window, view = self._window, self._window.group_view
        sides = view.sides if view.isVisible() else None
        ExplainDialog(window, window.library, [side.file.path for side in sides or ()]).open()

    def _show_keys(self) -> None:
        window, review, view = self._window, self._window.review, self._window.review.view
        marks = [*review.marking.by_hand, *review.marking.by_rule, self._undo, self._redo, *self._in_bulk]
        files = [*view.file_commands, review.protect, self._explain, window.add_folder]
        sections = {
            self.tr("Mark"): marks,
            self.tr("Groups"): [*review.sidebar.moving, *review.sidebar.selecting],
            self.tr("In the viewer"): [*view.face.moves, *view.face.nudges],
            self.tr("View"): [*view.face.commands, *view.commands],
            self.tr("Files and pages"): [*files, *self._pages],
        }
        KeysDialog(window, sections).open()


def _fill(menu: QMenu, sections: _Sections) -> QMenu:
    # PySide's `clear` would destroy each command that Python holds no name for.
    for entry in menu.actions():
        menu.removeAction(entry)
        if entry.isSeparator():
            entry.deleteLater()
    for section in sections:
        menu.addSeparator()
        menu.addActions(section)
    return menu
