"""What a test does to a window, in a user's terms."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel, QLineEdit, QMenu

from provena_desktop.ui.state.tasks import Pool

PATIENCE_MS = 120_000


class User:
    def __init__(self, qtbot, window):
        self.qtbot, self.window, self.library = qtbot, window, window.library
        self.sidebar, self.view = window.review.sidebar, window.review.view
        self.player = self.view.footage.player

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def settle(self):
        """Waits for all but the watching, which never ends."""

        def is_quiet():
            QApplication.processEvents()
            pools = [pool for pool in self.window.findChildren(Pool) if pool is not self.window.scanner.pool]
            return all(pool.is_idle for pool in pools) and not self.window.scanner.is_running

        self.wait(lambda: is_quiet() and is_quiet())
        return self

    def press(self, *keys):
        for key in keys:
            self._activate()
            QTest.keySequence(QApplication.focusWidget() or self.front, QKeySequence(key))
            self.settle()

    def click(self, text):
        buttons = [each for each in self.front.findChildren(QAbstractButton) if each.isVisible()]
        (button,) = [each for each in buttons if each.text().replace("&", "").startswith(text)]
        assert button.isEnabled()
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)
        self.settle()

    def choose(self, text):
        """From the menus."""
        commands = {each for menu in self.window.findChildren(QMenu) for each in menu.actions()}
        (command,) = [each for each in commands if each.text().startswith(text)]
        command.trigger()
        self.settle()

    def pick(self, path):
        """In the file chooser that is open."""
        chooser = self.front
        assert isinstance(chooser, QFileDialog)
        chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        chooser.accept()
        self.settle()

    def review(self, name):
        """Goes to the group with this anchor, in the tier that is listed or else among the copies."""
        if name not in self.listed:
            self.sidebar.tiers.choose(1)
            self.settle()
        self.sidebar.list.go_to(self.listed.index(name))
        self.settle()

    @property
    def front(self):
        return QApplication.activeModalWidget() or self.window

    @property
    def listed(self):
        return [group.anchor.file.path.name for group in self.sidebar.list.items]

    @property
    def marks(self):
        """As they are stored."""
        names = {file.id: file.path.name for file in self.library.core.files()}
        return {names[file]: str(mark.decision) for file, mark in self.library.core.marks().items()}

    @property
    def text(self):
        return "\n".join(label.text() for label in self.front.findChildren(QLabel) if label.isVisible())

    def _activate(self):
        self.front.activateWindow()
        self.wait(self.front.isActiveWindow)


def cells(table):
    model = table.model()
    return [[model.index(r, c).data() for c in range(model.columnCount())] for r in range(model.rowCount())]
