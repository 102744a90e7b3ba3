"""What every dialog shares, and the smallest ones: a notice, a question and an error."""

import traceback
from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QPlainTextEdit, QPushButton, QWidget

from provena_desktop import __version__
from provena_desktop.model.errors import Fault, Refusal
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets.controls import Label, Part, button, column

Role = QDialogButtonBox.ButtonRole


class Dialog(QDialog):
    """Shown with `open`, never `exec`, so that no event loop runs inside another. It deletes itself when closed."""

    def __init__(self, parent: QWidget | None, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.heading = Label(title, scale=1.35, bold=True)
        self.buttons = QDialogButtonBox()
        self._primary: QPushButton | None = None

    def add_button(
        self, text: str, pressed: Callable[[], object], role: Role = Role.ActionRole, look: str = ""
    ) -> QPushButton:
        """A `primary` button answers to Enter. No button that loses something is one."""
        made = button(text, pressed, look)
        self.buttons.addButton(made, role)
        if look == "primary":
            self._primary = made
        return made

    def add_cancel(self, text: str = "") -> QPushButton:
        return self.add_button(text or self.tr("Cancel"), self.reject, Role.RejectRole)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Left to Qt, Enter would press the first button that accepts, wherever the focus is and whatever it does."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            focused = self.focusWidget()
            if pressed := focused if isinstance(focused, QPushButton) else self._primary:
                pressed.click()

    def lay_out(self, *parts: Part, width: int, height: int = 0, grow: Part = None) -> None:
        self.setLayout(column(self.heading, *parts, self.buttons, spacing=12, margins=(22, 18), grow=grow))
        self.resize(width, height or self.heightForWidth(width))


class Notice(Dialog):
    """A message with a Close button."""

    def __init__(self, parent: QWidget | None, title: str, text: str) -> None:
        super().__init__(parent, title)
        self.add_button(self.tr("Close"), self.accept, Role.AcceptRole, "primary")
        self.lay_out(Label(text), width=480)


class Question(Dialog):
    """Each answer closes it. The focus starts on the one that does nothing."""

    def __init__(
        self, parent: QWidget, title: str, text: str, answers: Mapping[str, Callable[[], object]], decline: str = ""
    ) -> None:
        super().__init__(parent, title)
        for label, answered in answers.items():
            self.add_button(label, self.accept, Role.AcceptRole).clicked.connect(lambda _, call=answered: call())
        cancel = self.add_cancel(decline)
        self.lay_out(Label(text), width=480)
        cancel.setFocus()


class ErrorDialog(Dialog):
    """Shows an error's message, with details to copy if it was unexpected."""

    def __init__(self, parent: QWidget | None, error: BaseException) -> None:
        super().__init__(parent, "")
        is_expected = isinstance(error, Refusal) and not isinstance(error, Fault)
        title = self.tr("That could not be done") if is_expected else self.tr("Something went wrong")
        self.setWindowTitle(title)
        self.heading.setText(title)
        self.message = Label(words.said(error) or type(error).__name__)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.add_button(self.tr("Close"), self.accept, Role.AcceptRole, "primary")
        if is_expected:
            self.lay_out(self.message, width=520)
            return
        lines = [f"Provena Desktop {__version__}", *"".join(traceback.format_exception(error)).splitlines()]
        details = QPlainTextEdit("\n".join(map(figures.plain, lines)), readOnly=True, tabChangesFocus=True)
        details.setAccessibleName(self.tr("Details"))
        self.add_button(self.tr("Copy details"), lambda: QApplication.clipboard().setText(details.toPlainText()))
        self.lay_out(self.message, details, width=680, height=420, grow=details)
