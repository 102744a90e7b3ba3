"""Starting Qt, and keeping one window open on the library that the user chose."""

import logging
import sys
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, QSettings, QTimer, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from provena_desktop.library import logbook
from provena_desktop.library.library import Library, default_path
from provena_desktop.ui import theme
from provena_desktop.ui.dialogs.dialog import ErrorDialog
from provena_desktop.ui.frame.first_window import FirstWindow, hand_over
from provena_desktop.ui.menus import Menus
from provena_desktop.ui.preferences import Preferences
from provena_desktop.ui.state.responsiveness import collect_all, keep_responsive
from provena_desktop.ui.state.tasks import Pool
from provena_desktop.ui.text.language import speak
from provena_desktop.ui.window import Window


def run(library: Path | None, folders: Sequence[Path]) -> int:
    application = QApplication(sys.argv[:1])
    application.setApplicationName("provena-desktop")
    application.setApplicationDisplayName("Provena Desktop")
    application.setDesktopFileName("provena-desktop")
    application.setWindowIcon(QIcon(str(theme.ICON)))
    application.setQuitOnLastWindowClosed(False)
    logbook.start_logging()
    preferences = Preferences(QSettings("provena-desktop", "window"))
    speak(application, preferences.language)
    dress = theme.Theme(application)
    dress.choose(preferences.scheme)
    launcher = Launcher(preferences, dress)
    launcher.finished.connect(application.exit)
    application.aboutToQuit.connect(lambda: launcher.window.finish() if launcher.window else None)
    sys.excepthook = launcher.report
    keep_responsive(application)
    if not launcher.open(library or default_path(), folders):
        return 0
    return application.exec()


class Launcher(QObject):
    """Opens a library in a window, and replaces that window when the user picks another library."""

    finished = Signal(int)
    """With the program's exit status."""

    def __init__(self, preferences: Preferences, dress: theme.Theme) -> None:
        super().__init__()
        self._preferences, self._theme = preferences, dress
        self._pool = Pool(self, "opening")
        self.window: Window | None = None
        self._error: ErrorDialog | None = None

    def open(self, path: Path, folders: Sequence[Path] = ()) -> bool:
        """False if a window has that library open already, and has been raised."""
        if hand_over(path, folders):
            return False
        self._pool.run(lambda: Library(path), lambda library: self._show(library, folders), self._show_error)
        return True

    def report(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        logging.getLogger(__name__).error("Unexpected error", exc_info=error)
        self._pool.post(self._show_error, error)

    def _show(self, library: Library, folders: Sequence[Path]) -> None:
        if before := self.window:
            self.window = None
            before.finished.disconnect(self._finish)
            before.finish()
            before.destroyed.connect(lambda: QTimer.singleShot(0, collect_all))
            before.deleteLater()
        self._preferences.remember_library(library.path)
        self.window = window = Window(library, self._preferences, self._theme)
        Menus(window)
        first = FirstWindow(window, library.path)
        first.called.connect(window.come_forward)
        window.finished.connect(first.close)
        window.finished.connect(self._finish)
        window.library_wanted.connect(self.open)
        window.come_forward(folders)

    def _show_error(self, error: BaseException) -> None:
        """One at a time, since an error in painting comes again and again."""
        if self._error is None:
            self._error = ErrorDialog(self.window, error)
            self._error.finished.connect(self._dismiss_error)
            self._error.open()

    def _dismiss_error(self) -> None:
        self._error = None
        if self.window is None:
            self._finish(1)

    def _finish(self, status: int = 0) -> None:
        self._pool.close()
        self.finished.emit(status)
