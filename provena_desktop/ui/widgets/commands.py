"""Commands: what a menu, a key and a button have in common."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QDialog, QMainWindow, QMenu, QWidget


class _WhileShowing(QActionGroup):
    """A command in the menu bar would otherwise answer to its key on every page, and mark files out of sight."""

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self.setExclusive(False)
        self.setEnabled(owner.isVisible())
        owner.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide):
            self.setEnabled(event.type() == QEvent.Type.Show)
        return False


def action(
    owner: QWidget, text: str, triggered: Callable[[], object], *keys: str | QKeySequence.StandardKey
) -> QAction:
    """A command that works while `owner` is showing."""
    made = QAction(text, owner)
    bindings = ([QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key) for key in keys)
    made.setShortcuts([each for binding in bindings for each in binding])
    made.triggered.connect(lambda: triggered())
    if keys:
        made.setToolTip(f"{text} ({key_of(made)})")
    owner.addAction(made)
    if not isinstance(owner, QMainWindow | QDialog | QMenu):
        group = owner.findChild(_WhileShowing, options=Qt.FindChildOption.FindDirectChildrenOnly)
        (group or _WhileShowing(owner)).addAction(made)
    return made


def key_of(command: QAction) -> str:
    return command.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
