"""A tick for each medium."""

from collections.abc import Collection

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from provena_desktop.kinds import EVERY_MEDIUM
from provena_desktop.ui.text import words
from provena_desktop.ui.widgets.controls import STRETCH, row


class MediaChoice(QWidget):
    """The media that a folder is to be read for."""

    changed = Signal(bool)
    """With whether any is chosen."""

    def __init__(self, chosen: Collection[str]) -> None:
        super().__init__()
        self._boxes = {name: QCheckBox(words.medium(name)) for name in EVERY_MEDIUM}
        for name, box in self._boxes.items():
            box.setChecked(name in chosen)
            box.toggled.connect(lambda: self.changed.emit(bool(self.chosen)))
        self.setLayout(row(*self._boxes.values(), STRETCH, spacing=14))

    @property
    def chosen(self) -> tuple[str, ...]:
        return tuple(name for name, box in self._boxes.items() if box.isChecked())
