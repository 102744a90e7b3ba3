"""What is remembered for this user, whichever library is open."""

import os
from pathlib import Path
from urllib.parse import quote, unquote_to_bytes

from PySide6.QtCore import QByteArray, QSettings, Qt

_MOST_RECENT = 8


class Preferences:
    """The user's choices that hold for every library, stored in `QSettings`."""

    def __init__(self, settings: QSettings) -> None:
        self._settings = settings

    @property
    def scheme(self) -> Qt.ColorScheme:
        """Unknown follows the system."""
        return Qt.ColorScheme.__members__.get(str(self._settings.value("scheme")), Qt.ColorScheme.Unknown)

    @scheme.setter
    def scheme(self, scheme: Qt.ColorScheme) -> None:
        self._settings.setValue("scheme", scheme.name)

    @property
    def language(self) -> str:
        """A locale's name, or empty to follow the system."""
        return str(self._settings.value("language", ""))

    @language.setter
    def language(self, name: str) -> None:
        self._settings.setValue("language", name)

    @property
    def stays_in_tray(self) -> bool:
        """Whether closing the window leaves it watching."""
        return bool(self._settings.value("tray", False, bool))

    @stays_in_tray.setter
    def stays_in_tray(self, stays: bool) -> None:
        self._settings.setValue("tray", stays)

    @property
    def hidden_warning(self) -> str:
        """The banner that the user has seen enough of."""
        return str(self._settings.value("hidden_warning", ""))

    @hidden_warning.setter
    def hidden_warning(self, key: str) -> None:
        self._settings.setValue("hidden_warning", key)

    def hides_other_media(self, library: Path) -> bool:
        """Whether the user has seen enough of the offer to read this library's folders for more media."""
        return quote(bytes(library)) in str(self._settings.value("hides_other_media", "")).split()

    def hide_other_media(self, library: Path) -> None:
        earlier = self._settings.value("hides_other_media", "")
        self._settings.setValue("hides_other_media", f"{earlier} {quote(bytes(library))}")

    @property
    def recent_libraries(self) -> list[Path]:
        return [Path(os.fsdecode(unquote_to_bytes(each))) for each in str(self._settings.value("recent", "")).split()]

    def remember_library(self, path: Path) -> None:
        recent = list(dict.fromkeys([path, *self.recent_libraries]))[:_MOST_RECENT]
        self._settings.setValue("recent", " ".join(quote(bytes(each)) for each in recent))

    def layout(self, name: str) -> QByteArray:
        stored = self._settings.value(f"layout/{name}")
        return stored if isinstance(stored, QByteArray) else QByteArray()

    def remember_layout(self, name: str, state: QByteArray) -> None:
        self._settings.setValue(f"layout/{name}", state)
