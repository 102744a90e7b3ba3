"""The tray icon, from which a closed window goes on watching."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QMenu, QSystemTrayIcon, QWidget

from provena_desktop.ui import theme
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import figures
from provena_desktop.ui.widgets.commands import action

_QUIET_MS = 5000  # a card full of clips makes one notice


class Tray(QSystemTrayIcon):
    """The tray icon and its menu, for a window that goes on watching while closed."""

    wanted = Signal()
    """The user asks for the window."""
    noticed = Signal(str)

    def __init__(self, window: QWidget, library: OpenLibrary, leave: QAction) -> None:
        super().__init__(QIcon(str(theme.ICON)), window)
        self._library = library
        self._known: set[int] = set()
        self.setToolTip(self.tr("Provena Desktop is watching your folders"))
        menu = QMenu(window)
        action(menu, self.tr("Show the window"), self.wanted.emit)
        menu.addAction(leave)
        self.setContextMenu(menu)
        self.timer = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self.timer.timeout.connect(self._tell_of_arrivals)
        self.activated.connect(self._answer)
        self.messageClicked.connect(self.wanted)
        self.noticed.connect(lambda text: self.showMessage("Provena Desktop", text, self.icon()))
        library.reloaded.connect(lambda: self.timer.start() if self.isVisible() else None)

    def take_over(self) -> None:
        self._known = self._duplicates()
        self.show()

    def _duplicates(self) -> set[int]:
        return {lane.file.id for group in self._library.review.groups for lane in group.lanes}

    def _tell_of_arrivals(self) -> None:
        known, self._known = self._known, self._duplicates()
        if self.isVisible() and (count := len(self._known - known)):
            self.noticed.emit(self.tr("New duplicates: {0} to review.").format(figures.files(count)))

    def _answer(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason is QSystemTrayIcon.ActivationReason.Trigger:
            self.wanted.emit()
