"""What a page shows while it has nothing else: what is going on, and what can be done next."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QLabel, QWidget

from provena_desktop.ui import theme
from provena_desktop.ui.widgets.controls import STRETCH, Label, button_for, column, panel, row


class Invitation(QWidget):
    """What an empty page shows: a title, a line of text, and buttons for the next step."""

    def __init__(self, *commands: QAction) -> None:
        super().__init__()
        logo = QLabel()
        logo.setPixmap(QIcon(str(theme.ICON)).pixmap(84))
        self.title, self.text = Label(scale=1.9, bold=True), Label(look="muted", scale=1.1)
        self.notice = Label(look="good")
        for label in (logo, self.title, self.text, self.notice):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._buttons = {each: button_for(each, "primary" if each is commands[0] else "") for each in commands}
        buttons = row(STRETCH, *self._buttons.values(), STRETCH)
        zone = panel("dropZone", column(logo, self.title, self.text, buttons, spacing=18, margins=(48, 44)))
        zone.setFixedWidth(620)
        self.setLayout(column(STRETCH, row(STRETCH, zone, STRETCH), self.notice, STRETCH))

    def say(self, title: str, text: str, *offers: QAction) -> None:
        self.title.setText(title)
        self.text.setText(text)
        for command, button in self._buttons.items():
            button.setVisible(command in offers)
        if offers:
            self.setFocusProxy(self._buttons[offers[0]])
