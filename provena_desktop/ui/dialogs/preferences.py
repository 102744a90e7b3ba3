"""The Preferences dialog."""

import os

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QSpinBox, QWidget

from provena_desktop.ui.controls import form
from provena_desktop.ui.dialogs.dialog import Dialog, Role
from provena_desktop.ui.preferences import Preferences
from provena_desktop.ui.theme import Theme

_SCHEMES = Qt.ColorScheme.Unknown, Qt.ColorScheme.Light, Qt.ColorScheme.Dark


class PreferencesDialog(Dialog):
    def __init__(self, parent: QWidget, preferences: Preferences, theme: Theme) -> None:
        super().__init__(parent, self.tr("Preferences"))
        self._preferences, self._theme = preferences, theme
        self.scheme = QComboBox()
        self.scheme.addItems([self.tr("Follow the system"), self.tr("Light"), self.tr("Dark")])
        self.scheme.setCurrentIndex(_SCHEMES.index(preferences.scheme))
        self.cores = QSpinBox(maximum=os.cpu_count() or 1, value=preferences.cores)
        self.cores.setSpecialValueText(self.tr("All"))
        self.add_cancel()
        self.save = self.add_button(self.tr("Save"), self._save, Role.AcceptRole, "primary")
        self.lay_out(form({self.tr("Theme"): self.scheme, self.tr("Cores for scanning"): self.cores}), width=420)

    def _save(self) -> None:
        self._preferences.scheme = _SCHEMES[self.scheme.currentIndex()]
        self._preferences.cores = self.cores.value()
        self.accept()
        self._theme.choose(self._preferences.scheme)
