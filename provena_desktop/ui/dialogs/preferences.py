"""The Preferences dialog."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QSystemTrayIcon, QWidget

from provena_desktop.ui.dialogs.dialog import Dialog, Role
from provena_desktop.ui.preferences import Preferences
from provena_desktop.ui.text.language import LANGUAGES
from provena_desktop.ui.theme import Theme
from provena_desktop.ui.widgets.controls import Label, form

_SCHEMES = Qt.ColorScheme.Unknown, Qt.ColorScheme.Light, Qt.ColorScheme.Dark


class PreferencesDialog(Dialog):
    """Edits the user's preferences, such as the colour scheme, the language and the tray."""

    def __init__(self, parent: QWidget, preferences: Preferences, theme: Theme) -> None:
        super().__init__(parent, self.tr("Preferences"))
        self._preferences, self._theme = preferences, theme
        self.scheme = QComboBox()
        self.scheme.addItems([self.tr("Follow the system"), self.tr("Light"), self.tr("Dark")])
        self.scheme.setCurrentIndex(_SCHEMES.index(preferences.scheme))
        self.language = QComboBox()
        for name, text in {"": self.tr("Follow the system"), **LANGUAGES}.items():
            self.language.addItem(text, name)
        self.language.setCurrentIndex(max(self.language.findData(preferences.language), 0))
        self.tray = QCheckBox(self.tr("Go on watching from the tray when the window is closed"))
        self.tray.setChecked(preferences.stays_in_tray)
        if not QSystemTrayIcon.isSystemTrayAvailable():
            self.tray.setEnabled(False)
            self.tray.setText(self.tr("This desktop has no tray to go on watching from"))
        self.add_cancel()
        self.save = self.add_button(self.tr("Save"), self._save, Role.AcceptRole, "primary")
        fields = form({self.tr("Theme"): self.scheme, self.tr("Language"): self.language})
        self.lay_out(
            fields, Label(self.tr("Another language shows from the next start."), "muted"), self.tray, width=460
        )

    def _save(self) -> None:
        self._preferences.scheme = _SCHEMES[self.scheme.currentIndex()]
        self._preferences.language = self.language.currentData()
        self._preferences.stays_in_tray = self.tray.isChecked()
        self.accept()
        self._theme.choose(self._preferences.scheme)
