"""What the Review page shows while there is no group to show."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QLabel, QWidget

from provena_desktop.ui import theme
from provena_desktop.ui.controls import STRETCH, Label, button_for, column, panel, row


class Welcome(QWidget):
    def __init__(self, add_folder: QAction, try_demo: QAction) -> None:
        super().__init__()
        logo = QLabel()
        logo.setPixmap(QIcon(str(theme.ICON)).pixmap(84))
        self.title, self.text = Label(scale=1.9, bold=True), Label(look="muted", scale=1.1)
        self.notice = Label(look="good")
        for label in (logo, self.title, self.text, self.notice):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.add, self.demo = button_for(add_folder, "primary"), button_for(try_demo)
        self.setFocusProxy(self.add)
        buttons = row(STRETCH, self.add, self.demo, STRETCH)
        zone = panel("dropZone", column(logo, self.title, self.text, buttons, spacing=18, margins=(48, 44)))
        zone.setFixedWidth(620)
        self.setLayout(column(STRETCH, row(STRETCH, zone, STRETCH), self.notice, STRETCH))
        self.say(self.tr("Opening the library…"), "")

    def say(self, title: str, text: str, offers_folder: bool = False, offers_demo: bool = False) -> None:
        self.title.setText(title)
        self.text.setText(text)
        self.add.setVisible(offers_folder)
        self.demo.setVisible(offers_demo)
